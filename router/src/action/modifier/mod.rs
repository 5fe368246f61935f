//! Modifiers reshape the value of a binding or an action.

mod kinds;
mod rule;
mod smooth;

pub use kinds::Modifier;
pub(crate) use rule::RunningModifier;
pub use rule::{ModifierRule, Signal};
