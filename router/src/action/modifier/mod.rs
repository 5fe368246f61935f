//! Modifiers reshape the value of a binding or an action.

mod clamp;
mod curve;
mod dead_zone;
mod delta_time;
mod kinds;
mod rule;
mod scale;
mod smooth;
mod swizzle;

pub use kinds::Modifier;
#[cfg(test)]
use kinds::reshape;
pub(crate) use rule::RunningModifier;
pub use rule::{ModifierRule, Signal};
