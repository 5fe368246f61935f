//! What recording and replay need of the router: a known starting point, and live input kept out.

use std::rc::Rc;

use super::focus::Focus;
use super::players::LastUsed;
use super::{Cursor, DropReason, InputRouter, Note, Owner, Route};
use crate::handler::Link;
use crate::limits::MAX_PADS;
use crate::player::Players;
use crate::{Cadence, Control, Event, EventKind, Input, Layer, SeatChange, Subscription, Time, Token};

/// Keeps live input out of a router, and is the way to feed it recorded input. Dropping it ends the playback.
#[derive(Debug)]
#[must_use = "dropping it ends the playback at once"]
pub struct Playback(Subscription);

/// One step in bringing a new router to where another stands. See [`InputRouter::standing`].
#[derive(Clone, Debug, PartialEq)]
pub enum Standing {
    /// Dispatch this.
    Event(Event),
    /// Make this change.
    Seats(SeatChange),
}

pub(super) struct Muting {
    link: Rc<Link>,
    /// The real focus and pads, to go back to.
    live: Vec<Event>,
}

impl<A: 'static> InputRouter<A> {
    /// Starts afresh: forgets what waits for a frame or step, cancels every press, and forgets earlier taps.
    ///
    /// Handlers, maps, seats, pads, focus and the cursor stay. A recording starts with this.
    pub fn restart(&mut self, app: &mut A) {
        self.prepare(app);
        if !self.inside {
            self.site.watchers.note(|| Note::Restarted);
        }
        self.discard(Cadence::Frame);
        self.discard(Cadence::Step);
        self.let_go(true, app);
        self.finish(app);
        let cursor = &mut self.site.cursor;
        cursor.moves_kept = false;
        self.site.game.each(Players::ALL, |state, _| {
            state.forget_history();
            state.place_pointer(crate::Vec2::ZERO);
        });
        self.site.game.each(cursor.origin.players, |state, _| state.place_pointer(cursor.position.unwrap_or_default()));
        self.route_sticks_again(&self.pads.ids(), app);
        self.last_used = LastUsed::default();
    }

    /// What brings a new router to where this one stands, as far as a [`restart`](Self::restart) keeps or reports it.
    pub fn standing(&self) -> Vec<Standing> {
        let cursor = &self.site.cursor;
        let at_cursor = |kind| Event::from(kind).in_window(cursor.origin.window).on_device(cursor.origin.device);
        let presses = self.presses.select(|press| press.owner == Owner::Game).into_iter().filter_map(|slot| {
            let press = self.presses[slot];
            let down = match press.control {
                Control::Key(key) => Event::key_down(key),
                Control::Mouse(button) => Event::pointer_down(button, press.landing),
                Control::Touch(id) => Event::touch_start(id.0, press.landing),
                Control::PadButton(pad, button) => Event::pad_button(pad, button, 1.0),
                Control::PadAxis(..) => return None,
            };
            Some(down.in_window(press.origin.window).on_device(press.origin.device))
        });
        let pointer = match cursor.position {
            Some(position) => Some(at_cursor(EventKind::PointerWarp(position))),
            None => (!self.presses.mouse.is_empty()).then(|| at_cursor(EventKind::PointerLeave)),
        };
        let input = (self.pads.connected.iter().flat_map(|pad| pad.sticks()))
            .chain(presses)
            .chain(pointer)
            .chain(cursor.locked_by_game.then(|| at_cursor(EventKind::CursorLock(true))));
        let seats = self.site.seats.assignments().map(|(device, player)| SeatChange::Share(device, player));
        let stamped = |event: Event| Standing::Event(event.at(self.now()));
        self.surroundings().map(stamped).chain(seats.map(Standing::Seats)).chain(input.map(stamped)).collect()
    }

    /// The events that tell of the present focus and pads.
    fn surroundings(&self) -> impl Iterator<Item = Event> {
        let focus =
            (self.focus != Focus::Assumed).then(|| Event::focus(self.is_focused()).in_window(self.focus.window()));
        let pads = self.pads.connected.iter().map(|pad| EventKind::PadConnect(pad.id, pad.info.clone()).into());
        focus.into_iter().chain(pads)
    }

    /// Mutes live input until the [`Playback`] is dropped, and makes the router as new but for its handlers, maps and
    /// seats. Its clock goes back to zero, and again at the end, so recorded and live times never mix.
    pub fn begin_playback(&mut self, app: &mut A) -> Playback {
        self.prepare(app);
        let live = self.muting.take().map_or_else(|| self.surroundings().collect(), |earlier| earlier.live);
        self.make_new(app);
        let link = self.site.remote.link(Layer::Editor.into(), "playback", false);
        let playback = Playback(Token::new(&link));
        self.muting = Some(Muting { link, live });
        self.reassess();
        playback
    }

    /// As [`dispatch`](Self::dispatch), for a recorded event.
    pub fn play(&mut self, playback: &Playback, event: Event, app: &mut A) -> Route {
        self.prepare(app);
        if !self.is_playing(playback) {
            return Route::Dropped(DropReason::Muted);
        }
        let route = self.route(event, true, app);
        self.finish(app);
        route
    }

    /// As [`frame`](Self::frame) or [`step`](Self::step), for a recorded one.
    pub fn play_tick(&mut self, playback: &Playback, cadence: Cadence, now: Time, app: &mut A) -> Input {
        self.prepare(app);
        if self.is_playing(playback) { self.publish(cadence, now, app) } else { Input::default() }
    }

    /// As [`advance`](Self::advance), to a recorded time.
    pub fn play_until(&mut self, playback: &Playback, now: Time, app: &mut A) {
        self.prepare(app);
        if self.is_playing(playback) {
            self.run_clock(now, app);
        }
    }

    fn is_playing(&self, playback: &Playback) -> bool {
        self.muting.as_ref().is_some_and(|muting| Rc::ptr_eq(&muting.link, &playback.0.link))
    }

    #[cold]
    pub(super) fn mute(&mut self, event: Event) -> Route {
        if let Some(Muting { live, .. }) = &mut self.muting {
            let about = |event: &Event| match event.kind {
                EventKind::Focus(_) => Some(None),
                EventKind::PadConnect(pad, _) | EventKind::PadDisconnect(pad) => Some(Some(pad)),
                _ => None,
            };
            if about(&event).is_some() {
                live.retain(|earlier| about(earlier) != about(&event));
                if !matches!(event.kind, EventKind::PadDisconnect(_)) && live.len() <= MAX_PADS {
                    live.push(event.at(Time::ZERO));
                }
            }
        }
        Route::Dropped(DropReason::Muted)
    }

    pub(super) fn end_released_playback(&mut self) {
        if let Some(Muting { link, live }) = self.muting.take_if(|muting| !muting.link.is_live()) {
            self.retire(link.info.id);
            // Ahead of any live event that waits in the queue.
            let resume = move |router: &mut Self, app: &mut A| {
                router.make_new(app);
                for event in live {
                    router.dispatch(event, app);
                }
            };
            self.site.remote.defer_first(resume);
        }
    }

    fn make_new(&mut self, app: &mut A) {
        for pad in self.pads.ids() {
            self.route(Event::pad_disconnect(pad), false, app);
            self.finish(app);
        }
        self.focus = Focus::Assumed;
        self.site.cursor = Cursor::UNKNOWN;
        self.site.lock_holder.set(None);
        self.restart(app);
        self.site.game.env.now = Time::ZERO;
        // A wake asked for on the old clock would come at a meaningless time on the new one.
        for entry in self.stack.iter().filter(|entry| entry.link.wake.get().is_some()) {
            entry.link.wake.set(Some(Time::ZERO));
            self.site.game.env.wake_by(Some(Time::ZERO));
        }
    }
}
