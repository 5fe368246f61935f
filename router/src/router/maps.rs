//! The router's API for maps and their actions.

use std::time::Duration;

use super::InputRouter;
use crate::action::{ActionValue, Bindings};
use crate::{Action, ActionError, ActionId, ActionMap, Control, Event, EventKind, KeyEvent, MapSlot, Player};

impl<A: 'static> InputRouter<A> {
    /// Adds a map of actions, in place of any of the same name.
    ///
    /// Whenever the maps change, held inputs can change hands. A button that newly gets one ignores it until it is let
    /// go, an axis reads it at once, and an action that loses its input is cancelled.
    pub fn add_map(&mut self, slot: impl Into<MapSlot>, map: ActionMap) -> Result<(), ActionError> {
        let slot = slot.into();
        let player = slot.player;
        self.parts.game.change_catalog(|catalog| catalog.add(slot, map))?;
        self.parts.game.admit(player.unwrap_or_default());
        Ok(())
    }

    /// Takes a map away. Handles to its actions stay good, and read as idle.
    pub fn remove_map(&mut self, name: &str) -> Result<ActionMap, ActionError> {
        self.parts.game.change_catalog(|catalog| catalog.remove(name))
    }

    /// Puts a map in force, as the newest, or takes it out.
    pub fn enable_map(&mut self, name: &str, enabled: bool) -> Result<(), ActionError> {
        self.parts.game.change_catalog(|catalog| catalog.switch(&[(name, enabled)]))
    }

    /// Disables one map and enables another in a single change, so that an action which both have is not interrupted.
    pub fn switch_map(&mut self, from: &str, to: &str) -> Result<(), ActionError> {
        self.parts.game.change_catalog(|catalog| catalog.switch(&[(from, false), (to, true)]))
    }

    /// The maps, with their default bindings, in the order in which they were added.
    pub fn maps(&self) -> impl Iterator<Item = (&MapSlot, &ActionMap)> {
        self.parts.game.catalog().maps()
    }

    /// A handle to an action that some map has declared. A misspelt name or the wrong type is an error.
    pub fn action<V: ActionValue>(&self, name: &str) -> Result<Action<V>, ActionError> {
        self.parts.game.catalog().registry().id_of(name, Some(V::KIND)).map(Action::new)
    }

    /// Input buffering: whether player 0 pressed the action within this time. Each press is answered yes once.
    ///
    /// Ask only when the press could be acted on: `if on_ground && router.take_press(jump, BUFFER)`. A cancel, a focus
    /// loss or a blocking handler empties the buffer.
    pub fn take_press(&mut self, action: impl Into<ActionId>, within: Duration) -> bool {
        self.take_press_of(Player::P0, action, within)
    }

    /// As [`take_press`](Self::take_press), for any player.
    pub fn take_press_of(&mut self, player: Player, action: impl Into<ActionId>, within: Duration) -> bool {
        self.parts.game.take_press(player, action.into(), within)
    }

    /// One player's bindings, to list, label and change.
    pub fn bindings(&mut self, player: Player) -> Bindings<'_> {
        Bindings { game: &mut self.parts.game, labels: &self.parts.devices.key_labels, player }
    }

    /// Whether any binding in force reads this control, so that a host should leave out its default action.
    pub fn is_bound(&self, control: impl Into<Control>) -> bool {
        let control = control.into();
        self.parts.game.players().any(|player| player.actions.is_bound(control))
    }

    /// The same for the wheel.
    pub fn is_wheel_bound(&self) -> bool {
        self.parts.game.players().any(|player| player.actions.reads_wheel())
    }

    /// Whether a binding in force reads this event, so that a host should leave out its default action. Ask before
    /// dispatching it, since it may switch maps.
    ///
    /// Unlike [`is_bound`](Self::is_bound), it minds the modifiers that are held: a binding of plain S leaves Ctrl+S to
    /// the host, unless Ctrl is bound too, as it is for crouching. The same goes for Meta, and for
    /// Alt unless it [types](KeyEvent::intent).
    pub fn has_binding_for(&self, event: &Event) -> bool {
        let held = self.parts.devices.keyboards.held_by(self.parts.devices.players_of(event.source()));
        let has_use_for = |key| self.parts.game.players().any(|player| player.actions.has_use_for(key, held));
        match (&event.kind, event.control()) {
            (&(EventKind::KeyDown(key) | EventKind::KeyUp(key)), _) => has_use_for(key),
            (_, Some(Control::Key(key))) => has_use_for(KeyEvent::new(key)),
            (_, Some(control)) => self.is_bound(control),
            (kind, None) => matches!(kind, EventKind::Wheel(_)) && self.is_wheel_bound(),
        }
    }
}
