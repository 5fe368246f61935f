//! Saved controls in `localStorage`.

use std::io::{self, ErrorKind};

use wasm_bindgen::JsValue;
use web_sys::Storage;

use super::js::describe;
use crate::files::Store;

/// Copies of contents that could not be understood. With more, a save fails rather than fill the origin's quota.
const MAX_COPIES: u32 = 16;

/// One entry of the page's `localStorage`. A store that is full or forbidden gives an error, and is left as it was.
///
/// ```no_run
/// use input_router::files::SavedControls;
/// use input_router::platform::web::LocalStore;
/// use input_router::{InputRouter, Player};
///
/// let mut router = InputRouter::<()>::new();
/// SavedControls::new(LocalStore::new("my-game.controls")).load(&mut router.bindings(Player::P0))?;
/// # Ok::<(), input_router::files::FileError>(())
/// ```
#[derive(Clone, Debug)]
pub struct LocalStore {
    key: String,
}

impl LocalStore {
    /// The entry with this key. Every page of an origin shares the keys, so put the game's name in it.
    pub fn new(key: impl Into<String>) -> LocalStore {
        LocalStore { key: key.into() }
    }
}

impl Store for LocalStore {
    fn name(&self) -> String {
        format!("localStorage[{:?}]", self.key)
    }

    fn read(&mut self) -> io::Result<Option<Vec<u8>>> {
        Ok(storage()?.get_item(&self.key).map_err(to_io)?.map(String::into_bytes))
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        storage()?.set_item(&self.key, text).map_err(to_io)
    }

    fn keep_copy(&mut self) -> io::Result<()> {
        let storage = storage()?;
        let Some(contents) = storage.get_item(&self.key).map_err(to_io)? else { return Ok(()) };
        for key in (1..=MAX_COPIES).map(|number| format!("{}.corrupt-{number}", self.key)) {
            if storage.get_item(&key).map_err(to_io)?.is_none_or(|copy| copy == contents) {
                return storage.set_item(&key, &contents).map_err(to_io);
            }
        }
        Err(io::Error::new(ErrorKind::AlreadyExists, format!("it is damaged, and has {MAX_COPIES} copies already")))
    }
}

/// Asked for each time, since merely reading the property throws where storage is forbidden.
fn storage() -> io::Result<Storage> {
    let storage = web_sys::window().map(|window| window.local_storage()).transpose().map_err(to_io)?;
    storage.flatten().ok_or_else(|| io::Error::new(ErrorKind::Unsupported, "there is no localStorage here"))
}

fn to_io(exception: JsValue) -> io::Error {
    let message = describe(&exception);
    let kind = match message.split(':').next() {
        Some("QuotaExceededError") => ErrorKind::QuotaExceeded,
        Some("SecurityError") => ErrorKind::PermissionDenied,
        _ => ErrorKind::Other,
    };
    io::Error::new(kind, message)
}
