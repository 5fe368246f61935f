//! The inputs that are not at rest: which bindings won each, and what each binding reads of them.

use std::collections::BTreeSet;

use super::actions::Actions;
use super::claims::{Claim, Claims, Reading, Winner};
use super::rules::Cause;
use crate::action::ActionKind;
use crate::action::single_input::{CHANNELS, SingleInput};
use crate::{Direction, Modifiers, PadId, Settings, Vec2, axial_dead_zone, radial_dead_zone};

/// An input, with its pad if it has one.
pub(super) type Which = (SingleInput, Option<PadId>);

#[derive(Clone)]
struct Held {
    /// The channel of its input, or `CHANNELS` if that has none. This is quicker to compare than `which`.
    channel: usize,
    which: Which,
    value: Vec2,
    winner: Winner,
    /// In order, the button actions that got it while it was held, and ignore it until it is let go.
    ignored_by: Vec<u32>,
    /// The presses that hold a key besides the first.
    extra_presses: u32,
}

#[derive(Clone, Default)]
pub(super) struct Inputs {
    pub(super) settings: Settings,
    pub(super) claims: Claims,
    /// In the order of their channels, inputs and pads.
    held: Vec<Held>,
}

impl Inputs {
    /// Gives an input a new value, and leaves the actions that this changes to be evaluated.
    pub(super) fn set(&mut self, which: Which, value: Vec2, modifiers: Modifiers, cause: Cause, actions: &mut Actions) {
        let (is_key, is_at_rest) = (matches!(which.0, SingleInput::Digital(_)), value == Vec2::ZERO);
        let channel = which.0.channel().unwrap_or(CHANNELS);
        let order = |held: &Held| match (held.channel, channel) {
            (CHANNELS, CHANNELS) => held.which.cmp(&which),
            _ => held.channel.cmp(&channel),
        };
        let place = match self.held.binary_search_by(order) {
            Ok(place) if is_key && (!is_at_rest || self.held[place].extra_presses > 0) => {
                let presses = &mut self.held[place].extra_presses;
                return *presses = if is_at_rest { *presses - 1 } else { *presses + 1 };
            }
            Ok(place) if self.held[place].value != value => place,
            Err(place) if !is_at_rest => {
                let (winner, ignored_by) = (Winner::none(modifiers), Vec::new());
                self.held
                    .insert(place, Held { channel, which, value: Vec2::ZERO, winner, ignored_by, extra_presses: 0 });
                place
            }
            Ok(_) | Err(_) => return,
        };
        // Until it is far enough in to be a press, who gets it is still open.
        let was_engaged = self.is_engaged(&self.held[place]);
        self.held[place].value = value;
        if !was_engaged {
            self.resolve(place, true, actions);
            if cause == Cause::HandedOver {
                self.ignore(place, |_| true, actions);
            }
        } else if !is_at_rest && !self.is_engaged(&self.held[place]) {
            self.held[place].ignored_by.clear();
        }
        self.write(place, cause, actions);
        if is_at_rest {
            self.held.remove(place);
        }
    }

    /// Takes on new claims, and decides again who gets what is held. An action that loses an input is cancelled.
    pub(super) fn load_maps(&mut self, claims: Claims, actions: &mut Actions) {
        let before = self.holdings();
        self.claims = claims;
        for place in 0..self.held.len() {
            self.resolve(place, self.held[place].winner.is_chorded, actions);
            self.ignore(place, |action| !before.contains(&(place, action)), actions);
        }
        (0..self.held.len()).for_each(|place| self.write(place, Cause::HandedOver, actions));
        let after = self.holdings();
        before.difference(&after).for_each(|&(_, action)| actions.postpone(action as usize, Cause::Cancelled));
    }

    /// The place of each held input, with each action that reads it.
    fn holdings(&self) -> BTreeSet<(usize, u32)> {
        let readers = |place: usize| {
            let (held, claims) = (&self.held[place], self.claims.on(&self.held[place].which.0));
            claims.iter().filter(|claim| self.gets(claim, held)).map(move |claim| (place, claim.action))
        };
        (0..self.held.len()).flat_map(readers).collect()
    }

    fn is_engaged(&self, held: &Held) -> bool {
        let Settings { threshold, dead_zone, .. } = self.settings;
        match held.which.0 {
            SingleInput::Digital(_) => held.value.x > 0.0,
            SingleInput::PadAxis(_) => threshold.is_held(axial_dead_zone(held.value.x, dead_zone).abs(), true),
            _ => threshold.is_held(held.value.x, true),
        }
    }

    fn resolve(&mut self, place: usize, chords_count: bool, actions: &Actions) {
        let Held { which: (input, pad), winner, .. } = &mut self.held[place];
        *winner =
            self.claims.resolve(input, *pad, winner.modifiers, |claim| chords_count && actions.meets_chords(claim));
    }

    /// A button action that gains an input while it is held ignores it until it is let go, so that one press never
    /// acts in two contexts. An axis reads it at once, so that walking continues.
    fn ignore(&mut self, place: usize, is_new: impl Fn(u32) -> bool, actions: &Actions) {
        let is_button = |action: u32| actions.running[action as usize].kind == ActionKind::Button;
        let ignores = |&action: &u32| is_new(action) && is_button(action) && self.is_engaged(&self.held[place]);
        let claims = self.claims.on(&self.held[place].which.0);
        self.held[place].ignored_by = claims.iter().map(|claim| claim.action).filter(ignores).collect();
        self.held[place].ignored_by.sort_unstable();
    }

    fn gets(&self, claim: &Claim, held: &Held) -> bool {
        let is_ignored = || held.ignored_by.binary_search(&claim.action).is_ok();
        claim.gets(held.winner) && self.claims.reads(claim, held.which.1) && !is_ignored()
    }

    /// Writes a held input to the bindings that want it.
    fn write(&self, place: usize, cause: Cause, actions: &mut Actions) {
        let (held, dead_zone) = (&self.held[place], self.settings.dead_zone);
        let (right, up, down) = (Direction::Right as usize, Direction::Up as usize, Direction::Down as usize);
        let sign = if held.value == Vec2::ZERO { -1.0 } else { 1.0 };
        for claim in self.claims.on(&held.which.0) {
            let Some(parts) = actions.parts_of(claim) else {
                if self.gets(claim, held) {
                    actions.count_key(claim, sign, cause);
                }
                continue;
            };
            let (before, own) = (*parts, if self.gets(claim, held) { held.value } else { Vec2::ZERO });
            let strongest = || Vec2::strongest(self.on_each_pad(claim, &held.which.0).map(|held| held.value)).x;
            match claim.reading {
                Reading::Direct => parts[claim.part as usize] = own.x,
                Reading::Vector => (parts[right], parts[up]) = own.into(),
                Reading::PadButton => parts[claim.part as usize] = strongest(),
                Reading::PadAxis(scale) => parts[right] = axial_dead_zone(strongest(), dead_zone) * scale + 0.0,
                Reading::Stick(stick) => {
                    let raw = self.strongest_stick(claim, stick.axes().map(SingleInput::PadAxis));
                    (parts[right], parts[down]) = radial_dead_zone(raw, dead_zone).into();
                }
            }
            if *parts != before {
                actions.postpone(claim.action as usize, cause);
            }
        }
    }

    /// An input on each pad from which this claim gets it.
    fn on_each_pad(&self, claim: &Claim, input: &SingleInput) -> impl Iterator<Item = &Held> {
        let from =
            self.held[self.held.partition_point(|held| held.channel < CHANNELS || held.which.0 < *input)..].iter();
        from.take_while(move |held| held.which.0 == *input).filter(|held| self.gets(claim, held))
    }

    fn strongest_stick(&self, claim: &Claim, axes: [SingleInput; 2]) -> Vec2 {
        let read = |axis, pad| self.on_each_pad(claim, axis).find(|held| held.which.1 == pad).map(|held| held.value.x);
        let pads = axes.iter().flat_map(|axis| self.on_each_pad(claim, axis)).map(|held| held.which.1);
        Vec2::strongest(pads.map(|pad| axes.each_ref().map(|axis| read(axis, pad).unwrap_or(0.0)).into()))
    }
}
