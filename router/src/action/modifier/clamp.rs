//! Keeps each component in a range.

use super::rule::{ModifierRule, Signal};
use crate::{Time, Vec2};

#[derive(Clone)]
pub(super) struct Clamp {
    pub(super) min: f32,
    pub(super) max: f32,
}

impl ModifierRule for Clamp {
    fn apply(&mut self, signal: Signal, _: Time) -> Signal {
        signal.map(|value| Vec2::new(value.x.clamp(self.min, self.max), value.y.clamp(self.min, self.max)))
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Modifier, reshape};

    #[test]
    fn each_component_is_clamped_alone() {
        assert_eq!(reshape(Modifier::Clamp { min: -0.25, max: 0.5 }, 0.8, -0.6), (0.5, -0.25));
        assert_eq!(reshape(Modifier::Clamp { min: 0.0, max: 0.5 }, 0.3, -0.6), (0.3, 0.0));
    }
}
