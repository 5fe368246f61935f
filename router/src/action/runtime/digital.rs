//! Keys and mouse buttons.

use std::ops::Range;

use super::{Actions, Cause, Tap};
use crate::state::{End, Env};
use crate::{Control, Modifiers};

/// The modifier keys that bindings are matched against. A modifier key is not held "with" itself.
#[inline(always)]
pub(super) fn held_with(control: Control, held: Modifiers) -> Modifiers {
    if let Control::Key(key) = control { held - Modifiers::of_key(key) } else { held }
}

impl Actions {
    #[inline(always)]
    pub(super) fn part(&mut self, tap: Tap) -> &mut f32 {
        &mut self.parts[tap.binding as usize][tap.part as usize]
    }

    #[inline(always)]
    pub(crate) fn press(&mut self, control: Control, env: &mut Env) {
        let taps = self.wiring.digital(control);
        if !taps.is_empty() {
            self.press_taps(taps, held_with(control, env.modifiers), env);
        }
    }

    #[inline(never)]
    fn press_taps(&mut self, taps: Range<usize>, held: Modifiers, env: &mut Env) {
        let tier = self.wiring.winning_tier(taps.clone(), held);
        for index in taps {
            let tap = self.wiring.taps[index];
            if tap.wins(tier, held) {
                *self.part(tap) = 1.0;
                self.evaluate(tap.action as usize, Cause::Input, env);
            }
        }
    }

    #[inline(always)]
    pub(crate) fn release(&mut self, control: Control, end: End, env: &mut Env) {
        let taps = self.wiring.digital(control);
        if !taps.is_empty() {
            self.release_taps(taps, end, env);
        }
    }

    #[inline(never)]
    fn release_taps(&mut self, taps: Range<usize>, end: End, env: &mut Env) {
        for index in taps {
            let tap = self.wiring.taps[index];
            if std::mem::take(self.part(tap)) != 0.0 {
                match end {
                    End::Up => self.evaluate(tap.action as usize, Cause::Input, env),
                    End::Cancel => self.postpone_cancel(tap.action as usize, env),
                }
            }
        }
    }
}
