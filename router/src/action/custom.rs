//! The application's own modifiers and triggers.

use std::fmt;
use std::sync::Arc;

/// Makes the application's own rule, afresh for each binding, action and player that uses it.
///
/// See [`Modifier::custom`](super::Modifier::custom) and [`Trigger::custom`](super::Trigger::custom). It cannot be
/// written to a file, and equals only its own clones.
pub struct Custom<R: ?Sized>(pub(super) Arc<dyn Fn() -> Box<R> + Send + Sync>);

impl<R: ?Sized> Clone for Custom<R> {
    fn clone(&self) -> Self {
        Custom(Arc::clone(&self.0))
    }
}

impl<R: ?Sized> PartialEq for Custom<R> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<R: ?Sized> fmt::Debug for Custom<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Custom")
    }
}
