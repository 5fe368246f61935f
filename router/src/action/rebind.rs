//! Reading and changing one player's bindings, as a settings screen does.

use std::collections::{BTreeMap, HashMap, HashSet};

use smol_str::SmolStr;

use super::feed::Feed;
use super::{ActionError, ActionKind, ActionMap, Binding, KeyLabels, Label, SavedBindings, Source};
use crate::state::Game;
use crate::{Control, Modifiers, NameError, Player};

/// One key of a binding that has several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Part {
    /// Of four keys, up.
    Up,
    /// Of four keys, down.
    Down,
    /// Of four keys, left.
    Left,
    /// Of four keys, right.
    Right,
    /// Of two keys, the negative one.
    Neg,
    /// Of two keys, the positive one.
    Pos,
}

impl Source {
    /// Its keys that can be rebound one by one. Empty unless it is `Keys1d` or `Keys2d`.
    pub fn parts(&self) -> &'static [Part] {
        match self {
            Source::Keys1d { .. } => &[Part::Neg, Part::Pos],
            Source::Keys2d { .. } => &[Part::Up, Part::Down, Part::Left, Part::Right],
            _ => &[],
        }
    }

    fn part_mut(&mut self, part: Part) -> Option<&mut crate::Key> {
        match (self, part) {
            (Source::Keys1d { neg: key, .. }, Part::Neg)
            | (Source::Keys1d { pos: key, .. }, Part::Pos)
            | (Source::Keys2d { up: key, .. }, Part::Up)
            | (Source::Keys2d { down: key, .. }, Part::Down)
            | (Source::Keys2d { left: key, .. }, Part::Left)
            | (Source::Keys2d { right: key, .. }, Part::Right) => Some(key),
            _ => None,
        }
    }
}

/// One cell of a settings screen: a binding of an action, or one key of that binding.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BindingPlace {
    /// The action.
    pub action: SmolStr,
    /// Which of its bindings, from 0.
    pub index: usize,
    /// Which key of that binding, or `None` for the whole.
    pub part: Option<Part>,
}

impl BindingPlace {
    /// A whole binding.
    pub fn new(action: &str, index: usize) -> BindingPlace {
        BindingPlace { action: action.into(), index, part: None }
    }

    /// One key of it.
    #[must_use]
    pub fn part(self, part: Part) -> BindingPlace {
        BindingPlace { part: Some(part), ..self }
    }
}

/// What a player pressed, to be bound: a key, a mouse button or a button of any of their pads.
#[derive(Clone, Debug, PartialEq)]
pub struct Pressed {
    source: Source,
    with: Modifiers,
}

impl Pressed {
    /// `None` for a touch or an axis. Modifier keys count only with a key or a mouse button.
    pub fn new(control: impl Into<Control>, with: Modifiers) -> Option<Pressed> {
        match control.into() {
            Control::Key(key) => Some(Pressed { source: Source::Key(key), with: with - Modifiers::of_key(key) }),
            Control::Mouse(button) => Some(Pressed { source: Source::Mouse(button), with }),
            Control::PadButton(_, button) => {
                Some(Pressed { source: Source::PadButton { button, pad: None }, with: Modifiers::empty() })
            }
            Control::Touch(_) | Control::PadAxis(..) => None,
        }
    }
}

impl From<crate::Code> for Pressed {
    fn from(code: crate::Code) -> Pressed {
        Pressed { source: Source::Key(code.into()), with: Modifiers::empty() }
    }
}

impl From<Pressed> for Binding {
    fn from(pressed: Pressed) -> Binding {
        Binding::from(pressed.source).with(pressed.with)
    }
}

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

/// Each input of these bindings, with its modifier keys and its place. One that reads zero competes for nothing.
fn uses<'a>(
    action: &'a SmolStr,
    kind: ActionKind,
    bindings: &'a [Binding],
) -> impl Iterator<Item = ((Feed, u8), BindingPlace)> + 'a {
    let feeding = bindings.iter().enumerate().filter(move |(_, binding)| binding.source.feeds(kind));
    feeding.flat_map(move |(index, binding)| {
        binding.source.inputs().into_iter().enumerate().map(move |(nth, (feed, _))| {
            let part = binding.source.parts().get(nth).copied();
            ((feed, binding.with.bits()), BindingPlace { action: action.clone(), index, part })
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

/// One player's bindings, across all of their maps, enabled or not. See [`InputRouter::bindings`](crate::InputRouter::bindings).
///
/// Changes take effect at once. They are kept by action name, apart from the maps, so they last through maps being
/// removed and added again, and [`changes`](Self::changes) is what to save.
pub struct Bindings<'a> {
    pub(crate) game: &'a mut Game,
    pub(crate) labels: &'a KeyLabels,
    pub(crate) player: Player,
}

impl Bindings<'_> {
    /// The names of the player's actions, in the order of their maps.
    pub fn actions(&self) -> Vec<SmolStr> {
        let mut seen = HashSet::new();
        let all = self.game.catalog.maps_of(self.player).flat_map(|loaded| &loaded.map.actions);
        all.map(|action| &action.name).filter(|name| seen.insert(*name)).cloned().collect()
    }

    /// An action's bindings as its maps have them.
    pub fn defaults(&self, action: &str) -> Result<Vec<Binding>, ActionError> {
        let all = || self.game.catalog.maps_of(self.player).flat_map(|loaded| &loaded.map.actions);
        let mut declarations = all().filter(|declared| declared.name == action);
        let Some(first) = declarations.next() else {
            return Err(ActionError::Unknown(NameError::new("action", action, all().map(|known| known.name.as_str()))));
        };
        let mut bindings = first.bindings.clone();
        declarations.for_each(|other| merge(&mut bindings, &other.bindings));
        Ok(bindings)
    }

    /// An action's bindings, with the player's changes.
    pub fn get(&self, action: &str) -> Result<Vec<Binding>, ActionError> {
        let defaults = self.defaults(action)?;
        Ok(self.changes().get(action).cloned().unwrap_or(defaults))
    }

    /// Every action's bindings, changed or not.
    pub fn export(&self) -> SavedBindings {
        let mut all = SavedBindings::new();
        for action in self.game.catalog.maps_of(self.player).flat_map(|loaded| &loaded.map.actions) {
            let earlier = all.entry(action.name.clone());
            earlier.and_modify(|earlier| merge(earlier, &action.bindings)).or_insert_with(|| action.bindings.clone());
        }
        for (action, changed) in self.changes() {
            all.entry(action.clone()).and_modify(|bindings| bindings.clone_from(changed));
        }
        all
    }

    /// What the player has changed, including entries for actions that no map has now.
    pub fn changes(&self) -> &SavedBindings {
        self.game.catalog.changes(self.player)
    }

    /// Replaces all of the player's changes, as when they are loaded.
    pub fn set_changes(&mut self, changes: SavedBindings) -> Result<(), ActionError> {
        self.game.catalog.set_changes(self.player, changes)?;
        self.game.deal_actions();
        Ok(())
    }

    /// Replaces an action's bindings. None at all leaves it unbound.
    pub fn set(&mut self, action: &str, bindings: Vec<Binding>) -> Result<(), ActionError> {
        self.set_several([(action, bindings)])
    }

    /// Adds a binding to an action, and returns its place. One that the action already has is not added again.
    pub fn append(&mut self, action: &str, binding: impl Into<Binding>) -> Result<BindingPlace, ActionError> {
        let (mut bindings, binding) = (self.get(action)?, binding.into());
        let index = bindings.iter().position(|known| *known == binding).unwrap_or(bindings.len());
        if index == bindings.len() {
            bindings.push(binding);
        }
        self.set(action, bindings)?;
        Ok(BindingPlace::new(action, index))
    }

    /// Puts an input in a place. The binding keeps its modifiers and triggers. A part takes only a key.
    pub fn replace(&mut self, place: &BindingPlace, pressed: impl Into<Pressed>) -> Result<(), ActionError> {
        let mut bindings = self.get(&place.action)?;
        exchange(&mut bindings, place, pressed.into())?;
        self.set(&place.action, bindings)
    }

    /// Takes the binding at a place away, all of its parts together.
    pub fn remove(&mut self, place: &BindingPlace) -> Result<(), ActionError> {
        let mut bindings = self.get(&place.action)?;
        input_at(&mut bindings, place)?;
        drop(bindings.remove(place.index));
        self.set(&place.action, bindings)
    }

    /// Exchanges the inputs of two places: the usual answer to a conflict.
    pub fn swap(&mut self, a: &BindingPlace, b: &BindingPlace) -> Result<(), ActionError> {
        let (mut of_a, mut of_b) = (self.get(&a.action)?, self.get(&b.action)?);
        let from_a = exchange(&mut of_a, a, input_at(&mut of_b, b)?)?;
        if a.action == b.action {
            of_b.clone_from(&of_a);
        }
        exchange(&mut of_b, b, from_a)?;
        self.set_several([(a.action.as_str(), of_a), (b.action.as_str(), of_b)])
    }

    /// Gives an action its defaults back.
    pub fn reset(&mut self, action: &str) -> Result<(), ActionError> {
        self.set(action, self.defaults(action)?)
    }

    /// Forgets all of the player's changes.
    pub fn reset_all(&mut self) {
        // Taking bindings away cannot make what is left invalid.
        let _ = self.set_changes(SavedBindings::new());
    }

    /// The other places that already have an input. Ask before putting it in `place`.
    ///
    /// It looks in the maps that have `place`'s action and, if one of those is enabled, in the other enabled maps.
    pub fn conflicts(&self, place: &BindingPlace, pressed: impl Into<Pressed>) -> Vec<Conflict> {
        let Pressed { source, mut with } = pressed.into();
        let all = self.export();
        if place.part.is_some() {
            with = all.get(&place.action).and_then(|list| list.get(place.index)).map_or(with, |binding| binding.with);
        }
        let wanted: Vec<_> = source.inputs().into_iter().map(|(feed, _)| (feed, with.bits())).collect();
        let has_action = |map: &ActionMap| map.actions.iter().any(|action| action.name == place.action);
        let maps = || self.game.catalog.maps_of(self.player);
        let in_force = maps().any(|loaded| loaded.slot.enabled && has_action(&loaded.map));
        let mut neighbours = HashMap::new();
        for loaded in maps() {
            let same_map = has_action(&loaded.map);
            for action in loaded.map.actions.iter().filter(|_| same_map || in_force && loaded.slot.enabled) {
                neighbours.entry(&action.name).or_insert((action.kind, false)).1 |= same_map;
            }
        }
        let mut conflicts = Vec::new();
        for (action, bindings) in &all {
            let Some(&(kind, same_map)) = neighbours.get(action) else { continue };
            let same_input =
                uses(action, kind, bindings).filter(|(input, other)| wanted.contains(input) && competes(place, other));
            conflicts.extend(same_input.map(|(_, place)| Conflict { place, same_map }));
        }
        conflicts
    }

    /// What to show in a place, following the player's layout as far as it is known: `Ctrl+S`, `Left stick`.
    pub fn label(&self, place: &BindingPlace) -> Result<String, ActionError> {
        let Pressed { source, with } = input_at(&mut self.get(&place.action)?, place)?;
        Ok(Label::new(&Binding::from(source).with(with), self.labels).to_string())
    }

    fn set_several<const N: usize>(&mut self, lists: [(&str, Vec<Binding>); N]) -> Result<(), ActionError> {
        let mut changes = self.changes().clone();
        for (action, bindings) in lists {
            let (defaults, registry) = (self.defaults(action)?, self.game.catalog.registry());
            let (kind, present) = (registry.find(action)?.kind, self.get(action)?);
            let is_new = |binding: &&Binding| !present.contains(binding) && !defaults.contains(binding);
            if let Some(unfit) = bindings.iter().filter(is_new).find(|binding| !binding.source.feeds(kind)) {
                let label = Label::new(unfit, self.labels);
                return Err(ActionError::invalid(action, format_args!("{label} cannot feed an action of type {kind}")));
            }
            super::validate::watched_by(&bindings).try_for_each(|other| registry.find(other).map(drop))?;
            if bindings == defaults {
                changes.remove(action);
            } else {
                changes.insert(action.into(), bindings);
            }
        }
        self.set_changes(changes)
    }
}

/// Adds another map's bindings of the same action, leaving out those that are already there.
fn merge(bindings: &mut Vec<Binding>, more: &[Binding]) {
    let new: Vec<_> = more.iter().filter(|binding| !bindings.contains(binding)).cloned().collect();
    bindings.extend(new);
}

fn input_at(bindings: &mut [Binding], place: &BindingPlace) -> Result<Pressed, ActionError> {
    let missing = |what: String| ActionError::invalid(&place.action, format_args!("it has no {what}"));
    let binding = bindings.get_mut(place.index).ok_or_else(|| missing(format!("binding at index {}", place.index)))?;
    let Some(part) = place.part else { return Ok(Pressed { source: binding.source.clone(), with: binding.with }) };
    let key = binding.source.part_mut(part).ok_or_else(|| missing(format!("{part:?} key at index {}", place.index)))?;
    Ok(Pressed { source: Source::Key(*key), with: Modifiers::empty() })
}

/// Puts an input in a place, and returns the one that was there.
fn exchange(bindings: &mut [Binding], place: &BindingPlace, new: Pressed) -> Result<Pressed, ActionError> {
    let old = input_at(bindings, place)?;
    let binding = &mut bindings[place.index];
    match (place.part.and_then(|part| binding.source.part_mut(part)), new.source) {
        (Some(part), Source::Key(key)) => *part = key,
        (Some(_), _) => return Err(ActionError::invalid(&place.action, "a part of a binding can only be a key")),
        (None, mut source) => {
            // A binding for one numbered pad stays that pad's.
            if let (Source::PadButton { pad: pad @ None, .. }, Source::PadButton { pad: named, .. }) =
                (&mut source, &old.source)
            {
                *pad = *named;
            }
            binding.exact &= source.takes_modifier_keys();
            (binding.source, binding.with) = (source, new.with);
        }
    }
    Ok(old)
}
