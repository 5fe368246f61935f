//! Maps, saved controls and recordings, through the library.

mod inputmap;
mod recording;
mod saved;
