//! The one clock that stamps events and frames.

use std::sync::LazyLock;
use std::time::Duration;
#[cfg(not(target_arch = "wasm32"))]
use std::time::Instant;

#[cfg(target_arch = "wasm32")]
use web_time::Instant;

use crate::Time;

static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);

/// The monotonic clock that backends and senders stamp events with. Give its time to frames and steps too.
///
/// Its origin is its first use in the process, so every thread and backend agrees.
#[derive(Clone, Copy, Debug)]
pub struct Clock;

impl Clock {
    /// The present time.
    pub fn now() -> Time {
        Time::ZERO + ORIGIN.elapsed()
    }

    /// How long it is until a time, such as a router's [next deadline](crate::InputRouter::next_deadline).
    pub fn until(time: Time) -> Duration {
        time - Clock::now()
    }
}
