//! What an action did, as polled and as listeners hear it.

use std::fmt;

use smol_str::SmolStr;

use super::levels::{COMPLETED, IS_ONGOING, IS_TRIGGERED, ONGOING, STARTED, TRIGGERED};
use super::{Action, ActionError, ActionId, ActionKind, ActionValue};
use crate::{Button, Player, Snapshot, Time, Vec2};

/// A step in an action's life, from a change in its [`TriggerState`](super::TriggerState):
///
/// | From \ to | None | Ongoing | Triggered |
/// |---|---|---|---|
/// | None | | started | started, triggered |
/// | Ongoing | cancelled (a released pulse: completed) | ongoing | triggered |
/// | Triggered | completed | ongoing | triggered |
///
/// The table applies whenever the state changes, at an event or a deadline. A frame or step that ends in Ongoing or
/// Triggered also reports that. An action whose input was cancelled or taken away is cancelled, never completed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ActionPhase {
    /// Something began to happen.
    Started,
    /// Its triggers are waiting.
    Ongoing,
    /// It fires.
    Triggered,
    /// It ended after firing.
    Completed,
    /// It ended without firing, or its input was taken away.
    Cancelled,
}

/// What a listener hears.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ActionEvent {
    /// The action. It can be compared with an [`Action`].
    pub action: ActionId,
    /// Its name.
    pub name: SmolStr,
    /// Whose it is.
    pub player: Player,
    /// What happened.
    pub phase: ActionPhase,
    /// Its value at that moment, in x for a button or an axis.
    pub value: Vec2,
    /// When.
    pub time: Time,
}

/// What an action did in one frame or step.
#[derive(Clone, Copy)]
pub struct ActionState {
    pub(super) fingerprint: u32,
    /// With the action's own [levels and edges](super::levels).
    pub(super) button: Button,
    pub(super) value: Vec2,
    pub(super) last_held: Vec2,
}

impl ActionState {
    pub(super) const IDLE: ActionState =
        ActionState { fingerprint: 0, button: Button::IDLE, value: Vec2::ZERO, last_held: Vec2::ZERO };

    /// Its level and edges, which follow its value and not its triggers. It is held from a magnitude of 0.5 until
    /// below 0.4.
    #[inline]
    pub fn button(&self) -> Button {
        self.button.bare()
    }

    /// Its sort of value.
    pub fn kind(&self) -> ActionKind {
        ActionKind::in_fingerprint(self.fingerprint)
    }

    /// See [`Button::held`].
    #[inline]
    pub fn held(&self) -> bool {
        self.button.held()
    }

    /// See [`Button::pressed`].
    #[inline]
    pub fn pressed(&self) -> bool {
        self.button.pressed()
    }

    /// See [`Button::released`].
    #[inline]
    pub fn released(&self) -> bool {
        self.button.released()
    }

    /// A button's or axis's value, or the length of an `axis2d`.
    ///
    /// An action that was pressed and is at rest again reports its last held value, unless it was cancelled, so that a
    /// short tap still moves the player.
    #[inline]
    pub fn value(&self) -> f32 {
        if self.kind() == ActionKind::Axis2d { self.axis2d().length() } else { self.axis2d().x }
    }

    /// Its value as a vector, y up; `(value, 0)` for a button or an axis.
    #[inline]
    pub fn axis2d(&self) -> Vec2 {
        if self.pressed() && self.value == Vec2::ZERO { self.last_held } else { self.value }
    }

    /// See [`ActionPhase::Started`].
    #[inline]
    pub fn started(&self) -> bool {
        self.button.0 & STARTED != 0
    }

    /// See [`ActionPhase::Ongoing`].
    #[inline]
    pub fn ongoing(&self) -> bool {
        self.button.0 & (ONGOING | IS_ONGOING) != 0
    }

    /// See [`ActionPhase::Triggered`].
    #[inline]
    pub fn triggered(&self) -> bool {
        self.button.0 & (TRIGGERED | IS_TRIGGERED) != 0
    }

    /// See [`ActionPhase::Completed`].
    #[inline]
    pub fn completed(&self) -> bool {
        self.button.0 & COMPLETED != 0
    }

    /// See [`ActionPhase::Cancelled`].
    #[inline]
    pub fn cancelled(&self) -> bool {
        self.button.cancelled()
    }
}

impl PartialEq for ActionState {
    fn eq(&self, other: &ActionState) -> bool {
        (self.fingerprint, self.button, self.axis2d()) == (other.fingerprint, other.button, other.axis2d())
    }
}

impl fmt::Debug for ActionState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flags = [
            ("held", self.held()),
            ("pressed", self.pressed()),
            ("released", self.released()),
            ("started", self.started()),
            ("ongoing", self.ongoing()),
            ("triggered", self.triggered()),
            ("completed", self.completed()),
            ("cancelled", self.cancelled()),
        ];
        write!(f, "{}", self.axis2d())?;
        flags.into_iter().filter(|&(_, set)| set).try_for_each(|(name, _)| write!(f, " {name}"))
    }
}

/// Actions. [`held`](Self::held), [`pressed`](Self::pressed) and the like take them too.
impl Snapshot {
    /// All that an action did.
    #[inline(always)]
    pub fn action(&self, action: impl Into<ActionId>) -> &ActionState {
        let id = action.into();
        match self.actions.get(id.index as usize) {
            Some(state) if state.fingerprint == id.fingerprint => state,
            _ => self.action_elsewhere(id),
        }
    }

    #[cold]
    fn action_elsewhere(&self, id: ActionId) -> &ActionState {
        self.actions.iter().find(|state| state.fingerprint == id.fingerprint).unwrap_or(&ActionState::IDLE)
    }

    /// All that the action of this name did. A handle is quicker, and finds a misspelling at start-up.
    pub fn action_named(&self, name: &str) -> Result<&ActionState, ActionError> {
        Ok(self.action(self.registry.id_of(name, None)?))
    }

    /// An action's value: a `bool`, an `f32` or a [`Vec2`].
    #[inline(always)]
    pub fn value<V: ActionValue>(&self, action: Action<V>) -> V {
        V::of(self.action(action))
    }

    /// Whether an action's triggers fired it.
    #[inline(always)]
    pub fn triggered(&self, action: impl Into<ActionId>) -> bool {
        self.action(action).triggered()
    }

    /// Every action ever declared, with its name.
    pub fn actions(&self) -> impl Iterator<Item = (&str, &ActionState)> {
        self.registry.actions.iter().map(|declared| (declared.name.as_str(), self.action(declared.id)))
    }
}
