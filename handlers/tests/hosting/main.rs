//! The viewport, the rebinding capture and the lobby.

mod capture;
mod lobby;
mod viewport;

use input_router_core::{Event, InputRouter, PadButton, PadId, Route};

const PAD: PadId = PadId(0);

/// Dispatches each event, and returns the route of the last.
fn send<A: 'static>(router: &mut InputRouter<A>, app: &mut A, events: impl IntoIterator<Item = Event>) -> Route {
    events.into_iter().map(|event| router.dispatch(event, app)).fold(Route::Queued, |_, route| route)
}

fn south(pad: u32, value: f32) -> Event {
    Event::pad_button(PadId(pad), PadButton::SOUTH, value)
}
