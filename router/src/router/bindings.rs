//! Adding and switching action maps, and reaching their actions.

use std::time::Duration;

use super::InputRouter;
use crate::action::{ActionValue, Bindings};
use crate::{Action, ActionError, ActionId, ActionMap, Control, MapSlot, Player};

impl<A: 'static> InputRouter<A> {
    /// Adds a map of actions, in place of any of the same name.
    ///
    /// Whenever the maps change, held inputs are dealt again. A button that newly gets one ignores it until it is let
    /// go, an axis reads it at once, and an action that loses its input is cancelled.
    pub fn add_map(&mut self, slot: impl Into<MapSlot>, map: ActionMap) -> Result<(), ActionError> {
        let (slot, game) = (slot.into(), &mut self.site.game);
        let player = slot.player;
        game.catalog.add(slot, map)?;
        game.deal_actions();
        game.admit(player.unwrap_or_default());
        Ok(())
    }

    /// Takes a map away. Handles to its actions stay good, and read as idle.
    pub fn remove_map(&mut self, name: &str) -> Result<ActionMap, ActionError> {
        let map = self.site.game.catalog.remove(name)?;
        self.site.game.deal_actions();
        Ok(map)
    }

    /// Puts a map in force, as the newest, or takes it out.
    pub fn enable_map(&mut self, name: &str, enabled: bool) -> Result<(), ActionError> {
        self.switch_maps(&[(name, enabled)])
    }

    /// Disables one map and enables another in a single change, so that an action which both have is not interrupted.
    pub fn switch_map(&mut self, from: &str, to: &str) -> Result<(), ActionError> {
        self.switch_maps(&[(from, false), (to, true)])
    }

    fn switch_maps(&mut self, switches: &[(&str, bool)]) -> Result<(), ActionError> {
        if self.site.game.catalog.switch(switches)? {
            self.site.game.deal_actions();
        }
        Ok(())
    }

    /// The maps, with their default bindings, in the order in which they were added.
    pub fn maps(&self) -> impl Iterator<Item = (&MapSlot, &ActionMap)> {
        self.site.game.catalog.maps()
    }

    /// A handle to an action that some map has declared. A misspelt name or the wrong type is an error.
    pub fn action<V: ActionValue>(&self, name: &str) -> Result<Action<V>, ActionError> {
        self.site.game.catalog.registry().id_of(name, Some(V::KIND)).map(Action::new)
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
        let (now, game) = (self.now(), &mut self.site.game);
        let Some(action) = game.catalog.registry().resolve(action.into()) else { return false };
        game.state_mut(player).is_some_and(|state| state.actions.take_press(action, within, now))
    }

    /// One player's bindings, to list, label and change.
    pub fn bindings(&mut self, player: Player) -> Bindings<'_> {
        Bindings { game: &mut self.site.game, labels: &self.key_labels, player }
    }

    /// Whether any binding in force reads this control, so that a host should leave out its default action.
    pub fn is_bound(&self, control: impl Into<Control>) -> bool {
        let control = control.into();
        self.site.game.states().any(|state| state.actions.is_bound(control))
    }

    /// The same for the wheel.
    pub fn is_wheel_bound(&self) -> bool {
        self.site.game.states().any(|state| state.actions.reads_wheel())
    }
}
