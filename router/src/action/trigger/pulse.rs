//! Fires at the press, then at an interval while held.

use std::time::Duration;

use super::rule::{TriggerInput, TriggerRule, TriggerState};
use crate::Time;

#[derive(Clone)]
pub(super) struct Pulse {
    interval: Duration,
    next: Option<Time>,
}

impl Pulse {
    pub(super) fn new(interval: Duration) -> Pulse {
        Pulse { interval, next: None }
    }
}

impl TriggerRule for Pulse {
    fn update(&mut self, input: &TriggerInput) -> TriggerState {
        self.next = if input.pressed || input.turned { Some(input.now) } else { self.next.filter(|_| input.held) };
        let fires = self.next.is_some_and(|next| next <= input.now);
        if fires {
            self.next = Some(input.now + self.interval);
        }
        TriggerState::when(fires, self.next.is_some())
    }

    fn deadline(&self) -> Option<Time> {
        self.next
    }

    fn reset(&mut self) {
        self.next = None;
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Trigger, timeline};
    use super::Duration;

    #[test]
    fn it_beats_from_the_press_until_the_release() {
        assert_eq!(
            timeline(Trigger::Pulse(Duration::from_millis(100)), &[5, 250], 999),
            "5 Triggered, 5 Ongoing, 105 Triggered, 105 Ongoing, 205 Triggered, 205 Ongoing, 250 None"
        );
    }
}
