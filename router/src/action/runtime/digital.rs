//! Keys and mouse buttons.

use std::mem;
use std::ops::Range;

use super::{Actions, Cause, Tap};
use crate::control::AnyControl;
use crate::state::{End, Env};
use crate::{Control, Modifiers, Vec2};

/// What a key adds to a sum, by [`Direction`](crate::Direction).
static PUSHES: [Vec2; 4] = [Vec2::new(-1.0, 0.0), Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0), Vec2::new(0.0, -1.0)];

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
    pub(crate) fn press(&mut self, control: impl AnyControl, env: &mut Env) {
        let taps = self.wiring.digital(control);
        if !taps.is_empty() {
            self.press_taps(taps, held_with(control.into(), env.modifiers), env);
        }
    }

    #[inline(never)]
    fn press_taps(&mut self, taps: Range<usize>, held: Modifiers, env: &mut Env) {
        let tier = self.wiring.winning_tier(taps.clone(), held);
        self.write_taps(taps, true, |tap, _| tap.wins(tier, held), env);
    }

    #[inline(always)]
    pub(crate) fn release(&mut self, control: impl AnyControl, end: End, env: &mut Env) {
        let taps = self.wiring.digital(control);
        if !taps.is_empty() {
            if end == End::Up { self.release_taps(taps, env) } else { self.cancel_taps(taps, env) }
        }
    }

    #[inline(never)]
    fn release_taps(&mut self, taps: Range<usize>, env: &mut Env) {
        self.write_taps(taps, false, |_, part| part.to_bits() != 0, env);
    }

    fn cancel_taps(&mut self, taps: Range<usize>, env: &mut Env) {
        for index in taps {
            let tap = self.wiring.taps[index];
            if mem::take(self.part(tap)) != 0.0 {
                self.postpone_cancel(tap.action as usize, env);
            }
        }
    }

    /// Puts each tap that `changes` down or up, and evaluates its action. One with rules waits until all have been
    /// written, or an action that it waits on would be judged with its own key out of date.
    #[inline(always)]
    fn write_taps(&mut self, taps: Range<usize>, down: bool, changes: impl Fn(&Tap, f32) -> bool, env: &mut Env) {
        let (parts, slots, fresh) = (self.parts.as_mut_slice(), self.slots.as_mut_slice(), self.unpublished.fresh());
        let threshold = &env.settings.threshold.squared();
        for tap in &self.wiring.taps[taps] {
            let part = &mut parts[tap.binding as usize][tap.part as usize];
            if changes(tap, *part) {
                *part = f32::from(down);
                let (action, slot) = (tap.action as usize, &mut slots[tap.action as usize]);
                if tap.is_independent {
                    let push = PUSHES[tap.part as usize];
                    slot.sum = if down { slot.sum + push } else { slot.sum - push };
                    let verdict = slot.judge_sum(Vec2::ZERO, threshold);
                    slot.commit((self.player, action), verdict, Cause::Input, fresh, env);
                } else {
                    slot.postpone(action, Cause::Input, &mut self.stale);
                }
            }
        }
        self.evaluate_any_stale(env);
    }
}
