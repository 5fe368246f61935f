//! Finding places that share an input.

use std::collections::{BTreeMap, HashMap};

use smol_str::SmolStr;

use super::single_input::SingleInput;
use super::{ActionKind, ActionMap, Binding, BindingPlace, Catalog, Pressed, SavedBindings, Source};
use crate::{Modifiers, PadId, Player};

/// Another place that has the same input, with the same modifier keys.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conflict {
    /// That place.
    pub place: BindingPlace,
    /// Whether one map has both actions, so that both fire. Otherwise the upper map's hides the other while both are
    /// enabled, which is often meant: Space can confirm in a menu and jump in the game.
    pub same_map: bool,
}

/// What two bindings must share to conflict. One that names pad 0 reads it together with those that name none.
fn contested(input: SingleInput, source: &Source, with: Modifiers) -> Contested {
    (input, source.pad().filter(|&pad| pad != PadId(0)), with.bits())
}

type Contested = (SingleInput, Option<PadId>, u8);

/// Each input of these bindings, with its modifier keys and its place. One that reads zero competes for nothing.
fn uses<'a>(
    action: &'a SmolStr,
    kind: ActionKind,
    bindings: &'a [Binding],
) -> impl Iterator<Item = (Contested, BindingPlace)> + 'a {
    let feeding = bindings.iter().enumerate().filter(move |(_, binding)| binding.source.feeds(kind));
    feeding.flat_map(move |(index, binding)| {
        binding.source.inputs().into_iter().enumerate().map(move |(nth, (input, _))| {
            let part = binding.source.parts().get(nth).copied();
            (contested(input, &binding.source, binding.with), BindingPlace { action: action.clone(), index, part })
        })
    })
}

impl ActionMap {
    /// Each group of places that share an input, in the order of the first place of each.
    pub fn conflicts(&self) -> Vec<Vec<BindingPlace>> {
        let mut by_input = BTreeMap::<_, Vec<_>>::new();
        for action in &self.actions {
            let halves = |place: &BindingPlace| match action.bindings[place.index].source {
                // Two buttons on opposite halves of one axis never fire together.
                Source::PadAxis { scale, .. } if action.kind == ActionKind::Button => [scale < 0.0, scale > 0.0],
                _ => [true; 2],
            };
            for (input, place) in uses(&action.name, action.kind, &action.bindings) {
                for half in (0..2).filter(|&half| halves(&place)[half]) {
                    by_input.entry((input.clone(), half)).or_default().push(place.clone());
                }
            }
        }
        let involves_two = |group: &Vec<BindingPlace>| group.iter().any(|place| competes(place, &group[0]));
        let mut groups: Vec<_> = by_input.into_values().filter(involves_two).collect();
        groups.sort();
        groups.dedup();
        groups
    }
}

/// One action may bind an input twice, as for a tap and a hold, but not to two directions.
fn competes(a: &BindingPlace, b: &BindingPlace) -> bool {
    a.action != b.action || a.part != b.part
}

impl Catalog {
    /// See [`Bindings::conflicts`](crate::action::Bindings::conflicts). `all` is the player's bindings.
    pub(crate) fn conflicts(
        &self,
        player: Player,
        all: &SavedBindings,
        place: &BindingPlace,
        pressed: Pressed,
    ) -> Vec<Conflict> {
        let Pressed { source, mut with } = pressed;
        if place.part.is_some() {
            with = all.get(&place.action).and_then(|list| list.get(place.index)).map_or(with, |binding| binding.with);
        }
        let wanted: Vec<_> = source.inputs().into_iter().map(|(input, _)| contested(input, &source, with)).collect();
        let has_action = |map: &ActionMap| map.actions.iter().any(|action| action.name == place.action);
        let maps = || self.maps_of(player);
        let in_force = maps().any(|loaded| loaded.slot.enabled && has_action(&loaded.map));
        let mut neighbours = HashMap::new();
        for loaded in maps() {
            let same_map = has_action(&loaded.map);
            for action in loaded.map.actions.iter().filter(|_| same_map || in_force && loaded.slot.enabled) {
                neighbours.entry(&action.name).or_insert((action.kind, false)).1 |= same_map;
            }
        }
        let mut conflicts = Vec::new();
        for (action, bindings) in all {
            let Some(&(kind, same_map)) = neighbours.get(action) else { continue };
            let same_input =
                uses(action, kind, bindings).filter(|(input, other)| wanted.contains(input) && competes(place, other));
            conflicts.extend(same_input.map(|(_, place)| Conflict { place, same_map }));
        }
        conflicts
    }
}
