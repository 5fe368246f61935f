//! The core of [input-router](https://docs.rs/input-router): events, routing, polled state, gestures, actions and
//! players. It has no clock, I/O, threads or `unsafe`, so the same events always give the same results.
//!
//! Applications depend on `input-router`, which re-exports all of this. Depend on this crate to write handlers for
//! others to use. Start at [`InputRouter`].

#![forbid(unsafe_code)]

pub mod action;
mod bits;
mod control;
mod event;
mod geometry;
mod gesture;
mod handler;
mod key;
mod key_table;
pub mod limits;
mod modifiers;
mod name_error;
mod pad;
mod pad_poller;
mod player;
mod router;
mod seats;
mod settings;
mod state;
mod time;

pub use action::{
    Action, ActionDef, ActionError, ActionEvent, ActionId, ActionKind, ActionMap, ActionPhase, ActionState, Binding,
    KeyLabels, MapSlot, Modifier, Trigger,
};
pub use control::{Control, MouseButton, TouchId};
pub use event::{
    ButtonEvent, Event, EventKind, KeyEvent, MoveEvent, PadAxisEvent, PadButtonEvent, PadButtonPhase, Preedit,
    TextEvent, TouchEvent, TrackpadPinch, VirtualEvent, WheelEvent, WheelUnit, WindowId,
};
pub use geometry::{Camera, Rect, Vec2};
pub use gesture::{Direction, Gesture, PanPhase};
pub use handler::{
    Context, Dropped, Flow, FnHandler, Handler, HandlerError, HandlerId, HandlerInfo, Hit, Layer, Placement, Remote,
    Reply, Subscription, Token, from_fn,
};
pub use key::Key;
pub use keyboard_types::Code;
pub use modifiers::Modifiers;
pub use name_error::NameError;
pub use pad::{PadAxis, PadButton, PadId, PadInfo, Stick};
pub use pad_poller::{PadPoller, PadReading};
pub use player::{Device, DeviceId, Player};
pub use router::{Answer, DropReason, InputRouter, Note, Owner, Playback, Route, Skip, Standing};
pub use seats::{SeatChange, Seats};
pub use settings::{GestureSettings, Settings, Threshold, axial_dead_zone, radial_dead_zone};
pub use smol_str::SmolStr;
pub use state::{Button, ButtonStatus, Cadence, Input, InputState, Pad, Pressable, Snapshot, Touch, TouchPhase};
pub use time::Time;
