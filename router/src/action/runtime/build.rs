//! Wires the actions anew when the maps change, and deals them what is held.

use std::collections::HashSet;
use std::mem;

use super::analog::is_engaged;
use super::digital::held_with;
use super::gate::Gate;
use super::rules::Rules;
use super::slot::Slot;
use super::unpublished::mark;
use super::wiring::Reading;
use super::{Actions, Cause, Feed, Holdable, Tap, Wiring};
use crate::action::catalog::InForce;
use crate::action::{ActionKind, Binding, Catalog, Combine, Modifier, Source, Trigger, TriggerState};
use crate::state::Env;
use crate::{Control, Modifiers, Vec2};

/// Which actions are reading which held inputs.
type Holdings = HashSet<(Holdable, usize)>;

impl Actions {
    /// `held` is the keys and mouse buttons with the modifiers of their downs, and `analog` the pads' values.
    pub(crate) fn rebuild(
        &mut self,
        catalog: &Catalog,
        held: &[(Control, Modifiers)],
        analog: &[(Control, f32)],
        env: &mut Env,
    ) {
        // What came before the change belongs to the old maps.
        self.read_motion(env);
        let before = self.holdings(held, analog);
        self.wire(catalog);
        self.deal(&before, held, analog, env);
        let after = self.holdings(held, analog);
        for (_, action) in before.difference(&after) {
            self.postpone(*action, Cause::Cancelled);
        }
        for (_, action) in after {
            self.postpone(action, Cause::Redealt);
        }
        for action in 0..self.slots.len() {
            let slot = &self.slots[action];
            if slot.rules.is_some() || slot.state() != TriggerState::None || slot.level != Vec2::ZERO {
                self.postpone(action, Cause::Redealt);
            }
        }
        self.evaluate_stale(env);
    }

    fn holdings(&self, held: &[(Control, Modifiers)], analog: &[(Control, f32)]) -> Holdings {
        let mut holdings = Holdings::new();
        for &(control, _) in held {
            let taps = self.wiring.taps[self.wiring.digital(control)].iter();
            let dealt = taps.filter(|tap| self.parts[tap.binding as usize][tap.part as usize] != 0.0);
            holdings.extend(dealt.map(|tap| (Holdable::Control(control), tap.action as usize)));
        }
        let pads =
            analog.iter().filter_map(|&(control, _)| Some((Holdable::Control(control), self.wiring.feed_of(control)?)));
        let virtuals = self.virtuals.keys().map(|id| (Holdable::Virtual(id.clone()), Feed::Virtual(id.clone())));
        for (input, feed) in pads.chain(virtuals) {
            let taps = self.wiring.taps[self.wiring.taps_of(&feed)].iter();
            holdings.extend(
                taps.map(|tap| (input.clone(), tap.action as usize)).filter(|pair| !self.ignored.contains(pair)),
            );
        }
        holdings
    }

    /// A button that newly gets a held input ignores it, so that one press never acts in two contexts. An axis reads
    /// it at once, so that walking continues.
    fn deal(&mut self, before: &Holdings, held: &[(Control, Modifiers)], analog: &[(Control, f32)], env: &Env) {
        self.ignored.clear();
        let is_new_to_a_button = |actions: &Actions, input: &Holdable, tap: Tap| {
            let action = tap.action as usize;
            actions.slots[action].kind == ActionKind::Button && !before.contains(&(input.clone(), action))
        };
        for &(control, modifiers) in held {
            let (taps, modifiers) = (self.wiring.digital(control), held_with(control, modifiers));
            let tier = self.wiring.winning_tier(taps.clone(), modifiers);
            for index in taps {
                let tap = self.wiring.taps[index];
                if tap.wins(tier, modifiers) && !is_new_to_a_button(self, &Holdable::Control(control), tap) {
                    *self.part(tap) = 1.0;
                }
            }
        }
        for &(control, value) in analog {
            let Some(feed) = self.wiring.feed_of(control) else { continue };
            for index in self.wiring.taps_of(&feed) {
                let (tap, input) = (self.wiring.taps[index], Holdable::Control(control));
                if is_engaged(control, value, &env.settings) && is_new_to_a_button(self, &input, tap) {
                    self.ignored.insert((input, tap.action as usize));
                }
                self.read_pads(tap, &feed, analog, &env.settings);
            }
        }
        for (id, value) in self.virtuals.clone() {
            for index in self.wiring.taps_of(&Feed::Virtual(id.clone())) {
                let (tap, input) = (self.wiring.taps[index], Holdable::Virtual(id.clone()));
                if env.settings.threshold.is_held(value.x, true) && is_new_to_a_button(self, &input, tap) {
                    self.ignored.insert((input, tap.action as usize));
                } else {
                    self.read_virtual(tap, value);
                }
            }
        }
    }

    fn wire(&mut self, catalog: &Catalog) {
        let declared = &catalog.registry().actions;
        self.slots.resize_with(declared.len(), Slot::new);
        self.unpublished.resize(declared.len());
        self.timers.clear();

        let in_force = catalog.in_force(self.player);
        let mut by_action = in_force.chunk_by(|a, b| a.number == b.number).peekable();
        let (mut claims, mut readings, mut waits, mut bindings) =
            (Vec::with_capacity(self.wiring.taps.len()), Vec::new(), Vec::new(), Vec::new());
        for (action, (slot, declared)) in self.slots.iter_mut().zip(declared).enumerate() {
            // Whatever is still held is evaluated again, and summed then.
            (slot.kind, slot.sum) = (declared.kind, Vec2::ZERO);
            if mem::replace(&mut slot.fingerprint, declared.id.fingerprint) != slot.fingerprint {
                mark(self.unpublished.fresh(), action);
            }
            let entries = by_action.next_if(|entries| entries[0].number == action).unwrap_or_default();
            bindings.clear();
            bindings
                .extend(entries.iter().flat_map(|entry| entry.bindings.iter().map(|binding| (entry.rank, binding))));
            bindings.retain(|(_, binding)| binding.source.feeds(slot.kind));
            bindings.sort_by_key(|(_, binding)| binding.source.is_delta());

            slot.first = readings.len() as u32;
            slot.first_delta = slot.first + bindings.partition_point(|(_, binding)| !binding.source.is_delta()) as u32;
            for &(rank, binding) in &bindings {
                claim(binding, readings.len(), action, rank, &mut claims);
                readings.push(reading_of(&binding.source));
            }
            slot.end = readings.len() as u32;

            slot.rules = entries.first().and_then(|upper| rules_for(upper, &bindings, slot.rules.take()));
            if let Some(rules) = &mut slot.rules {
                slot.depth = catalog.depths.get(&declared.name).copied().unwrap_or(0);
                for gate in rules.bindings.iter_mut().map(|(gate, _)| gate).chain([&mut rules.own]) {
                    gate.resolve(catalog.registry(), |other| waits.push((other, action)));
                }
            }
        }
        self.link_dependents(waits);
        self.slots.iter_mut().for_each(Slot::classify);
        self.states.clear();
        self.states.extend(self.slots.iter().map(Slot::state));
        self.parts.clear();
        self.parts.resize(readings.len(), [0.0; 4]);
        self.wiring = Wiring::new(claims, readings, &self.slots);
    }

    /// Each pair is an action and one that waits on it.
    fn link_dependents(&mut self, mut waits: Vec<(usize, usize)>) {
        waits.sort_unstable_by_key(|&(action, dependent)| (action, self.slots[dependent].depth, dependent));
        waits.dedup();
        for (action, dependent) in waits {
            let Slot { rules, kind, first, first_delta, end, .. } = &mut self.slots[action];
            let plain = |binding| (Gate::default(), binding >= *first_delta);
            let plain_rules =
                || Rules { kind: *kind, bindings: (*first..*end).map(plain).collect(), ..Rules::default() };
            rules.get_or_insert_with(|| Box::new(plain_rules())).dependents.push(dependent);
            self.slots[dependent].rules.iter_mut().for_each(|rules| rules.watched.push(action));
        }
    }
}

fn claim(binding: &Binding, number: usize, action: usize, rank: usize, claims: &mut Vec<(Feed, Tap)>) {
    let modifier_keys_short = Modifiers::all().bits().count_ones() - binding.with.bits().count_ones();
    claims.extend(binding.source.inputs().into_iter().map(|(feed, part)| {
        let tier = modifier_keys_short << 28 | rank as u32;
        let checked = if binding.exact { Modifiers::all() } else { binding.with };
        (
            feed,
            Tap {
                binding: number as u32,
                action: action as u32,
                tier,
                part,
                with: binding.with,
                checked,
                is_independent: false,
            },
        )
    }));
}

fn reading_of(source: &Source) -> Reading {
    match *source {
        Source::PadAxis { scale, .. } => Reading::Axis(scale),
        Source::Stick { stick, .. } => Reading::Stick { stick, won: [false; 2] },
        _ => Reading::Raw,
    }
}

/// An action's rules, if it needs any, with every gate of the `old` ones that is still wanted.
fn rules_for(upper: &InForce, bindings: &[(usize, &Binding)], old: Option<Box<Rules>>) -> Option<Box<Rules>> {
    let action = upper.action;
    let is_plain = |modifiers: &[Modifier], triggers: &[Trigger]| modifiers.is_empty() && triggers.is_empty();
    let judges_bindings = action.combine != Combine::Sum
        || !bindings.iter().all(|(_, binding)| is_plain(&binding.modifiers, &binding.triggers));
    if !judges_bindings && is_plain(&action.modifiers, &action.triggers) {
        return None;
    }
    let old = old.map_or_else(Rules::default, |old| *old);
    let mut spare: Vec<Gate> = old.bindings.into_iter().map(|(gate, _)| gate).chain([old.own]).collect();
    let mut gate = |source: Option<&Source>, modifiers: &[Modifier], triggers: &[Trigger]| {
        let same = spare.iter().position(|gate| gate.is_made_from(source, modifiers, triggers));
        same.map_or_else(|| Gate::new(source, modifiers, triggers), |index| spare.remove(index))
    };
    let own = gate(None, &action.modifiers, &action.triggers);
    let of_binding =
        |&(_, b): &(usize, &Binding)| (gate(Some(&b.source), &b.modifiers, &b.triggers), b.source.is_delta());
    let bindings = bindings.iter().map(of_binding).collect();
    Some(Box::new(Rules {
        kind: action.kind,
        combine: action.combine,
        bindings,
        own,
        judges_bindings,
        last_held_rate: old.last_held_rate,
        ..Rules::default()
    }))
}
