//! The way in for events.

use super::watch::Watchers;
use super::{DropReason, InputRouter, Note, Origin, Route};
use crate::player::Players;
use crate::{Control, Event, EventKind, Key, KeyEvent};

/// Functions with a `USUAL` parameter are compiled twice from the one source. With this value they leave out the
/// checks that `dispatch` has made for them all at once: there is one player, no handler blocks or is limited to a
/// player or a window, nobody watches, and no timer is due.
pub(super) const USUAL: bool = true;
/// With this value they assume nothing.
pub(super) const ANY: bool = false;

impl<A: 'static> InputRouter<A> {
    /// Routes one event, and says where it ended up.
    ///
    /// Timers that are due by the event's time run first, and what handlers asked for is done before this returns.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn dispatch(&mut self, mut event: Event, app: &mut A) -> Route {
        if self.is_unusual
            || self.is_unsettled()
            || Watchers::is_tracing()
            || self.site.game.env.due.get() <= event.time.max(self.now())
        {
            return self.dispatch_any(event, app);
        }
        self.site.game.env.now = event.time.max(self.now());
        event.time = self.now();
        self.site.origin = Origin { device: event.device, window: event.window, players: Players::DEFAULT };
        let route = match event.kind {
            EventKind::KeyDown(down @ KeyEvent { key: Key::Known(code), .. }) => {
                self.key_down::<USUAL>(code, down, &mut event, app)
            }
            EventKind::KeyUp(KeyEvent { key: Key::Known(code), .. }) => self.key_up::<USUAL>(code, &event, app),
            EventKind::PointerMove(moved) if event.is_in_range() => {
                self.pointer_move::<USUAL>(moved.position, &mut event, app)
            }
            EventKind::RawMotion(delta) if event.is_in_range() => self.raw_motion::<USUAL>(delta, &event, app),
            _ => return self.dispatch_any(event, app),
        };
        // These kinds own nothing, but the compiler has lost track of which kind it is.
        std::mem::forget(event);
        self.finish(app);
        route
    }

    /// Notes whether anything lasting rules out the [`USUAL`] case.
    pub(super) fn reassess(&mut self) {
        self.is_unusual = self.muting.is_some()
            || self.site.watchers.refresh()
            || !self.site.seats.is_empty()
            || self.presses.has_displaced()
            || !self.stack.iter().all(|entry| entry.link.info.is_plain());
    }

    #[cold]
    fn dispatch_any(&mut self, event: Event, app: &mut A) -> Route {
        self.prepare(app);
        if self.muting.is_some() && !self.inside {
            return self.mute(event);
        }
        let route = self.route(event, !self.inside, app);
        self.finish(app);
        route
    }

    /// Routes any event, and leaves what it causes to the caller.
    #[inline]
    pub(super) fn route(&mut self, mut event: Event, external: bool, app: &mut A) -> Route {
        let event = &mut event;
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
            EventKind::KeyDown(down) => self.key_down::<ANY>(down.key, down, event, app),
            EventKind::KeyUp(up) => self.key_up::<ANY>(up.key, event, app),
            EventKind::PointerMove(moved) => self.pointer_move::<ANY>(moved.position, event, app),
            EventKind::Text(ref typed) => self.text(typed, event, app),
            EventKind::Preedit(ref preedit) => self.preedit(preedit, event, app),
            EventKind::Modifiers(truth) => self.correct_modifiers(truth, event, app),
            EventKind::PointerDown(click) => self.pointer_down(click, event, app),
            EventKind::PointerUp(click) => self.pointer_up(click, event, app),
            EventKind::PointerWarp(position) => self.pointer_warp(position, event, app),
            EventKind::PointerEnter => self.broadcast(event, app),
            EventKind::PointerLeave => self.pointer_leave(event, app),
            EventKind::RawMotion(delta) => self.raw_motion::<ANY>(delta, event, app),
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
            EventKind::Cancel(Control::PadAxis(pad, axis)) => self.cancel_axis(pad, axis, app),
            EventKind::Cancel(control) => self.cancel(control, app),
            EventKind::Focus(focused) => self.focus(focused, event, app),
        }
    }

    #[cold]
    fn refuse(&mut self, event: &Event, app: &mut A) -> Route {
        tracing::warn!("dropped an event whose numbers are not finite or are out of range");
        if let Some(cancel) = event.salvage() {
            self.route(cancel, false, app);
        }
        Route::Dropped(DropReason::OutOfRange)
    }

    #[cold]
    fn note_routed(&mut self, event: &Event, route: Route) {
        let link = route.handler().and_then(|id| self.site.remote.shared.links.borrow().get(id).cloned());
        self.site.watchers.tell(Note::Routed { event, route, handler: link.as_ref().map(|link| &link.info) });
    }
}
