//! One player's running actions.
//!
//! Each input has a list of [`Tap`]s: the bindings that want it, best first. An event writes the parts of the bindings
//! that win it and evaluates their actions, and nothing else is touched.

mod analog;
mod build;
mod chords;
mod digital;
mod evaluate;
mod gate;
mod impulse;
mod rules;
mod slot;
mod unpublished;
mod verdict;
mod wiring;

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use smol_str::SmolStr;

use super::feed::Feed;
use super::{ActionEvent, ActionPhase, ActionState, Registry, TriggerState};
use crate::state::{Cadence, Env};
use crate::{Control, Player, Time, Vec2};
use slot::Slot;
use unpublished::Unpublished;
use wiring::{Tap, Wiring};

/// Why an action is evaluated. Of several, the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cause {
    /// The player did something, or time passed.
    Input,
    /// The maps changed. Triggers see no edge, and an action that ends is cancelled.
    Redealt,
    /// An input was taken away. Besides that, triggers that are not held forget their progress.
    Cancelled,
}

/// How hard a binding is pushed in each [`Direction`](crate::Direction).
type Parts = [f32; 4];

#[inline(always)]
fn value_of([left, right, up, down]: Parts) -> Vec2 {
    Vec2::new(right - left, up - down)
}

/// An input that can be held across a change of maps.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Holdable {
    Control(Control),
    Virtual(SmolStr),
}

/// An [`ActionEvent`] that waits for its listeners.
#[derive(Clone, Copy)]
pub(crate) struct Transition {
    pub(crate) player: Player,
    pub(crate) action: usize,
    phase: ActionPhase,
    value: Vec2,
    time: Time,
}

impl Transition {
    pub(crate) fn into_event(self, registry: &Registry) -> ActionEvent {
        let Transition { player, action, phase, value, time } = self;
        let declared = &registry.actions[action];
        ActionEvent { action: declared.id, name: declared.name.clone(), player, phase, value, time }
    }
}

pub(crate) struct Actions {
    player: Player,
    wiring: Wiring,
    /// By binding.
    parts: Vec<Parts>,
    /// By action.
    slots: Vec<Slot>,
    /// A copy of the state of each action that is waited on, which triggers can read while one slot changes.
    states: Vec<TriggerState>,
    unpublished: Unpublished,
    /// Actions whose inputs changed together and that have yet to be evaluated, each after its depth.
    stale: Vec<(u8, u32)>,
    /// Deadlines of triggers, the latest first.
    timers: Vec<(Time, usize)>,
    /// Actions whose modifiers are still settling.
    settling: Vec<usize>,
    /// Virtual inputs, other than zero.
    virtuals: HashMap<SmolStr, Vec2>,
    /// Analog inputs that were held when a button action got them, which it ignores until they are let go.
    ignored: HashSet<(Holdable, usize)>,
    /// Mouse motion is read once for each frame or step, because a mouse can report thousands of times a second.
    pub(crate) unread_motion: Vec2,
    pub(crate) unread_raw_motion: Vec2,
    /// The part of a notch that the wheel has turned since it last pressed a button.
    wheel_remainder: Vec2,
}

impl Actions {
    pub(crate) fn new(player: Player) -> Actions {
        Actions {
            player,
            wiring: Wiring::new(Vec::new(), Vec::new(), &[]),
            parts: Vec::new(),
            slots: Vec::new(),
            states: Vec::new(),
            unpublished: Unpublished::default(),
            stale: Vec::new(),
            timers: Vec::new(),
            settling: Vec::new(),
            virtuals: HashMap::new(),
            ignored: HashSet::new(),
            unread_motion: Vec2::ZERO,
            unread_raw_motion: Vec2::ZERO,
            wheel_remainder: Vec2::ZERO,
        }
    }

    /// Whether any binding in force reads this control.
    pub(crate) fn is_bound(&self, control: Control) -> bool {
        self.wiring.feed_of(control).is_some_and(|feed| !self.wiring.taps_of(&feed).is_empty())
    }

    pub(crate) fn reads_wheel(&self) -> bool {
        let feed = |direction| Feed::Impulse(super::feed::Impulse::Wheel, direction);
        impulse::DIRECTIONS.into_iter().any(|direction| !self.wiring.taps_of(&feed(direction)).is_empty())
    }

    pub(crate) fn deadline(&self) -> Option<Time> {
        self.timers.last().map(|&(due, _)| due)
    }

    /// Returns how many ran.
    pub(crate) fn run_timers(&mut self, env: &mut Env) -> usize {
        let mut count = 0;
        while let Some(&(_, action)) = self.timers.last().filter(|&&(due, _)| due <= env.now) {
            self.evaluate(action, Cause::Input, env);
            count += 1;
        }
        count
    }

    /// Whether [`catch_up`](Self::catch_up) has anything to do.
    #[inline]
    pub(crate) fn is_behind(&self) -> bool {
        self.unread_motion != Vec2::ZERO || self.unread_raw_motion != Vec2::ZERO || !self.settling.is_empty()
    }

    /// Evaluates what follows frames and steps, not events.
    pub(crate) fn catch_up(&mut self, env: &mut Env) {
        while let Some(action) = self.settling.pop() {
            self.slots[action].is_listed_as_settling = false;
            self.postpone(action, Cause::Input);
        }
        self.read_motion(env);
    }

    /// Brings to rest every trigger and modifier that is running on without its input, such as half a double tap.
    pub(crate) fn interrupt(&mut self, env: &mut Env) {
        // Motion that is still unread would set them going again.
        self.read_motion(env);
        self.forget_presses();
        for action in 0..self.slots.len() {
            if self.slots[action].rules.is_some() {
                self.postpone_cancel(action, env);
            }
        }
    }

    /// Leaves nothing for [`take_press`](Self::take_press).
    pub(crate) fn forget_presses(&mut self) {
        self.slots.iter_mut().for_each(|slot| slot.pressed_at = Time::NEVER);
    }

    pub(crate) fn forget_history(&mut self) {
        self.wheel_remainder = Vec2::ZERO;
    }

    /// Whether the action was pressed within this time and that press has not been taken before.
    pub(crate) fn take_press(&mut self, action: usize, within: Duration, now: Time) -> bool {
        let Some(slot) = self.slots.get_mut(action) else { return false };
        let is_fresh = slot.pressed_at <= now && now - slot.pressed_at <= within;
        if is_fresh {
            slot.pressed_at = Time::NEVER;
        }
        is_fresh
    }

    /// Brings a snapshot's actions up to date. Returns whether any shows something passing.
    #[inline]
    pub(crate) fn publish(&mut self, cadence: Cadence, elapsed: impl Fn() -> f32, to: &mut Vec<ActionState>) -> bool {
        if to.len() != self.slots.len() {
            to.resize(self.slots.len(), ActionState::IDLE);
        }
        let slots = self.slots.as_mut_slice();
        let to = &mut to[..slots.len()];
        self.unpublished.publish(
            cadence,
            #[inline(always)]
            |action| slots[action].publish(cadence, &elapsed, &mut to[action]),
        )
    }
}
