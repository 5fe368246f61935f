//! The hosted game. It has a router of its own, and does not know that it is inside an editor.

use input_router::{Action, ActionError, ActionMap, Binding, Code, Input, InputRouter, MouseButton, Rect, Vec2};

use crate::scene::{LEVEL, Object};

pub const PLAYER_RADIUS: f32 = 9.0;
/// World units a second.
const SPEED: f32 = 130.0;
const JUMP_SECONDS: f32 = 0.6;
const PING_SECONDS: f32 = 0.6;

pub struct Game {
    pub player: Vec2,
    /// How much of the jump is left, 1 to 0.
    pub airborne: f32,
    pub jumps: u32,
    /// Where the last click was, and how much of its ripple is left, 1 to 0.
    pub ping: Option<(Vec2, f32)>,
    walk: Action<Vec2>,
    jump: Action<bool>,
    sprint: Action<bool>,
    mark: Action<bool>,
}

impl Game {
    pub fn new(router: &mut InputRouter<Game>) -> Result<Game, ActionError> {
        let map = ActionMap::new()
            .axis2d("Move", [Binding::wasd()])
            .button("Jump", [Binding::key(Code::Space)])
            .button("Sprint", [Binding::key(Code::ShiftLeft)])
            .button("Ping", [Binding::mouse(MouseButton::Left)]);
        router.add_map("game", map)?;
        Ok(Game {
            player: Vec2::new(60.0, 185.0),
            airborne: 0.0,
            jumps: 0,
            ping: None,
            walk: router.action("Move")?,
            jump: router.action("Jump")?,
            sprint: router.action("Sprint")?,
            mark: router.action("Ping")?,
        })
    }

    pub fn update(&mut self, input: &Input, seconds: f32, objects: &[Object]) {
        self.airborne = (self.airborne - seconds / JUMP_SECONDS).max(0.0);
        if input.pressed(self.jump) && self.airborne == 0.0 {
            (self.airborne, self.jumps) = (1.0, self.jumps + 1);
        }
        if input.pressed(self.mark) {
            self.ping = Some((input.position(), 1.0));
        } else if let Some((_, left)) = &mut self.ping {
            *left = (*left - seconds / PING_SECONDS).max(0.0);
        }
        let step = input.value(self.walk) * (SPEED * seconds * if input.held(self.sprint) { 2.0 } else { 1.0 });
        // One axis at a time, to slide along walls. An action's y is up.
        for step in [Vec2::new(step.x, 0.0), Vec2::new(0.0, -step.y)] {
            let is_blocked = |at| objects.iter().any(|object| grown(object.bounds(), PLAYER_RADIUS).contains(at));
            let to = self.player + step;
            let is_free = self.airborne > 0.0 || is_blocked(self.player) || !is_blocked(to);
            if is_free && grown(Rect { origin: Vec2::ZERO, size: LEVEL }, -PLAYER_RADIUS).contains(to) {
                self.player = to;
            }
        }
    }

    pub fn is_animating(&self) -> bool {
        self.airborne > 0.0 || self.ping.is_some_and(|(_, left)| left > 0.0)
    }
}

fn grown(rect: Rect, by: f32) -> Rect {
    let margin = Vec2::new(by, by);
    Rect { origin: rect.origin - margin, size: rect.size + margin * 2.0 }
}
