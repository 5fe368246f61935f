//! Cheap handles to actions.

use std::fmt;
use std::marker::PhantomData;

use super::{ActionKind, ActionState};
use crate::{Button, Pressable, Snapshot, Vec2};

/// An action of any kind. It also works on another router that has an action of the same name and kind, more slowly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ActionId {
    /// Where it is in its own router.
    pub(super) index: u32,
    /// A hash of its name and kind, never zero, which confirms that place.
    pub(super) fingerprint: u32,
}

/// An action whose value is a `V`: `bool` for a button, `f32` for an axis and [`Vec2`] for an `axis2d`.
///
/// Get it once from [`InputRouter::action`](crate::InputRouter::action). It stays good as maps come and go, and serves
/// every player.
pub struct Action<V> {
    pub(super) id: ActionId,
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
    #[inline]
    fn from(action: Action<V>) -> ActionId {
        action.id
    }
}

impl<V> PartialEq<Action<V>> for ActionId {
    fn eq(&self, action: &Action<V>) -> bool {
        *self == action.id
    }
}

impl Pressable for ActionId {
    #[inline(always)]
    fn button_in(self, snapshot: &Snapshot) -> Button {
        snapshot.action(self).button()
    }
}

impl<V> Pressable for Action<V> {
    #[inline(always)]
    fn button_in(self, snapshot: &Snapshot) -> Button {
        self.id.button_in(snapshot)
    }
}

/// The value of an [`Action`]: `bool`, `f32` or [`Vec2`].
pub trait ActionValue: Sized {
    /// The kind of action that has it.
    const KIND: ActionKind;

    /// Reads it.
    fn of(state: &ActionState) -> Self;
}

impl ActionValue for bool {
    const KIND: ActionKind = ActionKind::Button;

    /// Held, or tapped within the frame or step.
    #[inline]
    fn of(state: &ActionState) -> bool {
        state.held() || state.pressed() && state.axis2d().x != 0.0
    }
}

impl ActionValue for f32 {
    const KIND: ActionKind = ActionKind::Axis;

    #[inline]
    fn of(state: &ActionState) -> f32 {
        state.axis2d().x
    }
}

impl ActionValue for Vec2 {
    const KIND: ActionKind = ActionKind::Axis2d;

    #[inline]
    fn of(state: &ActionState) -> Vec2 {
        state.axis2d()
    }
}
