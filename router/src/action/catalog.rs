//! A router's maps, and the changes that each player has made to them.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use smol_str::SmolStr;

use super::validate::{Dependencies, Depths, check_bindings, depend, depths, watched_by};
use super::{ActionDef, ActionError, ActionMap, Binding, Registry, SavedBindings};
use crate::{NameError, Player};

/// Where a map goes: a name alone, or for example `MapSlot::new("car").priority(1)`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct MapSlot {
    /// Its name. A map added under a name in use replaces the old one.
    pub name: SmolStr,
    /// Of the maps that bind an input, the one with the highest priority gets it, then the newest.
    pub priority: i32,
    /// The one player that it is for, or `None` for all.
    pub player: Option<Player>,
    /// Whether it is in force. The actions of a map that is not can still be listed and rebound.
    pub enabled: bool,
}

impl MapSlot {
    /// In force, for all players, with priority 0.
    pub fn new(name: &str) -> MapSlot {
        MapSlot { name: name.into(), priority: 0, player: None, enabled: true }
    }

    /// With this priority.
    pub fn priority(self, priority: i32) -> MapSlot {
        MapSlot { priority, ..self }
    }

    /// For one player only.
    pub fn for_player(self, player: Player) -> MapSlot {
        MapSlot { player: Some(player), ..self }
    }

    /// Not yet in force.
    pub fn disabled(self) -> MapSlot {
        MapSlot { enabled: false, ..self }
    }
}

impl From<&str> for MapSlot {
    fn from(name: &str) -> MapSlot {
        MapSlot::new(name)
    }
}

pub(crate) struct LoadedMap {
    pub(crate) slot: MapSlot,
    pub(crate) map: ActionMap,
    /// Each action's number in the registry.
    pub(super) numbers: Vec<usize>,
    /// Higher for a map that was added or enabled later.
    age: u64,
}

/// An action as one map in force has it.
pub(super) struct InForce<'a> {
    pub(super) number: usize,
    /// 0 for the uppermost map.
    pub(super) rank: usize,
    pub(super) action: &'a ActionDef,
    /// With the player's changes.
    pub(super) bindings: &'a [Binding],
}

#[derive(Default)]
pub(crate) struct Catalog {
    registry: Arc<Registry>,
    /// In the order in which they were first added.
    maps: Vec<LoadedMap>,
    changes: BTreeMap<Player, SavedBindings>,
    depths: Depths,
    /// It rises with every change, and gives each map its age.
    version: u64,
}

impl Catalog {
    pub(crate) fn registry(&self) -> &Arc<Registry> {
        &self.registry
    }

    pub(crate) fn version(&self) -> u64 {
        self.version
    }

    pub(super) fn depth_of(&self, action: &str) -> u8 {
        self.depths.get(action).copied().unwrap_or(0)
    }

    pub(crate) fn maps(&self) -> impl Iterator<Item = (&MapSlot, &ActionMap)> {
        self.maps.iter().map(|loaded| (&loaded.slot, &loaded.map))
    }

    pub(crate) fn maps_of(&self, player: Player) -> impl Iterator<Item = &LoadedMap> {
        self.maps.iter().filter(move |loaded| loaded.slot.player.is_none_or(|only| only == player))
    }

    pub(crate) fn add(&mut self, slot: MapSlot, map: ActionMap) -> Result<(), ActionError> {
        map.validate()?;
        let others = || self.maps.iter().filter(|loaded| loaded.slot.name != slot.name);
        let mut in_use = None;
        for action in &map.actions {
            // A kind may change, as when a file is reloaded, once no other map has the action.
            if let Some(earlier) = self.registry.get(&action.name).filter(|earlier| earlier.kind != action.kind) {
                let numbers = || others().flat_map(|loaded| loaded.numbers.iter().copied()).collect::<HashSet<_>>();
                if in_use.get_or_insert_with(numbers).contains(&(earlier.id.index as usize)) {
                    let (is, wanted) = (earlier.kind, action.kind);
                    return Err(ActionError::WrongKind { action: action.name.clone(), is, wanted });
                }
            }
        }
        self.depths = chain_depths(others().map(|loaded| &loaded.map).chain([&map]), self.changes.values())?;

        let numbers = map.actions.iter().map(|action| self.declare(action, &slot.name)).collect();
        self.version += 1;
        let loaded = LoadedMap { slot, map, numbers, age: self.version };
        match self.maps.iter_mut().find(|earlier| earlier.slot.name == loaded.slot.name) {
            Some(earlier) => *earlier = loaded,
            None => self.maps.push(loaded),
        }
        Ok(())
    }

    fn declare(&mut self, action: &ActionDef, map: &str) -> usize {
        for (index, _) in action.mismatched_bindings() {
            let (action, kind, binding) = (action.name.as_str(), action.kind.name(), index + 1);
            tracing::warn!(map, action, kind, binding, "a binding cannot feed this type of action, and reads zero");
        }
        loop {
            match self.registry.get(&action.name) {
                Some(declared) if declared.kind == action.kind => return declared.id.index as usize,
                _ => Arc::make_mut(&mut self.registry).declare(&action.name, action.kind),
            }
        }
    }

    fn index_of(&self, name: &str) -> Result<usize, ActionError> {
        let names = self.maps.iter().map(|loaded| loaded.slot.name.as_str());
        let index = names.clone().position(|known| known == name);
        index.ok_or_else(|| ActionError::Unknown(NameError::new("map", name, names)))
    }

    pub(crate) fn remove(&mut self, name: &str) -> Result<ActionMap, ActionError> {
        let removed = self.maps.remove(self.index_of(name)?);
        self.version += 1;
        Ok(removed.map)
    }

    /// Switches maps on and off together.
    pub(crate) fn switch(&mut self, switches: &[(&str, bool)]) -> Result<(), ActionError> {
        switches.iter().try_for_each(|(name, _)| self.index_of(name).map(drop))?;
        for &(name, enabled) in switches {
            let index = self.index_of(name)?;
            if std::mem::replace(&mut self.maps[index].slot.enabled, enabled) != enabled {
                self.version += 1;
                self.maps[index].age = self.version;
            }
        }
        Ok(())
    }

    pub(crate) fn changes(&self, player: Player) -> &SavedBindings {
        static NONE: SavedBindings = SavedBindings::new();
        self.changes.get(&player).unwrap_or(&NONE)
    }

    pub(crate) fn set_changes(&mut self, player: Player, changes: SavedBindings) -> Result<(), ActionError> {
        for (action, bindings) in &changes {
            check_bindings(bindings).map_err(|cause| ActionError::invalid(action, cause))?;
        }
        let others = self.changes.iter().filter(|&(&other, _)| other != player).map(|(_, changes)| changes);
        self.depths = chain_depths(self.maps.iter().map(|loaded| &loaded.map), others.chain([&changes]))?;
        self.changes.insert(player, changes);
        self.version += 1;
        Ok(())
    }

    /// Every action of a player's enabled maps, in order of number and then from the uppermost map down.
    pub(super) fn in_force(&self, player: Player) -> Vec<InForce<'_>> {
        let mut maps: Vec<_> = self.maps_of(player).filter(|loaded| loaded.slot.enabled).collect();
        maps.sort_by_key(|loaded| std::cmp::Reverse((loaded.slot.priority, loaded.age)));
        let mut all = Vec::with_capacity(maps.iter().map(|loaded| loaded.numbers.len()).sum());
        for (rank, loaded) in maps.into_iter().enumerate() {
            let numbered = loaded.map.actions.iter().zip(&loaded.numbers);
            all.extend(numbered.map(|(action, &number)| InForce { number, rank, action, bindings: &action.bindings }));
        }
        all.sort_by_key(|entry| entry.number);
        let changes = self.changes(player);
        for same_action in all.chunk_by_mut(|a, b| a.number == b.number) {
            if let Some(changed) = changes.get(&same_action[0].action.name) {
                same_action.iter_mut().for_each(|entry| entry.bindings = &[]);
                same_action[0].bindings = changed;
            }
        }
        all
    }
}

/// Over all maps and changes together, so that no later switch can close a circle.
fn chain_depths<'a>(
    maps: impl Iterator<Item = &'a ActionMap>,
    changes: impl Iterator<Item = &'a SavedBindings>,
) -> Result<Depths, ActionError> {
    let mut dependencies = Dependencies::new();
    maps.flat_map(|map| &map.actions).for_each(|action| depend(&mut dependencies, &action.name, action.watched()));
    changes.flatten().for_each(|(action, bindings)| depend(&mut dependencies, action, watched_by(bindings)));
    depths(&dependencies)
}
