//! Fires once, at the press, and when an axis turns another way.

use super::rule::{TriggerInput, TriggerRule, TriggerState};

#[derive(Clone)]
pub(super) struct Pressed;

impl TriggerRule for Pressed {
    fn update(&mut self, input: &TriggerInput) -> TriggerState {
        TriggerState::when(input.pressed || input.turned, false)
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Trigger, timeline};

    #[test]
    fn it_is_over_at_once() {
        assert_eq!(timeline(Trigger::Pressed, &[10, 50], 99), "10 Triggered, 10 None");
    }
}
