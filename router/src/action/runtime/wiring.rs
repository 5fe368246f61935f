//! From each input to the bindings that want it.

use std::ops::Range;

use smallvec::SmallVec;

use super::Slot;
use crate::action::feed::{CHANNELS, Feed};
use crate::control::AnyControl;
use crate::{Control, Direction, Modifiers, PadId, Stick};

/// One binding's claim on one input.
#[derive(Clone, Copy)]
pub(super) struct Tap {
    pub(super) binding: u32,
    pub(super) action: u32,
    /// Lower wins: first by the number of modifier keys asked for, then by map. Taps of one tier win together.
    pub(super) tier: u32,
    pub(super) part: Direction,
    pub(super) with: Modifiers,
    /// The modifier keys that must match `with`: those in it, or all of them for an exact binding.
    pub(super) checked: Modifiers,
    /// Its action is [plain](super::Slot::is_plain) and has no other tap on this input, so it need not wait for any.
    pub(super) is_independent: bool,
}

/// How a binding reads an analog input.
#[derive(Clone, Copy)]
pub(super) enum Reading {
    /// As it is.
    Raw,
    /// Through the dead zone, times this.
    Axis(f32),
    /// With the other axis, through the radial dead zone. A higher map can take one axis and leave the other.
    Stick { stick: Stick, won: [bool; 2] },
}

pub(super) struct Wiring {
    /// Grouped by input, and best first within each.
    pub(super) taps: Vec<Tap>,
    /// Where each channel's taps start, and the last one's end.
    starts: [u32; CHANNELS + 1],
    /// The inputs that have no channel, in order.
    others: Vec<(Feed, Range<usize>)>,
    /// By binding.
    pub(super) readings: Vec<Reading>,
    /// Pads that some binding names by number, which bindings for any pad leave out.
    named_pads: SmallVec<[PadId; 4]>,
}

impl Wiring {
    /// `claims` is in the order of the actions.
    pub(super) fn new(claims: Vec<(Feed, Tap)>, readings: Vec<Reading>, slots: &[Slot]) -> Wiring {
        let mut wiring = Wiring {
            taps: Vec::new(),
            starts: [0; CHANNELS + 1],
            others: Vec::new(),
            readings,
            named_pads: SmallVec::new(),
        };
        let (mut by_channel, mut rare) = (vec![Vec::new(); CHANNELS], Vec::new());
        for (feed, tap) in claims {
            match feed.channel() {
                Some(channel) => by_channel[channel].push(tap),
                None => rare.push((feed, tap)),
            }
        }
        for (channel, mut taps) in by_channel.into_iter().enumerate() {
            for same_action in taps.chunk_by_mut(|a, b| a.action == b.action) {
                if let [only] = same_action {
                    only.is_independent = slots[only.action as usize].is_plain;
                }
            }
            // Actions of one kind are evaluated together, which makes the branches on the kind predictable.
            taps.sort_by_key(|tap| (tap.tier, slots[tap.action as usize].kind as u8));
            wiring.taps.extend(taps);
            wiring.starts[channel + 1] = wiring.taps.len() as u32;
        }

        rare.sort_by(|(a, tap_a), (b, tap_b)| (a, tap_a.tier).cmp(&(b, tap_b.tier)));
        rare.chunk_by(|(a, _), (b, _)| a == b).for_each(|group| wiring.add_rare(group));
        wiring.named_pads.sort_unstable();
        wiring.named_pads.dedup();
        wiring
    }

    fn add_rare(&mut self, group: &[(Feed, Tap)]) {
        let (feed, best) = &group[0];
        // No modifier keys are involved in an analog input, so its winners are known now.
        let may_win = |tap: &Tap| matches!(feed, Feed::Digital(_)) || tap.tier == best.tier;
        let start = self.taps.len();
        self.taps.extend(group.iter().map(|&(_, tap)| tap).take_while(may_win));
        for tap in &self.taps[start..] {
            if let Reading::Stick { won, .. } = &mut self.readings[tap.binding as usize] {
                won[usize::from(tap.part == Direction::Down)] = true;
            }
        }
        self.others.push((feed.clone(), start..self.taps.len()));
        self.named_pads.extend(feed.pad());
    }

    #[inline(always)]
    pub(super) fn channel(&self, channel: usize) -> Range<usize> {
        self.starts[channel] as usize..self.starts[channel + 1] as usize
    }

    pub(super) fn taps_of(&self, feed: &Feed) -> Range<usize> {
        match feed.channel() {
            Some(channel) => self.channel(channel),
            None => {
                self.others.binary_search_by(|(other, _)| other.cmp(feed)).map_or(0..0, |at| self.others[at].1.clone())
            }
        }
    }

    /// The taps of a key or mouse button.
    #[inline(always)]
    pub(super) fn digital(&self, control: impl AnyControl) -> Range<usize> {
        match control.into().home() {
            Some(home) => self.channel(home.into()),
            None => self.taps_of(&Feed::Digital(control.into())),
        }
    }

    /// The input that a control counts as.
    pub(super) fn feed_of(&self, control: Control) -> Option<Feed> {
        let named = |pad| self.named_pads.binary_search(&pad).is_ok().then_some(pad);
        match control {
            Control::Key(_) | Control::Mouse(_) => Some(Feed::Digital(control)),
            Control::PadButton(pad, button) => Some(Feed::PadButton(named(pad), button)),
            Control::PadAxis(pad, axis) => Some(Feed::PadAxis(named(pad), axis)),
            Control::Touch(_) => None,
        }
    }

    /// Of one input's taps, the tier that wins it with these modifier keys held. Not all in it need accept them.
    #[inline(always)]
    pub(super) fn winning_tier(&self, taps: Range<usize>, held: Modifiers) -> Option<u32> {
        self.taps[taps].iter().find(|tap| tap.accepts(held)).map(|tap| tap.tier)
    }
}

impl Tap {
    #[inline(always)]
    fn accepts(self, held: Modifiers) -> bool {
        held & self.checked == self.with
    }

    #[inline(always)]
    pub(super) fn wins(self, tier: Option<u32>, held: Modifiers) -> bool {
        Some(self.tier) == tier && self.accepts(held)
    }
}
