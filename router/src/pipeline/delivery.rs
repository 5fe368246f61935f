//! A press from its down to its end: who owns it, and who is shown each part.

use smallvec::SmallVec;

use super::loss::{self, Loss};
use super::parts::Parts;
use crate::button::End;
use crate::devices::Aim;
use crate::handler::{Answer, Scene};
use crate::origin::Origin;
use crate::stack::{Call, GiveBack, PressId, Stack};
use crate::{Control, DropReason, Event, EventKind, HandlerId, Owner, Route};

pub(super) const UNKNOWN: Route = Route::Dropped(DropReason::UnknownPress);

/// Offers an event that follows no press.
#[inline]
pub(super) fn offer<A: 'static>(parts: &mut Parts<A>, event: &Event, aim: Aim, origin: Origin, app: &mut A) -> Route {
    let (stack, mut call) = parts.call(origin, app);
    stack.offer(event, aim, None, &mut call)
}

/// Shows a lifecycle event to every handler.
pub(crate) fn broadcast<A: 'static>(parts: &mut Parts<A>, event: &Event, origin: Origin, app: &mut A) -> Route {
    parts.tell_what_is_owed(app);
    let (stack, mut call) = parts.call(origin, app);
    stack.show_all(None, event, &mut call);
    Route::Broadcast
}

/// Opens a press and offers its down. Whoever stops it is the owner.
#[inline]
pub(super) fn begin<A: 'static>(
    parts: &mut Parts<A>,
    control: Control,
    event: &Event,
    aim: Aim,
    origin: Origin,
    app: &mut A,
) -> Route {
    parts.note_use(origin);
    let (landing, modifiers) = (event.position().unwrap_or_default(), parts.devices.keyboards.held_by(origin.players));
    let Some(place) = parts.presses.open(control, origin, landing, modifiers) else {
        return Route::Dropped(DropReason::OverLimit);
    };
    let press = (parts.presses[place].id, control);
    let (stack, mut call) = call_about(parts, event, origin, app);
    let route = stack.offer(event, aim, Some(press), &mut call);
    parts.presses[place].owner = route.handler().map_or(Owner::Game, Owner::Handler);
    // A blocker that this very press closed has used it.
    if matches!(route, Route::Blocked(id) if parts.links().get(id).is_some_and(|blocker| blocker.is_live())) {
        parts.presses[place].give_back = GiveBack::Pending;
    }
    route
}

#[inline]
fn call_about<'a, A: 'static>(
    parts: &'a mut Parts<A>,
    event: &Event,
    origin: Origin,
    app: &'a mut A,
) -> (&'a mut Stack<A>, Call<'a, A>) {
    let (stack, call) = parts.call(origin, app);
    let wants_text = matches!(event.kind, EventKind::KeyDown(_)) && stack.typist(Some(origin)).is_some();
    (stack, Call { scene: Scene { wants_text, ..call.scene }, ..call })
}

/// Shows a follow-up to those who have any of these presses. If the route is `Game`, the game owns one of them.
pub(super) fn follow<A: 'static>(
    parts: &mut Parts<A>,
    places: &[usize],
    event: &Event,
    origin: Origin,
    app: &mut A,
) -> Route {
    let ids: SmallVec<[PressId; 5]> = places.iter().map(|&place| parts.presses[place].id).collect();
    let (stack, mut call) = call_about(parts, event, origin, app);
    match stack.follow(&ids, event, &mut call) {
        Some((taker, Answer::TookOver)) => take_over(parts, places[0], taker, app),
        Some((handler, Answer::Consumed)) => Route::Consumed(handler),
        Some((blocker, _)) => Route::Blocked(blocker),
        None => {
            let routes = places.iter().map(|&place| parts.presses[place].owner.route());
            // It went as far as the lowest owner.
            let rank =
                |route: &Route| route.handler().and_then(|owner| parts.links().get(owner)).map(|link| link.rank());
            routes.min_by_key(rank).unwrap_or(Route::Orphaned)
        }
    }
}

/// The handler takes this press, and with a mouse button every other one that it was shown.
fn take_over<A: 'static>(parts: &mut Parts<A>, place: usize, taker: HandlerId, app: &mut A) -> Route {
    let is_mouse = |control| matches!(control, Control::Mouse(_));
    let (control, players) = (parts.presses[place].control, parts.presses[place].origin.players);
    for other in 0..parts.presses.len() {
        let press = &parts.presses[other];
        let is_taken =
            other == place || is_mouse(control) && is_mouse(press.control) && press.origin.players == players;
        if let Some(link) = parts.links().get(taker).filter(|_| is_taken && parts.stack.was_shown(taker, press.id)) {
            loss::cancel(parts, other, Loss::Below(&link));
            parts.presses[other].owner = Owner::Handler(taker);
        }
    }
    parts.tell_what_is_owed(app);
    Route::Consumed(taker)
}

/// Shows an up to those who have its press, and closes that. Below whoever consumes it, it is a cancel.
#[inline]
pub(super) fn end<A: 'static>(parts: &mut Parts<A>, place: usize, event: &Event, app: &mut A) -> Route {
    let (id, origin) = (parts.presses[place].id, parts.presses[place].origin);
    let (stack, mut call) = parts.call(origin, app);
    let consumer = stack.end(id, event, &mut call);
    if consumer.is_some() {
        // Those above have had their up, so only those below still have the press.
        loss::cancel(parts, place, Loss::Forgotten);
        parts.tell_what_is_owed(app);
    }
    let press = parts.presses.close(place);
    if press.give_back == GiveBack::Done {
        parts.game.each(origin, |player, at| player.actions.release(press.control, End::Up, at.now));
    }
    consumer.map_or(press.owner.route(), Route::Consumed)
}

/// Cancels a press for everyone, and forgets it.
pub(super) fn abandon<A: 'static>(parts: &mut Parts<A>, place: usize, app: &mut A) -> Route {
    loss::cancel(parts, place, Loss::Forgotten);
    parts.presses.close(place);
    parts.tell_what_is_owed(app);
    Route::Broadcast
}

/// Cancels an owner's press for everyone. It stays known, so that its repeats and its up go nowhere.
pub(crate) fn give_up<A: 'static>(parts: &mut Parts<A>, owner: HandlerId, control: Control) {
    for place in 0..parts.presses.len() {
        if (parts.presses[place].control, parts.presses[place].owner) == (control, Owner::Handler(owner)) {
            loss::cancel(parts, place, Loss::Orphaned);
        }
    }
}

/// Takes something from those below the handler that a route names, and tells them.
pub(super) fn keep_from_below<A: 'static>(
    parts: &mut Parts<A>,
    route: Route,
    app: &mut A,
    take: impl FnOnce(&mut Parts<A>, Loss),
) {
    if let Some(keeper) = route.handler().and_then(|keeper| parts.links().get(keeper)) {
        take(parts, Loss::Below(&keeper));
        parts.tell_what_is_owed(app);
    }
}
