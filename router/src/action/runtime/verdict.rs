//! From the sum of an action's bindings to its value, edges and phases.

use std::convert::identity;
use std::hint::select_unpredictable;

use super::slot::Slot;
use super::unpublished::mark;
use super::{Cause, Parts, Transition, value_of};
use crate::action::levels::{self, COMPLETED, Fall, GAVE_UP, ONGOING, STARTED, TRIGGERED};
use crate::action::{ActionKind, ActionPhase, Signal, TriggerState};
use crate::state::{Env, News, bit};
use crate::{Player, Threshold, Time, Vec2};

/// What one pass over an action's bindings found.
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    pub(super) signal: Signal,
    pub(super) held: bool,
    pub(super) state: TriggerState,
    /// A trigger fired, and may already be over.
    pub(super) fired: bool,
    /// A binding gave a delta, which has yet to be let go of.
    pub(super) had_delta: bool,
    /// A pulse was let go, which completes though it was only Ongoing.
    pub(super) pulse_released: bool,
}

impl Threshold {
    /// For comparing with squared lengths, which spares a root and changes no comparison.
    #[inline(always)]
    pub(super) fn squared(self) -> Threshold {
        let square = |level: f32| level * level.abs();
        Threshold { press_at: square(self.press_at), release_below: square(self.release_below) }
    }
}

impl Verdict {
    /// With no triggers, a button fires while held and an axis while not zero.
    #[inline(always)]
    pub(super) fn of(signal: Signal, kind: ActionKind, was_held: bool, squared: &Threshold) -> Verdict {
        let total = kind.project(signal.total());
        let strength = if kind == ActionKind::Axis2d { total.length_squared() } else { total.x * total.x };
        Verdict::at_strength(signal, strength, kind, was_held, squared)
    }

    /// `strength` is the square of the signal's magnitude.
    #[inline(always)]
    fn at_strength(signal: Signal, strength: f32, kind: ActionKind, was_held: bool, squared: &Threshold) -> Verdict {
        let held = squared.is_held(strength, was_held);
        let state = TriggerState::when(if kind == ActionKind::Button { held } else { strength > 0.0 }, false);
        Verdict { signal, held, state, fired: false, had_delta: signal.delta != Vec2::ZERO, pulse_released: false }
    }
}

/// The sum of levels, brought into the range of its kind.
#[inline(always)]
pub(super) fn clamp(level: Vec2, kind: ActionKind) -> Vec2 {
    match kind {
        ActionKind::Axis2d => level.clamp_length(1.0),
        _ => kind.project(Vec2::new(level.x.clamp(-1.0, 1.0), 0.0)),
    }
}

/// The sum of these bindings' values.
#[inline(always)]
pub(super) fn sum(bindings: &[Parts]) -> Vec2 {
    bindings.iter().fold(Vec2::ZERO, |sum, &parts| sum + value_of(parts))
}

impl Slot {
    /// The verdict on an action that has no rules.
    #[inline(always)]
    pub(super) fn judge_sum(&self, delta: Vec2, squared: &Threshold) -> Verdict {
        let judge = identity(
            #[inline(always)]
            |kind| {
                let signal = Signal { level: clamp(self.sum, kind), rate: Vec2::ZERO, delta };
                if kind == ActionKind::Axis2d && delta == Vec2::ZERO {
                    // From the sum, so that nothing but the value waits for the clamp's root and division.
                    let strength = self.sum.length_squared();
                    return Verdict::at_strength(
                        signal,
                        if strength < 1.0 { strength } else { 1.0 },
                        kind,
                        self.tracker.held(),
                        squared,
                    );
                }
                Verdict::of(signal, kind, self.tracker.held(), squared)
            },
        );
        // One branch on the kind here settles all of those within.
        match self.kind {
            ActionKind::Button => judge(ActionKind::Button),
            ActionKind::Axis => judge(ActionKind::Axis),
            ActionKind::Axis2d => judge(ActionKind::Axis2d),
        }
    }

    /// Records a verdict on this action of this player, and says whether its state changed.
    #[inline(always)]
    pub(super) fn commit(
        &mut self,
        (player, action): (Player, usize),
        verdict: Verdict,
        cause: Cause,
        fresh: &mut [u64],
        env: &mut Env,
    ) -> bool {
        let Verdict { signal: Signal { level, rate, delta }, held, state, .. } = verdict;
        let fall = match (cause, verdict.pulse_released) {
            (Cause::Input, false) => Fall::Natural,
            (Cause::Input, true) => Fall::PulseReleased,
            _ => Fall::Forced,
        };
        let before = self.tracker.levels();
        let change = levels::change(before, levels::levels(held, state), fall);
        if env.actions_heard {
            let last_rate = self.rules.as_ref().map_or(Vec2::ZERO, |rules| rules.rate);
            let has_new_value =
                state == TriggerState::Triggered && (level, rate, delta) != (self.level, last_rate, Vec2::ZERO);
            announce(
                player,
                action,
                change.bits() | if has_new_value { TRIGGERED } else { 0 },
                verdict.signal.total(),
                env,
            );
        }

        self.tracker.apply(change);
        self.level = level;
        self.last_held = Vec2::select(held, level, self.last_held);
        if delta != Vec2::ZERO {
            self.deltas.iter_mut().for_each(|sum| *sum += delta);
        }
        if cause == Cause::Input {
            self.pressed_at = select_unpredictable(change.bits() & bit::PRESSED != 0, env.now, self.pressed_at);
        } else if change.bits() & bit::RELEASED != 0 {
            (self.last_held, self.pressed_at) = (Vec2::ZERO, Time::NEVER);
        }
        mark(fresh, action);
        state != levels::state_in(before)
    }

    /// Leaves it to be evaluated with the others that the same change touches.
    #[inline]
    pub(super) fn postpone(&mut self, action: usize, cause: Cause, stale: &mut Vec<(u8, u32)>) {
        if self.stale.is_none() {
            stale.push((self.depth, action as u32));
        }
        self.stale = self.stale.max(Some(cause));
    }
}

#[cold]
fn announce(player: Player, action: usize, edges: u32, value: Vec2, env: &mut Env) {
    use ActionPhase::*;
    for (edge, phase) in
        [(STARTED, Started), (ONGOING, Ongoing), (TRIGGERED, Triggered), (COMPLETED, Completed), (GAVE_UP, Cancelled)]
    {
        if edges & edge != 0 {
            env.announce(News::Action(Transition { player, action, phase, value, time: env.now }));
        }
    }
}
