//! From the fields of DOM events to ours. Nothing here touches the DOM, so it is tested on every host.

mod area;
mod default_action;
mod keys;
mod mouse;
mod wheel;

pub(super) use area::Area;
pub(super) use default_action::{KeyUse, prevents_default};
pub(super) use keys::{DomKey, Keyboard};
pub(super) use mouse::Buttons;
pub(super) use wheel::DomWheel;

/// What a decoder emits, in words.
#[cfg(test)]
fn emitted(decode: impl FnOnce(&mut dyn FnMut(crate::Event))) -> Vec<String> {
    let mut events = Vec::new();
    decode(&mut |event| events.push(event.to_string()));
    events
}
