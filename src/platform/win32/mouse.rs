//! The cursor, buttons, wheels and raw motion.

use super::decoder::Emit;
use super::message::*;
use super::{Message, RawMouse, System};
use crate::{Event, EventKind, MouseButton, Vec2, WheelUnit};

#[derive(Debug)]
pub(super) struct Mouse {
    /// Physical pixels in a logical one.
    scale: f32,
    /// In physical client pixels, while the cursor is in the window or dragging from it.
    cursor: Option<[i32; 2]>,
    /// The scale has changed since the last move, and the host has probably moved the window under the cursor.
    rescaled: bool,
    /// The `MK_*` bits of the buttons whose downs were reported.
    held: u16,
    last_absolute: Option<Vec2>,
}

impl Default for Mouse {
    fn default() -> Mouse {
        Mouse { scale: 1.0, cursor: None, rescaled: false, held: 0, last_absolute: None }
    }
}

/// A button's `MK_*` bit.
fn bit(button: MouseButton) -> u16 {
    match button {
        MouseButton::Left => 0x01,
        MouseButton::Right => 0x02,
        MouseButton::Middle => 0x10,
        MouseButton::Back => 0x20,
        MouseButton::Forward => 0x40,
    }
}

/// The button of a button message, and whether it went down. A double click is just a second down.
pub(super) fn button_of(message: Message) -> Option<(MouseButton, bool)> {
    let button = match (message.id, message.high_word()) {
        (WM_LBUTTONDOWN | WM_LBUTTONUP | WM_LBUTTONDBLCLK, _) => MouseButton::Left,
        (WM_RBUTTONDOWN | WM_RBUTTONUP | WM_RBUTTONDBLCLK, _) => MouseButton::Right,
        (WM_MBUTTONDOWN | WM_MBUTTONUP | WM_MBUTTONDBLCLK, _) => MouseButton::Middle,
        (WM_XBUTTONDOWN | WM_XBUTTONUP | WM_XBUTTONDBLCLK, XBUTTON1) => MouseButton::Back,
        (WM_XBUTTONDOWN | WM_XBUTTONUP | WM_XBUTTONDBLCLK, XBUTTON2) => MouseButton::Forward,
        _ => return None,
    };
    Some((button, !matches!(message.id, WM_LBUTTONUP | WM_RBUTTONUP | WM_MBUTTONUP | WM_XBUTTONUP)))
}

impl Mouse {
    pub(super) fn scale(&self) -> f32 {
        self.scale
    }

    pub(super) fn is_dragging(&self) -> bool {
        self.held != 0
    }

    #[cfg(windows)]
    pub(super) fn is_hovering(&self) -> bool {
        self.cursor.is_some() && !self.is_dragging()
    }

    pub(super) fn moved(&mut self, message: Message, emit: Emit) {
        // Each move lists the held buttons, which gives away an up that went elsewhere.
        self.cancel_all_but(message.low_word(), emit);
        self.move_to(message.point(), emit);
    }

    fn move_to(&mut self, point: [i32; 2], emit: Emit) {
        // Windows repeats the last move whenever any window appears or goes.
        if self.cursor == Some(point) {
            return;
        }
        if self.cursor.replace(point).is_none() {
            emit(EventKind::PointerEnter);
        }
        if std::mem::take(&mut self.rescaled) {
            emit(EventKind::PointerWarp(self.logical(point)));
        }
        emit(Event::pointer_move(self.logical(point)).kind);
    }

    pub(super) fn button(&mut self, button: MouseButton, down: bool, point: [i32; 2], emit: Emit) {
        // An up with no down, as after a double click on the title bar, is not ours.
        if down || self.held & bit(button) != 0 {
            self.move_to(point, emit);
            self.held = if down { self.held | bit(button) } else { self.held & !bit(button) };
            let click = if down { Event::pointer_down } else { Event::pointer_up };
            emit(click(button, self.logical(point)).kind);
        }
    }

    pub(super) fn wheel(&mut self, message: Message, system: &impl System, emit: Emit) {
        // Its position is on the screen, and is needed only if no move has told us: Wine gets the horizontal one wrong.
        if self.cursor.is_none()
            && let Some(point) = system.screen_to_client(message.point())
        {
            self.move_to(point, emit);
        }
        let notches = f32::from(message.high_word().cast_signed()) / f32::from(WHEEL_DELTA);
        if notches != 0.0 {
            // To Windows, up and right are positive.
            let amount = if message.id == WM_MOUSEWHEEL { (0.0, -notches) } else { (notches, 0.0) };
            emit(Event::wheel(amount, WheelUnit::Notch).kind);
        }
    }

    pub(super) fn raw(&mut self, raw: RawMouse, emit: Emit) {
        let delta = match raw {
            RawMouse::Relative(delta) => delta,
            RawMouse::Absolute(position) => position - self.last_absolute.replace(position).unwrap_or(position),
        };
        if delta != Vec2::ZERO {
            emit(EventKind::RawMotion(delta));
        }
    }

    /// A drag keeps the cursor ours. Windows is asked again when it ends.
    pub(super) fn left(&mut self, emit: Emit) {
        if !self.is_dragging() && self.cursor.take().is_some() {
            self.rescaled = false;
            emit(EventKind::PointerLeave);
        }
    }

    pub(super) fn set_dpi(&mut self, dpi: u16, emit: Emit) {
        let scale = f32::from(dpi) / f32::from(USER_DEFAULT_SCREEN_DPI);
        if dpi != 0
            && std::mem::replace(&mut self.scale, scale) != scale
            && let Some(point) = self.cursor
        {
            self.rescaled = true;
            emit(EventKind::PointerWarp(self.logical(point)));
        }
    }

    /// Cancels each held button whose `MK_*` bit is not in the mask.
    pub(super) fn cancel_all_but(&mut self, mask: u16, emit: Emit) {
        let lost = self.held & !mask;
        self.held &= mask;
        for button in MouseButton::ALL.into_iter().filter(|&button| lost & bit(button) != 0) {
            emit(EventKind::Cancel(button.into()));
        }
    }

    pub(super) fn forget_all(&mut self) {
        (self.held, self.last_absolute) = (0, None);
    }

    fn logical(&self, [x, y]: [i32; 2]) -> Vec2 {
        Vec2::new(x as f32, y as f32) / self.scale
    }
}
