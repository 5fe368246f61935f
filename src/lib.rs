//! Layered input routing for games, editors and applications that host an engine.

mod clock;
mod global;

#[cfg(feature = "files")]
pub mod files;
pub mod platform;
#[cfg(feature = "files")]
pub mod recording;

pub use input_router_core::*;
pub use input_router_handlers as handlers;

pub use clock::Clock;
pub use global::{GlobalError, GlobalRouter};

// Private, or `use input_router::*` would hide the egui crate.
#[cfg(feature = "egui")]
mod egui;
#[cfg(feature = "egui")]
pub use self::egui::EguiAdapter;
#[cfg(feature = "tokio")]
pub mod bridge;
