//! Fires while held.

use super::rule::{TriggerInput, TriggerRule, TriggerState};

#[derive(Clone)]
pub(super) struct Down;

impl TriggerRule for Down {
    fn update(&mut self, input: &TriggerInput) -> TriggerState {
        TriggerState::when(input.held, false)
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Trigger, timeline};

    #[test]
    fn it_fires_from_the_press_to_the_release() {
        assert_eq!(timeline(Trigger::Down, &[10, 50], 99), "10 Triggered, 50 None");
    }
}
