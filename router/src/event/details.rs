//! What each kind of event carries.

use smol_str::SmolStr;

use crate::{Key, MouseButton, PadAxis, PadButton, PadId, TouchId, Vec2};

/// A key going down or up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyEvent {
    /// The physical key.
    pub key: Key,
    /// The character that the player's layout puts on the key, with no modifier, if the platform tells.
    pub logical: Option<char>,
    /// Whether the key was already down. The router sets it on any second down.
    pub repeat: bool,
}

/// Typed text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextEvent {
    /// One or more whole characters.
    pub text: SmolStr,
    /// The held key that typed it, whose owner it then follows.
    pub key: Option<Key>,
}

/// Text that an input method is composing. It is shown, but not yet typed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Preedit {
    /// The text so far; empty once composing is over.
    pub text: SmolStr,
    /// The start and end of the selection or caret within it, in bytes.
    pub cursor: Option<(u32, u32)>,
}

/// A move of the cursor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoveEvent {
    /// Where it is now.
    pub position: Vec2,
    /// How far it came. The router sets it.
    pub delta: Vec2,
}

/// A mouse button going down or up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ButtonEvent {
    /// The button.
    pub button: MouseButton,
    /// Where the cursor is.
    pub position: Vec2,
}

/// A turn of the wheel, down and right positive.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WheelEvent {
    /// The amount, in `unit`.
    pub amount: Vec2,
    /// What the platform counted in.
    pub unit: WheelUnit,
    /// The amount in notches, whatever the unit. The router sets it.
    pub notches: Vec2,
}

/// What a wheel amount is counted in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WheelUnit {
    /// Clicks of a wheel.
    #[default]
    Notch,
    /// Logical pixels, from a trackpad or a free-spinning wheel.
    Pixel,
}

/// A change in a trackpad pinch since its last event.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TrackpadPinch {
    /// The factor by which the fingers' distance changed. It must be above zero.
    pub scale: f32,
    /// Radians turned, clockwise on screen.
    pub rotation: f32,
}

/// A finger landing, moving or lifting.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TouchEvent {
    /// The finger.
    pub id: TouchId,
    /// Where it is.
    pub position: Vec2,
}

/// A new value of a pad button.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PadButtonEvent {
    /// The pad.
    pub pad: PadId,
    /// The button.
    pub button: PadButton,
    /// How far it is pressed, 0 to 1.
    pub value: f32,
    /// What the value means for the press. The router sets it.
    pub phase: PadButtonPhase,
}

/// What a pad button's new value means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadButtonPhase {
    /// It is too light to be a press.
    Idle,
    /// A press begins.
    Down,
    /// A press goes on.
    Held,
    /// A press ends.
    Up,
}

/// A new value of a pad axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PadAxisEvent {
    /// The pad.
    pub pad: PadId,
    /// The axis.
    pub axis: PadAxis,
    /// Its position, -1 to 1, before any dead zone.
    pub value: f32,
}

/// A new value of a virtual input.
#[derive(Clone, Debug, PartialEq)]
pub struct VirtualEvent {
    /// The name that bindings know it by.
    pub id: SmolStr,
    /// Its value, y up. A button or axis reads x.
    pub value: Vec2,
    /// Whether its control was cancelled rather than let go, so that it fires no trigger.
    pub cancelled: bool,
}

impl WheelEvent {
    /// The amount in notches.
    pub(crate) fn in_notches(self, pixels_per_notch: f32) -> Vec2 {
        match self.unit {
            WheelUnit::Notch => self.amount,
            // A setting of zero or NaN must not make the sums infinite.
            WheelUnit::Pixel => self.amount / pixels_per_notch.max(f32::EPSILON),
        }
    }
}
