//! What backends tell the router.

mod build;
mod describe;
mod details;
mod kinds;

pub use details::*;
pub use kinds::{Event, EventKind, WindowId};
