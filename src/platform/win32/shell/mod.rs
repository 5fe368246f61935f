//! Every call into Windows. No parameter of a message is read as a pointer, and Windows checks each handle that it is
//! given, so a made-up message or a destroyed window makes a call fail and does nothing worse.

mod facts;
mod ime;
mod pointer;

use std::ptr;

use windows_sys::Win32::Foundation::HWND;

pub(super) use ime::hide_system_preedit;
pub(super) use pointer::{CursorLock, ask_for_raw_motion};

use super::Message;

#[derive(Clone, Copy, Debug)]
pub(super) struct Window(HWND);

impl Window {
    pub(super) fn of(message: Message) -> Window {
        Window(ptr::without_provenance_mut(message.window))
    }
}
