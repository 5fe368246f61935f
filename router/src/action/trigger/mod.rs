//! Triggers decide when a binding or an action fires.

mod combo;
mod down;
mod hold;
mod hold_and_release;
mod kinds;
mod pressed;
mod pulse;
mod released;
mod rule;
mod tap;

pub use kinds::Trigger;
#[cfg(test)]
use kinds::timeline;
pub(crate) use rule::RunningTrigger;
pub use rule::{TriggerInput, TriggerRole, TriggerRule, TriggerState};
