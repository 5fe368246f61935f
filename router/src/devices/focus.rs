//! Which window has focus.

use crate::WindowId;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Focus {
    /// Nothing has been said yet, and a router starts focused.
    #[default]
    Assumed,
    In(WindowId),
    /// This window was the last to have it.
    Lost(WindowId),
}

impl Focus {
    pub(crate) fn is_focused(self) -> bool {
        !matches!(self, Focus::Lost(_))
    }

    pub(crate) fn window(self) -> WindowId {
        match self {
            Focus::Assumed => WindowId::default(),
            Focus::In(window) | Focus::Lost(window) => window,
        }
    }

    /// Whether this window has it, or with `None`, any.
    pub(crate) fn is_in(self, window: Option<WindowId>) -> bool {
        self == Focus::Assumed || self.is_focused() && window.is_none_or(|window| window == self.window())
    }

    /// The next window can report gaining focus before the last reports losing it. That loss changes nothing.
    pub(crate) fn after(self, focused: bool, window: WindowId) -> Focus {
        match self {
            _ if focused => Focus::In(window),
            Focus::In(next) if next != window => self,
            _ => Focus::Lost(window),
        }
    }
}
