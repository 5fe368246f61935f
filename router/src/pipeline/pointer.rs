//! The mouse and fingers.

use smallvec::SmallVec;

use super::delivery::{self, UNKNOWN};
use super::parts::Parts;
use crate::devices::Aim;
use crate::gesture::FingerId;
use crate::origin::Origin;
use crate::stack::Press;
use crate::{
    Control, DropReason, Dropped, Event, EventKind, Gesture, Landing, MoveEvent, Owner, Route, TouchEvent,
    TrackpadPinch, Vec2, WheelEvent,
};

/// Sets the true cursor, and returns how far it came.
fn place_cursor<A: 'static>(parts: &mut Parts<A>, position: Vec2, origin: Origin, app: &mut A) -> Vec2 {
    let delta = parts.devices.cursor.place(position, origin);
    parts.refresh_hover(app);
    delta
}

/// Which regions a mouse button's or finger's event is in. A mouse button's moves the cursor there first.
fn aim_at<A: 'static>(parts: &mut Parts<A>, control: Control, position: Vec2, origin: Origin, app: &mut A) -> Aim {
    if matches!(control, Control::Touch(_)) {
        return Aim::At(position);
    }
    place_cursor(parts, position, origin, app);
    parts.devices.cursor.aim()
}

/// A mouse button or finger goes down.
pub(crate) fn down<A: 'static>(
    parts: &mut Parts<A>,
    control: Control,
    event: &Event,
    origin: Origin,
    app: &mut A,
) -> Route {
    let position = event.position().unwrap_or_default();
    // If it is down already, its up was lost.
    while let Some(place) = parts.presses.held_by(control, origin) {
        delivery::abandon(parts, place, app);
        parts.game.conclude_cancels();
    }
    let aim = aim_at(parts, control, position, origin, app);
    let route = delivery::begin(parts, control, event, aim, origin, app);
    if route == Route::Game {
        parts
            .game
            .each(origin, |player, at| player.land(control, position, parts.devices.modifiers_of(player.player), at));
    }
    let (landing, (stack, mut call)) = (Landing { control, position, owner: route.handler() }, parts.call(origin, app));
    stack.tell(
        |link| link.covers(origin) && Some(link.info.id) != landing.owner,
        &mut call,
        |handler, cx| handler.pressed_elsewhere(landing, cx),
    );
    route
}

/// A mouse button or finger comes up. If it was a drag and its owner got the up, that is a drop.
pub(crate) fn up<A: 'static>(
    parts: &mut Parts<A>,
    control: Control,
    event: &mut Event,
    origin: Origin,
    app: &mut A,
) -> Route {
    let position = event.position().unwrap_or_default();
    let aim = aim_at(parts, control, position, origin, app);
    let Some(place) = parts.presses.held_by(control, origin) else { return UNKNOWN };
    let Press { origin: began, owner, landing, .. } = parts.presses[place];
    event.device = began.device_id().unwrap_or_default();
    let route = delivery::end(parts, place, event, app);
    if route == Route::Game {
        parts.game.each(began, |player, at| player.lift(control, position, at));
    }
    let reached_owner = owner != Owner::Nobody && owner.route().handler() == route.handler();
    if reached_owner && position.distance(landing) >= parts.game.settings().drop_distance {
        let (stack, mut call) = parts.call(origin, app);
        stack.drop_on_regions(Dropped { control, from: landing, position, owner: route.handler() }, aim, &mut call);
    }
    route
}

pub(crate) fn cancel<A: 'static>(parts: &mut Parts<A>, control: Control, origin: Origin, app: &mut A) -> Route {
    parts.presses.held_by(control, origin).map_or(UNKNOWN, |place| delivery::abandon(parts, place, app))
}

/// Drops an event whose numbers are out of range. If it is an up, its press still ends, as a cancel.
pub(crate) fn refuse<A: 'static>(parts: &mut Parts<A>, event: &Event, origin: Origin, app: &mut A) -> Route {
    tracing::warn!("dropped an event whose numbers are not finite or are out of range");
    if let Some(control) = event.salvage().and_then(|cancel| cancel.control()) {
        cancel(parts, control, origin, app);
    }
    Route::Dropped(DropReason::OutOfRange)
}

pub(crate) fn touch_move<A: 'static>(
    parts: &mut Parts<A>,
    touch: TouchEvent,
    event: &mut Event,
    origin: Origin,
    app: &mut A,
) -> Route {
    let Some(place) = parts.presses.held_by(touch.id.into(), origin) else { return UNKNOWN };
    let origin = parts.presses[place].origin;
    event.device = origin.device_id().unwrap_or_default();
    let route = delivery::follow(parts, &[place], event, origin, app);
    if route == Route::Game {
        parts.game.each(origin, |player, at| player.move_finger(touch, at));
    } else if parts.presses[place].owner == Owner::Game {
        parts.game.each(origin, |player, _| player.slide_unseen(FingerId::Touch(touch.id)));
    }
    route
}

/// Routes the mouse's motion: after the held buttons that still have an owner, or else to whatever it is over.
#[inline]
fn route_motion<A: 'static>(parts: &mut Parts<A>, delta: Vec2, event: &Event, origin: Origin, app: &mut A) -> Route {
    let drags = |press: &Press| {
        matches!(press.control, Control::Mouse(_))
            && press.owner != Owner::Nobody
            && press.origin.players == origin.players
    };
    note_drift(parts, delta, origin);
    if !parts.presses.iter().any(drags) {
        return delivery::offer(parts, event, parts.devices.cursor.aim(), origin, app);
    }
    let held: SmallVec<[usize; 5]> = (0..parts.presses.len()).filter(|&place| drags(&parts.presses[place])).collect();
    delivery::follow(parts, &held, event, origin, app)
}

/// A knocked desk does not make the mouse the device that was last used.
#[inline]
fn note_drift<A: 'static>(parts: &mut Parts<A>, delta: Vec2, origin: Origin) {
    parts.devices.cursor.drift += delta;
    if parts.devices.cursor.drift.length_squared() >= parts.game.settings().mouse_drift.powi(2) {
        parts.note_use(origin);
    }
}

pub(crate) fn move_to<A: 'static>(
    parts: &mut Parts<A>,
    position: Vec2,
    event: &mut Event,
    origin: Origin,
    app: &mut A,
) -> Route {
    let moved = MoveEvent { position, delta: place_cursor(parts, position, origin, app) };
    event.kind = EventKind::PointerMove(moved);
    let route = route_motion(parts, moved.delta, event, origin, app);
    parts.devices.cursor.are_moves_kept = route != Route::Game;
    parts.game.each(origin, |player, at| match route {
        Route::Game => player.move_pointer(moved, at),
        _ => player.slide_unseen(FingerId::Mouse),
    });
    route
}

#[inline]
pub(crate) fn raw_motion<A: 'static>(
    parts: &mut Parts<A>,
    delta: Vec2,
    event: &Event,
    origin: Origin,
    app: &mut A,
) -> Route {
    let cursor = &parts.devices.cursor;
    let holder = cursor.lock_holder.get().and_then(|holder| parts.links().get(holder));
    let route = if !parts.devices.focus.is_focused() {
        Route::Dropped(DropReason::Unfocused)
    } else if let Some(holder) =
        holder.filter(|holder| holder.info.player.is_none_or(|own| origin.players.contains(own)))
    {
        note_drift(parts, delta, origin);
        let (stack, mut call) = parts.call(origin, app);
        stack.show_all(Some(holder.info.id), event, &mut call);
        Route::Consumed(holder.info.id)
    } else if cursor.is_locked_by_game {
        note_drift(parts, delta, origin);
        Route::Game
    } else {
        match route_motion(parts, delta, event, origin, app) {
            Route::Game if parts.devices.cursor.are_moves_kept => Route::Dropped(DropReason::MovesKept),
            route => route,
        }
    };
    if route == Route::Game {
        parts.game.each(origin, |player, at| player.raw_motion(delta, at));
    }
    route
}

pub(crate) fn warp<A: 'static>(
    parts: &mut Parts<A>,
    position: Vec2,
    event: &Event,
    origin: Origin,
    app: &mut A,
) -> Route {
    place_cursor(parts, position, origin, app);
    delivery::broadcast(parts, event, origin, app)
}

pub(crate) fn leave<A: 'static>(parts: &mut Parts<A>, event: &Event, origin: Origin, app: &mut A) -> Route {
    // Leaving one window can be reported after entering the next.
    if parts.devices.cursor.origin.window == origin.window {
        parts.devices.cursor.position = None;
        parts.refresh_hover(app);
    }
    delivery::broadcast(parts, event, origin, app)
}

pub(crate) fn lock<A: 'static>(
    parts: &mut Parts<A>,
    locked: bool,
    event: &Event,
    origin: Origin,
    app: &mut A,
) -> Route {
    let cursor = &mut parts.devices.cursor;
    (cursor.is_locked_by_game, cursor.is_anchored) = (locked, false);
    cursor.lock_holder.set(None);
    parts.refresh_hover(app);
    delivery::broadcast(parts, event, origin, app)
}

pub(crate) fn wheel<A: 'static>(
    parts: &mut Parts<A>,
    wheel: WheelEvent,
    event: &mut Event,
    origin: Origin,
    app: &mut A,
) -> Route {
    let notches = wheel.in_notches(parts.game.settings().pixels_per_notch);
    event.kind = EventKind::Wheel(WheelEvent { notches, ..wheel });
    parts.note_use(origin);
    let route = delivery::offer(parts, event, parts.devices.cursor.aim(), origin, app);
    if route == Route::Game {
        parts.game.each(origin, |player, at| player.scroll(notches, parts.devices.modifiers_of(player.player), at));
    }
    route
}

pub(crate) fn pinch<A: 'static>(
    parts: &mut Parts<A>,
    pinch: TrackpadPinch,
    event: &Event,
    origin: Origin,
    app: &mut A,
) -> Route {
    parts.note_use(origin);
    let route = delivery::offer(parts, event, parts.devices.cursor.aim(), origin, app);
    if route == Route::Game {
        let (TrackpadPinch { scale, rotation }, center) = (pinch, parts.devices.cursor.position.unwrap_or_default());
        parts.game.each(origin, |player, at| player.gesture(Gesture::Pinch { scale, rotation, center }, at));
    }
    route
}
