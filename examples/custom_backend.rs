//! A backend of one's own, as an SDL or Qt host would write it: translate, dispatch, then do what the router asks.

use input_router::{
    Code, Event, EventKind, InputRouter, Key, KeyEvent, MouseButton, PadId, PadPoller, PadReading, Stick, Time, Vec2,
    WheelUnit,
};

/// Stands in for the toolkit's own events.
enum Native {
    Key { scancode: u32, letter: Option<char>, down: bool, repeat: bool },
    Text(&'static str),
    Motion { x: f32, y: f32 },
    Button { number: u8, down: bool, x: f32, y: f32 },
    Wheel { up: f32 },
    Focus(bool),
}

struct Backend {
    /// Physical pixels in a logical one.
    scale: f32,
    /// The key whose down came just before, which is the one that typed any text that follows.
    typing: Option<Key>,
}

impl Backend {
    fn translate(&mut self, native: Native) -> Option<Event> {
        let typing = self.typing.take();
        Some(match native {
            Native::Key { scancode, letter, down, repeat } => {
                let key = KeyEvent::new(key_of(scancode)).with_logical(letter).with_repeat(repeat);
                self.typing = down.then_some(key.key);
                Event::from(if down { EventKind::KeyDown(key) } else { EventKind::KeyUp(key) })
            }
            Native::Text(text) => typing.map_or_else(|| Event::text(text), |key| Event::key_text(key, text)),
            Native::Motion { x, y } => Event::pointer_move(Vec2::new(x, y) / self.scale),
            Native::Button { number, down, x, y } => {
                let button = *MouseButton::ALL.get(usize::from(number.checked_sub(1)?))?;
                let position = Vec2::new(x, y) / self.scale;
                if down { Event::pointer_down(button, position) } else { Event::pointer_up(button, position) }
            }
            Native::Wheel { up } => Event::wheel((0.0, -up), WheelUnit::Notch),
            Native::Focus(focused) => Event::focus(focused),
        })
    }
}

/// By USB usage number. A key that the table lacks keeps its number, so it can still be bound.
fn key_of(scancode: u32) -> Key {
    match scancode {
        26 => Code::KeyW.into(),
        44 => Code::Space.into(),
        other => Key::Unknown(other),
    }
}

fn main() {
    let mut router = InputRouter::new();
    let (mut backend, mut pads) = (Backend { scale: 2.0, typing: None }, PadPoller::default());
    let first = vec![
        Native::Key { scancode: 26, letter: Some('z'), down: true, repeat: false },
        Native::Text("z"),
        Native::Motion { x: 200.0, y: 100.0 },
        Native::Button { number: 1, down: true, x: 200.0, y: 100.0 },
        Native::Wheel { up: 1.0 },
    ];

    for (millis, natives) in [(16, first), (32, vec![Native::Focus(false)])] {
        let now = Time::from_millis(millis);
        for event in natives.into_iter().filter_map(|native| backend.translate(native)) {
            // Where the route is not taken, the toolkit's default action should run.
            let route = router.dispatch(event.clone().at(now), &mut ());
            println!("{event}: {}", router.explain(route));
        }
        let reading = PadReading { axes: &[1.0, 0.0], ..PadReading::default() };
        pads.poll([reading], |event| {
            router.dispatch(event.at(now), &mut ());
        });

        let input = router.frame(now, &mut ());
        let (label, stick) = (router.key_labels().label(Code::KeyW), input.stick(PadId(0), Stick::Left));
        println!("frame at {now}: {label} held: {}, stick {stick}, text {:?}", input.held(Code::KeyW), input.text());
        println!("  IME on: {}, cursor locked: {}", router.wants_text(), router.wants_cursor_lock());
    }
}
