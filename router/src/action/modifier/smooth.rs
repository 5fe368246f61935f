//! Exponential smoothing, on the clock.

use std::time::Duration;

use super::rule::{ModifierRule, Signal};
use crate::{Time, Vec2};

/// What is left below this size arrives at once, or the value would never come to rest.
const ARRIVED: f32 = 1e-3;

#[derive(Clone)]
pub(super) struct Smooth {
    lag: Duration,
    at: Time,
    /// The input as of `at`.
    target: Signal,
    /// How far the level and rate are behind it, and the deltas that are still to be given out.
    behind: Signal,
}

impl Smooth {
    pub(super) fn new(lag: Duration) -> Smooth {
        Smooth { lag, at: Time::ZERO, target: Signal::default(), behind: Signal::default() }
    }
}

impl ModifierRule for Smooth {
    fn apply(&mut self, signal: Signal, now: Time) -> Signal {
        let kept = (-(now - self.at).div_duration_f32(self.lag)).exp();
        let left = self.behind.map(|part| if (part * kept).length() < ARRIVED { Vec2::ZERO } else { part * kept });
        let given_out = self.behind.delta - left.delta;
        self.behind = Signal {
            level: left.level + (signal.level - self.target.level),
            rate: left.rate + (signal.rate - self.target.rate),
            delta: left.delta + signal.delta,
        };
        (self.at, self.target) = (now, signal);
        Signal { level: signal.level - self.behind.level, rate: signal.rate - self.behind.rate, delta: given_out }
    }

    fn is_settling(&self) -> bool {
        self.behind != Signal::default()
    }

    fn reset(&mut self) {
        *self = Smooth::new(self.lag);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RIGHT: Vec2 = Vec2::new(1.0, 0.0);

    #[test]
    fn a_level_arrives_at_the_same_pace_at_any_frame_rate() {
        for frame in [1, 20, 100] {
            let mut smooth = Smooth::new(Duration::from_millis(100));
            let mut at = |ms| smooth.apply(Signal { level: RIGHT, ..Signal::default() }, Time::from_millis(ms)).level.x;
            let values: Vec<f32> = (0..=100).step_by(frame).map(&mut at).collect();
            assert_eq!(values[0], 0.0);
            assert!((values[values.len() - 1] - 0.632).abs() < 1e-3, "{values:?}");
            assert_eq!(at(1000), 1.0);
            assert!(!smooth.is_settling());
        }
    }

    #[test]
    fn a_delta_is_spread_out_and_none_of_it_lost() {
        let mut smooth = Smooth::new(Duration::from_millis(50));
        assert_eq!(smooth.apply(Signal { delta: RIGHT * 10.0, ..Signal::default() }, Time::ZERO).delta, Vec2::ZERO);
        let parts: Vec<f32> =
            (1..60).map(|n| smooth.apply(Signal::default(), Time::from_millis(16 * n)).delta.x).collect();
        assert!((parts[0] - 2.739).abs() < 1e-3 && (parts.iter().sum::<f32>() - 10.0).abs() < 1e-4, "{parts:?}");
        assert!(!smooth.is_settling());
    }
}
