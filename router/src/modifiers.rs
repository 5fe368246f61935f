//! Shift, Ctrl, Alt and Meta.

use std::fmt;

use keyboard_types::Code;

use crate::Key;

bitflags::bitflags! {
    /// A set of modifier keys. Left and right count as the same.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Modifiers: u8 {
        /// Control.
        const CTRL = 1;
        /// Alt, or Option on a Mac.
        const ALT = 2;
        /// Shift.
        const SHIFT = 4;
        /// The Windows key, Super, or Command on a Mac.
        const META = 8;
    }
}

impl Modifiers {
    /// Whether Shift is held.
    pub const fn shift(self) -> bool {
        self.contains(Modifiers::SHIFT)
    }

    /// Whether Ctrl is held.
    pub const fn ctrl(self) -> bool {
        self.contains(Modifiers::CTRL)
    }

    /// Whether Alt is held.
    pub const fn alt(self) -> bool {
        self.contains(Modifiers::ALT)
    }

    /// Whether Meta is held.
    pub const fn meta(self) -> bool {
        self.contains(Modifiers::META)
    }

    /// The modifier that is usually at this key's place, or none. [`KeyEvent::modifier`](crate::KeyEvent::modifier)
    /// follows the player's layout.
    pub fn of_key(key: Key) -> Modifiers {
        match key {
            Key::Known(Code::ControlLeft | Code::ControlRight) => Modifiers::CTRL,
            Key::Known(Code::AltLeft | Code::AltRight) => Modifiers::ALT,
            Key::Known(Code::ShiftLeft | Code::ShiftRight) => Modifiers::SHIFT,
            Key::Known(Code::MetaLeft | Code::MetaRight) => Modifiers::META,
            _ => Modifiers::empty(),
        }
    }
}

/// As in a shortcut: `Ctrl+Shift`.
impl fmt::Display for Modifiers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = Modifiers::all().iter().zip(["Ctrl", "Alt", "Shift", "Meta"]);
        for (count, (_, name)) in names.filter(|&(flag, _)| self.contains(flag)).enumerate() {
            write!(f, "{}{name}", if count == 0 { "" } else { "+" })?;
        }
        Ok(())
    }
}
