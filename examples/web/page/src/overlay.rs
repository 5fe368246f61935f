//! What the page adds to the scene: a stick, a button and gestures for touch, and the text of the chat line.

use input_router::action::GestureSource;
use input_router::handlers::{ScreenButton, ScreenStick};
use input_router::{
    ActionError, ActionMap, Binding, Code, Context, Direction, Flow, Gesture, Handler, Input, InputRouter, KeyEvent,
    Layer, Preedit, Rect, Reply, TextEvent, Token, Vec2,
};

use crate::paint::Painter;
use crate::scene::World;

const STICK: Rect = Rect::new(24.0, 300.0, 128.0, 128.0);
const JUMP: Rect = Rect::new(520.0, 332.0, 96.0, 96.0);
const CHAT_TEXT: Vec2 = Vec2::new(24.0, 452.0);
/// Drawn round the stick, as the player's layout labels them.
const WALK_KEYS: [(Code, [f32; 2]); 4] =
    [(Code::KeyW, [0.0, -45.0]), (Code::KeyA, [-45.0, 0.0]), (Code::KeyS, [0.0, 46.0]), (Code::KeyD, [45.0, 0.0])];
const MARK_RADIUS: f32 = 56.0;

pub(crate) struct Overlay {
    stick: Token<ScreenStick<World>>,
    jump: Token<ScreenButton<World>>,
    echo: Token<Echo>,
    mark: Option<Mark>,
}

/// Shows the last gesture where it was made.
struct Mark {
    name: String,
    at: Vec2,
    /// The product of a pinch's factors.
    scale: f32,
    seconds_left: f32,
}

/// Sees text on its way to the chat line, and consumes nothing.
#[derive(Default)]
struct Echo {
    typed: String,
    composing: String,
    /// The last key went down while the chat was open, unlike the T that opens it.
    key_types: bool,
}

impl Handler<World> for Echo {
    fn key_down(&mut self, down: KeyEvent, cx: &mut Context<World>) -> Reply {
        self.key_types = if down.repeat { self.key_types } else { cx.wants_text() };
        Ok(Flow::Pass)
    }

    fn text(&mut self, typed: &TextEvent, _: &mut Context<World>) -> Reply {
        if (self.key_types || typed.key.is_none()) && self.typed.len() < 72 {
            self.typed.push_str(&typed.text);
        }
        Ok(Flow::Pass)
    }

    fn preedit(&mut self, preedit: &Preedit, _: &mut Context<World>) -> Reply {
        self.composing = preedit.text.to_string();
        Ok(Flow::Pass)
    }
}

impl Overlay {
    pub(crate) fn new(router: &mut InputRouter<World>) -> Result<Overlay, ActionError> {
        let on = Binding::gesture;
        let gestures = ActionMap::new()
            .button("Jump", [on(GestureSource::Tap), on(GestureSource::Swipe(Direction::Up))])
            .button("Recentre", [on(GestureSource::DoubleTap)])
            .button("Dialog", [on(GestureSource::LongPress)]);
        router.add_map("gestures", gestures)?;
        Ok(Overlay {
            stick: router.register(Layer::Ui.named("stick"), ScreenStick::new("stick", STICK)),
            jump: router.register(Layer::Ui.named("jump button"), ScreenButton::new("jump", JUMP)),
            echo: router.register(Layer::Editor.named("echo"), Echo::default()),
            mark: None,
        })
    }

    pub(crate) fn update(&mut self, input: &Input, router: &mut InputRouter<World>) {
        if !router.wants_text()
            && let Some(echo) = router.get_mut(&self.echo)
        {
            echo.typed.clear();
        }
        self.mark.take_if(|mark| {
            mark.seconds_left -= input.delta_time().as_secs_f32();
            mark.seconds_left <= 0.0
        });
        for gesture in input.gestures() {
            let (name, at, scale) = match *gesture {
                Gesture::Tap { position, count } => (format!("tap {count}"), position, 1.0),
                Gesture::LongPress { position } => ("long press".to_owned(), position, 1.0),
                Gesture::Swipe { direction, to, .. } => (format!("swipe {}", direction.name()), to, 1.0),
                Gesture::Pinch { scale, center, .. } => {
                    let scale = scale * self.mark.as_ref().map_or(1.0, |mark| mark.scale);
                    (format!("pinch ×{scale:.2}"), center, scale)
                }
                _ => continue,
            };
            self.mark = Some(Mark { name, at, scale, seconds_left: 1.0 });
        }
    }

    pub(crate) fn draw(&self, painter: &Painter, router: &InputRouter<World>) {
        let knob = router.get(&self.stick).and_then(ScreenStick::knob);
        painter.disc(STICK.center(), STICK.size.x / 2.0, 0.1);
        painter.disc(knob.unwrap_or(STICK.center()), 26.0, if knob.is_some() { 0.7 } else { 0.3 });
        for (code, offset) in WALK_KEYS {
            painter.caption(&router.key_labels().label(code), STICK.center() + offset.into(), "#9aa4b5");
        }
        let is_pressed = router.get(&self.jump).is_some_and(ScreenButton::is_pressed);
        painter.disc(JUMP.center(), JUMP.size.x / 2.0, if is_pressed { 0.5 } else { 0.16 });
        painter.caption("Jump", JUMP.center(), "white");
        if let Some(mark) = &self.mark {
            painter.disc(mark.at, MARK_RADIUS * mark.scale, 0.25 * mark.seconds_left);
            painter.caption(&mark.name, mark.at, "white");
        }
        if let Some(Echo { typed, composing, .. }) = router.get(&self.echo) {
            painter.typed(&format!("{typed}{composing}"), CHAT_TEXT, "#10131a");
        }
    }
}
