//! Keys, modifiers and text.

use super::delivery::{self, UNKNOWN};
use super::loss;
use super::parts::Parts;
use crate::button::End;
use crate::devices::Aim;
use crate::limits::MAX_OTHER_PRESSES;
use crate::origin::Origin;
use crate::{Control, DropReason, Event, EventKind, Key, KeyEvent, Modifiers, Owner, Preedit, Route, TextEvent};

#[inline]
pub(crate) fn down<A: 'static>(
    parts: &mut Parts<A>,
    down: KeyEvent,
    event: &mut Event,
    origin: Origin,
    app: &mut A,
) -> Route {
    let control = Control::Key(down.key);
    let held = parts.presses.held_on(control, origin);
    if held.is_none() && down.repeat {
        return UNKNOWN;
    }
    // On a repeat too: if its up was lost, a correction from the platform may have cleared it since.
    if !down.modifier().is_empty() {
        parts.devices.keyboards.press(down.key, down.modifier(), origin);
        parts.signals.add_work();
    }
    if let Some(place) = held.or_else(|| join(parts, control, origin)) {
        event.kind = EventKind::KeyDown(down.with_repeat(true));
        return follow(parts, place, event, app);
    }
    if let Some(letter) = down.logical {
        parts.devices.key_labels.set(down.key, letter);
    }
    let route = delivery::begin(parts, control, event, Aim::Anywhere, origin, app);
    if route == Route::Game {
        parts.game.each(origin, |player, at| player.press(control, parts.devices.modifiers_of(player.player), at));
    }
    route
}

/// A key that the same players hold on another keyboard is one press, which lasts until both are up.
#[inline]
fn join<A>(parts: &mut Parts<A>, control: Control, origin: Origin) -> Option<usize> {
    let place = parts.presses.iter().position(|press| {
        press.control == control && press.origin.players == origin.players && press.owner != Owner::Nobody
    })?;
    let holders = &mut parts.presses[place].holders;
    holders.extend((holders.len() < MAX_OTHER_PRESSES).then_some(origin));
    Some(place)
}

/// Says whether another keyboard still holds the press.
#[inline]
fn leave<A>(parts: &mut Parts<A>, place: usize, origin: Origin) -> bool {
    let holders = &mut parts.presses[place].holders;
    holders.retain(|holder| holder.device != origin.device);
    !holders.is_empty()
}

fn follow<A: 'static>(parts: &mut Parts<A>, place: usize, event: &mut Event, app: &mut A) -> Route {
    let origin = parts.presses[place].origin;
    event.device = origin.device_id().unwrap_or_default();
    delivery::follow(parts, &[place], event, origin, app)
}

#[inline]
pub(crate) fn up<A: 'static>(
    parts: &mut Parts<A>,
    up: KeyEvent,
    event: &mut Event,
    origin: Origin,
    app: &mut A,
) -> Route {
    // It counts on its own up, though a correction from the platform may have come first and cleared it.
    if !up.modifier().is_empty() {
        parts.devices.keyboards.press(up.key, up.modifier(), origin);
    }
    let route = match parts.presses.held_on(up.key.into(), origin) {
        None => UNKNOWN,
        Some(place) if leave(parts, place, origin) => Route::Dropped(DropReason::HeldElsewhere),
        Some(place) => {
            let origin = parts.presses[place].origin;
            event.device = origin.device_id().unwrap_or_default();
            let route = delivery::end(parts, place, event, app);
            if route == Route::Game {
                parts.game.each(origin, |player, at| player.release(up.key.into(), End::Up, at));
            }
            route
        }
    };
    release_modifier(parts, up.key, origin);
    route
}

pub(crate) fn cancel<A: 'static>(parts: &mut Parts<A>, key: Key, origin: Origin, app: &mut A) -> Route {
    let route = match parts.presses.held_on(key.into(), origin) {
        None => UNKNOWN,
        Some(place) if leave(parts, place, origin) => Route::Dropped(DropReason::HeldElsewhere),
        Some(place) => delivery::abandon(parts, place, app),
    };
    release_modifier(parts, key, origin);
    route
}

#[inline]
fn release_modifier<A>(parts: &mut Parts<A>, key: Key, origin: Origin) {
    if parts.devices.keyboards.release(key, origin) {
        parts.signals.add_work();
    }
}

pub(crate) fn text<A: 'static>(
    parts: &mut Parts<A>,
    typed: TextEvent,
    event: &mut Event,
    origin: Origin,
    app: &mut A,
) -> Route {
    let route = match typed.key.and_then(|key| parts.presses.held_on(key.into(), origin)) {
        Some(place) => follow(parts, place, event, app),
        None => delivery::offer(parts, event, Aim::Anywhere, origin, app),
    };
    if route == Route::Game {
        parts.game.each(origin, |player, _| player.type_text(&typed.text));
    }
    route
}

pub(crate) fn preedit<A: 'static>(
    parts: &mut Parts<A>,
    preedit: &Preedit,
    event: &Event,
    origin: Origin,
    app: &mut A,
) -> Route {
    parts.devices.keyboards.set_composing(!preedit.text.is_empty(), origin);
    let route = delivery::offer(parts, event, Aim::Anywhere, origin, app);
    if route == Route::Game {
        parts.game.each(origin, |player, _| player.set_preedit(preedit));
    }
    delivery::keep_from_below(parts, route, app, |parts, loss| loss::end_preedit(parts, origin, loss));
    route
}

pub(crate) fn correct<A: 'static>(
    parts: &mut Parts<A>,
    truth: Modifiers,
    event: &Event,
    origin: Origin,
    app: &mut A,
) -> Route {
    parts.devices.keyboards.correct(truth, origin);
    parts.signals.add_work();
    delivery::broadcast(parts, event, origin, app)
}
