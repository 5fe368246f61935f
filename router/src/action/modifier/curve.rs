//! A response curve.

use super::rule::{ModifierRule, Signal};
use crate::Time;

#[derive(Clone)]
pub(super) struct Curve(pub(super) f32);

impl ModifierRule for Curve {
    fn apply(&mut self, signal: Signal, _: Time) -> Signal {
        signal.map(|value| value * value.length().powf(self.0 - 1.0))
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Modifier, reshape};

    #[test]
    fn the_length_is_raised_and_the_direction_kept() {
        assert_eq!(reshape(Modifier::Curve(2.0), -0.5, 0.0), (-0.25, 0.0));
        assert_eq!(reshape(Modifier::Curve(2.0), 0.3, 0.4), (0.15, 0.2));
        assert_eq!(reshape(Modifier::Curve(0.5), 0.0, 0.0), (0.0, 0.0));
    }
}
