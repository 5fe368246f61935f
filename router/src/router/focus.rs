//! Losing and regaining focus.

use super::{InputRouter, Route};
use crate::player::Players;
use crate::{Event, Modifiers, Preedit, WindowId};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Focus {
    /// Nothing has been said yet, and a router starts focused.
    Assumed,
    In(WindowId),
    /// This window was the last to have it.
    Lost(WindowId),
}

impl Focus {
    #[inline]
    pub(super) fn is_focused(self) -> bool {
        !matches!(self, Focus::Lost(_))
    }

    pub(super) fn window(self) -> WindowId {
        match self {
            Focus::Assumed => WindowId::default(),
            Focus::In(window) | Focus::Lost(window) => window,
        }
    }
}

impl<A: 'static> InputRouter<A> {
    /// Whether one of the application's windows has focus.
    #[inline]
    pub fn is_focused(&self) -> bool {
        self.focus.is_focused()
    }

    pub(super) fn focus(&mut self, focused: bool, event: &Event, app: &mut A) -> Route {
        let window = event.window;
        if focused {
            if !self.hears_pads() {
                self.site.remote.defer(|router, app| router.route_sticks_again(&router.pads.ids(), app));
            }
            self.focus = Focus::In(window);
        } else if matches!(self.focus, Focus::In(other) if other != window) {
            // Another of the application's windows gained focus before this one reported losing it.
            for slot in self.presses.select(|press| press.origin.window == window && press.control.pad().is_none()) {
                self.abandon(slot, app);
            }
        } else {
            self.focus = Focus::Lost(window);
            self.let_go(!self.settings().background_input, app);
        }
        self.broadcast(event, app)
    }

    /// Cancels and forgets every press, and brings everything else to rest; pads too, if asked.
    pub(super) fn let_go(&mut self, of_pads: bool, app: &mut A) {
        for slot in self.presses.select(|press| of_pads || press.control.pad().is_none()) {
            self.abandon(slot, app);
        }
        self.take_modifiers_as(Modifiers::empty());
        self.site.cursor.anchored = false;
        if of_pads {
            let current = self.site.origin;
            self.pads.ids().into_iter().for_each(|pad| self.withhold_pad(pad, self.stack.len(), app));
            self.site.origin = current;
        }
        self.site.game.each(Players::ALL, |state, env| {
            state.zero_pads(|_| of_pads, env);
            state.set_preedit(&Preedit::default());
            state.actions.zero_virtuals(env);
            state.actions.interrupt(env);
        });
    }

    /// Background input was switched on or off while there was no focus.
    pub(super) fn follow_background_setting(&mut self, app: &mut A) {
        if self.hears_pads() {
            self.route_sticks_again(&self.pads.ids(), app);
        } else {
            self.let_go(true, app);
        }
    }
}
