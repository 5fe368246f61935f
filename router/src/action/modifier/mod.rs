//! Modifiers reshape the value of a binding or an action.

mod clamp;
mod curve;
mod dead_zone;
mod delta_time;
mod scale;
mod smooth;
mod swizzle;

use std::sync::Arc;
use std::time::Duration;

use super::Custom;
use super::validate::{check_number, require};
use crate::{Time, Vec2};

/// Reshapes the value of a binding or an action. (The modifier *keys* are [`Modifiers`](crate::Modifiers).)
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's doc covers its fields")]
pub enum Modifier {
    /// Each component is zero up to this size, and rescaled to reach 1 beyond it.
    AxialDeadZone(f32),
    /// The same for the length, which keeps the angle.
    RadialDeadZone(f32),
    /// Multiplies each component.
    Scale(Vec2),
    /// Multiplies by the seconds that the frame or step took, so that a stick can be added to mouse motion. The result
    /// is not clamped, and does not change when the action is held.
    ScaleByDeltaTime,
    /// Reverses the components named.
    Negate { x: bool, y: bool },
    /// Exchanges x and y.
    Swizzle,
    /// Raises the length to this power. Above 1 gives finer control near the centre.
    Curve(f32),
    /// Follows the value with a lag: 63% of a change arrives within this time, at any frame rate.
    Smooth(Duration),
    /// Keeps each component between these.
    Clamp { min: f32, max: f32 },
    /// The application's own.
    Custom(Custom<dyn ModifierRule>),
}

impl Modifier {
    /// The application's own rule, cloned for each use.
    ///
    /// ```
    /// # use input_router_core::{action::*, *};
    /// #[derive(Clone)]
    /// struct EightWays;
    ///
    /// impl ModifierRule for EightWays {
    ///     fn apply(&mut self, signal: Signal, _now: Time) -> Signal {
    ///         signal.map(|value| Vec2::new(value.x.round(), value.y.round()))
    ///     }
    /// }
    ///
    /// let binding = Binding::stick(Stick::Left).modifier(Modifier::custom(EightWays));
    /// ```
    pub fn custom(rule: impl ModifierRule + Clone + Send + Sync) -> Modifier {
        Modifier::Custom(Custom(Arc::new(move || Box::new(rule.clone()))))
    }

    /// Multiplies both components by one factor.
    pub fn scale(factor: f32) -> Modifier {
        Modifier::Scale(Vec2::new(factor, factor))
    }

    pub(super) fn start(&self) -> Box<dyn ModifierRule> {
        let sign = |negate| if negate { -1.0 } else { 1.0 };
        match *self {
            Modifier::AxialDeadZone(size) => Box::new(dead_zone::Axial(size)),
            Modifier::RadialDeadZone(size) => Box::new(dead_zone::Radial(size)),
            Modifier::Scale(factors) => Box::new(scale::Scale(factors)),
            Modifier::ScaleByDeltaTime => Box::new(delta_time::ScaleByDeltaTime),
            Modifier::Negate { x, y } => Box::new(scale::Scale(Vec2::new(sign(x), sign(y)))),
            Modifier::Swizzle => Box::new(swizzle::Swizzle),
            Modifier::Curve(exponent) => Box::new(curve::Curve(exponent)),
            Modifier::Smooth(lag) => Box::new(smooth::Smooth::new(lag)),
            Modifier::Clamp { min, max } => Box::new(clamp::Clamp { min, max }),
            Modifier::Custom(ref custom) => custom.0(),
        }
    }

    pub(super) fn check(&self) -> Result<(), String> {
        match *self {
            Modifier::AxialDeadZone(size) | Modifier::RadialDeadZone(size) => {
                require((0.0..1.0).contains(&size), format_args!("dead zone {size} is not from 0 to below 1"))
            }
            Modifier::Scale(factors) => check_number(factors.x, "scale").and(check_number(factors.y, "scale")),
            Modifier::Curve(exponent) => {
                check_number(exponent, "exponent").and(require(exponent > 0.0, "a curve's exponent must be above 0"))
            }
            Modifier::Smooth(lag) => require(!lag.is_zero(), "smoothing needs a time above 0"),
            Modifier::Clamp { min, max } => {
                require(min <= 0.0 && 0.0 <= max, format_args!("clamp {min} to {max} leaves out 0, the value at rest"))
            }
            _ => Ok(()),
        }
    }
}

/// A value on its way through the modifiers. A frame or step reads `level + rate * its seconds + its deltas`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Signal {
    /// What holds until the input changes: a key, a stick.
    pub level: Vec2,
    /// What holds likewise, but is an amount each second.
    pub rate: Vec2,
    /// What has just happened, once: a mouse's move, a wheel's notch.
    pub delta: Vec2,
}

impl Signal {
    /// Reshapes each part that is not zero.
    #[must_use]
    pub fn map(self, reshape: impl Fn(Vec2) -> Vec2) -> Signal {
        let [level, rate, delta] =
            [self.level, self.rate, self.delta].map(|v| if v == Vec2::ZERO { v } else { reshape(v) });
        Signal { level, rate, delta }
    }

    /// What decides whether it is held.
    #[inline(always)]
    pub(super) fn total(self) -> Vec2 {
        // Adding a zero is not a no-op to the compiler, but a comparison of constants is.
        if self.rate == Vec2::ZERO && self.delta == Vec2::ZERO {
            self.level
        } else {
            self.level + self.rate + self.delta
        }
    }
}

/// How a [`Modifier`] works. If it panics or gives a value that is not finite, the value is zero.
pub trait ModifierRule: 'static {
    /// Reshapes a value. It is called whenever the value may have changed, perhaps several times at one `now`.
    fn apply(&mut self, signal: Signal, now: Time) -> Signal;

    /// Whether its result is still changing by itself, so that it should be applied again for each frame and step.
    fn is_settling(&self) -> bool {
        false
    }

    /// Its input was cancelled: forget it.
    fn reset(&mut self) {}
}

#[cfg(test)]
fn reshape(modifier: Modifier, x: f32, y: f32) -> (f32, f32) {
    let signal = modifier.start().apply(Signal { level: Vec2::new(x, y), ..Signal::default() }, Time::ZERO);
    let rounded = |value: f32| (value * 1000.0).round() / 1000.0;
    (rounded(signal.level.x), rounded(signal.level.y))
}
