//! The way in for events.

use super::{DropReason, InputRouter, Note, Origin, Route};
use crate::player::Players;
use crate::{Event, EventKind};

impl<A: 'static> InputRouter<A> {
    /// Routes one event, and says where it ended up.
    ///
    /// Timers that are due by the event's time run first, and what handlers asked for is done before this returns.
    #[inline]
    pub fn dispatch(&mut self, mut event: Event, app: &mut A) -> Route {
        self.prepare(app);
        if self.muting.is_some() && !self.inside {
            return self.mute(event);
        }
        let route = self.route(&mut event, !self.inside, app);
        self.finish(app);
        route
    }

    /// Routes an event that waited in the queue, or that the router made itself.
    #[inline(never)]
    pub(super) fn route_queued(&mut self, mut event: Event, external: bool, app: &mut A) -> Route {
        self.route(&mut event, external, app)
    }

    #[inline(always)]
    fn route(&mut self, event: &mut Event, external: bool, app: &mut A) -> Route {
        self.run_clock(event.time, app);
        event.time = self.now();
        self.site.watchers.note(|| Note::Received { event, external });
        let players = if self.site.seats.is_empty() { Players::DEFAULT } else { self.players_behind(event) };
        self.site.origin = Origin { device: event.device, window: event.window, players };
        let route = if event.is_in_range() { self.route_by_kind(event, app) } else { self.refuse(event, app) };
        if self.site.watchers.is_on() {
            self.note_routed(event, route);
        }
        route
    }

    #[inline(always)]
    fn route_by_kind(&mut self, event: &mut Event, app: &mut A) -> Route {
        match event.kind {
            EventKind::KeyDown(key) => self.key_down(key, event, app),
            EventKind::KeyUp(key) => self.key_up(key.key, event, app),
            EventKind::PointerMove(moved) => self.pointer_move(moved.position, event, app),
            _ => self.route_less_common(event, app),
        }
    }

    #[inline(never)]
    fn route_less_common(&mut self, event: &mut Event, app: &mut A) -> Route {
        match event.kind {
            EventKind::KeyDown(_) | EventKind::KeyUp(_) | EventKind::PointerMove(_) => self.route_by_kind(event, app),
            EventKind::Text(ref typed) => self.text(typed, event, app),
            EventKind::Preedit(ref preedit) => self.preedit(preedit, event, app),
            EventKind::Modifiers(truth) => self.correct_modifiers(truth, event, app),
            EventKind::PointerDown(click) => self.pointer_down(click, event, app),
            EventKind::PointerUp(click) => self.pointer_up(click, event, app),
            EventKind::PointerWarp(position) => self.pointer_warp(position, event, app),
            EventKind::PointerEnter => self.broadcast(event, app),
            EventKind::PointerLeave => self.pointer_leave(event, app),
            EventKind::RawMotion(delta) => self.raw_motion(delta, event, app),
            EventKind::CursorLock(locked) => self.cursor_lock(locked, event, app),
            EventKind::Wheel(wheel) => self.wheel(wheel, event, app),
            EventKind::TrackpadPinch(pinch) => self.trackpad_pinch(pinch, event, app),
            EventKind::TouchStart(touch) => self.touch_start(touch, event, app),
            EventKind::TouchMove(touch) => self.touch_move(touch, event, app),
            EventKind::TouchEnd(touch) => self.touch_end(touch, event, app),
            EventKind::PadButton(button) => self.pad_button(button, event, app),
            EventKind::PadAxis(axis) => self.pad_axis(axis, event, app),
            EventKind::PadConnect(pad, ref info) => self.pad_connect(pad, info, event, app),
            EventKind::PadDisconnect(pad) => self.pad_disconnect(pad, event, app),
            EventKind::Virtual(ref written) => {
                self.play_into(|state, env| state.actions.write_virtual(written, env));
                Route::Game
            }
            EventKind::Cancel(control) => self.cancel(control, app),
            EventKind::Focus(focused) => self.focus(focused, event, app),
        }
    }

    #[cold]
    fn refuse(&mut self, event: &Event, app: &mut A) -> Route {
        tracing::warn!("dropped an event whose numbers are not finite or are out of range");
        if let Some(cancel) = event.salvage() {
            self.route_queued(cancel, false, app);
        }
        Route::Dropped(DropReason::OutOfRange)
    }

    #[cold]
    fn note_routed(&mut self, event: &Event, route: Route) {
        let link = route.handler().and_then(|id| self.site.remote.shared.links.borrow().get(id).cloned());
        self.site.watchers.tell(Note::Routed { event, route, handler: link.as_ref().map(|link| &link.info) });
    }
}
