//! The mouse: its cursor, buttons, wheel and raw motion.

use super::deliver::Aim;
use super::presses::SlotList;
use super::{ANY, DropReason, InputRouter, Owner, Route};
use crate::gesture::FingerId;
use crate::{ButtonEvent, Control, Device, Event, EventKind, Gesture, MoveEvent, TrackpadPinch, Vec2, WheelEvent};

impl<A: 'static> InputRouter<A> {
    /// Where the cursor really is, whoever took its moves, or `None` if it is outside the window.
    pub fn cursor(&self) -> Option<Vec2> {
        self.site.cursor.position
    }

    /// Locks or frees the cursor for the game's mouse-look. The backend then does the same to the real one.
    ///
    /// While it is locked, raw motion goes straight to the game and no region is hit. A handler does the same by
    /// sending [`EventKind::CursorLock`].
    pub fn lock_cursor(&mut self, locked: bool, app: &mut A) {
        if locked != self.site.cursor.locked_by_game {
            self.dispatch(Event::from(EventKind::CursorLock(locked)).in_window(self.site.cursor.origin.window), app);
        }
    }

    /// Whether the game or a handler wants the real cursor locked. During a playback neither does.
    pub fn wants_cursor_lock(&self) -> bool {
        self.site.is_cursor_locked() && self.muting.is_none()
    }

    #[inline]
    pub(super) fn aim_of_cursor(&self) -> Aim {
        match self.site.cursor.position {
            Some(position) if !self.site.is_cursor_locked() => Aim::At(position),
            _ => Aim::Only(self.site.lock_holder.get()),
        }
    }

    /// Sets the true cursor, and returns how far it came.
    #[inline(always)]
    fn place_cursor(&mut self, position: Vec2, app: &mut A) -> Vec2 {
        let (cursor, origin) = (&mut self.site.cursor, self.site.origin);
        let from = cursor.position.filter(|_| cursor.anchored && cursor.origin.window == origin.window);
        (cursor.position, cursor.origin, cursor.anchored) = (Some(position), origin, true);
        self.refresh_hover(app);
        from.map_or(Vec2::ZERO, |from| position - from)
    }

    /// Routes a move: after the held buttons that still have an owner, or else to whatever it is over.
    #[inline(always)]
    fn route_motion<const USUAL: bool>(&mut self, event: &Event, app: &mut A) -> Route {
        if !self.presses.mouse.is_empty()
            && let Some(route) = self.follow_drag(event, app)
        {
            return route;
        }
        if self.hover.may_change {
            self.offer::<USUAL>(event, self.aim_of_cursor(), None, app)
        } else {
            // No handler has a region.
            self.offer::<USUAL>(event, Aim::Anywhere, None, app)
        }
    }

    #[inline(never)]
    fn follow_drag(&mut self, event: &Event, app: &mut A) -> Option<Route> {
        let counts = |&slot: &usize| {
            self.presses[slot].owner != Owner::Nobody && self.presses[slot].origin.players == self.site.origin.players
        };
        let held: SlotList = self.presses.mouse.iter().copied().filter(counts).collect();
        let route = (!held.is_empty()).then(|| self.follow(&held, event, app))?;
        if route != Route::Game && matches!(event.kind, EventKind::PointerMove(_)) {
            self.play_into(|state, _| state.slide_unseen(FingerId::Mouse));
        }
        Some(route)
    }

    #[inline(always)]
    pub(super) fn pointer_move<const USUAL: bool>(&mut self, position: Vec2, event: &mut Event, app: &mut A) -> Route {
        let moved = MoveEvent { position, delta: self.place_cursor(position, app) };
        if let EventKind::PointerMove(shown) = &mut event.kind {
            *shown = moved;
        }
        self.note_mouse_travel(moved.delta);
        let route = self.route_motion::<USUAL>(event, app);
        self.site.cursor.moves_kept = !matches!(route, Route::Game);
        if matches!(route, Route::Game) {
            self.play_as::<USUAL>(
                #[inline(always)]
                |state, env| state.move_pointer(moved, env),
            );
        }
        route
    }

    #[inline(always)]
    pub(super) fn raw_motion<const USUAL: bool>(&mut self, delta: Vec2, event: &Event, app: &mut A) -> Route {
        if !self.is_focused() {
            return Route::Dropped(DropReason::Unfocused);
        }
        self.note_mouse_travel(delta);
        let holder = self.site.lock_holder.get();
        if let Some(entry) = holder.and_then(|id| self.stack.iter_mut().find(|entry| entry.link.info.id == id)) {
            entry.show::<ANY>(event, app, &mut self.site);
            return Route::Consumed(entry.link.info.id);
        }
        if !self.site.cursor.locked_by_game {
            match self.route_motion::<USUAL>(event, app) {
                Route::Game if self.site.cursor.moves_kept => return Route::Dropped(DropReason::MovesKept),
                Route::Game => {}
                kept => return kept,
            }
        }
        self.play_as::<USUAL>(
            #[inline(always)]
            |state, _| state.raw_motion(delta),
        );
        Route::Game
    }

    pub(super) fn pointer_down(&mut self, click: ButtonEvent, event: &Event, app: &mut A) -> Route {
        let control = Control::Mouse(click.button);
        self.abandon_earlier(control, app);
        self.place_cursor(click.position, app);
        self.note_use(Device::Mouse(event.device));
        let route = self.begin::<ANY>(control, event, self.aim_of_cursor(), app);
        if route == Route::Game {
            self.play_into(|state, env| {
                state.place_pointer(click.position);
                state.press(control, env);
            });
        }
        route
    }

    pub(super) fn pointer_up(&mut self, click: ButtonEvent, event: &Event, app: &mut A) -> Route {
        let control = Control::Mouse(click.button);
        self.place_cursor(click.position, app);
        let Some(slot) = self.presses.find::<ANY>(control, self.site.origin.players) else {
            return Route::Dropped(DropReason::UnknownPress);
        };
        let route = self.end_drag(slot, click.position, self.aim_of_cursor(), event, app);
        if route == Route::Game {
            self.play_into(|state, env| {
                state.place_pointer(click.position);
                state.release(control, env);
            });
        }
        route
    }

    pub(super) fn pointer_warp(&mut self, position: Vec2, event: &Event, app: &mut A) -> Route {
        self.place_cursor(position, app);
        self.broadcast(event, app)
    }

    pub(super) fn pointer_leave(&mut self, event: &Event, app: &mut A) -> Route {
        // Leaving one window can be reported after entering the next.
        if self.site.cursor.origin.window == event.window {
            self.site.cursor.position = None;
            self.refresh_hover(app);
        }
        self.broadcast(event, app)
    }

    pub(super) fn cursor_lock(&mut self, locked: bool, event: &Event, app: &mut A) -> Route {
        self.site.cursor.locked_by_game = locked;
        self.site.cursor.anchored = false;
        self.site.lock_holder.set(None);
        self.refresh_hover(app);
        self.broadcast(event, app)
    }

    pub(super) fn wheel(&mut self, wheel: WheelEvent, event: &mut Event, app: &mut A) -> Route {
        let notches = wheel.in_notches(self.settings().pixels_per_notch);
        event.kind = EventKind::Wheel(WheelEvent { notches, ..wheel });
        let route = self.offer_at_cursor(event, app);
        if route == Route::Game {
            self.play_into(|state, env| state.scroll(notches, env));
        }
        route
    }

    pub(super) fn trackpad_pinch(&mut self, pinch: TrackpadPinch, event: &Event, app: &mut A) -> Route {
        let route = self.offer_at_cursor(event, app);
        if route == Route::Game {
            let center = self.site.cursor.position.unwrap_or_default();
            let gesture = Gesture::Pinch { scale: pinch.scale, rotation: pinch.rotation, center };
            self.play_into(|state, env| state.gesture(gesture, env));
        }
        route
    }

    fn offer_at_cursor(&mut self, event: &Event, app: &mut A) -> Route {
        self.note_use(Device::Mouse(event.device));
        self.offer::<ANY>(event, self.aim_of_cursor(), None, app)
    }
}
