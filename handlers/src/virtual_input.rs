//! Writing a virtual input on behalf of a finger.

use input_router_core::{Context, DeviceId, Event, SmolStr, Vec2, WindowId};

/// A virtual input's name and what was last written to it.
pub(crate) struct VirtualInput {
    id: SmolStr,
    value: Vec2,
    /// Where the press came from. The return to rest must reach the same player, even when no event causes it.
    origin: (DeviceId, WindowId),
}

impl VirtualInput {
    pub(crate) fn new(id: &str) -> VirtualInput {
        VirtualInput { id: id.into(), value: Vec2::ZERO, origin: (DeviceId(0), WindowId(0)) }
    }

    /// Writes for whoever sent this event from now on.
    pub(crate) fn serve(&mut self, event: &Event) {
        self.origin = (event.device, event.window);
    }

    pub(crate) fn write<A: 'static>(&mut self, value: Vec2, cx: &Context<A>) {
        self.send(value, false, cx);
    }

    /// Brings it to rest without firing a trigger.
    pub(crate) fn cancel<A: 'static>(&mut self, cx: &Context<A>) {
        self.send(Vec2::ZERO, true, cx);
    }

    fn send<A: 'static>(&mut self, value: Vec2, cancelled: bool, cx: &Context<A>) {
        if std::mem::replace(&mut self.value, value) != value {
            let event = if cancelled { Event::virtual_cancel(&self.id) } else { Event::virtual_input(&self.id, value) };
            cx.send(event.on_device(self.origin.0).in_window(self.origin.1));
        }
    }
}
