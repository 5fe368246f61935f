//! Virtual inputs, which no handler is shown.

use super::parts::Parts;
use crate::action::Cause;
use crate::devices::Written;
use crate::origin::Origin;
use crate::{DropReason, Route, Vec2, VirtualEvent};

pub(crate) fn write<A: 'static>(parts: &mut Parts<A>, event: &VirtualEvent, origin: Origin) -> Route {
    let blocker = parts.stack.blocker_of(origin).map(|blocker| blocker.info.id);
    let written = Written { id: event.id.clone(), value: event.value, origin, is_blocked: blocker.is_some() };
    if !parts.devices.virtuals.write(written) {
        return Route::Dropped(DropReason::OverLimit);
    }
    // Another window's write may have reached the game, and this one replaces it.
    let value = if blocker.is_some() { Vec2::ZERO } else { event.value };
    let cause = if event.cancelled || blocker.is_some() { Cause::Cancelled } else { Cause::Input };
    parts.game.write_virtual(origin, &event.id, value, cause);
    blocker.map_or(Route::Game, Route::Blocked)
}
