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
        let (tier, is_shared) = (self.wiring.winning_tier(taps.clone(), held), taps.len() > 1);
        for index in taps {
            let tap = self.wiring.taps[index];
            if tap.wins(tier, held) {
                *self.part(tap) = 1.0;
                self.follow_input(tap, is_shared, env);
            }
        }
        if is_shared {
            self.evaluate_stale(env);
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
        let is_shared = taps.len() > 1;
        for index in taps {
            let tap = self.wiring.taps[index];
            if std::mem::take(self.part(tap)) != 0.0 {
                match end {
                    End::Up => self.follow_input(tap, is_shared, env),
                    End::Cancel => self.postpone_cancel(tap.action as usize, env),
                }
            }
        }
        if is_shared && end == End::Up {
            self.evaluate_stale(env);
        }
    }

    /// Bindings that share an input all change before any is judged, or an action that waits on another would be
    /// judged with its own key out of date.
    #[inline(always)]
    fn follow_input(&mut self, tap: Tap, is_shared: bool, env: &mut Env) {
        if is_shared {
            self.postpone(tap.action as usize, Cause::Input);
        } else {
            self.evaluate(tap.action as usize, Cause::Input, env);
        }
    }
}
