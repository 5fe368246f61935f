//! The presses that a handler is owed an end of.

use std::cell::Cell;

use crate::control::HOMES;
use crate::limits::MAX_OTHER_PRESSES;
use crate::router::Slot;

/// The presses that a handler was shown and has not yet seen end. Its one end is whatever takes a press out of this
/// set. It takes a byte for each, because shifts and masks would be a tenth of the cost of a key.
pub(crate) struct OpenPresses([Cell<bool>; HOMES + MAX_OTHER_PRESSES]);

impl OpenPresses {
    pub(super) fn new() -> OpenPresses {
        OpenPresses([const { Cell::new(false) }; _])
    }

    #[inline(always)]
    pub(crate) fn contains(&self, slot: Slot) -> bool {
        self.0[slot].get()
    }

    #[inline(always)]
    pub(crate) fn set(&self, slot: Slot, member: bool) {
        self.0[slot].set(member);
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Slot> {
        // Nearly always there is none, which a fold with no early exit finds out many bytes at a time.
        let any = self.0.iter().fold(false, |any, member| any | member.get());
        (0..if any { self.0.len() } else { 0 }).filter(|&slot| self.contains(slot))
    }
}
