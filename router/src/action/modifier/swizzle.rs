//! Exchanges x and y.

use super::rule::{ModifierRule, Signal};
use crate::{Time, Vec2};

#[derive(Clone)]
pub(super) struct Swizzle;

impl ModifierRule for Swizzle {
    fn apply(&mut self, signal: Signal, _: Time) -> Signal {
        signal.map(|value| Vec2::new(value.y, value.x))
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Modifier, reshape};

    #[test]
    fn x_and_y_change_places() {
        assert_eq!(reshape(Modifier::Swizzle, 0.25, -1.0), (-1.0, 0.25));
    }
}
