//! Telling the game's input from the host's shortcuts.

use super::InputRouter;
use crate::{Control, Event, EventKind};

impl<A: 'static> InputRouter<A> {
    /// Whether a binding in force reads this event, so that a host should leave out its default action. Ask before
    /// dispatching it, since it may switch maps.
    ///
    /// Unlike [`is_bound`](Self::is_bound), it minds the modifiers that are held: a binding of plain S leaves Ctrl+S to
    /// the host, unless Ctrl is bound too, as it is for crouching. The same goes for Alt and Meta.
    pub fn has_binding_for(&self, event: &Event) -> bool {
        match event.control() {
            Some(Control::Key(key)) => {
                self.site.game.states().any(|state| state.actions.is_bound_with(key, self.modifiers()))
            }
            Some(control) => self.is_bound(control),
            None => matches!(event.kind, EventKind::Wheel(_)) && self.is_wheel_bound(),
        }
    }
}
