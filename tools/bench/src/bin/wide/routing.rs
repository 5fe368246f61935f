//! Handlers by the thousand, and floods of events.

use std::hint::black_box;
use std::time::Duration;

use fastrand::Rng;
use input_router::*;
use input_router_bench::harness::Case;
use input_router_bench::ours::{FRAME, Passer, router_with_two_handlers};

/// A router with this many handlers that pass, each perhaps a tile of a grid.
fn crowd(handlers: usize, regions: bool) -> InputRouter {
    let mut router = InputRouter::new();
    for nth in 0..handlers {
        if regions {
            let tile = Rect::new((nth % 100) as f32 * 10.0, (nth / 100) as f32 * 10.0, 10.0, 10.0);
            router.register(Layer::Ui, from_fn(|_, _| Ok(Flow::Pass)).within(tile)).detach();
        } else {
            router.register(Layer::Ui, Passer).detach();
        }
    }
    router
}

/// Dispatches events over and over, with a frame after them.
pub fn looped(name: impl ToString, mut router: InputRouter, events: Vec<Event>) -> Case {
    Case::new(name, "input-router", events.len(), move || {
        for event in black_box(&events) {
            router.dispatch(event.clone(), &mut ());
        }
        black_box(router.frame(router.now() + FRAME, &mut ()));
    })
}

fn points() -> impl Iterator<Item = Vec2> {
    let mut rng = Rng::with_seed(1);
    (0..32).map(move |_| Vec2::new(rng.f32() * 1000.0, rng.f32() * 100.0))
}

pub fn taps() -> Vec<Event> {
    input_router_bench::ours::CODES.into_iter().flat_map(|code| [Event::key_down(code), Event::key_up(code)]).collect()
}

/// A second of an 8 kHz mouse, ten fingers at 240 Hz and four players' sticks at 1 kHz, in frames.
fn one_busy_second() -> Case {
    let mut router = router_with_two_handlers();
    router.add_map("game", ActionMap::new().axis2d("Move", [Binding::wasd(), Binding::stick(Stick::Left)])).unwrap();
    Player::all().take(4).for_each(|player| router.assign(Device::Pad(PadId(player.index() as u32)), player));
    let (mut rng, mut events) = (Rng::with_seed(2), Vec::new());
    for tick in 0..8000_u32 {
        let at = Vec2::new(rng.f32(), rng.f32()) * 500.0;
        events.push((tick, Event::pointer_move(at)));
        let touch = match tick {
            0 => Some(Event::touch_start as fn(u64, Vec2) -> Event),
            7999 => Some(Event::touch_end as fn(_, _) -> _),
            _ => (tick % 33 == 0).then_some(Event::touch_move as fn(_, _) -> _),
        };
        events.extend(touch.into_iter().flat_map(|touch| (0..10).map(move |id| (tick, touch(id, at * id as f32)))));
        if tick % 2 == 0 {
            events.push((tick, Event::pad_axis(PadId(tick / 2 % 4), PadAxis(rng.u8(..2)), rng.f32() * 2.0 - 1.0)));
        }
    }
    Case::new(format!("busy second of {} events", events.len()), "input-router", 1, move || {
        let start = router.now();
        for frame in events.chunk_by(|a, b| a.0 / 133 == b.0 / 133) {
            for (tick, event) in frame {
                router.dispatch(event.clone().at(start + Duration::from_micros(125) * *tick), &mut ());
            }
            black_box(router.frame(router.now(), &mut ()));
        }
    })
}

pub fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    let click = |at| [Event::pointer_down(MouseButton::Left, at), Event::pointer_up(MouseButton::Left, at)];
    for handlers in [0, 2, 32, 1000, 10_000] {
        let name = |what| format!("{what}, {handlers} handlers");
        cases.push(looped(name("key"), crowd(handlers, false), taps()));
        cases.push(looped(name("move"), crowd(handlers, false), points().map(Event::pointer_move).collect()));
        cases.push(looped(
            name("move over regions"),
            crowd(handlers, true),
            points().map(Event::pointer_move).collect(),
        ));
        cases.push(looped(name("click on regions"), crowd(handlers, true), points().flat_map(click).collect()));
        let mut router = crowd(handlers, false);
        cases.push(Case::new(name("register and release"), "input-router", 1, move || {
            drop(router.register(Layer::Ui, Passer));
            router.flush(&mut ());
        }));
    }
    for fingers in [2, 10, 64] {
        let mut router = router_with_two_handlers();
        (0..fingers).for_each(|id| _ = router.dispatch(Event::touch_start(id, (id as f32, 0.0)), &mut ()));
        let moves = points().flat_map(|at| (0..fingers).map(move |id| Event::touch_move(id, at * id as f32))).collect();
        cases.push(looped(format!("touch move, {fingers} fingers"), router, moves));
    }
    let pad = |at: Vec2| {
        [
            Event::pad_axis(PadId(0), PadAxis::LEFT_X, at.x / 1000.0),
            Event::pad_button(PadId(0), PadButton::SOUTH, at.y / 100.0),
        ]
    };
    cases.push(looped("pad event", router_with_two_handlers(), points().flat_map(pad).collect()));
    cases.push(one_busy_second());
    cases
}
