//! What an action is bound to.

use smol_str::SmolStr;

use super::{ActionKind, Modifier, Trigger};
use crate::{Code, Direction, Key, Modifiers, MouseButton, PadAxis, PadButton, PadId, Stick};

/// Where a binding gets its value. In actions, y is up.
///
/// Where `pad` is `None`, it reads the strongest of the player's pads, leaving out any but pad 0 that an active
/// binding names.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's doc covers its fields")]
pub enum Source {
    /// A key: 0 or 1.
    Key(Key),
    /// A mouse button: 0 or 1.
    Mouse(MouseButton),
    /// A pad button's raw value.
    PadButton { button: PadButton, pad: Option<PadId> },
    /// A pad axis after its dead zone, times `scale`.
    PadAxis { axis: PadAxis, pad: Option<PadId>, scale: f32 },
    /// Two keys: -1, 0 or 1.
    Keys1d { neg: Key, pos: Key },
    /// Four keys as a direction.
    Keys2d { up: Key, down: Key, left: Key, right: Key },
    /// A stick after its radial dead zone.
    Stick { stick: Stick, pad: Option<PadId> },
    /// The d-pad as a direction.
    Dpad { pad: Option<PadId> },
    /// A value that the application or an on-screen control [writes](crate::Event::virtual_input).
    Virtual(SmolStr),
    /// How far the cursor moved, in pixels, or with `raw` the mouse itself. A delta.
    MouseMotion { raw: bool, along: Along },
    /// How far the wheel turned, in notches. A delta. A button action is pressed once for each whole notch.
    Wheel(Along),
    /// A gesture. A delta.
    Gesture(GestureSource),
}

/// Which part of a two-dimensional delta a binding reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Along {
    /// All of it, for an `axis2d`.
    Both,
    /// Right positive.
    X,
    /// Up positive.
    Y,
    /// Only movement in this direction, as a positive amount.
    Only(Direction),
}

/// A gesture as the source of a binding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GestureSource {
    /// 1 for each tap.
    Tap,
    /// 1 for each second tap.
    DoubleTap,
    /// 1 for each long press.
    LongPress,
    /// 1 for each swipe in this direction.
    Swipe(Direction),
    /// The natural logarithm of a pinch's factor, so that values add up: zoom by `value.exp()`.
    Pinch,
    /// A pan's delta in pixels, for an `axis2d`.
    Pan,
}

impl Source {
    /// Whether it can feed an action of this kind. One that cannot is kept, but reads zero.
    pub fn feeds(&self, kind: ActionKind) -> bool {
        let is_2d = match self {
            Source::Virtual(_) => return true,
            Source::Keys2d { .. } | Source::Stick { .. } | Source::Dpad { .. } => true,
            Source::MouseMotion { along, .. } | Source::Wheel(along) => *along == Along::Both,
            Source::Gesture(gesture) => *gesture == GestureSource::Pan,
            _ => false,
        };
        is_2d == (kind == ActionKind::Axis2d)
    }

    /// Whether it gives amounts that pass at once, rather than a level. Deltas are summed over a frame or step and are
    /// not clamped.
    pub fn is_delta(&self) -> bool {
        matches!(self, Source::MouseMotion { .. } | Source::Wheel(_) | Source::Gesture(_))
    }

    /// Whether a binding to it can ask for modifier keys.
    pub fn takes_modifier_keys(&self) -> bool {
        matches!(
            self,
            Source::Key(_) | Source::Mouse(_) | Source::Wheel(_) | Source::Keys1d { .. } | Source::Keys2d { .. }
        )
    }
}

/// One way to drive an action.
///
/// Of the bindings on one input, those that ask for the most modifier keys, all held at the down, win; among them,
/// those of the uppermost map. The choice stands until the up.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Binding {
    /// Its input.
    pub source: Source,
    /// Modifier keys that must be held at the down.
    pub with: Modifiers,
    /// Whether no other modifier key may be, so that Ctrl+R does not pick the R tool.
    pub exact: bool,
    /// What reshapes its value, in order.
    pub modifiers: Vec<Modifier>,
    /// When it fires.
    pub triggers: Vec<Trigger>,
}

impl From<Source> for Binding {
    fn from(source: Source) -> Binding {
        Binding { source, with: Modifiers::empty(), exact: false, modifiers: Vec::new(), triggers: Vec::new() }
    }
}

impl Binding {
    /// See [`Source::Key`].
    pub fn key(key: impl Into<Key>) -> Binding {
        Source::Key(key.into()).into()
    }

    /// See [`Source::Mouse`].
    pub fn mouse(button: MouseButton) -> Binding {
        Source::Mouse(button).into()
    }

    /// See [`Source::PadButton`].
    pub fn pad_button(button: PadButton) -> Binding {
        Source::PadButton { button, pad: None }.into()
    }

    /// See [`Source::PadAxis`]. A `scale` of -1 inverts it, or picks the negative half for a button.
    pub fn pad_axis(axis: PadAxis, scale: f32) -> Binding {
        Source::PadAxis { axis, pad: None, scale }.into()
    }

    /// See [`Source::Keys1d`].
    pub fn keys1d(neg: impl Into<Key>, pos: impl Into<Key>) -> Binding {
        Source::Keys1d { neg: neg.into(), pos: pos.into() }.into()
    }

    /// See [`Source::Keys2d`].
    pub fn keys2d<K: Into<Key>>(up: K, down: K, left: K, right: K) -> Binding {
        Source::Keys2d { up: up.into(), down: down.into(), left: left.into(), right: right.into() }.into()
    }

    /// The keys in the places of W, A, S and D, whatever the layout prints on them.
    pub fn wasd() -> Binding {
        Binding::keys2d(Code::KeyW, Code::KeyS, Code::KeyA, Code::KeyD)
    }

    /// The arrow keys.
    pub fn arrows() -> Binding {
        Binding::keys2d(Code::ArrowUp, Code::ArrowDown, Code::ArrowLeft, Code::ArrowRight)
    }

    /// See [`Source::Stick`].
    pub fn stick(stick: Stick) -> Binding {
        Source::Stick { stick, pad: None }.into()
    }

    /// See [`Source::Dpad`].
    pub fn dpad() -> Binding {
        Source::Dpad { pad: None }.into()
    }

    /// See [`Source::Virtual`].
    pub fn virtual_input(id: &str) -> Binding {
        Source::Virtual(id.into()).into()
    }

    /// The cursor's movement. See [`Source::MouseMotion`].
    pub fn mouse_motion(along: Along) -> Binding {
        Source::MouseMotion { raw: false, along }.into()
    }

    /// The mouse's own movement, for mouse-look. See [`Source::MouseMotion`].
    pub fn raw_motion(along: Along) -> Binding {
        Source::MouseMotion { raw: true, along }.into()
    }

    /// See [`Source::Wheel`].
    pub fn wheel(along: Along) -> Binding {
        Source::Wheel(along).into()
    }

    /// See [`Source::Gesture`].
    pub fn gesture(gesture: GestureSource) -> Binding {
        Source::Gesture(gesture).into()
    }

    /// Asks for modifier keys to be held at the down.
    pub fn with(self, with: Modifiers) -> Binding {
        Binding { with, ..self }
    }

    /// Allows no modifier keys but those asked for.
    pub fn exact(self) -> Binding {
        Binding { exact: true, ..self }
    }

    /// Adds a modifier, after those that it has.
    pub fn modifier(mut self, modifier: Modifier) -> Binding {
        self.modifiers.push(modifier);
        self
    }

    /// Adds a trigger.
    pub fn trigger(mut self, trigger: Trigger) -> Binding {
        self.triggers.push(trigger);
        self
    }
}
