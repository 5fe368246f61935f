//! The polled state: what reached the game, gathered into frames and fixed steps.
//!
//! Events change a [`PlayerState`], which keeps what is new once for each [`Cadence`]. A frame or step moves its share
//! into a [`Snapshot`], so whatever happens while one is being read belongs to the next.

mod backlog;
mod button;
mod direct;
mod game;
mod homes;
mod input;
mod player_state;
mod query;
mod snapshot;
mod sparse;
mod touch;

pub use button::{Button, ButtonStatus};
pub(crate) use button::{Change, End, Tracker, bit};
pub use direct::InputState;
pub(crate) use game::{Env, Game, News};
pub use input::Input;
pub(crate) use player_state::PlayerState;
pub use query::Pressable;
pub use snapshot::{Pad, Snapshot};
pub use touch::{Touch, TouchPhase};

/// The two rhythms at which input is read. Each sees every change once, and neither disturbs the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cadence {
    /// Once for each picture drawn.
    Frame,
    /// Once for each fixed step of a simulation.
    Step,
}
