//! Cheap handles to actions.

use std::fmt;
use std::marker::PhantomData;

/// An action of any kind. It also works on another router that has an action of the same name and kind, more slowly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ActionId {
    /// Where it is in its own router.
    pub(crate) index: u32,
    /// A hash of its name and kind, never zero, which confirms that place.
    pub(crate) fingerprint: u32,
}

/// An action whose value is a `V`: `bool` for a button, `f32` for an axis and [`Vec2`](crate::Vec2) for an `axis2d`.
///
/// Get it once from [`InputRouter::action`](crate::InputRouter::action). It stays good as maps come and go, and serves
/// every player.
pub struct Action<V> {
    pub(crate) id: ActionId,
    value: PhantomData<fn() -> V>,
}

impl<V> Action<V> {
    pub(crate) fn new(id: ActionId) -> Self {
        Action { id, value: PhantomData }
    }
}

impl<V> Clone for Action<V> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<V> Copy for Action<V> {}

impl<V> fmt::Debug for Action<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Action").field(&self.id.index).finish()
    }
}

impl<V> From<Action<V>> for ActionId {
    fn from(action: Action<V>) -> ActionId {
        action.id
    }
}

impl<V> PartialEq<Action<V>> for ActionId {
    fn eq(&self, action: &Action<V>) -> bool {
        *self == action.id
    }
}
