//! One action's live state.

use std::mem;

use super::rules::Rules;
use crate::action::{ActionKind, ActionPhase, ActionState, TriggerState};
use crate::state::{Cadence, Tracker};
use crate::{Time, Vec2};

use super::Cause;

/// The part of a value that holds until the input changes. See [`Signal`](crate::action::Signal).
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Steady {
    pub(super) level: Vec2,
    pub(super) rate: Vec2,
}

#[derive(Default)]
pub(super) struct Slot {
    pub(super) kind: ActionKind,
    pub(super) fingerprint: u32,
    /// Its bindings: those with a level from `first`, those with a delta from `first_delta`, and none from `end`.
    pub(super) first: u32,
    pub(super) first_delta: u32,
    pub(super) end: u32,
    /// Only for an action that has modifiers or triggers, takes the strongest, or is waited on.
    pub(super) rules: Option<Box<Rules>>,
    /// Why it is in the list of stale actions, if it is.
    pub(super) stale: Option<Cause>,
    pub(super) is_listed_as_settling: bool,
    pub(super) tracker: Tracker,
    pub(super) steady: Steady,
    /// What a tap that is already over reports.
    pub(super) last_held: Steady,
    /// What each cadence has yet to see.
    pub(super) deltas: [Vec2; 2],
    pub(super) phases: [u8; 2],
    /// For input buffering.
    pub(super) pressed_at: Option<Time>,
}

impl Slot {
    /// Writes what a cadence sees now, and returns whether its next frame or step will see something else.
    #[inline(always)]
    pub(super) fn publish(
        &mut self,
        cadence: Cadence,
        state: TriggerState,
        elapsed: impl Fn() -> f32,
        to: &mut ActionState,
    ) -> bool {
        let button = self.tracker.take(cadence);
        let (phases, delta) =
            (mem::take(&mut self.phases[cadence as usize]), mem::take(&mut self.deltas[cadence as usize]));
        let was_tapped = button.pressed() && !button.held() && self.steady == Steady::default();
        let Steady { level, rate } = if was_tapped { self.last_held } else { self.steady };
        let has_rate = self.rules.is_some() && rate != Vec2::ZERO;
        *to = ActionState {
            fingerprint: self.fingerprint,
            button,
            value: if has_rate { level + delta + rate * elapsed() } else { level + delta },
            phases: phases | ActionPhase::between(state, state, ActionPhase::Completed),
            kind: self.kind,
        };
        button.has_edges() || phases != 0 || has_rate || delta != Vec2::ZERO
    }
}
