//! A polled state with no router in front of it.

use std::sync::Arc;

use crate::action::Cause;
use crate::button::End;
use crate::game::Game;
use crate::limits::{MAX_PADS, MAX_TOUCHES};
use crate::origin::Origin;
use crate::player::Players;
use crate::state::{Moment, PlayerState, WindowState};
use crate::{Cadence, Control, Device, Event, EventKind, Input, MoveEvent, PadButtonPhase, Settings, Time, Vec2};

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
        InputState { game: Game::new(settings, Default::default(), Default::default()), cursor: None }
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
        self.game.each(Origin::of(Players::FIRST), |state, at| write(event, from, state, at));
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
        self.game.set_now(self.game.now().max(to));
        self.game.run_timers();
        // Nobody listens.
        while self.game.take_news().is_some() {}
    }

    fn publish(&mut self, cadence: Cadence, now: Time) -> Input {
        self.advance(now);
        self.game.publish(cadence, now, WindowState { cursor: self.cursor, ..WindowState::default() })
    }
}

fn write(event: &Event, cursor: Option<Vec2>, state: &mut PlayerState, at: &Moment) {
    let held = event.control().is_some_and(|control| state.held(control));
    let new_pad = match event.source() {
        Some(Device::Pad(pad)) if state.connected_pads().all(|known| known != pad) => Some(pad),
        _ => None,
    };
    let is_new_touch = matches!(event.kind, EventKind::TouchStart(_)) && !held;
    if new_pad.is_some() && state.connected_pads().count() >= MAX_PADS
        || is_new_touch && state.fingers_down() >= MAX_TOUCHES
    {
        return tracing::warn!("refused an event: too many touches or pads at once");
    }
    new_pad.filter(|_| event.control().is_some()).into_iter().for_each(|pad| state.connect(pad, &Arc::default()));
    match &event.kind {
        EventKind::KeyDown(key) if !held && !key.repeat => state.press(key.key.into(), at),
        EventKind::KeyUp(key) => state.release(key.key.into(), End::Up, at),
        EventKind::Text(typed) => state.type_text(&typed.text),
        EventKind::Preedit(preedit) => state.preedit.clone_from(preedit),
        &EventKind::PointerMove(MoveEvent { position, .. }) => {
            state.move_pointer(MoveEvent { position, delta: position - cursor.unwrap_or(position) }, at);
        }
        EventKind::PointerDown(click) if !held => state.land(click.button.into(), click.position, at),
        EventKind::PointerUp(click) => state.lift(click.button.into(), click.position, at),
        EventKind::RawMotion(delta) => state.raw_motion(*delta, at),
        EventKind::Wheel(wheel) => state.scroll(wheel.in_notches(at.settings.pixels_per_notch), at),
        EventKind::TouchStart(touch) if !held => state.land(touch.id.into(), touch.position, at),
        EventKind::TouchMove(touch) if held => state.move_finger(*touch, at),
        EventKind::TouchEnd(touch) => state.lift(touch.id.into(), touch.position, at),
        EventKind::PadButton(changed) => {
            let phase = PadButtonPhase::between(held, at.settings.threshold.is_held(changed.value, held));
            state.push(Control::PadButton(changed.pad, changed.button), changed.value, phase, at);
        }
        EventKind::PadAxis(moved) => {
            state.set_level(Control::PadAxis(moved.pad, moved.axis), moved.value, Cause::Input, at)
        }
        EventKind::PadConnect(pad, info) => state.connect(*pad, info),
        EventKind::PadDisconnect(pad) => {
            for (control, is_press) in state.held_on(*pad) {
                if is_press {
                    state.release(control, End::Cancel, at)
                } else {
                    state.set_level(control, 0.0, Cause::Cancelled, at)
                }
            }
            state.disconnect(*pad);
        }
        EventKind::Cancel(axis @ Control::PadAxis(..)) => state.set_level(*axis, 0.0, Cause::Cancelled, at),
        EventKind::Cancel(control) => state.release(*control, End::Cancel, at),
        EventKind::KeyDown(_) | EventKind::PointerDown(_) | EventKind::TouchStart(_) | EventKind::TouchMove(_) => {}
        EventKind::Modifiers(_) | EventKind::PointerWarp(_) | EventKind::PointerEnter | EventKind::PointerLeave => {}
        EventKind::CursorLock(_) | EventKind::TrackpadPinch(_) | EventKind::Virtual(_) | EventKind::Focus(_) => {}
    }
}
