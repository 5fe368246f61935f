//! Locking the real cursor for mouse-look.

use std::time::Duration;

use winit::dpi::{LogicalPosition, PhysicalPosition};
use winit::window::{CursorGrabMode, Window};

use super::pointer::Pointer;
use crate::{Time, Vec2};

/// How long to keep asking for a lock. Just after Alt-Tab or a click, the window manager still has the pointer.
const PATIENCE: Duration = Duration::from_secs(1);

/// What locking needs of a window.
pub(super) trait Cursor {
    /// Says whether the platform agreed.
    fn grab(&self, mode: CursorGrabMode) -> bool;
    fn show(&self, visible: bool);
    /// To a logical position, or else the window's centre.
    fn warp(&self, to: Option<Vec2>);
}

impl Cursor for Window {
    fn grab(&self, mode: CursorGrabMode) -> bool {
        self.set_cursor_grab(mode).inspect_err(|error| tracing::debug!(?mode, %error, "no cursor grab")).is_ok()
    }

    fn show(&self, visible: bool) {
        self.set_cursor_visible(visible);
    }

    fn warp(&self, to: Option<Vec2>) {
        // Where the cursor cannot be moved it is still confined, and raw motion still comes.
        _ = match to {
            Some(to) => self.set_cursor_position(LogicalPosition::new(to.x, to.y)),
            None => {
                let size = self.inner_size();
                self.set_cursor_position(PhysicalPosition::new(size.width / 2, size.height / 2))
            }
        };
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) enum CursorLock {
    #[default]
    Free,
    RefusedSince(Time),
    Locked,
    /// X11 cannot lock, so the cursor is kept inside the window and put back in its centre.
    Confined {
        /// The raw motion whose second copy has yet to come.
        echo: Option<Vec2>,
    },
}

/// The platform would neither lock nor confine the cursor.
#[derive(Debug, PartialEq)]
pub(super) struct Refused;

impl CursorLock {
    pub(super) fn sync(
        &mut self,
        cursor: &impl Cursor,
        wanted: bool,
        focused: bool,
        pointer: &mut Pointer,
        now: Time,
    ) -> Result<(), Refused> {
        match (*self, wanted) {
            (CursorLock::Free, true) => self.acquire(cursor, pointer, now, now)?,
            (CursorLock::RefusedSince(since), true) => self.acquire(cursor, pointer, since, now)?,
            (CursorLock::Locked | CursorLock::Confined { .. }, true) => {}
            (CursorLock::Free | CursorLock::RefusedSince(_), false) => *self = CursorLock::Free,
            (CursorLock::Locked | CursorLock::Confined { .. }, false) => {
                // Without focus the cursor is another application's, and must not jump.
                if let (Some(was_at), CursorLock::Confined { .. }, true) = (pointer.unpin(), *self, focused) {
                    cursor.warp(Some(was_at));
                }
                cursor.grab(CursorGrabMode::None);
                cursor.show(true);
                *self = CursorLock::Free;
            }
        }
        if matches!(self, CursorLock::Confined { .. }) && pointer.take_strayed() {
            cursor.warp(None);
        }
        Ok(())
    }

    /// Whether this raw motion only repeats the last. While the pointer is grabbed, the X server sends each one twice:
    /// once for the grab, and once for winit's subscription.
    pub(super) fn is_echo(&mut self, delta: Vec2) -> bool {
        let CursorLock::Confined { echo } = self else { return false };
        let is_echo = *echo == Some(delta);
        *echo = (!is_echo).then_some(delta);
        is_echo
    }

    fn acquire(&mut self, cursor: &impl Cursor, pointer: &mut Pointer, since: Time, now: Time) -> Result<(), Refused> {
        *self = if cursor.grab(CursorGrabMode::Locked) {
            CursorLock::Locked
        } else if cursor.grab(CursorGrabMode::Confined) {
            CursorLock::Confined { echo: None }
        } else if now - since < PATIENCE {
            *self = CursorLock::RefusedSince(since);
            return Ok(());
        } else {
            tracing::warn!("the platform would neither lock nor confine the cursor");
            *self = CursorLock::Free;
            return Err(Refused);
        };
        cursor.show(false);
        pointer.pin();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;

    /// A platform with at most one way to grab, and the calls that it accepted.
    struct Platform(Option<CursorGrabMode>, RefCell<Vec<String>>);

    impl Cursor for Platform {
        fn grab(&self, mode: CursorGrabMode) -> bool {
            let agreed = mode == CursorGrabMode::None || self.0 == Some(mode);
            self.1.borrow_mut().extend(agreed.then(|| format!("{mode:?}")));
            agreed
        }

        fn show(&self, visible: bool) {
            self.1.borrow_mut().push(if visible { "show" } else { "hide" }.into());
        }

        fn warp(&self, to: Option<Vec2>) {
            self.1.borrow_mut().push(to.map_or("centre".into(), |to| to.to_string()));
        }
    }

    fn lock_then_free(mode: CursorGrabMode, focused_at_end: bool) -> Vec<String> {
        let (platform, mut lock, mut pointer) =
            (Platform(Some(mode), RefCell::default()), CursorLock::Free, Pointer::default());
        pointer.moved((5.0, 6.0).into(), 1.0, &mut drop);
        for (wanted, focused) in [(true, true), (true, true), (false, focused_at_end), (false, true)] {
            lock.sync(&platform, wanted, focused, &mut pointer, Time::ZERO).unwrap();
        }
        platform.1.take()
    }

    #[test]
    fn a_true_lock_never_moves_the_cursor() {
        assert_eq!(lock_then_free(CursorGrabMode::Locked, true), ["Locked", "hide", "None", "show"]);
    }

    #[test]
    fn a_confined_cursor_is_centred_and_goes_back_unless_focus_was_lost() {
        let confine = |focused| lock_then_free(CursorGrabMode::Confined, focused);
        assert_eq!(confine(true), ["Confined", "hide", "centre", "(5, 6)", "None", "show"]);
        assert_eq!(confine(false), ["Confined", "hide", "centre", "None", "show"]);
    }

    #[test]
    fn raw_motion_counts_once_though_a_confined_cursor_sends_it_twice() {
        let echoes = |mut lock: CursorLock| [1.0, 1.0, 1.0, 1.0, 2.0, 2.0].map(|x| lock.is_echo(Vec2::new(x, 0.0)));
        assert_eq!(echoes(CursorLock::Confined { echo: None }), [false, true, false, true, false, true]);
        assert_eq!(echoes(CursorLock::Locked), [false; 6]);
    }

    #[test]
    fn a_refusal_is_reported_after_a_second_and_the_cursor_stays_visible() {
        let (platform, mut lock) = (Platform(None, RefCell::default()), CursorLock::Free);
        let ask = |millis| lock.sync(&platform, true, true, &mut Pointer::default(), Time::from_millis(millis));
        assert_eq!([500, 1499, 1500].map(ask), [Ok(()), Ok(()), Err(Refused)]);
        assert_eq!(platform.1.take(), [""; 0]);
    }
}
