//! Replays recordings.
fn main() {}
