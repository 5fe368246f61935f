//! Keeps an action from firing while another does.

use super::{TriggerInput, TriggerRole, TriggerRule, TriggerState};

pub(super) struct BlockedBy;

impl TriggerRule for BlockedBy {
    fn update(&mut self, input: &TriggerInput) -> TriggerState {
        TriggerState::when(input.others == [TriggerState::Triggered], false)
    }

    fn role(&self) -> TriggerRole {
        TriggerRole::Blocker
    }
}
