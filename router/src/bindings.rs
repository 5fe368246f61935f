//! Reading and changing one player's bindings, as a settings screen does.

use std::collections::HashSet;

use smol_str::SmolStr;

use crate::action::{
    ActionError, Binding, BindingPlace, Conflict, KeyLabels, Label, Pressed, SavedBindings, exchange, input_at,
    watched_by,
};
use crate::game::Game;
use crate::{NameError, Player};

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
        let all = self.game.catalog().maps_of(self.player).flat_map(|loaded| &loaded.map.actions);
        all.map(|action| &action.name).filter(|name| seen.insert(*name)).cloned().collect()
    }

    /// An action's bindings as its maps have them.
    pub fn defaults(&self, action: &str) -> Result<Vec<Binding>, ActionError> {
        let all = || self.game.catalog().maps_of(self.player).flat_map(|loaded| &loaded.map.actions);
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
        for action in self.game.catalog().maps_of(self.player).flat_map(|loaded| &loaded.map.actions) {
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
        self.game.catalog().changes(self.player)
    }

    /// Replaces all of the player's changes, as when they are loaded.
    pub fn set_changes(&mut self, changes: SavedBindings) -> Result<(), ActionError> {
        self.game.change_catalog(|catalog| catalog.set_changes(self.player, changes))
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

    /// The other places that already have an input. Ask before putting it in `place`.
    ///
    /// It looks in the maps that have `place`'s action and, if one of those is enabled, in the other enabled maps.
    pub fn conflicts(&self, place: &BindingPlace, pressed: impl Into<Pressed>) -> Vec<Conflict> {
        self.game.catalog().conflicts(self.player, &self.export(), place, pressed.into())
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

    /// What to show in a place, following the player's layout as far as it is known: `Ctrl+S`, `Left stick`.
    pub fn label(&self, place: &BindingPlace) -> Result<String, ActionError> {
        let Pressed { source, with } = input_at(&mut self.get(&place.action)?, place)?;
        Ok(Label::new(&Binding::from(source).with(with), self.labels).to_string())
    }

    fn set_several<const N: usize>(&mut self, lists: [(&str, Vec<Binding>); N]) -> Result<(), ActionError> {
        let mut changes = self.changes().clone();
        for (action, bindings) in lists {
            let (defaults, registry) = (self.defaults(action)?, self.game.catalog().registry());
            let (kind, present) = (registry.find(action)?.kind, self.get(action)?);
            let is_new = |binding: &&Binding| !present.contains(binding) && !defaults.contains(binding);
            if let Some(unfit) = bindings.iter().filter(is_new).find(|binding| !binding.source.feeds(kind)) {
                let label = Label::new(unfit, self.labels);
                return Err(ActionError::invalid(action, format_args!("{label} cannot feed an action of type {kind}")));
            }
            watched_by(&bindings).try_for_each(|other| registry.find(other).map(drop))?;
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
