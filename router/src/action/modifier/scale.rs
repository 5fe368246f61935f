//! Scaling, and negating as a scale of -1.

use super::rule::{ModifierRule, Signal};
use crate::{Time, Vec2};

#[derive(Clone)]
pub(super) struct Scale(pub(super) Vec2);

impl ModifierRule for Scale {
    fn apply(&mut self, signal: Signal, _: Time) -> Signal {
        // Adding zero turns the -0 of a negated rest into 0.
        signal.map(|value| Vec2::new(value.x * self.0.x + 0.0, value.y * self.0.y + 0.0))
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Modifier, reshape};

    #[test]
    fn each_component_has_its_own_factor() {
        assert_eq!(reshape(Modifier::Scale((2.0, -3.0).into()), 0.5, 1.0), (1.0, -3.0));
    }

    #[test]
    fn only_the_components_named_are_negated() {
        assert_eq!(reshape(Modifier::Negate { x: false, y: true }, 0.5, 1.0), (0.5, -1.0));
    }
}
