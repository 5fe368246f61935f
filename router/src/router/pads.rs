//! Pads: plugging them in, turning values into presses, and keeping sticks from freezing.

use std::sync::Arc;

use smallvec::SmallVec;

use super::deliver::Aim;
use super::stack::takes_in;
use super::{ANY, DropReason, InputRouter, Origin, Route};
use crate::action::Cause;
use crate::limits::MAX_PADS;
use crate::player::Players;
use crate::{
    Control, Device, Event, EventKind, HandlerInfo, PadAxis, PadAxisEvent, PadButtonEvent, PadButtonPhase, PadId,
    PadInfo,
};

pub(super) type PadList = SmallVec<[PadId; MAX_PADS]>;

/// A connected pad as it physically is, whoever is shown its input.
pub(super) struct ConnectedPad {
    pub(super) id: PadId,
    pub(super) info: Arc<PadInfo>,
    pub(super) players: Players,
    /// A button that is down with no press is dead: it went down unseen, or was cancelled.
    down: [bool; 256],
    /// Its buttons' and axes' values, other than zero.
    pub(super) values: Vec<(Control, f32)>,
}

impl ConnectedPad {
    fn set(&mut self, control: Control, value: f32) {
        crate::pad::set_value(control, value, &mut self.values);
    }

    /// An event for each axis that is off centre.
    pub(super) fn sticks(&self) -> SmallVec<[Event; 4]> {
        let mut values: SmallVec<[_; 8]> = self.values.iter().copied().collect();
        values.sort_unstable_by_key(|&(control, _)| control);
        let event = |(control, value)| match control {
            Control::PadAxis(pad, axis) => Some(Event::pad_axis(pad, axis, value)),
            _ => None,
        };
        values.into_iter().filter_map(event).collect()
    }
}

#[derive(Default)]
pub(super) struct Pads {
    pub(super) connected: Vec<ConnectedPad>,
    /// A pad too many keeps sending events, and one warning is enough.
    warned: bool,
}

impl Pads {
    pub(super) fn index_of(&self, id: PadId) -> Option<usize> {
        self.connected.iter().position(|pad| pad.id == id)
    }

    pub(super) fn ids(&self) -> PadList {
        self.connected.iter().map(|pad| pad.id).collect()
    }
}

impl<A: 'static> InputRouter<A> {
    fn origin_of(&self, pad: &ConnectedPad) -> Origin {
        Origin { window: self.focus.window(), players: pad.players, ..Origin::DEFAULT }
    }

    /// The connected pads that a handler's limits take in.
    pub(super) fn pads_within(&self, handler: &HandlerInfo) -> PadList {
        self.pads.connected.iter().filter(|pad| takes_in(handler, self.origin_of(pad))).map(|pad| pad.id).collect()
    }

    pub(super) fn pad_connect(&mut self, id: PadId, info: &Arc<PadInfo>, event: &Event, app: &mut A) -> Route {
        let index = match self.pads.index_of(id) {
            Some(index) => index,
            None if self.pads.connected.len() == MAX_PADS => {
                if !std::mem::replace(&mut self.pads.warned, true) {
                    tracing::warn!(pad = id.0, limit = MAX_PADS, "refused a pad: too many are connected");
                }
                return Route::Dropped(DropReason::OverLimit);
            }
            None => {
                let (info, players) = (Arc::clone(info), Players::NONE);
                self.pads.connected.push(ConnectedPad { id, info, players, down: [false; 256], values: Vec::new() });
                self.pads.connected.len() - 1
            }
        };
        self.pads.connected[index].info = Arc::clone(info);
        self.site.seats.pad_connected(id, &info.identity);
        self.follow_seats();
        self.site.origin = self.origin_of(&self.pads.connected[index]);
        self.play_into(|state, _| state.connect(id, info));
        self.broadcast(event, app)
    }

    pub(super) fn pad_disconnect(&mut self, id: PadId, event: &Event, app: &mut A) -> Route {
        let Some(index) = self.pads.index_of(id) else { return Route::Dropped(DropReason::UnknownPress) };
        for slot in self.presses.select(|press| press.control.pad() == Some(id)) {
            self.abandon(slot, app);
        }
        self.play_into(|state, env| state.disconnect(id, env));
        self.pads.connected.remove(index);
        self.pads.warned = false;
        self.site.seats.pad_disconnected(id);
        self.broadcast(event, app)
    }

    /// The index of the pad that an event comes from, connecting it if need be.
    fn plugged_in(&mut self, id: PadId, event: &mut Event, app: &mut A) -> Option<usize> {
        let index = self.pads.index_of(id).or_else(|| {
            self.pad_connect(id, &Arc::default(), &Event::pad_connect(id, PadInfo::default()).at(event.time), app);
            self.pads.index_of(id)
        })?;
        self.site.origin = self.origin_of(&self.pads.connected[index]);
        event.window = self.site.origin.window;
        Some(index)
    }

    pub(super) fn hears_pads(&self) -> bool {
        self.is_focused() || self.settings().background_input
    }

    pub(super) fn pad_button(&mut self, changed: PadButtonEvent, event: &mut Event, app: &mut A) -> Route {
        let Some(index) = self.plugged_in(changed.pad, event, app) else {
            return Route::Dropped(DropReason::OverLimit);
        };
        let (control, value) = (Control::PadButton(changed.pad, changed.button), changed.value);
        let pad = &mut self.pads.connected[index];
        let was_down = pad.down[usize::from(changed.button.0)];
        let is_down = self.site.game.env.settings.threshold.is_held(value, was_down);
        pad.down[usize::from(changed.button.0)] = is_down;
        pad.set(control, value);
        if !self.hears_pads() {
            return Route::Dropped(DropReason::Unfocused);
        }
        let phase = match (was_down, is_down) {
            (false, false) => PadButtonPhase::Idle,
            (false, true) => PadButtonPhase::Down,
            (true, true) => PadButtonPhase::Held,
            (true, false) => PadButtonPhase::Up,
        };
        event.kind = EventKind::PadButton(PadButtonEvent { phase, ..changed });
        let route = match (phase, self.presses.find::<ANY>(control, self.site.origin.players)) {
            (PadButtonPhase::Idle, _) => self.offer::<ANY>(&*event, Aim::Anywhere, None, app),
            (PadButtonPhase::Down, _) => {
                self.note_use(Device::Pad(changed.pad));
                self.begin::<ANY>(control, &*event, Aim::Anywhere, app)
            }
            (PadButtonPhase::Held, Some(slot)) => self.follow(&[slot], event, app),
            (PadButtonPhase::Up, Some(slot)) => self.end::<ANY>(slot, control, &*event, app),
            (_, None) => return Route::Dropped(DropReason::UnknownPress),
        };
        if route == Route::Game {
            self.play_into(|state, env| {
                match phase {
                    PadButtonPhase::Down => state.press(control, env),
                    PadButtonPhase::Up => state.release(control, env),
                    PadButtonPhase::Idle | PadButtonPhase::Held => {}
                }
                state.set_analog(control, value, Cause::Input, env);
            });
        } else if !was_down {
            self.keep_analog(control, route, app);
        }
        route
    }

    pub(super) fn pad_axis(&mut self, moved: PadAxisEvent, event: &mut Event, app: &mut A) -> Route {
        let Some(index) = self.plugged_in(moved.pad, event, app) else { return Route::Dropped(DropReason::OverLimit) };
        let control = Control::PadAxis(moved.pad, moved.axis);
        let pad = &mut self.pads.connected[index];
        let before = crate::pad::value_of(control, &pad.values);
        pad.set(control, moved.value);
        if !self.hears_pads() {
            return Route::Dropped(DropReason::Unfocused);
        }
        // Only crossing the threshold counts as use, so that an axis that rests off centre and jitters does not.
        let firm = self.settings().threshold.press_at;
        if moved.value.abs() >= firm && before.abs() < firm {
            self.note_use(Device::Pad(moved.pad));
        }
        let route = self.offer::<ANY>(&*event, Aim::Anywhere, None, app);
        if route == Route::Game {
            self.play_into(|state, env| state.set_analog(control, moved.value, Cause::Input, env));
        } else {
            self.keep_analog(control, route, app);
        }
        route
    }

    /// Brings an axis to rest for everyone, without firing any trigger.
    pub(super) fn cancel_axis(&mut self, pad: PadId, axis: PadAxis, app: &mut A) -> Route {
        let control = Control::PadAxis(pad, axis);
        let is_off_centre = |index: &usize| crate::pad::value_of(control, &self.pads.connected[*index].values) != 0.0;
        let Some(index) = self.pads.index_of(pad).filter(is_off_centre) else {
            return Route::Dropped(DropReason::UnknownPress);
        };
        self.pads.connected[index].set(control, 0.0);
        self.withhold(control, self.stack.len(), app);
        self.play_into(|state, env| state.set_analog(control, 0.0, Cause::Cancelled, env));
        Route::Broadcast
    }

    /// Makes a value read as zero for everyone below the handler that took it.
    fn keep_analog(&mut self, control: Control, route: Route, app: &mut A) {
        let depth = self.stack.iter().rposition(|entry| Some(entry.link.info.id) == route.handler());
        self.withhold(control, depth.unwrap_or(0), app);
        self.play_into(|state, env| state.set_analog(control, 0.0, Cause::Cancelled, env));
    }

    /// Tells the lowest `depth` handlers that every value of a pad is kept from them.
    pub(super) fn withhold_pad(&mut self, id: PadId, depth: usize, app: &mut A) {
        let Some(index) = self.pads.index_of(id) else { return };
        self.site.origin = self.origin_of(&self.pads.connected[index]);
        for value in 0..self.pads.connected[index].values.len() {
            self.withhold(self.pads.connected[index].values[value].0, depth, app);
        }
    }

    /// A stick that is held still sends nothing, so once its way is clear the router repeats where it is.
    pub(super) fn route_sticks_again(&mut self, pads: &[PadId], app: &mut A) {
        let affected = self.pads.connected.iter().filter(|pad| pads.contains(&pad.id) && self.hears_pads());
        for event in affected.flat_map(ConnectedPad::sticks).collect::<SmallVec<[_; 4]>>() {
            self.route(event, false, app);
            self.finish(app);
        }
    }
}
