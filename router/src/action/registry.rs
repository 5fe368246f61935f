//! The number, name and kind of every action ever declared.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use smol_str::SmolStr;

use super::{ActionError, ActionId, ActionKind};
use crate::NameError;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Declared {
    pub(crate) name: SmolStr,
    pub(crate) kind: ActionKind,
    pub(crate) id: ActionId,
}

/// Actions keep their numbers for good, so that handles outlive maps.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Registry {
    pub(crate) actions: Vec<Declared>,
    by_name: HashMap<SmolStr, usize>,
}

impl Registry {
    pub(super) fn get(&self, name: &str) -> Option<&Declared> {
        self.number_of(name).map(|index| &self.actions[index])
    }

    pub(super) fn number_of(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    pub(crate) fn find(&self, name: &str) -> Result<&Declared, ActionError> {
        let names = self.actions.iter().map(|action| action.name.as_str());
        self.get(name).ok_or_else(|| ActionError::Unknown(NameError::new("action", name, names)))
    }

    pub(crate) fn id_of(&self, name: &str, wanted: Option<ActionKind>) -> Result<ActionId, ActionError> {
        let found = self.find(name)?;
        match wanted {
            Some(wanted) if wanted != found.kind => {
                Err(ActionError::WrongKind { action: name.into(), is: found.kind, wanted })
            }
            _ => Ok(found.id),
        }
    }

    /// The action's number here, even if the handle is another router's.
    pub(crate) fn resolve(&self, id: ActionId) -> Option<usize> {
        let is_in_place = self.actions.get(id.index as usize).is_some_and(|action| action.id == id);
        let search = || self.actions.iter().position(|action| action.id.fingerprint == id.fingerprint);
        is_in_place.then_some(id.index as usize).or_else(search)
    }

    /// Adds an action, or changes its kind, after which its old handles read as idle.
    pub(super) fn declare(&mut self, name: &SmolStr, kind: ActionKind) {
        let index = *self.by_name.entry(name.clone()).or_insert(self.actions.len());
        let fingerprint =
            (BuildHasherDefault::<DefaultHasher>::default().hash_one(name) as u32) << 2 | (kind as u32 + 1);
        let declared = Declared { name: name.clone(), kind, id: ActionId { index: index as u32, fingerprint } };
        match self.actions.get_mut(index) {
            Some(earlier) => *earlier = declared,
            None => self.actions.push(declared),
        }
    }
}
