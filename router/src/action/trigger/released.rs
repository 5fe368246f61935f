//! Fires once, at the release.

use super::rule::{TriggerInput, TriggerRule, TriggerState};

#[derive(Clone, Default)]
pub(super) struct Released {
    /// It saw the press, which is therefore not one from another context.
    armed: bool,
}

impl TriggerRule for Released {
    fn update(&mut self, input: &TriggerInput) -> TriggerState {
        let fires = self.armed && input.released;
        self.armed = input.held && (self.armed || input.pressed);
        TriggerState::when(fires, self.armed)
    }

    fn reset(&mut self) {
        self.armed = false;
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Trigger, timeline};

    #[test]
    fn it_waits_while_held() {
        assert_eq!(timeline(Trigger::Released, &[10, 50], 99), "10 Ongoing, 50 Triggered, 50 None");
    }
}
