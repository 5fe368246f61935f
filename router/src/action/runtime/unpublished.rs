//! Which actions each cadence's snapshot has out of date.

use crate::bits::ones;
use crate::state::Cadence;

/// A bit for each action, in words of 64.
#[derive(Default)]
pub(super) struct Unpublished {
    /// Changed since either cadence published.
    fresh: Vec<u64>,
    owed: Vec<Owed>,
}

/// For each cadence: changed since it published, and published last time with edges that must now be cleared.
#[derive(Clone, Copy, Default)]
struct Owed {
    changed: [u64; 2],
    again: [u64; 2],
}

#[inline(always)]
pub(super) fn mark(fresh: &mut [u64], action: usize) {
    fresh[action / 64] |= 1 << (action % 64);
}

impl Unpublished {
    pub(super) fn resize(&mut self, actions: usize) {
        self.fresh.resize(actions.div_ceil(64), 0);
        self.owed.resize(actions.div_ceil(64), Owed::default());
    }

    /// For [`mark`].
    #[inline(always)]
    pub(super) fn fresh(&mut self) -> &mut [u64] {
        &mut self.fresh
    }

    /// Publishes each action that is out of date. `publish` says whether it will be next time whatever happens.
    /// Returns whether any will.
    #[inline(always)]
    pub(super) fn publish(&mut self, cadence: Cadence, mut publish: impl FnMut(usize) -> bool) -> bool {
        let mut any = 0;
        for (index, (fresh, owed)) in self.fresh.iter_mut().zip(&mut self.owed).enumerate() {
            let fresh = std::mem::take(fresh);
            owed.changed = owed.changed.map(|changed| changed | fresh);
            let mut again = std::mem::take(&mut owed.changed[cadence as usize]);
            for bit in ones(again | owed.again[cadence as usize]) {
                if publish(index * 64 + bit) {
                    again |= 1 << bit;
                }
            }
            owed.again[cadence as usize] = again;
            any |= again;
        }
        any != 0
    }
}
