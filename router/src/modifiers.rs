//! Shift, Ctrl, Alt and Meta.

use std::fmt;

use keyboard_types::Code;

use crate::control::HOMES;
use crate::{Control, Key};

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

    /// The modifier that this key is, or none.
    #[inline(always)]
    pub fn of_key(key: Key) -> Modifiers {
        const BY_CODE: [Modifiers; HOMES] = {
            let mut table = [Modifiers::empty(); HOMES];
            (table[Code::ControlLeft as usize], table[Code::ControlRight as usize]) =
                (Modifiers::CTRL, Modifiers::CTRL);
            (table[Code::AltLeft as usize], table[Code::AltRight as usize]) = (Modifiers::ALT, Modifiers::ALT);
            (table[Code::ShiftLeft as usize], table[Code::ShiftRight as usize]) = (Modifiers::SHIFT, Modifiers::SHIFT);
            (table[Code::MetaLeft as usize], table[Code::MetaRight as usize]) = (Modifiers::META, Modifiers::META);
            table
        };
        Control::Key(key).home().map_or(Modifiers::empty(), |home| BY_CODE[usize::from(home)])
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

/// Which modifier keys are down, side by side.
#[derive(Clone, Copy, Default)]
pub(crate) struct ModifierKeys {
    left: Modifiers,
    right: Modifiers,
    /// Held according to the platform, though no key-down said so.
    reported: Modifiers,
}

impl ModifierKeys {
    pub(crate) fn held(self) -> Modifiers {
        self.left | self.right | self.reported
    }

    pub(crate) fn set(&mut self, key: Key, down: bool) {
        let modifier = Modifiers::of_key(key);
        let is_left = matches!(key, Key::Known(Code::ControlLeft | Code::AltLeft | Code::ShiftLeft | Code::MetaLeft));
        if is_left { &mut self.left } else { &mut self.right }.set(modifier, down);
        self.reported -= modifier;
    }

    /// Takes the platform's word for what is held.
    pub(crate) fn correct(&mut self, truth: Modifiers) {
        self.left &= truth;
        self.right &= truth;
        self.reported = truth - self.left - self.right;
    }
}
