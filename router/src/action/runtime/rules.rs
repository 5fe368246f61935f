//! Putting an action's bindings, modifiers and triggers together.

use super::gate::Gate;
use super::verdict::{Verdict, clamp, sum};
use super::{Cause, Parts, value_of};
use crate::action::{ActionKind, Combine, Signal, TriggerState};
use crate::state::Env;
use crate::{Time, Vec2};

/// What an action needs beyond the plain sum of its bindings.
#[derive(Default)]
pub(super) struct Rules {
    pub(super) kind: ActionKind,
    pub(super) combine: Combine,
    /// One for each binding, with whether it gives deltas.
    pub(super) bindings: Vec<(Gate, bool)>,
    pub(super) own: Gate,
    /// Some binding has modifiers or triggers, or the strongest counts, so each must be judged by itself.
    pub(super) judges_bindings: bool,
    /// The actions whose triggers wait on this one.
    pub(super) dependents: Vec<usize>,
    /// The actions that its own wait on.
    pub(super) watched: Vec<usize>,
    /// As the slot's `level` and `last_held`, for the part that is an amount each second.
    pub(super) rate: Vec2,
    pub(super) last_held_rate: Vec2,
    /// Its entry among the timers.
    pub(super) scheduled: Option<Time>,
}

/// What an action's bindings come to, together. See [`Verdict`].
#[derive(Default)]
struct Findings {
    sum: Signal,
    /// The highest, if any has triggers.
    state: Option<TriggerState>,
    fired: bool,
    had_delta: bool,
    pulse_released: bool,
}

impl Rules {
    /// Each binding's modifiers, its triggers, the sum, the action's modifiers, its triggers.
    pub(super) fn judge(
        &mut self,
        parts: &[Parts],
        was_held: bool,
        states: &[TriggerState],
        cause: Cause,
        env: &Env,
    ) -> Verdict {
        let (kind, threshold) = (self.kind, &env.settings.threshold.squared());
        let mut found = Findings::default();
        if self.judges_bindings {
            found = self.judge_bindings(parts, states, cause, env);
        } else {
            let (levels, deltas) = parts.split_at(self.bindings.partition_point(|&(_, is_delta)| !is_delta));
            (found.sum.level, found.sum.delta) = (sum(levels), kind.project(sum(deltas)));
        }
        let mut signal = Signal { level: clamp(found.sum.level, kind), ..found.sum };
        if !self.own.modifiers.is_empty() {
            signal = self.own.reshape(signal, cause, env.now).map(|value| kind.project(value));
        }
        let mut verdict = Verdict::of(signal, kind, was_held, threshold);
        verdict.had_delta |= found.had_delta || found.sum.delta != Vec2::ZERO;
        (verdict.fired, verdict.pulse_released) = (found.fired, found.pulse_released);
        verdict.state = found.state.unwrap_or(verdict.state);
        if !self.own.triggers.is_empty() {
            self.own.run_triggers(&mut verdict, was_held, states, cause, env.now);
            verdict.state = verdict.state.min(found.state.unwrap_or(TriggerState::Triggered));
        }
        verdict
    }

    fn judge_bindings(&mut self, parts: &[Parts], states: &[TriggerState], cause: Cause, env: &Env) -> Findings {
        let (kind, threshold) = (self.kind, &env.settings.threshold.squared());
        let (mut found, mut best, mut has_triggers) = (Findings::default(), TriggerState::None, false);
        for ((gate, is_delta), &parts) in self.bindings.iter_mut().zip(parts) {
            let mut raw = Signal::default();
            *(if *is_delta { &mut raw.delta } else { &mut raw.level }) = value_of(parts);
            let mut verdict = Verdict::of(gate.reshape(raw, cause, env.now), kind, gate.held, threshold);
            let was_held = std::mem::replace(&mut gate.held, verdict.held);
            if !gate.triggers.is_empty() {
                has_triggers = true;
                gate.run_triggers(&mut verdict, was_held, states, cause, env.now);
            }
            found.fired |= verdict.fired;
            found.had_delta |= verdict.had_delta;
            found.pulse_released |= verdict.pulse_released;
            best = best.max(verdict.state);
            let (sum, next) = (found.sum, verdict.signal);
            let strength = |signal: Signal| kind.project(signal.total()).length_squared();
            found.sum = match self.combine {
                Combine::Sum => {
                    Signal { level: sum.level + next.level, rate: sum.rate + next.rate, delta: sum.delta + next.delta }
                }
                Combine::Strongest if strength(next) > strength(sum) => next,
                Combine::Strongest => sum,
            };
        }
        Findings { sum: found.sum.map(|value| kind.project(value)), state: has_triggers.then_some(best), ..found }
    }

    fn for_each_gate(&self, mut visit: impl FnMut(&Gate)) {
        visit(&self.own);
        if self.judges_bindings {
            self.bindings.iter().for_each(|(gate, _)| visit(gate));
        }
    }

    pub(super) fn deadline(&self, now: Time) -> Option<Time> {
        let mut first = Time::NEVER;
        self.for_each_gate(|gate| first = first.min(gate.deadline(now)));
        (first != Time::NEVER).then_some(first)
    }

    pub(super) fn is_settling(&self) -> bool {
        let mut any = false;
        self.for_each_gate(|gate| any |= gate.is_settling());
        any
    }
}
