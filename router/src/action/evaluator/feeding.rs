//! The evaluator, and all that it can be fed: controls, deltas, maps and times.

use std::mem;

use smallvec::SmallVec;
use smol_str::SmolStr;

use super::actions::Actions;
use super::claims::Claims;
use super::held::{Inputs, Which};
use super::rules::Cause;
use crate::action::single_input::{Impulse, SingleInput};
use crate::action::{ActionKind, Catalog};
use crate::button::End;
use crate::limits::MAX_NOTCHES;
use crate::{Code, Control, Direction, Gesture, Intent, Key, KeyEvent, Modifiers, Player, Settings, Time, Vec2};

const ONE: Vec2 = Vec2::new(1.0, 0.0);

/// One player's actions. It holds no reference and reads no clock, so a clone goes on exactly as the original would.
#[derive(Clone, Default)]
pub(crate) struct Evaluator {
    inputs: Inputs,
    pub(crate) results: Actions,
    /// The cursor's and the mouse's own motion. They are read once for each frame or step, because a mouse can report
    /// thousands of times a second.
    unread_motion: [Vec2; 2],
    /// The part of a notch that the wheel has turned since it last pressed a button.
    wheel_remainder: Vec2,
}

/// Inputs that have a level.
impl Evaluator {
    /// A key or button has a new value, or an axis has. The modifiers count only at the down.
    pub(crate) fn set(&mut self, control: Control, value: f32, modifiers: Modifiers, cause: Cause, now: Time) {
        let Some(input) = SingleInput::of(control) else { return };
        self.write((input, control.pad()), ONE * value, modifiers, cause, now);
    }

    pub(crate) fn release(&mut self, control: Control, end: End, now: Time) {
        self.set_level(control, 0.0, if end == End::Up { Cause::Input } else { Cause::Cancelled }, now);
    }

    pub(crate) fn set_level(&mut self, control: Control, value: f32, cause: Cause, now: Time) {
        self.set(control, value, Modifiers::empty(), cause, now);
    }

    pub(crate) fn write_virtual(&mut self, id: &SmolStr, value: Vec2, cause: Cause, now: Time) {
        self.write((SingleInput::Virtual(id.clone()), None), value, Modifiers::empty(), cause, now);
    }

    fn write(&mut self, which: Which, value: Vec2, modifiers: Modifiers, cause: Cause, now: Time) {
        self.inputs.set(which, value, modifiers, cause, &mut self.results);
        // A cancel waits, because others may be about to join it.
        if cause != Cause::Cancelled {
            self.evaluate(now);
        }
    }
}

/// Deltas. Each presses its actions and lets go at once.
impl Evaluator {
    /// Adds a delta, y down, to the bindings that win it, for the kinds of action that `takes` it.
    fn push(&mut self, impulse: Impulse, delta: Vec2, modifiers: Modifiers, takes: impl Fn(ActionKind) -> bool) {
        for along in [Vec2::new(delta.x, 0.0), Vec2::new(0.0, delta.y)].into_iter().filter(|&v| v != Vec2::ZERO) {
            let input = SingleInput::Impulse(impulse, Direction::of(along));
            let winner = self.inputs.claims.resolve(&input, None, modifiers, |claim| self.results.meets_chords(claim));
            for claim in self.inputs.claims.on(&input).iter().filter(|claim| claim.gets(winner)) {
                if takes(self.results.running[claim.action as usize].kind)
                    && let Some(parts) = self.results.parts_of(claim)
                {
                    parts[claim.part as usize] += (along.x + along.y).abs();
                    self.results.postpone(claim.action as usize, Cause::Input);
                }
            }
        }
    }

    #[inline]
    pub(crate) fn move_mouse(&mut self, cursor: Vec2, raw: Vec2, now: Time) {
        self.unread_motion = [self.unread_motion[0] + cursor, self.unread_motion[1] + raw];
        if self.inputs.claims.gates_motion {
            self.read_motion(now);
        }
    }

    fn read_motion(&mut self, now: Time) {
        let [cursor, raw] = mem::take(&mut self.unread_motion);
        self.push(Impulse::Motion, cursor, Modifiers::empty(), |_| true);
        self.push(Impulse::RawMotion, raw, Modifiers::empty(), |_| true);
        self.evaluate(now);
    }

    pub(crate) fn scroll(&mut self, notches: Vec2, modifiers: Modifiers, now: Time) {
        self.push(Impulse::Wheel, notches, modifiers, |kind| kind != ActionKind::Button);
        self.evaluate(now);
        // A trackpad scrolls in slivers and a fast wheel in several notches at once; a button wants one press a notch.
        let across = whole_notches(&mut self.wheel_remainder.x, notches.x);
        let down = whole_notches(&mut self.wheel_remainder.y, notches.y);
        for (count, notch) in [(across, Vec2::new(across.signum(), 0.0)), (down, Vec2::new(0.0, down.signum()))] {
            for _ in 0..(count.abs() as u16).min(MAX_NOTCHES) {
                self.push(Impulse::Wheel, notch, modifiers, |kind| kind == ActionKind::Button);
                self.evaluate(now);
            }
        }
    }

    pub(crate) fn forget_wheel(&mut self) {
        self.wheel_remainder = Vec2::ZERO;
    }

    pub(crate) fn gesture(&mut self, gesture: Gesture, now: Time) {
        let (impulse, delta) = match gesture {
            Gesture::Tap { .. } => (Impulse::Tap, ONE),
            Gesture::LongPress { .. } => (Impulse::LongPress, ONE),
            Gesture::Swipe { direction, .. } => (Impulse::Swipe, direction.unit()),
            Gesture::Pinch { scale, .. } => (Impulse::Pinch, ONE * scale.ln()),
            // This also spares a cancelled pan from evaluating actions before all the cancels are in.
            Gesture::Pan { delta: Vec2::ZERO, .. } => return,
            Gesture::Pan { delta, .. } => (Impulse::Pan, delta),
        };
        if matches!(gesture, Gesture::Tap { count, .. } if count % 2 == 0) {
            self.push(Impulse::DoubleTap, ONE, Modifiers::empty(), |_| true);
        }
        self.push(impulse, delta, Modifiers::empty(), |_| true);
        self.evaluate(now);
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

/// The maps.
impl Evaluator {
    /// Takes on the player's maps as they now are, and hands what is held to the actions that now get it.
    pub(crate) fn load_maps(&mut self, catalog: &Catalog, player: Player, settings: &Settings, now: Time) {
        // What came before the change belongs to the old maps.
        self.read_motion(now);
        self.inputs.settings = *settings;
        let (registry, in_force, mut claims) = (catalog.registry(), catalog.in_force(player), Claims::default());
        let mut by_action = in_force.chunk_by(|a, b| a.number == b.number).peekable();
        self.results.running.resize_with(registry.actions.len(), Default::default);
        for (action, (running, declared)) in self.results.running.iter_mut().zip(&registry.actions).enumerate() {
            let maps = by_action.next_if(|maps| maps[0].number == action).unwrap_or_default();
            let all = maps.iter().flat_map(|map| map.bindings.iter().map(|binding| (binding, map.rank)));
            let (bindings, ranks): (SmallVec<[_; 8]>, SmallVec<[_; 8]>) =
                all.filter(|(binding, _)| binding.source.feeds(declared.kind)).unzip();
            running.load_maps(action, maps.first().map(|upper| upper.action), &bindings, registry);
            (0..bindings.len()).for_each(|nth| claims.add(action, running, nth, bindings[nth], ranks[nth]));
        }
        claims.finish();
        self.results.reschedule(|action| catalog.depth_of(&registry.actions[action].name));
        self.inputs.load_maps(claims, &mut self.results);
        self.evaluate(now);
    }

    /// Whether any binding in force reads this control.
    pub(crate) fn is_bound(&self, control: Control) -> bool {
        SingleInput::of(control).is_some_and(|input| {
            self.inputs.claims.on(&input).iter().any(|claim| self.inputs.claims.reads(claim, control.pad()))
        })
    }

    pub(crate) fn reads_wheel(&self) -> bool {
        let is_read = |direction| !self.inputs.claims.on(&SingleInput::Impulse(Impulse::Wheel, direction)).is_empty();
        [Direction::Left, Direction::Right, Direction::Up, Direction::Down].into_iter().any(is_read)
    }

    /// Whether a key is the game's with these modifiers, and not a command for its host. A modifier whose own key is
    /// bound, as Ctrl is for crouching, makes no command.
    pub(crate) fn has_use_for(&self, key: KeyEvent, held: Modifiers) -> bool {
        use Code::{AltLeft, AltRight, ControlLeft, ControlRight, MetaLeft, MetaRight};
        let keys = [ControlLeft, ControlRight, AltLeft, AltRight, MetaLeft, MetaRight].map(Key::from).into_iter();
        let in_play: Modifiers = keys.filter(|&key| self.is_bound(key.into())).map(Modifiers::of_key).collect();
        let held = held - key.modifier();
        let claims = self.inputs.claims.on(&SingleInput::Digital(key.key.into()));
        claims.iter().any(|claim| claim.accepts(held) && key.intent(held - in_play - claim.with) == Intent::Plain)
    }
}

/// Time.
impl Evaluator {
    #[inline]
    pub(crate) fn evaluate(&mut self, now: Time) {
        self.results.evaluate(now, self.inputs.settings.threshold);
    }

    /// Returns how many ran.
    pub(crate) fn run_timers(&mut self, now: Time) -> usize {
        let count = self.results.postpone_due(now);
        self.evaluate(now);
        count
    }

    /// Whether [`catch_up`](Self::catch_up) has anything to do.
    #[inline]
    pub(crate) fn is_behind(&self) -> bool {
        self.unread_motion != [Vec2::ZERO; 2] || self.results.is_settling()
    }

    /// Evaluates what follows frames and steps, not events.
    pub(crate) fn catch_up(&mut self, now: Time) {
        self.results.postpone_settling();
        self.read_motion(now);
    }

    /// Brings to rest every trigger and modifier that is running on without its input, such as half a double tap.
    pub(crate) fn interrupt(&mut self, now: Time) {
        // Motion that is still unread would set them going again.
        self.read_motion(now);
        self.results.forget_presses();
        for action in 0..self.results.running.len() {
            if self.results.running[action].has_rules {
                self.results.postpone(action, Cause::Cancelled);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::{ActionMap, Binding, Cadence, Trigger};

    #[test]
    fn a_clone_finishes_a_hold_on_another_thread_and_leaves_the_original_alone() {
        let (mut catalog, mut original) = (Catalog::default(), Evaluator::default());
        let charge = Binding::key(Code::KeyF).trigger(Trigger::Hold(Duration::from_millis(100)));
        catalog.add("game".into(), ActionMap::new().button("Charge", [charge])).unwrap();
        original.load_maps(&catalog, Player::P0, &Settings::default(), Time::ZERO);
        original.set_level(Code::KeyF.into(), 1.0, Cause::Input, Time::ZERO);
        let has_fired_by = |mut evaluator: Evaluator, ms| {
            let mut actions = Vec::new();
            evaluator.run_timers(Time::from_millis(ms));
            evaluator.results.publish(Cadence::Frame, Duration::ZERO, &mut actions);
            actions[0].triggered()
        };
        let clone = original.clone();
        assert!(std::thread::spawn(move || has_fired_by(clone, 100)).join().unwrap());
        assert!(!has_fired_by(original, 99));
    }
}
