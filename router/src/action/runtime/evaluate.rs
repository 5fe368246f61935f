//! When, in what order and how often actions are evaluated.

use std::mem;

use super::verdict::sum;
use super::{Actions, Cause};
use crate::Vec2;
use crate::state::Env;

/// A delta presses and lets go, and a one-shot trigger on that release fires and stops: three passes at most.
const PASSES: usize = 3;

impl Actions {
    #[inline]
    pub(super) fn postpone(&mut self, action: usize, cause: Cause) {
        self.slots[action].postpone(action, cause, &mut self.stale);
    }

    pub(super) fn postpone_cancel(&mut self, action: usize, env: &mut Env) {
        self.postpone(action, Cause::Cancelled);
        env.ask_to_settle();
    }

    /// Evaluates what was postponed, and says whether there was any.
    #[inline]
    pub(crate) fn evaluate_any_stale(&mut self, env: &mut Env) -> bool {
        let any = !self.stale.is_empty();
        if any {
            self.evaluate_stale(env);
        }
        any
    }

    pub(super) fn evaluate_stale(&mut self, env: &mut Env) {
        // An action comes after those that it waits on.
        self.stale.sort_unstable();
        for index in 0..self.stale.len() {
            let action = self.stale[index].1 as usize;
            if let Some(cause) = self.slots[action].stale.take() {
                self.evaluate(action, cause, env);
            }
        }
        self.stale.clear();
    }

    pub(super) fn evaluate(&mut self, action: usize, cause: Cause, env: &mut Env) {
        // Reached through an action that it waits on, it must still learn that its own input was cancelled.
        let cause = self.slots[action].stale.take().map_or(cause, |own| own.max(cause));
        self.evaluate_stale_watched(action, env);
        let mut input_changed = true;
        for pass in 0..PASSES {
            let slot = &mut self.slots[action];
            let (first, first_delta, end) = (slot.first as usize, slot.first_delta as usize, slot.end as usize);
            let verdict = match &mut slot.rules {
                Some(rules) => rules.judge(&self.parts[first..end], slot.tracker.held(), &self.states, cause, env),
                None => {
                    slot.sum = sum(&self.parts[first..first_delta]);
                    slot.judge_sum(
                        slot.kind.project(sum(&self.parts[first_delta..end])),
                        &env.settings.threshold.squared(),
                    )
                }
            };
            if pass == 0 {
                self.parts[first_delta..end].fill([0.0; 4]);
            }
            let state_changed = slot.commit((self.player, action), verdict, cause, self.unpublished.fresh(), env);
            if let Some(rules) = &mut slot.rules {
                rules.rate = verdict.signal.rate;
                if verdict.held || cause == Cause::Cancelled {
                    rules.last_held_rate = if verdict.held { rules.rate } else { Vec2::ZERO };
                }
                if state_changed {
                    self.states[action] = verdict.state;
                    self.evaluate_dependents(action, cause, env);
                }
            }
            let may_be_over = verdict.fired && (input_changed || state_changed);
            input_changed = verdict.had_delta;
            if !input_changed && !may_be_over {
                break;
            }
        }
        self.schedule(action, env);
    }

    /// Reached through one action that it waits on, it must not see another as it was before the same input.
    fn evaluate_stale_watched(&mut self, action: usize, env: &mut Env) {
        let mut nth = 0;
        while let Some(&other) = self.slots[action].rules.as_ref().and_then(|rules| rules.watched.get(nth)) {
            if let Some(cause) = self.slots[other].stale {
                self.evaluate(other, cause, env);
            }
            nth += 1;
        }
    }

    fn evaluate_dependents(&mut self, action: usize, cause: Cause, env: &mut Env) {
        let mut nth = 0;
        while let Some(&dependent) = self.slots[action].rules.as_ref().and_then(|rules| rules.dependents.get(nth)) {
            self.evaluate(dependent, cause, env);
            nth += 1;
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
