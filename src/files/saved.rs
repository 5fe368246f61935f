//! Saving and loading a player's changes to their bindings.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use super::inline::Inline;
use super::json::{Node, Object, Read, read_document};
use super::{FileError, binding, text};
use crate::action::{Bindings, SavedBindings};
use crate::{ActionError, SmolStr};

/// A place that keeps one piece of text: a file, a browser's storage, a console's save slot.
pub trait Store {
    /// What errors call it.
    fn name(&self) -> String;

    /// What it holds, or `None` if nothing was ever saved.
    fn read(&mut self) -> io::Result<Option<Vec<u8>>>;

    /// Replaces what it holds. If this fails or is interrupted, the old contents must be left whole.
    fn write(&mut self, text: &str) -> io::Result<()>;

    /// Copies what it holds to somewhere safe, without replacing an earlier copy. It is called before contents that
    /// could not be understood are replaced.
    fn keep_copy(&mut self) -> io::Result<()>;
}

/// One player's saved controls. Only what the player changed is stored, so an update's new defaults arrive.
///
/// ```no_run
/// use input_router::files::{FileStore, SavedControls};
/// use input_router::{ActionMap, Binding, Code, InputRouter, Player};
///
/// let mut router = InputRouter::<()>::new();
/// router.add_map("game", ActionMap::new().button("Jump", [Binding::key(Code::Space)]))?;
/// let mut saved = SavedControls::new(FileStore::new("controls.json"));
/// if let Err(error) = saved.load(&mut router.bindings(Player::P0)) {
///     eprintln!("using the default controls: {error}");
/// }
///
/// router.bindings(Player::P0).set("Jump", vec![Binding::key(Code::KeyF)])?;
/// saved.save(&router.bindings(Player::P0))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct SavedControls<S> {
    store: S,
    /// The actions whose entries were loaded or saved here. Only these can have been reset since, so a save removes
    /// no other.
    synced: BTreeSet<SmolStr>,
    /// The last load was refused, so what is stored is not in the live bindings.
    refused: bool,
}

impl<S: Store> SavedControls<S> {
    /// Controls kept in this store. Nothing is read yet.
    pub fn new(store: S) -> Self {
        SavedControls { store, synced: BTreeSet::new(), refused: false }
    }

    /// The store.
    pub fn store(&self) -> &S {
        &self.store
    }

    /// Replaces the player's changes with the saved ones. Entries for actions that no map has yet wait for their map.
    ///
    /// Nothing saved is not an error. After an error, the bindings are as they were.
    pub fn load(&mut self, bindings: &mut Bindings) -> Result<(), FileError> {
        let name = self.store.name();
        let Some(bytes) = self.store.read().map_err(|error| FileError::io(&name, error))? else { return Ok(()) };
        self.refused = true;
        read_document(&name, &text::decode(&name, &bytes)?, |document| {
            let whole = document.problem("");
            let (saved, nodes) = read_entries(document, &bindings.actions().into_iter().collect())?;
            let actions = saved.keys().cloned().collect();
            bindings.set_changes(saved).map_err(|error| match error.action().and_then(|action| nodes.get(action)) {
                Some(node) => node.problem(error),
                None => whole.because(error),
            })?;
            (self.synced, self.refused) = (actions, false);
            Ok(())
        })
    }

    /// Saves the player's changes. Entries for actions of maps that are not loaded now are kept.
    ///
    /// Stored contents that cannot be understood are [copied](Store::keep_copy) first. After an error, what is stored
    /// is as it was.
    pub fn save(&mut self, bindings: &Bindings) -> Result<(), FileError> {
        let name = self.store.name();
        let io_error = |error| FileError::io(&name, error);
        let stored = self.store.read().map_err(io_error)?;
        let understood =
            stored.as_deref().filter(|_| !self.refused).and_then(|bytes| entry_texts(&name, bytes, bindings).ok());
        let needs_copy = stored.is_some() && understood.is_none();

        let mut entries = understood.unwrap_or_default();
        entries.retain(|action, _| !self.synced.contains(action));
        for (action, list) in bindings.changes() {
            let list = binding::write_list(action, list, 1).map_err(|error| FileError::content(&name, None, error))?;
            entries.insert(action.clone(), list);
        }
        if needs_copy {
            self.store.keep_copy().map_err(io_error)?;
        }
        self.store.write(&document(entries)).map_err(io_error)?;
        (self.synced, self.refused) = (bindings.changes().keys().cloned().collect(), false);
        Ok(())
    }
}

/// Bindings in the format in which they are saved, such as all of them from [`Bindings::export`].
pub fn bindings_to_json(bindings: &SavedBindings) -> Result<String, ActionError> {
    let entry = |(action, list): (&SmolStr, &Vec<_>)| Ok((action.clone(), binding::write_list(action, list, 1)?));
    bindings.iter().map(entry).collect::<Result<_, _>>().map(document)
}

fn document(entries: BTreeMap<SmolStr, String>) -> String {
    entries.iter().fold(Inline::default(), |object, (action, list)| object.raw(action, list)).on_lines(0) + "\n"
}

/// Each stored entry just as it is written, so that one from a newer release survives too.
fn entry_texts(name: &str, bytes: &[u8], bindings: &Bindings) -> Result<BTreeMap<SmolStr, String>, FileError> {
    read_document(name, &text::decode(name, bytes)?, |document| {
        let (_, nodes) = read_entries(document, &bindings.actions().into_iter().collect())?;
        Ok(nodes.into_iter().map(|(action, node)| (action, node.text.to_owned())).collect())
    })
}

/// Explaining a misspelt name is slow and each is logged, so only this many entries are passed over.
const MAX_NOT_UNDERSTOOD: usize = 256;

/// An entry that cannot be understood is an error only if its action is among the `known`.
fn read_entries<'a>(
    document: Object<'a>,
    known: &BTreeSet<SmolStr>,
) -> Read<'a, (SavedBindings, BTreeMap<SmolStr, Node<'a>>)> {
    let (mut saved, mut nodes) = (SavedBindings::new(), BTreeMap::new());
    for (action, node) in document.entries("bindings") {
        let action = SmolStr::from(action);
        if nodes.insert(action.clone(), node).is_some() {
            return Err(node.problem(ActionError::Duplicate(action)));
        }
        match binding::read_list(node) {
            Ok(list) => drop(saved.insert(action, list)),
            // Anything but a list means that this is some other kind of file.
            Err(problem) if known.contains(&action) || !node.text.starts_with('[') => return Err(problem),
            Err(problem) if nodes.len() - saved.len() > MAX_NOT_UNDERSTOOD => {
                let cause = format!("more than {MAX_NOT_UNDERSTOOD} entries are not understood: {}", problem.cause);
                return Err(problem.because(cause));
            }
            Err(_) => {
                tracing::warn!(action = action.as_str(), "saved bindings of an unknown action were not understood")
            }
        }
    }
    Ok((saved, nodes))
}

pub(crate) fn read_saved<'a>(document: Object<'a>, known: &BTreeSet<SmolStr>) -> Read<'a, SavedBindings> {
    read_entries(document, known).map(|(saved, _)| saved)
}
