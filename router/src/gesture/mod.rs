//! Taps, long presses, swipes, pinches and pans, from the touches that reach the game.

mod detector;
mod kinds;
mod pinch;
mod trail;

pub(crate) use detector::{Detector, FingerId, Found};
pub use kinds::{Direction, Gesture, PanPhase};
