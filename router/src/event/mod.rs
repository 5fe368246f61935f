//! What backends tell the router.

mod build;
mod describe;
mod details;

use std::sync::Arc;

pub use details::*;

use crate::limits::MAX_MAGNITUDE;
use crate::{Control, Device, DeviceId, Modifiers, PadId, PadInfo, Time, Vec2};

/// One of the application's windows. It is 0 where there is only one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct WindowId(pub u32);

/// One thing that happened, with when and where.
///
/// ```
/// # use input_router_core::*;
/// let event = Event::pointer_down(MouseButton::Left, (40.0, 25.0)).at(Time::from_millis(16));
/// assert_eq!(event.position(), Some(Vec2::new(40.0, 25.0)));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    /// When it happened. If that is before the router's present time, it happens at the present time.
    pub time: Time,
    /// The keyboard, mouse or touchscreen that it came from. Pad events name their pad themselves.
    pub device: DeviceId,
    /// The window that got it. Pad events belong to whichever has focus.
    pub window: WindowId,
    /// What happened.
    pub kind: EventKind,
}

/// What happened. Positions are logical pixels, y down.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
// A plain tag is quicker to match on than one folded into a field's spare values.
#[repr(u8)]
pub enum EventKind {
    /// A key went down, or repeats.
    KeyDown(KeyEvent),
    /// A key came up.
    KeyUp(KeyEvent),
    /// Text was typed or committed by an input method.
    Text(TextEvent),
    /// The text that an input method is still composing changed.
    Preedit(Preedit),
    /// The platform's own account of the modifiers, which repairs a key event that was missed. A lifecycle event.
    Modifiers(Modifiers),
    /// The cursor moved.
    PointerMove(MoveEvent),
    /// A mouse button went down.
    PointerDown(ButtonEvent),
    /// A mouse button came up.
    PointerUp(ButtonEvent),
    /// The cursor's position changed though the mouse did not move, as when the scale changes. A lifecycle event.
    PointerWarp(Vec2),
    /// The cursor came into the window. A lifecycle event.
    PointerEnter,
    /// The cursor left the window. A lifecycle event.
    PointerLeave,
    /// The mouse itself moved, in its own units, whatever the cursor did.
    RawMotion(Vec2),
    /// The game locked or freed the cursor, or the platform freed it. A lifecycle event.
    CursorLock(bool),
    /// The wheel turned, at the cursor.
    Wheel(WheelEvent),
    /// Fingers pinched or turned on a trackpad, at the cursor.
    TrackpadPinch(TrackpadPinch),
    /// A finger landed.
    TouchStart(TouchEvent),
    /// A finger moved.
    TouchMove(TouchEvent),
    /// A finger lifted.
    TouchEnd(TouchEvent),
    /// A pad button's value changed.
    PadButton(PadButtonEvent),
    /// A pad axis's value changed.
    PadAxis(PadAxisEvent),
    /// A pad was plugged in. Any input from an unknown pad connects it too. A lifecycle event.
    PadConnect(PadId, Arc<PadInfo>),
    /// A pad was unplugged. A lifecycle event.
    PadDisconnect(PadId),
    /// A virtual input was written. It goes straight to the actions.
    Virtual(VirtualEvent),
    /// A press is over, or an axis is at rest, and should have no effect. It cannot be consumed.
    Cancel(Control),
    /// The window gained or lost focus. A lifecycle event.
    Focus(bool),
}

impl Event {
    /// Its position, if it has one of its own.
    #[inline]
    pub fn position(&self) -> Option<Vec2> {
        match &self.kind {
            EventKind::PointerMove(MoveEvent { position, .. })
            | EventKind::PointerDown(ButtonEvent { position, .. })
            | EventKind::PointerUp(ButtonEvent { position, .. })
            | EventKind::PointerWarp(position)
            | EventKind::TouchStart(TouchEvent { position, .. })
            | EventKind::TouchMove(TouchEvent { position, .. })
            | EventKind::TouchEnd(TouchEvent { position, .. }) => Some(*position),
            _ => None,
        }
    }

    /// The key, button, finger or axis that it is about.
    #[inline]
    pub fn control(&self) -> Option<Control> {
        match &self.kind {
            EventKind::KeyDown(event) | EventKind::KeyUp(event) => Some(event.key.into()),
            EventKind::Text(event) => event.key.map(Control::Key),
            EventKind::PointerDown(event) | EventKind::PointerUp(event) => Some(event.button.into()),
            EventKind::TouchStart(event) | EventKind::TouchMove(event) | EventKind::TouchEnd(event) => {
                Some(event.id.into())
            }
            EventKind::PadButton(event) => Some(Control::PadButton(event.pad, event.button)),
            EventKind::PadAxis(event) => Some(Control::PadAxis(event.pad, event.axis)),
            EventKind::Cancel(control) => Some(*control),
            _ => None,
        }
    }

    /// The device that it came from. Focus comes from none.
    pub fn source(&self) -> Option<Device> {
        use EventKind::*;
        Some(match &self.kind {
            Focus(_) => return None,
            Text(_) | Preedit(_) | Modifiers(_) => Device::Keyboard(self.device),
            PadConnect(pad, _) | PadDisconnect(pad) => Device::Pad(*pad),
            Virtual(_) => Device::Touchscreen(self.device),
            _ => self.control().map_or(Device::Mouse(self.device), |control| Device::of(control, self.device)),
        })
    }

    /// Whether it reaches every handler and cannot be consumed.
    pub fn is_lifecycle(&self) -> bool {
        use EventKind::*;
        matches!(
            self.kind,
            Modifiers(_)
                | PointerWarp(_)
                | PointerEnter
                | PointerLeave
                | CursorLock(_)
                | PadConnect(..)
                | PadDisconnect(_)
                | Focus(_)
        )
    }

    /// Whether its numbers are finite and within [`MAX_MAGNITUDE`]. The router drops an event that is not.
    #[inline(always)]
    pub fn is_in_range(&self) -> bool {
        match &self.kind {
            EventKind::RawMotion(value)
            | EventKind::Wheel(WheelEvent { amount: value, .. })
            | EventKind::Virtual(VirtualEvent { value, .. }) => is_in_range(*value),
            EventKind::TrackpadPinch(pinch) => pinch.scale > 0.0 && is_in_range(Vec2::new(pinch.scale, pinch.rotation)),
            EventKind::PadButton(PadButtonEvent { value, .. }) | EventKind::PadAxis(PadAxisEvent { value, .. }) => {
                is_in_range(Vec2::new(*value, 0.0))
            }
            _ => self.position().is_none_or(is_in_range),
        }
    }

    /// What stands in for this event if it is not in range. An up becomes a cancel, or its press would never end.
    pub fn salvage(&self) -> Option<Event> {
        let control =
            self.control().filter(|_| matches!(self.kind, EventKind::PointerUp(_) | EventKind::TouchEnd(_)))?;
        Some(Event { kind: EventKind::Cancel(control), ..*self })
    }
}

#[inline(always)]
pub(crate) fn is_in_range(value: Vec2) -> bool {
    (value.x.abs() <= MAX_MAGNITUDE) & (value.y.abs() <= MAX_MAGNITUDE)
}

impl Device {
    /// The device that a control is part of.
    pub(crate) fn of(control: Control, id: DeviceId) -> Device {
        match control {
            Control::Key(_) => Device::Keyboard(id),
            Control::Mouse(_) => Device::Mouse(id),
            Control::Touch(_) => Device::Touchscreen(id),
            Control::PadButton(pad, _) | Control::PadAxis(pad, _) => Device::Pad(pad),
        }
    }
}
