//! What `held`, `pressed` and `released` can be asked about.

use super::{Button, Snapshot};
use crate::{Code, Control, Key, MouseButton, PadButton, PadId, TouchId};

/// Something with a [`Button`] state: a [`Code`], [`Key`], [`MouseButton`], [`TouchId`], [`Control`] or
/// [`Action`](crate::Action); a [`PadButton`] on any of the player's pads; or a `(PadId, PadButton)` on one.
pub trait Pressable: Copy {
    /// Its state in this snapshot.
    fn button_in(self, snapshot: &Snapshot) -> Button;
}

impl Pressable for Control {
    #[inline(always)]
    fn button_in(self, snapshot: &Snapshot) -> Button {
        match self.home() {
            Some(home) => snapshot.homes[usize::from(home)],
            None => find(self, snapshot),
        }
    }
}

fn find(control: Control, snapshot: &Snapshot) -> Button {
    let found = match control {
        Control::Touch(id) => snapshot.touch(id).map(|touch| touch.button),
        _ => snapshot.others.iter().find(|&&(other, _)| other == control).map(|&(_, button)| button),
    };
    found.unwrap_or_default()
}

macro_rules! pressable_as_control {
    ($($source:ty),*) => {$(
        impl Pressable for $source {
            #[inline(always)]
            fn button_in(self, snapshot: &Snapshot) -> Button {
                Control::from(self).button_in(snapshot)
            }
        }
    )*};
}

pressable_as_control!(Code, Key, MouseButton, TouchId, (PadId, PadButton));

impl Pressable for PadButton {
    fn button_in(self, snapshot: &Snapshot) -> Button {
        let on_any_pad =
            snapshot.others.iter().filter(|(control, _)| matches!(control, Control::PadButton(_, b) if *b == self));
        on_any_pad.fold(Button::IDLE, |all, &(_, button)| all.merge(button))
    }
}
