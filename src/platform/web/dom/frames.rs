//! The animation loop.

use std::cell::Cell;
use std::rc::Weak;

use wasm_bindgen::prelude::*;
use web_sys::Window;

use super::shell::Shell;
use crate::{Input, InputRouter};

type Callback<A> = Box<dyn FnMut(&Input, &mut InputRouter<A>, &mut A)>;

pub(super) struct Frames<A> {
    callback: Cell<Option<Callback<A>>>,
    tick: Closure<dyn Fn()>,
    request: Cell<Option<i32>>,
}

impl<A: 'static> Frames<A> {
    pub(super) fn new(shell: &Weak<Shell<A>>) -> Self {
        let shell = Weak::clone(shell);
        let tick = Closure::new(move || shell.upgrade().map_or((), |shell| shell.frames.tick(&shell)));
        Frames { callback: Cell::new(None), tick, request: Cell::new(None) }
    }

    pub(super) fn start(&self, window: &Window, callback: Callback<A>) {
        self.callback.set(Some(callback));
        if self.request.get().is_none() {
            self.request.set(window.request_animation_frame(self.tick.as_ref().unchecked_ref()).ok());
        }
    }

    fn tick(&self, shell: &Shell<A>) {
        self.request.set(None);
        let Some(mut callback) = self.callback.take() else { return };
        match shell.frame(&mut callback) {
            // The callback may have put another in its place.
            Ok(()) => self.start(&shell.window, self.callback.take().unwrap_or(callback)),
            Err(error) => tracing::error!(%error, "the frame loop has stopped"),
        }
    }
}

impl<A> Drop for Frames<A> {
    fn drop(&mut self) {
        if let Some((window, request)) = web_sys::window().zip(self.request.get()) {
            _ = window.cancel_animation_frame(request);
        }
    }
}
