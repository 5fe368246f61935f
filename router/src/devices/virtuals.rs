//! The virtual inputs that are not at zero.

use smol_str::SmolStr;

use crate::Vec2;
use crate::limits::MAX_VIRTUAL_INPUTS;
use crate::origin::Origin;

pub(crate) struct Written {
    pub(crate) id: SmolStr,
    pub(crate) value: Vec2,
    pub(crate) origin: Origin,
    /// A blocking handler keeps it from the game.
    pub(crate) is_blocked: bool,
}

/// In the order of their players, and then of their names.
#[derive(Default)]
pub(crate) struct Virtuals(pub(crate) Vec<Written>);

impl Virtuals {
    /// Says whether there was room for it.
    pub(crate) fn write(&mut self, new: Written) -> bool {
        let players = new.origin.players;
        let [first, end] = [false, true].map(|own| {
            self.0.partition_point(|known| known.origin.players < players || own && known.origin.players == players)
        });
        match (self.0[first..end].binary_search_by(|known| known.id.cmp(&new.id)), new.value == Vec2::ZERO) {
            (Ok(index), true) => drop(self.0.remove(first + index)),
            (Ok(index), false) => self.0[first + index] = new,
            (Err(_), true) => {}
            (Err(_), false) if end - first == MAX_VIRTUAL_INPUTS => {
                tracing::warn!(limit = MAX_VIRTUAL_INPUTS, "refused a virtual input: too many are not at zero");
                return false;
            }
            (Err(index), false) => self.0.insert(first + index, new),
        }
        true
    }
}
