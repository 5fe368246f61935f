//! From each input to the bindings that want it, and which of those get it.

use std::cmp::Reverse;
use std::ops::Range;

use smallvec::SmallVec;

use super::running::RunningAction;
use crate::action::single_input::{CHANNELS, SingleInput};
use crate::action::{ActionKind, Binding, Source};
use crate::{Direction, Modifiers, PadId, Stick};

/// The higher rank wins an input. The high 32 bits count modifier keys and a button's chords; the low ones order maps.
type Rank = u64;

/// One binding's claim on one input.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    pub(super) action: u32,
    /// The binding's place in its running action, unless it is counted among that action's keys.
    pub(super) binding: Option<u32>,
    pub(super) part: Direction,
    rank: Rank,
    pub(super) with: Modifiers,
    /// The modifier keys that must match `with`: those in it, or all of them for an exact binding.
    checked: Modifiers,
    has_chords: bool,
    pad: Option<PadId>,
    pub(super) reading: Reading,
}

/// How a binding reads its input.
#[derive(Clone, Copy)]
pub(super) enum Reading {
    /// A key, a mouse button or a delta, as it is.
    Direct,
    /// Both components of a virtual input.
    Vector,
    /// The strongest pad's button.
    PadButton,
    /// The strongest pad's axis, through the dead zone, times this.
    PadAxis(f32),
    /// The strongest pad's stick, through the radial dead zone. A higher map can take one axis and leave the other.
    Stick(Stick),
}

/// The claim that won an input at its down. Every claim that is as good gets the input.
#[derive(Clone, Copy)]
pub(super) struct Winner {
    pub(super) modifiers: Modifiers,
    /// The rank of the best claim that was met. A better one, whose chord was not, gets the input too.
    rank: Rank,
    /// Whether that claim has a chord.
    pub(super) is_chorded: bool,
}

impl Winner {
    pub(super) fn none(modifiers: Modifiers) -> Winner {
        Winner { modifiers, rank: 0, is_chorded: false }
    }
}

impl Claim {
    pub(super) fn accepts(&self, held: Modifiers) -> bool {
        held & self.checked == self.with
    }

    pub(super) fn gets(&self, winner: Winner) -> bool {
        self.rank >= winner.rank && self.accepts(winner.modifiers)
    }
}

#[derive(Clone, Default)]
pub(super) struct Claims {
    /// Grouped by input, and best first within each.
    all: Vec<Claim>,
    /// Where each channel's claims start, and the last one's end.
    starts: Vec<u32>,
    /// The inputs that have no channel, in order.
    others: Vec<(SingleInput, Range<usize>)>,
    /// The pads that a binding names by number, in order.
    named_pads: SmallVec<[PadId; 4]>,
    /// A gate can open or shut between two moves of the mouse, so each must be read as it comes.
    pub(super) gates_motion: bool,
    /// The claims so far, while it is being built.
    unsorted: Vec<(SingleInput, Claim)>,
}

impl Claims {
    /// Adds the claims of an action's `nth` binding, from the map at this place, counting from the top.
    pub(super) fn add(&mut self, action: usize, running: &RunningAction, nth: usize, binding: &Binding, map: usize) {
        let place = running.place_of(nth);
        let chords: usize = running.rules_of(place).map(|rules| rules.chords().len()).sum();
        let count =
            binding.with.bits().count_ones() as usize + if running.kind == ActionKind::Button { chords } else { 0 };
        let reading = match binding.source {
            Source::Virtual(_) => Reading::Vector,
            Source::PadButton { .. } | Source::Dpad { .. } => Reading::PadButton,
            Source::PadAxis { scale, .. } => Reading::PadAxis(scale),
            Source::Stick { stick, .. } => Reading::Stick(stick),
            _ => Reading::Direct,
        };
        let (pad, with) = (binding.source.pad(), binding.with);
        let checked = if binding.exact { Modifiers::all() } else { with };
        let (action, rank, has_chords) = (action as u32, ((count as u64 + 1) << 32) - 1 - map as u64, chords > 0);
        let claim = |part| Claim {
            action,
            binding: place.map(|place| place as u32),
            part,
            rank,
            with,
            checked,
            has_chords,
            pad,
            reading,
        };
        self.unsorted.extend(binding.source.inputs().into_iter().map(|(input, part)| (input, claim(part))));
        self.named_pads.extend(pad);
        self.gates_motion |= matches!(binding.source, Source::MouseMotion { .. })
            && running.rules_of(place).any(|rules| rules.has_gates());
    }

    pub(super) fn finish(&mut self) {
        let mut sorted = std::mem::take(&mut self.unsorted);
        sorted.sort_by_cached_key(|(input, claim)| (input.channel().ok_or_else(|| input.clone()), Reverse(claim.rank)));
        self.starts = vec![0; CHANNELS + 1];
        for group in sorted.chunk_by(|(a, _), (b, _)| a == b) {
            let (input, start) = (&group[0].0, self.all.len());
            self.all.extend(group.iter().map(|&(_, claim)| claim));
            match input.channel() {
                Some(channel) => self.starts[channel + 1..].fill(self.all.len() as u32),
                None => self.others.push((input.clone(), start..self.all.len())),
            }
        }
        self.named_pads.sort_unstable();
        self.named_pads.dedup();
    }

    pub(super) fn on(&self, input: &SingleInput) -> &[Claim] {
        let range = match input.channel() {
            Some(channel) => self.starts.get(channel..channel + 2).map(|ends| ends[0] as usize..ends[1] as usize),
            None => self.search(input),
        };
        &self.all[range.unwrap_or_default()]
    }

    fn search(&self, input: &SingleInput) -> Option<Range<usize>> {
        Some(self.others[self.others.binary_search_by(|(other, _)| other.cmp(input)).ok()?].1.clone())
    }

    /// Decides who gets an input. An unmet chord hides it from nobody.
    pub(super) fn resolve(
        &self,
        input: &SingleInput,
        pad: Option<PadId>,
        held: Modifiers,
        meets_chords: impl Fn(&Claim) -> bool,
    ) -> Winner {
        let is_met = |claim: &&Claim| {
            claim.accepts(held) && self.reads(claim, pad) && (!claim.has_chords || meets_chords(claim))
        };
        let best = self.on(input).iter().find(is_met);
        best.map_or(Winner::none(held), |best| Winner { modifiers: held, rank: best.rank, is_chorded: best.has_chords })
    }

    /// A binding with no number leaves out the pads that others name. Pad 0 it always reads, because files made for a
    /// single pad name that one in some bindings and not in others.
    pub(super) fn reads(&self, claim: &Claim, pad: Option<PadId>) -> bool {
        let Some(pad) = pad else { return true };
        claim.pad.map_or_else(|| pad == PadId(0) || self.named_pads.binary_search(&pad).is_err(), |own| own == pad)
    }
}
