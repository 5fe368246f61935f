//! Turns a level into an amount each second, which each frame and step multiplies by its own length.

use super::rule::{ModifierRule, Signal};
use crate::{Time, Vec2};

#[derive(Clone)]
pub(super) struct ScaleByDeltaTime;

impl ModifierRule for ScaleByDeltaTime {
    fn apply(&mut self, signal: Signal, _: Time) -> Signal {
        Signal { level: Vec2::ZERO, rate: signal.rate + signal.level, delta: signal.delta }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_becomes_a_rate_and_a_delta_is_left_alone() {
        let (stick, mouse) = (Vec2::new(1.0, 0.0), Vec2::new(0.0, 7.0));
        let signal = ScaleByDeltaTime.apply(Signal { level: stick, rate: Vec2::ZERO, delta: mouse }, Time::ZERO);
        assert_eq!(signal, Signal { level: Vec2::ZERO, rate: stick, delta: mouse });
    }
}
