//! The input method.

use std::ptr;

use windows_sys::Win32::Foundation::{POINT, RECT};
use windows_sys::Win32::UI::Input::Ime::*;
use windows_sys::Win32::UI::WindowsAndMessaging::{DefWindowProcW, WM_IME_SETCONTEXT};

use super::Window;
use crate::Rect;
use crate::platform::win32::{Composition, Message};

/// A window's input context, given back when it is dropped.
pub(super) struct Ime(Window, HIMC);

impl Window {
    pub(super) fn ime(self) -> Option<Ime> {
        // SAFETY: it takes only a handle.
        let context = unsafe { ImmGetContext(self.0) };
        (!context.is_null()).then(|| Ime(self, context))
    }

    /// With the IME off, W walks and does not begin a word.
    pub(in super::super) fn allow_ime(self, allowed: bool) {
        if let Some(ime) = self.ime().filter(|_| !allowed) {
            // SAFETY: the context is held.
            unsafe { ImmNotifyIME(ime.1, NI_COMPOSITIONSTR, CPS_CANCEL, 0) };
        }
        // SAFETY: it takes only handles. The null context is none, unless the flag asks for the default one.
        unsafe { ImmAssociateContextEx(self.0, ptr::null_mut(), if allowed { IACE_DEFAULT } else { 0 }) };
    }

    /// Puts the candidate list beside a caret in physical pixels. Some input methods read one form, some the other.
    pub(in super::super) fn place_ime(self, caret: Rect) {
        let Some(ime) = self.ime() else { return };
        let (start, end) = (caret.origin, caret.origin + caret.size);
        let area = RECT { left: start.x as i32, top: start.y as i32, right: end.x as i32, bottom: end.y as i32 };
        let at = POINT { x: area.left, y: area.top };
        let composition = COMPOSITIONFORM { dwStyle: CFS_POINT, ptCurrentPos: at, rcArea: area };
        let candidates = CANDIDATEFORM { dwIndex: 0, dwStyle: CFS_EXCLUDE, ptCurrentPos: at, rcArea: area };
        // SAFETY: the context is held, and both forms outlive the calls.
        unsafe {
            ImmSetCompositionWindow(ime.1, &composition);
            ImmSetCandidateWindow(ime.1, &candidates);
        }
    }
}

/// Answers `WM_IME_SETCONTEXT` so that Windows shows the candidates but not the pre-edit, which handlers draw.
pub(in super::super) fn hide_system_preedit(message: Message) -> Option<isize> {
    (message.id == WM_IME_SETCONTEXT).then(|| {
        let shown = message.lparam & !(ISC_SHOWUICOMPOSITIONWINDOW as isize);
        // SAFETY: this message's parameters are flags, not pointers.
        unsafe { DefWindowProcW(Window::of(message).0, WM_IME_SETCONTEXT, message.wparam, shown) }
    })
}

impl Ime {
    pub(super) fn committed_text(&self) -> Vec<u16> {
        self.text(GCS_RESULTSTR)
    }

    pub(super) fn composition(&self) -> Composition {
        Composition {
            text: self.text(GCS_COMPSTR),
            attributes: self.bytes(GCS_COMPATTR),
            caret: self.read(GCS_CURSORPOS, &mut []),
        }
    }

    fn text(&self, part: IME_COMPOSITION_STRING) -> Vec<u16> {
        self.bytes(part).as_chunks().0.iter().copied().map(u16::from_ne_bytes).collect()
    }

    fn bytes(&self, part: IME_COMPOSITION_STRING) -> Vec<u8> {
        let mut bytes = vec![0; self.read(part, &mut []).unwrap_or(0)];
        let length = self.read(part, &mut bytes).unwrap_or(0);
        bytes.truncate(length);
        bytes
    }

    /// With an empty buffer, gives the length that the part needs.
    fn read(&self, part: IME_COMPOSITION_STRING, buffer: &mut [u8]) -> Option<usize> {
        let start = if buffer.is_empty() { ptr::null_mut() } else { buffer.as_mut_ptr().cast() };
        // SAFETY: the context is held, and no more bytes are written than the buffer has.
        usize::try_from(unsafe { ImmGetCompositionStringW(self.1, part, start, buffer.len() as u32) }).ok()
    }
}

impl Drop for Ime {
    fn drop(&mut self) {
        // SAFETY: the context came from this window, and is given back once.
        unsafe { ImmReleaseContext(self.0.0, self.1) };
    }
}
