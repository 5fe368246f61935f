//! Held, pressed and released, for everything that can be pressed.

use super::Cadence;

const HELD: u16 = 1;
const PRESSED: u16 = 2;
const RELEASED: u16 = 4;
const CANCELLED: u16 = 8;

/// What a key, button, touch or action did in one frame or step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Button {
    flags: u16,
    presses: u16,
}

/// A [`Button`] as one word. Where several apply, the first listed wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ButtonStatus {
    /// It went down.
    Pressed,
    /// It came up or was cancelled.
    Released,
    /// It stayed down.
    Held,
    /// It stayed up.
    Idle,
}

impl Button {
    pub(crate) const IDLE: Button = Button { flags: 0, presses: 0 };

    /// Whether it is down at the end of the frame or step.
    #[inline]
    pub const fn held(self) -> bool {
        self.flags & HELD != 0
    }

    /// Whether it went down, even if it has come up again. Repeats do not count.
    #[inline]
    pub const fn pressed(self) -> bool {
        self.flags & PRESSED != 0
    }

    /// Whether it came up or was cancelled.
    #[inline]
    pub const fn released(self) -> bool {
        self.flags & RELEASED != 0
    }

    /// Whether a press was taken away rather than let go, so that it should have no effect.
    #[inline]
    pub const fn cancelled(self) -> bool {
        self.flags & CANCELLED != 0
    }

    /// How many times it went down.
    #[inline]
    pub const fn press_count(self) -> u16 {
        self.presses
    }

    /// All of that as one word.
    pub const fn status(self) -> ButtonStatus {
        match (self.pressed(), self.released(), self.held()) {
            (true, _, _) => ButtonStatus::Pressed,
            (_, true, _) => ButtonStatus::Released,
            (_, _, true) => ButtonStatus::Held,
            _ => ButtonStatus::Idle,
        }
    }

    #[inline]
    pub(crate) const fn has_edges(self) -> bool {
        self.flags & !HELD != 0
    }

    #[inline]
    pub(crate) const fn is_idle(self) -> bool {
        self.flags == 0
    }

    /// Two buttons read as one.
    pub(crate) fn merge(self, other: Button) -> Button {
        Button { flags: self.flags | other.flags, presses: self.presses.saturating_add(other.presses) }
    }
}

/// How a press ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Up,
    Cancel,
}

/// A button's level, with the edges that each cadence has yet to see.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tracker([Button; 2]);

impl Tracker {
    #[inline]
    pub(crate) fn held(&self) -> bool {
        self.0[0].held()
    }

    #[inline]
    pub(crate) fn press(&mut self) {
        for button in &mut self.0 {
            button.flags |= HELD | PRESSED;
            button.presses = button.presses.saturating_add(1);
        }
    }

    #[inline]
    pub(crate) fn end(&mut self, end: End) {
        for button in &mut self.0 {
            button.flags = button.flags & !HELD | if end == End::Up { RELEASED } else { RELEASED | CANCELLED };
        }
    }

    /// For an action whose trigger gave up, which need not end a press.
    pub(crate) fn mark_cancelled(&mut self) {
        for button in &mut self.0 {
            button.flags |= CANCELLED;
        }
    }

    pub(crate) fn peek(&self, cadence: Cadence) -> Button {
        self.0[cadence as usize]
    }

    /// What this cadence sees now. It will not see those edges again.
    #[inline]
    pub(crate) fn take(&mut self, cadence: Cadence) -> Button {
        let button = &mut self.0[cadence as usize];
        std::mem::replace(button, Button { flags: button.flags & HELD, presses: 0 })
    }
}
