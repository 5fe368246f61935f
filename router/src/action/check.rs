//! The small checks that bindings, modifiers and triggers are validated with.

use crate::limits::{MAX_BINDINGS, MAX_MAGNITUDE};

pub(super) fn check_count(count: usize, what: &str) -> Result<(), String> {
    require(count <= MAX_BINDINGS, format_args!("{count} {what} are more than the limit of {MAX_BINDINGS}"))
}

pub(super) fn check_number(number: f32, what: &str) -> Result<(), String> {
    require(number.abs() <= MAX_MAGNITUDE, format_args!("{what} {number} is not finite or is out of range"))
}

pub(super) fn require(holds: bool, otherwise: impl ToString) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise.to_string()) }
}
