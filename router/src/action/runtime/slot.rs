//! One action's live state.

use std::mem;

use super::rules::Rules;
use crate::action::levels::state_in;
use crate::action::{ActionKind, ActionState, TriggerState};
use crate::state::{Cadence, Tracker};
use crate::{Time, Vec2};

use super::Cause;

pub(super) struct Slot {
    pub(super) kind: ActionKind,
    pub(super) fingerprint: u32,
    /// Its bindings: those with a level from `first`, those with a delta from `first_delta`, and none from `end`.
    pub(super) first: u32,
    pub(super) first_delta: u32,
    pub(super) end: u32,
    /// Only for an action that has modifiers or triggers, takes the strongest, or is waited on.
    pub(super) rules: Option<Box<Rules>>,
    /// It is just the sum of its bindings: it has no rules, and no deltas, even left over from earlier maps.
    pub(super) is_plain: bool,
    /// The length of the longest chain of actions that it waits on.
    pub(super) depth: u8,
    /// Why it is in the list of stale actions, if it is.
    pub(super) stale: Option<Cause>,
    pub(super) is_listed_as_settling: bool,
    pub(super) tracker: Tracker,
    /// The sum of its bindings' levels, kept up to date while it is plain.
    pub(super) sum: Vec2,
    /// See [`Signal::level`](crate::action::Signal::level).
    pub(super) level: Vec2,
    /// The level when it was last held, which a tap that is already over reports.
    pub(super) last_held: Vec2,
    /// What each cadence has yet to see.
    pub(super) deltas: [Vec2; 2],
    /// For input buffering. `NEVER` if there is no press to take.
    pub(super) pressed_at: Time,
}

impl Slot {
    pub(super) fn new() -> Slot {
        Slot {
            kind: ActionKind::Button,
            fingerprint: 0,
            first: 0,
            first_delta: 0,
            end: 0,
            rules: None,
            is_plain: true,
            depth: 0,
            stale: None,
            is_listed_as_settling: false,
            tracker: Tracker::default(),
            sum: Vec2::ZERO,
            level: Vec2::ZERO,
            last_held: Vec2::ZERO,
            deltas: [Vec2::ZERO; 2],
            pressed_at: Time::NEVER,
        }
    }

    pub(super) fn state(&self) -> TriggerState {
        state_in(self.tracker.levels())
    }

    pub(super) fn classify(&mut self) {
        self.is_plain = self.rules.is_none() && self.first_delta == self.end && self.deltas == [Vec2::ZERO; 2];
    }

    /// Writes what a cadence sees now, and returns whether that depends on the length of the frame or step.
    #[inline(always)]
    pub(super) fn publish(&mut self, cadence: Cadence, elapsed: impl Fn() -> f32, to: &mut ActionState) -> bool {
        let (fingerprint, button) = (self.fingerprint, self.tracker.take(cadence));
        *to = ActionState { fingerprint, button, value: self.level, last_held: self.last_held };
        if self.is_plain {
            return false;
        }
        to.value += mem::take(&mut self.deltas[cadence as usize]);
        let Some(rules) =
            self.rules.as_ref().filter(|rules| rules.rate != Vec2::ZERO || rules.last_held_rate != Vec2::ZERO)
        else {
            return false;
        };
        to.value += rules.rate * elapsed();
        to.last_held += rules.last_held_rate * elapsed();
        rules.rate != Vec2::ZERO
    }
}
