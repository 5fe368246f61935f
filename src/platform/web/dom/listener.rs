//! Event listeners that remove themselves.

use std::rc::Weak;

use wasm_bindgen::prelude::*;
use web_sys::{AddEventListenerOptions, EventTarget};

use super::WebError;
use super::shell::{Shell, Turn};

/// When a listener hears an event that is aimed at a descendant.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Phase {
    /// Before the page's own listeners, which then cannot hide it.
    Capture,
    Bubble,
}

/// Listens until it is dropped.
pub(super) struct Listener {
    target: EventTarget,
    name: &'static str,
    phase: Phase,
    closure: Closure<dyn Fn(web_sys::Event)>,
}

impl Listener {
    /// Each event of this name and of type `E` gets a turn with the router. A script can send any type under any name.
    pub(super) fn new<A: 'static, E: JsCast>(
        shell: &Weak<Shell<A>>,
        target: &EventTarget,
        name: &'static str,
        phase: Phase,
        hear: impl Fn(&mut Turn<A>, &E) + 'static,
    ) -> Result<Listener, WebError> {
        let shell = Weak::clone(shell);
        let closure = Closure::<dyn Fn(_)>::new(move |event: web_sys::Event| {
            let (Some(shell), Some(typed)) = (shell.upgrade(), event.dyn_ref()) else { return };
            // What a browser fires from within a call of ours is about focus, which every frame reads afresh.
            if let Err(error) = shell.turn(Some(&event), |turn| hear(turn, typed)) {
                tracing::debug!(name, %error, "skipped a DOM event");
            }
        });
        let options = AddEventListenerOptions::new();
        options.set_capture(phase == Phase::Capture);
        // On the body, wheel and touch listeners are passive unless they say otherwise.
        options.set_passive(false);
        target
            .add_event_listener_with_callback_and_add_event_listener_options(
                name,
                closure.as_ref().unchecked_ref(),
                &options,
            )
            .map_err(WebError::thrown)?;
        Ok(Listener { target: target.clone(), name, phase, closure })
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let (callback, capture) = (self.closure.as_ref().unchecked_ref(), self.phase == Phase::Capture);
        _ = self.target.remove_event_listener_with_callback_and_bool(self.name, callback, capture);
    }
}
