//! Deltas: mouse motion, the wheel and gestures. Each presses its actions and lets go at once.

use std::mem;

use super::{Actions, Cause};
use crate::action::feed::Impulse;
use crate::limits::MAX_NOTCHES;
use crate::state::Env;
use crate::{ActionKind, Direction, Gesture, Vec2};

pub(super) const DIRECTIONS: [Direction; 4] = [Direction::Left, Direction::Right, Direction::Up, Direction::Down];

const ONE: Vec2 = Vec2::new(1.0, 0.0);

impl Actions {
    /// Adds a delta, y down, to the bindings that win it, for the kinds of action that `takes` it.
    #[inline]
    fn push(&mut self, impulse: Impulse, delta: Vec2, takes: impl Fn(ActionKind) -> bool, env: &Env) {
        let across = if delta.x < 0.0 { Direction::Left } else { Direction::Right };
        let along = if delta.y < 0.0 { Direction::Up } else { Direction::Down };
        for (direction, amount) in [(across, delta.x.abs()), (along, delta.y.abs())] {
            if amount > 0.0 {
                let taps = self.wiring.channel(impulse.channel(direction));
                let tier = self.wiring.winning_tier(taps.clone(), env.modifiers);
                for index in taps {
                    let tap = self.wiring.taps[index];
                    if tap.wins(tier, env.modifiers) && takes(self.slots[tap.action as usize].kind) {
                        *self.part(tap) += amount;
                        self.postpone(tap.action as usize, Cause::Input);
                    }
                }
            }
        }
    }

    pub(super) fn read_motion(&mut self, env: &mut Env) {
        let (motion, raw_motion) = (mem::take(&mut self.unread_motion), mem::take(&mut self.unread_raw_motion));
        self.push(Impulse::Motion, motion, |_| true, env);
        self.push(Impulse::RawMotion, raw_motion, |_| true, env);
        self.evaluate_stale(env);
    }

    pub(crate) fn scroll(&mut self, notches: Vec2, env: &mut Env) {
        self.push(Impulse::Wheel, notches, |kind| kind != ActionKind::Button, env);
        self.evaluate_stale(env);
        // A trackpad scrolls in slivers and a fast wheel in several notches at once; a button wants one press a notch.
        let across = whole_notches(&mut self.wheel_remainder.x, notches.x);
        let down = whole_notches(&mut self.wheel_remainder.y, notches.y);
        for (count, notch) in [(across, Vec2::new(across.signum(), 0.0)), (down, Vec2::new(0.0, down.signum()))] {
            for _ in 0..(count.abs() as u16).min(MAX_NOTCHES) {
                self.push(Impulse::Wheel, notch, |kind| kind == ActionKind::Button, env);
                self.evaluate_stale(env);
            }
        }
    }

    pub(crate) fn gesture(&mut self, gesture: Gesture, env: &mut Env) {
        let (impulse, delta) = match gesture {
            Gesture::Tap { count, .. } => {
                if count % 2 == 0 {
                    self.push(Impulse::DoubleTap, ONE, |_| true, env);
                }
                (Impulse::Tap, ONE)
            }
            Gesture::LongPress { .. } => (Impulse::LongPress, ONE),
            Gesture::Swipe { direction, .. } => {
                (Impulse::Swipe, [-ONE, ONE, Vec2::new(0.0, -1.0), Vec2::new(0.0, 1.0)][direction as usize])
            }
            Gesture::Pinch { scale, .. } => (Impulse::Pinch, ONE * scale.ln()),
            // This also spares a cancelled pan from evaluating actions before all the cancels are in.
            Gesture::Pan { delta: Vec2::ZERO, .. } => return,
            Gesture::Pan { delta, .. } => (Impulse::Pan, delta),
        };
        self.push(impulse, delta, |_| true, env);
        self.evaluate_stale(env);
    }
}

/// Adds a turn to what is left over from earlier ones in the same direction, and takes out the whole notches.
fn whole_notches(remainder: &mut f32, turn: f32) -> f32 {
    /// Ten tenths of a notch are a notch, whatever the rounding.
    const SLACK: f32 = 1e-4;
    let total = if *remainder * turn < 0.0 { turn } else { *remainder + turn };
    let whole = (total + SLACK.copysign(total)).trunc();
    *remainder = total - whole;
    whole
}
