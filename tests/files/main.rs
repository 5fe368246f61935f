//! Maps, saved controls and recordings, through the library.

mod esengine;
mod inputmap;
mod recording;
mod released;
mod saved;
