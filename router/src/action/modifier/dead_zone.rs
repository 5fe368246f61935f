//! Dead zones, by component and by length.

use super::rule::{ModifierRule, Signal};
use crate::{Time, Vec2, axial_dead_zone, radial_dead_zone};

#[derive(Clone)]
pub(super) struct Axial(pub(super) f32);

impl ModifierRule for Axial {
    fn apply(&mut self, signal: Signal, _: Time) -> Signal {
        signal.map(|value| Vec2::new(axial_dead_zone(value.x, self.0), axial_dead_zone(value.y, self.0)))
    }
}

#[derive(Clone)]
pub(super) struct Radial(pub(super) f32);

impl ModifierRule for Radial {
    fn apply(&mut self, signal: Signal, _: Time) -> Signal {
        signal.map(|value| radial_dead_zone(value, self.0))
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Modifier, reshape};

    #[test]
    fn an_axial_one_snaps_to_the_axes() {
        assert_eq!(reshape(Modifier::AxialDeadZone(0.2), 0.2, -0.6), (0.0, -0.5));
    }

    #[test]
    fn a_radial_one_keeps_the_angle() {
        assert_eq!(reshape(Modifier::RadialDeadZone(0.2), 0.36, -0.48), (0.3, -0.4));
        assert_eq!(reshape(Modifier::RadialDeadZone(0.2), 0.1, 0.1), (0.0, 0.0));
    }
}
