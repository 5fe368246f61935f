//! A polled state with no router in front of it.

use std::sync::Arc;

use super::{Cadence, Game, Input, PlayerState};
use crate::action::Cause;
use crate::limits::{MAX_PADS, MAX_TOUCHES};
use crate::player::Players;
use crate::{Control, Device, Event, EventKind, MoveEvent, Settings, Time, Vec2};

/// A polled state that is written directly, for tests and for programs that do their own routing.
///
/// It takes each event at its word: it knows no owners, and reports a release even if it saw no press. It reads keys,
/// text, the mouse, touches and pads. For focus, modifiers, actions and players, use an
/// [`InputRouter`](crate::InputRouter), which works just as well with no handlers.
///
/// ```
/// # use input_router_core::*;
/// let mut state = InputState::default();
/// state.apply(&Event::key_up(Code::KeyW));
/// assert!(state.frame(Time::ZERO).released(Code::KeyW));
/// ```
pub struct InputState {
    game: Game,
    inputs: [Input; 2],
    cursor: Option<Vec2>,
}

impl Default for InputState {
    fn default() -> InputState {
        InputState::with_settings(Settings::default())
    }
}

impl InputState {
    /// An idle state with these thresholds.
    pub fn with_settings(settings: Settings) -> InputState {
        InputState { game: Game::new(settings, Default::default()), inputs: Default::default(), cursor: None }
    }

    /// Writes one event. One that is [out of range](Event::is_in_range) is dropped with a warning.
    pub fn apply(&mut self, event: &Event) {
        self.advance(event.time);
        if !event.is_in_range() {
            tracing::warn!("dropped an event whose numbers are not finite or are out of range");
            return event.salvage().iter().for_each(|cancel| self.apply(cancel));
        }
        let from = self.cursor;
        if let EventKind::PointerMove(_)
        | EventKind::PointerDown(_)
        | EventKind::PointerUp(_)
        | EventKind::PointerWarp(_)
        | EventKind::PointerLeave = event.kind
        {
            self.cursor = event.position();
        }
        self.game.each(Players::DEFAULT, |state, env| write(event, from, state, env));
    }

    /// Ends a frame and returns it.
    pub fn frame(&mut self, now: Time) -> Input {
        self.publish(Cadence::Frame, now)
    }

    /// Ends a fixed step and returns it.
    pub fn step(&mut self, now: Time) -> Input {
        self.publish(Cadence::Step, now)
    }

    fn advance(&mut self, to: Time) {
        self.game.env.now = self.game.env.now.max(to);
        self.game.run_timers();
    }

    fn publish(&mut self, cadence: Cadence, now: Time) -> Input {
        self.advance(now);
        let input = &mut self.inputs[cadence as usize];
        self.game.publish(cadence, now, input);
        input.cursor = self.cursor;
        input.clone()
    }
}

fn is_over_limit(event: &Event, state: &PlayerState) -> bool {
    match (&event.kind, event.source()) {
        (EventKind::TouchStart(touch), _) => !state.held(touch.id.into()) && state.fingers_down() >= MAX_TOUCHES,
        (_, Some(Device::Pad(pad))) => !state.is_connected(pad) && state.pads_connected() >= MAX_PADS,
        _ => false,
    }
}

fn write(event: &Event, cursor: Option<Vec2>, state: &mut PlayerState, env: &mut super::Env) {
    let held = event.control().is_some_and(|control| state.held(control));
    if is_over_limit(event, state) {
        return tracing::warn!("refused an event: too many touches or pads at once");
    }
    if let Some(pad) = event.control().and_then(Control::pad).filter(|&pad| !state.is_connected(pad)) {
        state.connect(pad, &Arc::default());
    }
    match &event.kind {
        EventKind::KeyDown(key) if !held && !key.repeat => state.press(key.key, env),
        EventKind::KeyUp(key) => state.release(key.key, env),
        EventKind::Text(typed) => state.type_text(&typed.text),
        EventKind::Preedit(preedit) => state.set_preedit(preedit),
        EventKind::PointerMove(MoveEvent { position, .. }) => {
            state.move_pointer(MoveEvent { position: *position, delta: *position - cursor.unwrap_or(*position) }, env);
        }
        EventKind::PointerDown(click) if !held => {
            state.place_pointer(click.position);
            state.press(click.button, env);
        }
        EventKind::PointerUp(click) => {
            state.place_pointer(click.position);
            state.release(click.button, env);
        }
        EventKind::RawMotion(delta) => state.raw_motion(*delta),
        EventKind::Wheel(wheel) => state.scroll(wheel.in_notches(env.settings.pixels_per_notch), env),
        EventKind::TouchStart(touch) if !held => state.touch_start(*touch, env),
        EventKind::TouchMove(touch) if held => state.touch_move(*touch, env),
        EventKind::TouchEnd(touch) if held => state.touch_end(*touch, env),
        EventKind::TouchEnd(touch) => state.touch_end_unseen(*touch, env.now),
        EventKind::PadButton(changed) => {
            let control = Control::PadButton(changed.pad, changed.button);
            match (held, env.settings.threshold.is_held(changed.value, held)) {
                (false, true) => state.press(control, env),
                (true, false) => state.release(control, env),
                _ => {}
            }
            state.set_analog(control, changed.value, Cause::Input, env);
        }
        EventKind::PadAxis(moved) => {
            state.set_analog(Control::PadAxis(moved.pad, moved.axis), moved.value, Cause::Input, env);
        }
        EventKind::PadConnect(pad, info) => state.connect(*pad, info),
        EventKind::PadDisconnect(pad) => {
            let held: Vec<_> = state.held_pad_buttons(*pad).collect();
            held.into_iter().for_each(|control| state.cancel(control, env));
            state.disconnect(*pad, env);
        }
        EventKind::Cancel(axis @ Control::PadAxis(..)) => state.set_analog(*axis, 0.0, Cause::Cancelled, env),
        EventKind::Cancel(control) => state.cancel(*control, env),
        _ => {}
    }
}
