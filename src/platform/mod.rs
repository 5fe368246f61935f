//! Backends, each behind its own feature. A backend only translates: ownership, edges and dead zones are the core's.

#[cfg(feature = "gilrs")]
pub mod gilrs;

#[cfg(feature = "web")]
pub mod web;
#[cfg(feature = "winit")]
pub mod winit;

#[cfg(feature = "win32")]
pub mod win32;
