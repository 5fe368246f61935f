//! From an action's bindings to its value, edges and phases.

use std::mem;

use super::slot::Steady;
use super::{Actions, Cause, Parts, Transition, value_of};
use crate::action::{ActionKind, ActionPhase, Signal, TriggerState};
use crate::state::{End, Env, News, mark};
use crate::{Threshold, Vec2};

/// A delta presses and lets go, and a one-shot trigger on that release fires and stops: three passes at most.
const PASSES: usize = 3;

/// What one pass over an action's bindings found.
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    pub(super) signal: Signal,
    pub(super) held: bool,
    pub(super) state: TriggerState,
    /// A trigger fired, and may already be over.
    pub(super) fired: bool,
    /// A pulse was let go, which completes though it was only Ongoing.
    pub(super) pulse_released: bool,
}

impl Verdict {
    /// With no triggers, a button fires while held and an axis while not zero.
    #[inline(always)]
    pub(super) fn of(signal: Signal, kind: ActionKind, was_held: bool, threshold: Threshold) -> Verdict {
        let total = kind.project(signal.total());
        let magnitude = if kind == ActionKind::Axis2d { total.length() } else { total.x.abs() };
        let held = threshold.is_held(magnitude, was_held);
        let state = TriggerState::when(if kind == ActionKind::Button { held } else { magnitude > 0.0 }, false);
        Verdict { signal, held, state, fired: false, pulse_released: false }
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

#[inline(always)]
fn sum(bindings: impl Iterator<Item = Parts>) -> Vec2 {
    bindings.fold(Vec2::ZERO, |sum, parts| sum + value_of(parts))
}

impl Actions {
    /// Leaves an action to be evaluated with the others that the same change touches.
    #[inline]
    pub(super) fn postpone(&mut self, action: usize, cause: Cause) {
        let stale = &mut self.slots[action].stale;
        if stale.is_none() {
            self.stale.push(action);
        }
        *stale = (*stale).max(Some(cause));
    }

    pub(super) fn postpone_cancel(&mut self, action: usize, env: &mut Env) {
        self.postpone(action, Cause::Cancelled);
        env.unfinished = true;
    }

    /// Evaluates what cancels have left stale, and says whether there was any.
    #[inline]
    pub(crate) fn conclude_cancels(&mut self, env: &mut Env) -> bool {
        let any = !self.stale.is_empty();
        if any {
            self.evaluate_stale(env);
        }
        any
    }

    pub(super) fn evaluate_stale(&mut self, env: &mut Env) {
        if self.stale.len() > 1 {
            // An action comes after those that it waits on.
            self.stale.sort_unstable_by_key(|&action| {
                (self.slots[action].rules.as_ref().map_or(0, |rules| rules.depth), action)
            });
        }
        for index in 0..self.stale.len() {
            let action = self.stale[index];
            if let Some(cause) = self.slots[action].stale.take() {
                self.evaluate(action, cause, env);
            }
        }
        self.stale.clear();
    }

    #[inline(always)]
    pub(super) fn evaluate(&mut self, action: usize, cause: Cause, env: &mut Env) {
        let slot = &self.slots[action];
        if slot.rules.is_some() || slot.first_delta != slot.end {
            return self.evaluate_in_passes(action, cause, env);
        }
        let verdict = self.judge_plain(action, Vec2::ZERO, env);
        self.commit(action, verdict, cause, env);
    }

    #[inline(always)]
    fn judge_plain(&self, action: usize, delta: Vec2, env: &Env) -> Verdict {
        let slot = &self.slots[action];
        let level = clamp(sum(self.parts[slot.first as usize..slot.first_delta as usize].iter().copied()), slot.kind);
        Verdict::of(Signal { level, rate: Vec2::ZERO, delta }, slot.kind, slot.tracker.held(), env.settings.threshold)
    }

    #[inline(never)]
    fn evaluate_in_passes(&mut self, action: usize, cause: Cause, env: &mut Env) {
        // Reached through an action that it waits on, it must still learn that its own input was cancelled.
        let cause = self.slots[action].stale.take().map_or(cause, |own| own.max(cause));
        for _ in 0..PASSES {
            let slot = &mut self.slots[action];
            let (bindings, deltas) =
                (slot.first as usize..slot.end as usize, slot.first_delta as usize..slot.end as usize);
            let verdict = match &mut slot.rules {
                Some(rules) => rules.judge(&self.parts[bindings], slot.tracker.held(), &self.states, cause, env),
                None => {
                    let delta = slot.kind.project(sum(self.parts[deltas.clone()].iter().copied()));
                    self.judge_plain(action, delta, env)
                }
            };
            self.parts[deltas].fill([0.0; 4]);
            if self.commit(action, verdict, cause, env) {
                for nth in 0..self.slots[action].rules.as_ref().map_or(0, |rules| rules.dependents.len()) {
                    let dependent = self.slots[action].rules.as_ref().map_or(action, |rules| rules.dependents[nth]);
                    self.evaluate_in_passes(dependent, cause, env);
                }
            }
            if verdict.signal.delta == Vec2::ZERO && !verdict.fired {
                break;
            }
        }
        self.schedule(action, env);
    }

    /// Records a verdict, and says whether the action's state changed.
    #[inline(always)]
    fn commit(&mut self, action: usize, verdict: Verdict, cause: Cause, env: &mut Env) -> bool {
        let Verdict { signal: Signal { level, rate, delta }, held, state, .. } = verdict;
        let slot = &mut self.slots[action];
        let steady_before = mem::replace(&mut slot.steady, Steady { level, rate });
        let has_delta = delta != Vec2::ZERO;
        if has_delta {
            slot.deltas.iter_mut().for_each(|sum| *sum += delta);
        }
        if held {
            slot.last_held = slot.steady;
            if !slot.tracker.held() {
                slot.tracker.press();
                slot.pressed_at = (cause == Cause::Input).then_some(env.now);
            }
        } else if slot.tracker.held() && cause == Cause::Input {
            slot.tracker.end(End::Up);
        } else if slot.tracker.held() {
            slot.tracker.end(End::Cancel);
            (slot.last_held, slot.pressed_at) = (Steady::default(), None);
        }

        let before = mem::replace(&mut self.states[action], state);
        let completes = cause == Cause::Input && (before == TriggerState::Triggered || verdict.pulse_released);
        let phases = ActionPhase::between(
            before,
            state,
            if completes { ActionPhase::Completed } else { ActionPhase::Cancelled },
        );
        if before != state {
            slot.phases.iter_mut().for_each(|seen| *seen |= phases);
            if phases == ActionPhase::Cancelled.bit() {
                slot.tracker.mark_cancelled();
            }
        }
        mark(&mut self.unpublished, action);
        if env.actions_heard
            && (before != state || state == TriggerState::Triggered && (has_delta || slot.steady != steady_before))
        {
            self.announce(action, phases, verdict.signal.total(), env);
        }
        before != state
    }

    #[inline(never)]
    fn announce(&self, action: usize, phases: u8, value: Vec2, env: &mut Env) {
        use ActionPhase::*;
        for phase in
            [Started, Ongoing, Triggered, Completed, Cancelled].into_iter().filter(|phase| phases & phase.bit() != 0)
        {
            env.announce(News::Action(Transition { player: self.player, action, phase, value, time: env.now }));
        }
    }

    /// Notes when the action next needs evaluating though no input comes.
    fn schedule(&mut self, action: usize, env: &Env) {
        let slot = &mut self.slots[action];
        let Some(rules) = &mut slot.rules else { return };
        if rules.is_settling() && !mem::replace(&mut slot.is_listed_as_settling, true) {
            self.settling.push(action);
        }
        let next = rules.deadline(env.now);
        let last = mem::replace(&mut rules.scheduled, next);
        if last != next {
            let place = |timers: &[_], due| timers.partition_point(|&timer| timer > (due, action));
            if let Some(due) = last {
                self.timers.remove(place(&self.timers, due));
            }
            if let Some(due) = next {
                self.timers.insert(place(&self.timers, due), (due, action));
            }
            env.wake_by(next);
        }
    }
}
