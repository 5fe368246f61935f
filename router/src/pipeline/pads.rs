//! Pads: plugging them in, turning values into presses, and keeping sticks from freezing.

use std::sync::Arc;

use super::delivery::{self, UNKNOWN};
use super::loss::{self, Loss};
use super::parts::Parts;
use crate::action::Cause;
use crate::devices::Aim;
use crate::origin::Origin;
use crate::stack::GiveBack;
use crate::{
    Control, DropReason, Event, EventKind, Modifiers, PadAxisEvent, PadButtonEvent, PadButtonPhase, PadId, PadInfo,
    Route, Vec2,
};

const OVER_LIMIT: Route = Route::Dropped(DropReason::OverLimit);

pub(crate) fn connect<A: 'static>(
    parts: &mut Parts<A>,
    id: PadId,
    info: &Arc<PadInfo>,
    event: &Event,
    app: &mut A,
) -> Route {
    if !parts.devices.plug_in(id, info, parts.game.now()) {
        return OVER_LIMIT;
    }
    loss::follow_seats(parts);
    let origin = parts.devices.origin_of(event, None);
    parts.game.each(origin, |player, _| player.connect(id, info));
    delivery::broadcast(parts, event, origin, app)
}

pub(crate) fn disconnect<A: 'static>(
    parts: &mut Parts<A>,
    id: PadId,
    event: &Event,
    origin: Origin,
    app: &mut A,
) -> Route {
    if parts.devices.pads.get(id).is_none() {
        return UNKNOWN;
    }
    loss::take_away(parts, |other| other.device == origin.device, Loss::Forgotten);
    parts.game.each(origin, |player, _| player.disconnect(id));
    parts.devices.unplug(id, parts.game.now());
    loss::follow_seats(parts);
    delivery::broadcast(parts, event, origin, app)
}

/// Input from a pad that is not known connects it, which may give it a seat. Gives the input's origin after that.
fn plugged_in<A: 'static>(parts: &mut Parts<A>, id: PadId, event: &mut Event, origin: Origin, app: &mut A) -> Origin {
    if parts.devices.pads.get(id).is_none() {
        connect(parts, id, &Arc::default(), &Event::pad_connect(id, PadInfo::default()).at(event.time), app);
    }
    event.window = parts.devices.focus.window();
    parts.devices.renewed(origin)
}

pub(crate) fn button<A: 'static>(
    parts: &mut Parts<A>,
    changed: PadButtonEvent,
    event: &mut Event,
    origin: Origin,
    app: &mut A,
) -> Route {
    let origin = plugged_in(parts, changed.pad, event, origin, app);
    let (control, value) = (Control::PadButton(changed.pad, changed.button), changed.value);
    let Some(pad) = parts.devices.pads.get(changed.pad) else { return OVER_LIMIT };
    let phase = pad.set(control, value, parts.game.settings().threshold, origin.feed);
    if !parts.hears_pads() {
        return Route::Dropped(DropReason::Unfocused);
    }
    event.kind = EventKind::PadButton(PadButtonEvent { phase, ..changed });
    let place = parts.presses.held_on(control, origin);
    let route = match (phase, place) {
        (PadButtonPhase::Idle, _) => delivery::offer(parts, event, Aim::Anywhere, origin, app),
        (PadButtonPhase::Down, _) if changed.repeat => return UNKNOWN,
        (PadButtonPhase::Down, _) if parts.devices.seats.claim(changed.pad) => {
            parts.presses.open(control, origin, Vec2::ZERO, Modifiers::empty());
            loss::follow_seats(parts);
            parts.note_use(parts.devices.renewed(origin));
            return Route::ClaimedSeat;
        }
        (PadButtonPhase::Down, _) => delivery::begin(parts, control, event, Aim::Anywhere, origin, app),
        (PadButtonPhase::Held, Some(place)) => delivery::follow(parts, &[place], event, origin, app),
        (PadButtonPhase::Up, Some(place)) => delivery::end(parts, place, event, app),
        (PadButtonPhase::Held | PadButtonPhase::Up, None) => return UNKNOWN,
    };
    match (route, phase) {
        (Route::Game, _) => parts.game.each(origin, |player, at| player.push(control, value, phase, at)),
        (_, PadButtonPhase::Idle | PadButtonPhase::Down) => keep_from_below(parts, control, route, origin, app),
        (Route::Orphaned, PadButtonPhase::Held)
            if place.is_some_and(|place| parts.presses[place].give_back == GiveBack::Done) =>
        {
            parts.game.each(origin, |player, at| player.actions.set_level(control, value, Cause::Input, at.now));
        }
        _ => {}
    }
    route
}

pub(crate) fn axis<A: 'static>(
    parts: &mut Parts<A>,
    moved: PadAxisEvent,
    event: &mut Event,
    origin: Origin,
    app: &mut A,
) -> Route {
    let (origin, control) = (plugged_in(parts, moved.pad, event, origin, app), Control::PadAxis(moved.pad, moved.axis));
    let Some(pad) = parts.devices.pads.get(moved.pad) else { return OVER_LIMIT };
    let before = pad.level(control).map_or(0.0, |level| level.value);
    pad.set(control, moved.value, parts.game.settings().threshold, origin.feed);
    if !parts.hears_pads() {
        return Route::Dropped(DropReason::Unfocused);
    }
    // Only crossing the threshold counts as use, so that an axis that rests off centre and jitters does not.
    let firm = parts.game.settings().threshold.press_at;
    if moved.value.abs() >= firm && before.abs() < firm && !moved.repeat {
        parts.note_use(origin);
    }
    let route = delivery::offer(parts, event, Aim::Anywhere, origin, app);
    if route == Route::Game {
        let cause = if moved.repeat { Cause::Redealt } else { Cause::Input };
        parts.game.each(origin, |player, at| player.set_level(control, moved.value, cause, at));
    }
    keep_from_below(parts, control, route, origin, app);
    route
}

fn keep_from_below<A: 'static>(parts: &mut Parts<A>, control: Control, route: Route, origin: Origin, app: &mut A) {
    delivery::keep_from_below(parts, route, app, |parts, loss| loss::withhold(parts, control, origin, loss));
}

/// Ends a button's press, or brings an axis to rest, for everyone and without firing any trigger.
pub(crate) fn cancel<A: 'static>(
    parts: &mut Parts<A>,
    id: PadId,
    control: Control,
    origin: Origin,
    app: &mut A,
) -> Route {
    if let Some(place) = parts.presses.held_on(control, origin) {
        return delivery::abandon(parts, place, app);
    }
    let pad = parts.devices.pads.get(id).filter(|pad| pad.level(control).is_some_and(|level| !level.is_down));
    let Some(pad) = pad else { return UNKNOWN };
    pad.set(control, 0.0, parts.game.settings().threshold, None);
    loss::withhold(parts, control, origin, Loss::Forgotten);
    parts.tell_what_is_owed(app);
    Route::Broadcast
}
