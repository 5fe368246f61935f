//! The three sorts of action.

use std::fmt;

use crate::Vec2;

/// What sort of value an action has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ActionKind {
    /// 0 to 1.
    #[default]
    Button,
    /// -1 to 1.
    Axis,
    /// A vector of length 1 at most, y up.
    Axis2d,
}

impl ActionKind {
    /// Its name in `.inputmap` files.
    pub const fn name(self) -> &'static str {
        ["button", "axis", "axis2d"][self as usize]
    }

    /// What is left of a value in this kind's dimensions.
    #[inline]
    pub(crate) fn project(self, value: Vec2) -> Vec2 {
        match self {
            ActionKind::Button => Vec2::new(if value.x > 0.0 { value.x } else { 0.0 }, 0.0),
            ActionKind::Axis => Vec2::new(value.x, 0.0),
            ActionKind::Axis2d => value,
        }
    }

    /// A sum of levels, brought into its range.
    #[inline]
    pub(crate) fn clamp(self, level: Vec2) -> Vec2 {
        if self == ActionKind::Axis2d {
            level.clamp_length(1.0)
        } else {
            self.project(Vec2::new(level.x.clamp(-1.0, 1.0), 0.0))
        }
    }

    /// A fingerprint's two lowest bits hold the kind, and are never both zero.
    #[inline]
    pub(super) fn in_fingerprint(fingerprint: u32) -> ActionKind {
        [ActionKind::Button, ActionKind::Button, ActionKind::Axis, ActionKind::Axis2d][fingerprint as usize % 4]
    }
}

impl fmt::Display for ActionKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
