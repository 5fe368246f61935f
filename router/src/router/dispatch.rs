//! The way in for events.

use std::mem::ManuallyDrop;

use super::{DropReason, InputRouter, Note, Origin, Route};
use crate::event::is_in_range;
use crate::handler::{DOWN, KnownKey, UP};
use crate::player::Players;
use crate::{Code, Control, Event, EventKind, Key, KeyEvent, Modifiers, Time};

/// Functions with a `USUAL` parameter are compiled twice from the one source. With this value they leave out the
/// checks that `dispatch` has made for them all at once: there is one player, no handler blocks or is limited to a
/// player or a window, nobody watches or traces, and no timer is due.
pub(super) const USUAL: bool = true;
/// With this value they assume nothing.
pub(super) const ANY: bool = false;

impl<A: 'static> InputRouter<A> {
    /// Routes one event, and says where it ended up.
    ///
    /// Timers that are due by the event's time run first, and what handlers asked for is done before this returns.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn dispatch(&mut self, event: Event, app: &mut A) -> Route {
        // The kinds that come in floods, or whose speed is felt, have the usual case compiled apart. Each arm puts its
        // event together again only if it needs to, so that otherwise the event never has to be in memory.
        let Event { time, device, window, kind } = event;
        let (now, origin) = (time.max(self.now()), Origin { device, window, players: Players::DEFAULT });
        let whole = |kind| Event { time, device, window, kind };
        let is_ordinary = |code: Code| Modifiers::of_key(code.into()).is_empty();
        // The usual kinds own nothing, and a call to drop one would force it into memory.
        let kind = ManuallyDrop::new(kind);
        let route = match *kind {
            EventKind::KeyDown(KeyEvent { key: Key::Known(code), logical, repeat }) => {
                let is_new = !repeat && self.presses.find::<USUAL>(code, Players::DEFAULT).is_none();
                if !(is_new && is_ordinary(code) && self.enter_usual(now, origin)) {
                    return self
                        .dispatch_any(whole(EventKind::KeyDown(KeyEvent { key: code.into(), logical, repeat })), app);
                }
                self.site.logical_key = logical;
                self.begin_key::<USUAL>(code, logical, KnownKey::<DOWN>(code), app)
            }
            EventKind::KeyUp(KeyEvent { key: Key::Known(code), logical, repeat }) => {
                if !(is_ordinary(code) && self.enter_usual(now, origin)) {
                    return self
                        .dispatch_any(whole(EventKind::KeyUp(KeyEvent { key: code.into(), logical, repeat })), app);
                }
                self.site.logical_key = logical;
                self.end_key::<USUAL>(code, KnownKey::<UP>(code), app)
            }
            EventKind::PointerMove(moved) if is_in_range(moved.position) && self.enter_usual(now, origin) => {
                let mut event = ManuallyDrop::new(whole(EventKind::PointerMove(moved)).at(now));
                self.pointer_move::<USUAL>(moved.position, &mut event, app)
            }
            EventKind::RawMotion(delta) if is_in_range(delta) && self.enter_usual(now, origin) => {
                self.raw_motion::<USUAL>(delta, &ManuallyDrop::new(whole(EventKind::RawMotion(delta)).at(now)), app)
            }
            _ => return self.dispatch_any(whole(ManuallyDrop::into_inner(kind)), app),
        };
        self.finish(app);
        route
    }

    /// If an event at this time is the [`USUAL`] case, makes it the current one.
    #[inline(always)]
    fn enter_usual(&mut self, now: Time, origin: Origin) -> bool {
        let is_usual = self.signals.is_calm_at(now);
        if is_usual {
            (self.site.game.env.now, self.site.origin) = (now, origin);
        }
        is_usual
    }

    /// Notes whether anything lasting rules out the [`USUAL`] case.
    pub(super) fn reassess(&mut self) {
        self.is_unusual = self.muting.is_some()
            || self.site.watchers.refresh()
            || !self.site.seats.is_empty()
            || self.presses.has_displaced()
            || !self.stack.iter().all(|entry| entry.link.info.is_plain());
        self.signals.end_calm_by(Time::ZERO);
    }

    /// Keeps the usual case's code together, without making the compiler think that all of the rest is rare.
    #[inline(always)]
    fn dispatch_any(&mut self, event: Event, app: &mut A) -> Route {
        std::hint::cold_path();
        self.settle_and_route(event, app)
    }

    #[inline(never)]
    fn settle_and_route(&mut self, event: Event, app: &mut A) -> Route {
        self.prepare(app);
        if self.muting.is_some() && !self.inside {
            return self.mute(event);
        }
        let route = self.route(event, !self.inside, app);
        self.finish(app);
        if !self.is_unusual && !self.is_unsettled() && !self.site.watchers.is_on() {
            self.signals.begin_calm(self.site.game.env.due.get());
        }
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
            EventKind::KeyDown(down) => self.key_down(down, event, app),
            EventKind::KeyUp(up) => self.key_up(up.key, event, app),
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
