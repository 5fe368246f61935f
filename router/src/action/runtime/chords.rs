//! Whether a key with its modifiers is the game's.

use super::Actions;
use super::digital::held_with;
use crate::{Code, Control, Key, Modifiers};

/// The keys that make a chord a command. Shift does not.
const COMMAND_KEYS: [Code; 6] =
    [Code::ControlLeft, Code::ControlRight, Code::AltLeft, Code::AltRight, Code::MetaLeft, Code::MetaRight];

impl Actions {
    pub(crate) fn is_bound_with(&self, key: Key, held: Modifiers) -> bool {
        let held = held_with(Control::Key(key), held);
        let in_play = COMMAND_KEYS.into_iter().filter(|&code| self.is_bound(code.into()));
        let commands = in_play.fold(held - Modifiers::SHIFT, |rest, code| rest - Modifiers::of_key(code.into()));
        let taps = &self.wiring.taps[self.wiring.digital(Control::Key(key))];
        taps.iter().any(|tap| tap.wins(Some(tap.tier), held) && tap.with.contains(commands))
    }
}
