//! Fires once, at the last of one or more quick taps.

use std::time::Duration;

use super::rule::{TriggerInput, TriggerRule, TriggerState, just_after};
use crate::Time;

#[derive(Clone)]
pub(super) struct Taps {
    count: u32,
    within: Duration,
    gap: Duration,
    done: u32,
    /// While it waits for a release or the next press, the last moment for that.
    limit: Option<Time>,
}

impl Taps {
    pub(super) fn new(count: u32, within: Duration, gap: Duration) -> Taps {
        Taps { count, within, gap, done: 0, limit: None }
    }
}

impl TriggerRule for Taps {
    fn update(&mut self, input: &TriggerInput) -> TriggerState {
        if self.limit.is_some_and(|limit| input.now > limit) {
            self.reset();
        }
        // A tap in another direction is the first of a new run.
        if input.turned {
            self.done = 0;
        }
        if input.pressed {
            self.limit = Some(input.now + self.within);
        } else if input.released && self.limit.is_some() {
            self.done += 1;
            self.limit = Some(input.now + self.gap);
        }
        let fires = self.done == self.count;
        if fires {
            self.reset();
        }
        TriggerState::when(fires, self.limit.is_some())
    }

    fn deadline(&self) -> Option<Time> {
        self.limit.map(just_after)
    }

    fn reset(&mut self) {
        (self.done, self.limit) = (0, None);
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Trigger, timeline};
    use super::Duration;

    const TAP: Trigger = Trigger::Tap(Duration::from_millis(200));
    const DOUBLE: Trigger =
        Trigger::MultiTap { count: 2, within: Duration::from_millis(200), gap: Duration::from_millis(300) };

    #[test]
    fn a_release_at_the_limit_is_a_tap() {
        assert_eq!(timeline(TAP, &[0, 200], 999), "0 Ongoing, 200 Triggered, 200 None");
    }

    #[test]
    fn an_overdue_tap_gives_up_at_its_deadline() {
        assert_eq!(timeline(TAP, &[0, 201], 999), "0 Ongoing, 200.001 None");
    }

    #[test]
    fn a_double_tap_fires_at_its_second_release() {
        assert_eq!(timeline(DOUBLE, &[0, 50, 350, 400], 999), "0 Ongoing, 400 Triggered, 400 None");
    }

    #[test]
    fn a_late_second_tap_is_a_new_first() {
        assert_eq!(timeline(DOUBLE, &[0, 50, 351, 400], 999), "0 Ongoing, 350.001 None, 351 Ongoing, 700.001 None");
    }
}
