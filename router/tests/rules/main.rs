//! The router's rules, each as a test that is named after it.

mod actions;
mod bad_input;
mod commands;
mod contexts;
mod gestures;
mod harness;
mod listeners;
mod pads;
mod playback;
mod players;
mod pointer;
mod presses;
mod rebinding;
mod state;
mod triggers;
