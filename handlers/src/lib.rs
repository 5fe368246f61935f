//! Ready-made handlers for [input-router](https://docs.rs/input-router), written on the core's public API alone.

#![forbid(unsafe_code)]

mod outcome;
pub use outcome::{Outcome, Resolver};

mod viewport;
pub use viewport::Viewport;

mod capture;
pub use capture::{Capture, CaptureError, Listening, Rebound};

mod lobby;
pub use lobby::{Lobby, LobbyEvent};
