//! Lets an action fire only while another does.

use super::{TriggerInput, TriggerRole, TriggerRule, TriggerState};

pub(super) struct Chord;

impl TriggerRule for Chord {
    fn update(&mut self, input: &TriggerInput) -> TriggerState {
        TriggerState::when(input.others == [TriggerState::Triggered], false)
    }

    fn role(&self) -> TriggerRole {
        TriggerRole::Implicit
    }
}
