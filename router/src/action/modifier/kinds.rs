//! The modifiers that there are.

use std::time::Duration;

use super::rule::{ModifierRule, RunningModifier};
use super::{clamp, curve, dead_zone, delta_time, scale, smooth, swizzle};
use crate::Vec2;
use crate::action::check::{check_number, require};
use crate::action::custom::Custom;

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
        Modifier::Custom(Custom::new::<RunningModifier>(Box::new(rule)))
    }

    /// Multiplies both components by one factor.
    pub fn scale(factor: f32) -> Modifier {
        Modifier::Scale(Vec2::new(factor, factor))
    }

    pub(crate) fn start(&self) -> RunningModifier {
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
            Modifier::Custom(ref custom) => custom.rule::<RunningModifier>().clone(),
        }
    }

    pub(crate) fn check(&self) -> Result<(), String> {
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

#[cfg(test)]
pub(super) fn reshape(modifier: Modifier, x: f32, y: f32) -> (f32, f32) {
    use crate::Time;
    use crate::action::Signal;
    let signal = modifier.start().apply(Signal { level: Vec2::new(x, y), ..Signal::default() }, Time::ZERO);
    let rounded = |value: f32| (value * 1000.0).round() / 1000.0;
    (rounded(signal.level.x), rounded(signal.level.y))
}
