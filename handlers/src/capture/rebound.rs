//! A binding that a capture changed, and the answers to its conflicts.

use input_router_core::action::{BindingPlace, Conflict, Pressed};
use input_router_core::{ActionError, Binding, InputRouter, Player};

/// What [`Capture::rebind`](super::Capture::rebind) did. The change is in force, and doing nothing keeps both sides of
/// a conflict.
#[derive(Clone, Debug, PartialEq)]
pub struct Rebound {
    /// Where the input went.
    pub place: BindingPlace,
    /// The other places that have the same input.
    pub conflicts: Vec<Conflict>,
    player: Player,
    /// The action's bindings before the change.
    before: Vec<Binding>,
}

impl Rebound {
    /// Gives the action the bindings that it had before.
    pub fn undo<A: 'static>(&self, router: &mut InputRouter<A>) -> Result<(), ActionError> {
        router.bindings(self.player).set(&self.place.action, self.before.clone())
    }

    /// Gives the other side of a conflict the input that was replaced.
    ///
    /// It fails, changing nothing, if the binding was appended or the other place cannot take that input.
    pub fn swap<A: 'static>(&self, router: &mut InputRouter<A>, with: &Conflict) -> Result<(), ActionError> {
        let mut bindings = router.bindings(self.player);
        let after = bindings.changes().clone();
        bindings.set(&self.place.action, self.before.clone())?;
        bindings.swap(&self.place, &with.place).or_else(|error| bindings.set_changes(after).and(Err(error)))
    }

    /// Whether the place exists, or is one to append at.
    pub(super) fn check<A: 'static>(
        router: &mut InputRouter<A>,
        player: Player,
        place: &BindingPlace,
    ) -> Result<(), ActionError> {
        let bindings = router.bindings(player);
        if place.part.is_some() { bindings.label(place).map(drop) } else { bindings.get(&place.action).map(drop) }
    }

    /// Binds what [`Capture::listen`](super::Capture::listen) heard, as `rebind` would have. It is for a hosted game,
    /// whose host's router does the listening.
    pub fn apply<A: 'static>(
        router: &mut InputRouter<A>,
        player: Player,
        mut place: BindingPlace,
        pressed: Pressed,
    ) -> Result<Rebound, ActionError> {
        let mut bindings = router.bindings(player);
        let before = bindings.get(&place.action)?;
        if place.part.is_none() && place.index >= before.len() {
            place = bindings.append(&place.action, pressed.clone())?;
        } else {
            bindings.replace(&place, pressed.clone())?;
        }
        Ok(Rebound { conflicts: bindings.conflicts(&place, pressed), place, player, before })
    }
}
