//! Fires once, when other actions have fired in order and in time.

use std::time::Duration;

use smol_str::SmolStr;

use super::rule::{TriggerInput, TriggerRole, TriggerRule, TriggerState, just_after};
use crate::Time;

#[derive(Clone)]
pub(super) struct Combo {
    /// Each step's action, as the first step that has it.
    steps: Vec<usize>,
    gap: Duration,
    /// Whether each step's action was firing at the last update.
    firing: Vec<bool>,
    /// How many steps are done.
    done: usize,
    /// The last moment for the next step.
    limit: Time,
}

impl Combo {
    pub(super) fn new(actions: &[SmolStr], gap: Duration) -> Combo {
        let first = |(step, action)| actions.iter().position(|other| other == action).unwrap_or(step);
        let steps = actions.iter().enumerate().map(first).collect();
        Combo { steps, gap, firing: vec![false; actions.len()], done: 0, limit: Time::ZERO }
    }

    /// The longest start of the combo that ends in what was done and then `action`, so that Up, Up, Up, Down still
    /// completes Up, Up, Down.
    fn progress_after(&self, action: usize) -> usize {
        let done = &self.steps[..self.done];
        let continues = |&kept: &usize| self.steps.get(kept) == Some(&action) && done.ends_with(&self.steps[..kept]);
        (0..=self.done).rev().find(continues).map_or(0, |kept| kept + 1)
    }
}

impl TriggerRule for Combo {
    fn update(&mut self, input: &TriggerInput) -> TriggerState {
        if input.now > self.limit {
            self.done = 0;
        }
        for (step, &state) in input.others.iter().enumerate() {
            let fires = state == TriggerState::Triggered;
            let begins = !std::mem::replace(&mut self.firing[step], fires) && fires && input.has_edges;
            if begins && self.steps[step] == step {
                (self.done, self.limit) = (self.progress_after(step), input.now + self.gap);
            }
        }
        let fires = self.done == self.steps.len();
        if fires {
            self.done = 0;
        }
        TriggerState::when(fires, self.done > 0)
    }

    fn deadline(&self) -> Option<Time> {
        (self.done > 0).then(|| just_after(self.limit))
    }

    fn reset(&mut self) {
        self.done = 0;
    }

    fn role(&self) -> TriggerRole {
        TriggerRole::Implicit
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Fires one action, named by a letter, every `pace` ms, and gives the combo's state after each as a digit.
    fn states(combo: &str, fired: &str, pace: u64) -> String {
        let actions: Vec<SmolStr> = combo.chars().map(|letter| letter.to_string().into()).collect();
        let mut rule = Combo::new(&actions, Duration::from_millis(100));
        let mut update = |ms, firing: Option<char>| {
            let others: Vec<_> =
                combo.chars().map(|letter| TriggerState::when(Some(letter) == firing, false)).collect();
            let now = Time::from_millis(ms);
            rule.update(&TriggerInput { now, others: &others, has_edges: true, ..TriggerInput::default() })
        };
        let after = |(nth, letter): (u64, char)| {
            let state = update(nth * pace, Some(letter));
            update(nth * pace, None);
            (state as u8).to_string()
        };
        (0..).zip(fired.chars()).map(after).collect()
    }

    #[test]
    fn it_fires_at_the_last_step_if_each_is_in_time() {
        assert_eq!(states("abc", "abc", 100), "112");
        assert_eq!(states("abc", "abc", 101), "100");
    }

    #[test]
    fn a_wrong_step_starts_it_again() {
        assert_eq!(states("abc", "acbc", 10), "1000");
        assert_eq!(states("abc", "ababc", 10), "11112");
    }

    #[test]
    fn one_step_too_many_at_the_start_does_no_harm() {
        assert_eq!(states("uud", "uuud", 10), "1112");
    }
}
