//! A polled state with no handlers in front of it.

use super::InputRouter;
use crate::button::End;
use crate::origin::Origin;
use crate::player::Players;
use crate::{DropReason, Event, EventKind, Input, Route, Settings, Time};

/// A polled state that is written directly, for tests and for programs that do their own routing.
///
/// It takes each event at its word: it knows no owners, and reports a release even if it saw no press. For focus,
/// several devices, actions and players, use an [`InputRouter`], which works just as well with no handlers.
///
/// ```
/// # use input_router_core::*;
/// let mut state = InputState::default();
/// state.apply(&Event::key_up(Code::KeyW));
/// assert!(state.frame(Time::ZERO).released(Code::KeyW));
/// ```
#[derive(Default)]
pub struct InputState(InputRouter);

impl InputState {
    /// An idle state with these thresholds.
    pub fn with_settings(settings: Settings) -> InputState {
        InputState(InputRouter::with_settings(settings))
    }

    /// Writes one event. One that is [out of range](Event::is_in_range) is dropped with a warning.
    pub fn apply(&mut self, event: &Event) {
        let kind = if let EventKind::Focus(_) = event.kind { EventKind::Focus(true) } else { event.kind.clone() };
        let route = self.0.dispatch(Event::from(kind).at(event.time), &mut ());
        let Some(control) = event.control().filter(|_| route == Route::Dropped(DropReason::UnknownPress)) else {
            return;
        };
        self.0.parts.game.each(Origin::of(Players::FIRST), |state, at| match (&event.kind, event.position()) {
            (EventKind::PointerUp(_) | EventKind::TouchEnd(_), Some(position)) => state.lift(control, position, at),
            (EventKind::KeyUp(_), _) => state.release(control, End::Up, at),
            (EventKind::Cancel(_), _) if control.pad().is_none() => state.release(control, End::Cancel, at),
            _ => {}
        });
    }

    /// Ends a frame and returns it.
    pub fn frame(&mut self, now: Time) -> Input {
        self.0.frame(now, &mut ())
    }

    /// Ends a fixed step and returns it.
    pub fn step(&mut self, now: Time) -> Input {
        self.0.step(now, &mut ())
    }
}
