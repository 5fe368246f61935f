//! What can go wrong in a browser.

use std::fmt;

use wasm_bindgen::JsValue;

use super::js::describe;
use crate::GlobalError;

/// Why the browser backend could not do something. `?` turns it into a JavaScript `Error`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WebError {
    /// There is no window or document, as in a worker.
    NoPage,
    /// The element is already attached, to this backend or another.
    AlreadyAttached,
    /// The element belongs to another frame's document.
    OtherDocument,
    /// The backend was used from inside its own frame callback or one of its handlers, or after one of them panicked.
    Busy,
    /// Another backend already feeds the singleton.
    GlobalInUse,
    /// The singleton cannot be used.
    Global(GlobalError),
    /// The browser threw this exception.
    Thrown(String),
}

impl WebError {
    pub(super) fn thrown(exception: JsValue) -> WebError {
        WebError::Thrown(describe(&exception))
    }
}

impl fmt::Display for WebError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            WebError::NoPage => f.write_str("there is no page here; the browser backend runs on the main thread"),
            WebError::AlreadyAttached => f.write_str("the element is already attached to an input router"),
            WebError::OtherDocument => f.write_str("the element belongs to another frame's document"),
            WebError::Busy => {
                f.write_str("the browser backend is in use by a frame callback or handler, or one panicked")
            }
            WebError::GlobalInUse => {
                f.write_str("a browser backend already feeds the global input router; attach the element to that one")
            }
            WebError::Global(error) => error.fmt(f),
            WebError::Thrown(exception) => write!(f, "the browser threw {exception}"),
        }
    }
}

impl std::error::Error for WebError {}

impl From<GlobalError> for WebError {
    fn from(error: GlobalError) -> WebError {
        WebError::Global(error)
    }
}

impl From<WebError> for JsValue {
    fn from(error: WebError) -> JsValue {
        js_sys::Error::new(&error.to_string()).into()
    }
}
