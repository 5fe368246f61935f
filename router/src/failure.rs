//! Runs the application's code so that its failures stay its own.

use std::any::Any;
use std::error::Error;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Any error that a handler returns. `?` and `.into()` make one from an error or a string.
#[derive(Debug)]
pub struct HandlerError(Box<dyn Error>);

impl<E: Into<Box<dyn Error>>> From<E> for HandlerError {
    fn from(error: E) -> HandlerError {
        HandlerError(error.into())
    }
}

impl fmt::Display for HandlerError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// If the call panics, that is logged under this name and the result is `None`.
pub(crate) fn guard<T>(name: &(impl AsRef<str> + ?Sized), call: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(call)).map_err(|payload| log_panic(name.as_ref(), payload)).ok()
}

#[cold]
pub(crate) fn log_error(handler: &str, error: HandlerError) {
    tracing::error!(handler, error = error.to_string(), "a handler returned an error, and counts as having passed");
}

#[cold]
fn log_panic(handler: &str, payload: Box<dyn Any + Send>) {
    let panic = payload.downcast_ref::<&str>().copied().or(payload.downcast_ref::<String>().map(String::as_str));
    tracing::error!(handler, panic, "a handler panicked, and counts as having passed");
}
