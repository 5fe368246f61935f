//! Which viewport gets the keys and pads.

use input_router_core::{Context, Control, Event, HandlerId, HandlerInfo, InputRouter, Owner, Vec2, WindowId};

use super::Viewport;
use crate::lookout;

/// Which of the host's windows has focus.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum WindowFocus {
    /// Nothing has been said since the viewport was registered.
    Assumed,
    In(WindowId),
    Lost,
}

impl<A: 'static> Viewport<A> {
    /// Whether it has focus within its window.
    pub fn is_focused(&self) -> bool {
        self.focused
    }

    /// Gives it focus as a click would, taking that from the other viewports of its window and player.
    ///
    /// Call it as `router.with_handler(&token, &mut host, Viewport::focus)`.
    pub fn focus(&mut self, cx: &mut Context<A>) {
        self.take_focus(cx);
        self.refresh(cx);
    }

    /// Takes focus away, unless it is [always focused](Self::always_focused). Call it as [`focus`](Self::focus).
    pub fn blur(&mut self, cx: &mut Context<A>) {
        (self.focused, self.lookout) = (self.always_focused, None);
        self.refresh(cx);
    }

    pub(super) fn take_focus(&mut self, cx: &mut Context<A>) {
        if std::mem::replace(&mut self.focused, true) {
            return;
        }
        let own = cx.info().clone();
        self.lookout = Some(lookout::post("viewport focus", blur_unless_pressed, cx));
        cx.defer(move |router, host| {
            let is_rival =
                |other: &&HandlerInfo| other.id != own.id && (other.window, other.player) == (own.window, own.player);
            for rival in router.handlers().filter(is_rival).map(|other| other.id).collect::<Vec<_>>() {
                router.with_handler_id(rival, host, Self::blur);
            }
        });
    }

    pub(super) fn window_focus_changed(&mut self, focused: bool, window: WindowId, cx: &mut Context<A>) {
        self.window_focus = match self.window_focus {
            _ if focused => WindowFocus::In(window),
            // The next window can report gaining focus before the last reports losing it.
            WindowFocus::In(next) if next != window => return,
            _ => WindowFocus::Lost,
        };
        if !self.window_has_focus(cx) && focused {
            // Pads now belong to another window, so this one will not be shown their sticks' return.
            self.follow_focus(cx);
            self.guest.centre_sticks(cx.app);
        }
    }

    fn window_has_focus(&self, cx: &Context<A>) -> bool {
        match self.window_focus {
            WindowFocus::Assumed => true,
            WindowFocus::In(window) => cx.info().window.is_none_or(|own| own == window),
            WindowFocus::Lost => false,
        }
    }

    /// Tells the inner router if it has gained or lost focus.
    pub(super) fn follow_focus(&mut self, cx: &mut Context<A>) {
        let active = self.focused && self.window_has_focus(cx);
        match self.active.replace(active) {
            Some(told) if told == active => return,
            Some(_) => {}
            None => {
                let id = cx.id();
                cx.defer(move |router, host| introduce(id, router, host));
            }
        }
        if !active {
            let held = self.guest.presses(cx.app);
            held.into_iter().for_each(|control| self.set_foreign(control, true));
        }
        self.tell(Event::focus(active), cx);
    }
}

fn introduce<A: 'static>(id: HandlerId, router: &mut InputRouter<A>, host: &mut A) {
    let guest = router.with_handler_id(id, host, |viewport: &mut Viewport<A>, _| viewport.guest.clone());
    if let Some(guest) = guest {
        guest.introduce(router, host);
    }
}

fn blur_unless_pressed<A: 'static>(router: &mut InputRouter<A>, viewport: HandlerId, _: Vec2, host: &mut A) {
    let is_its = |(control, owner)| {
        matches!(control, Control::Mouse(_) | Control::Touch(_)) && owner == Owner::Handler(viewport)
    };
    // Either this press was the viewport's, or it is in mid-drag and a second finger should not end that.
    if !router.presses().any(is_its) {
        router.with_handler_id(viewport, host, Viewport::<A>::blur);
    }
}
