//! Pads and virtual inputs.

use super::wiring::Reading;
use super::{Actions, Cause, Feed, Holdable, Tap};
use crate::limits::MAX_VIRTUAL_INPUTS;
use crate::pad::value_of;
use crate::state::Env;
use crate::{Control, Direction, Settings, Vec2, VirtualEvent, axial_dead_zone, radial_dead_zone};

/// Whether an analog input is far enough in to count as held across a change of maps.
pub(super) fn is_engaged(control: Control, value: f32, settings: &Settings) -> bool {
    let is_axis = matches!(control, Control::PadAxis(..));
    settings.threshold.is_held(if is_axis { axial_dead_zone(value, settings.dead_zone).abs() } else { value }, true)
}

impl Actions {
    /// A pad's value changed. `values` has all of the player's.
    pub(crate) fn analog(&mut self, control: Control, values: &[(Control, f32)], cause: Cause, env: &mut Env) {
        let Some(feed) = self.wiring.feed_of(control) else { return };
        if !self.ignored.is_empty() && !is_engaged(control, value_of(control, values), &env.settings) {
            self.ignored.retain(|(input, _)| *input != Holdable::Control(control));
        }
        for index in self.wiring.taps_of(&feed) {
            let tap = self.wiring.taps[index];
            if self.read_pads(tap, &feed, values, &env.settings) {
                self.postpone(tap.action as usize, cause);
            }
        }
        self.conclude(cause, env);
    }

    /// Writes a binding from the strongest pad that feeds it, and says whether that changed it.
    pub(super) fn read_pads(&mut self, tap: Tap, feed: &Feed, values: &[(Control, f32)], settings: &Settings) -> bool {
        let heeded = |control| {
            self.ignored.is_empty() || !self.ignored.contains(&(Holdable::Control(control), tap.action as usize))
        };
        let feeding = values
            .iter()
            .filter(|&&(control, _)| self.wiring.feed_of(control).as_ref() == Some(feed) && heeded(control));
        let strongest = || Vec2::strongest(feeding.map(|&(_, value)| Vec2::new(value, 0.0))).x;
        let mut parts = self.parts[tap.binding as usize];
        match self.wiring.readings[tap.binding as usize] {
            Reading::Raw => parts[tap.part as usize] = strongest(),
            Reading::Axis(scale) => {
                parts[tap.part as usize] = axial_dead_zone(strongest(), settings.dead_zone) * scale + 0.0
            }
            Reading::Stick { stick, won } => {
                let on_same_pads =
                    |control| self.wiring.feed_of(control).is_some_and(|other| other.pad() == feed.pad());
                let pads = values
                    .iter()
                    .filter(|&&(control, _)| on_same_pads(control))
                    .filter_map(|(control, _)| control.pad());
                let read = |pad| {
                    [0, 1].map(|i| if won[i] { value_of(Control::PadAxis(pad, stick.axes()[i]), values) } else { 0.0 })
                };
                let value = radial_dead_zone(Vec2::strongest(pads.map(|pad| read(pad).into())), settings.dead_zone);
                (parts[Direction::Right as usize], parts[Direction::Down as usize]) = (value.x, value.y);
            }
        }
        std::mem::replace(&mut self.parts[tap.binding as usize], parts) != parts
    }

    pub(crate) fn write_virtual(&mut self, written: &VirtualEvent, env: &mut Env) {
        let (id, value) = (&written.id, written.value);
        if self.virtuals.len() == MAX_VIRTUAL_INPUTS && value != Vec2::ZERO && !self.virtuals.contains_key(id) {
            return tracing::warn!(limit = MAX_VIRTUAL_INPUTS, "refused a virtual input: too many are not at zero");
        }
        let before =
            if value == Vec2::ZERO { self.virtuals.remove(id) } else { self.virtuals.insert(id.clone(), value) };
        if before.unwrap_or_default() == value {
            return;
        }
        if !self.ignored.is_empty() && !env.settings.threshold.is_held(value.x, true) {
            self.ignored.retain(|(input, _)| !matches!(input, Holdable::Virtual(ignored) if ignored == id));
        }
        let cause = if written.cancelled { Cause::Cancelled } else { Cause::Input };
        for index in self.wiring.taps_of(&Feed::Virtual(id.clone())) {
            let tap = self.wiring.taps[index];
            if self.ignored.is_empty() || !self.ignored.contains(&(Holdable::Virtual(id.clone()), tap.action as usize))
            {
                self.read_virtual(tap, value);
                self.postpone(tap.action as usize, cause);
            }
        }
        self.conclude(cause, env);
    }

    pub(super) fn read_virtual(&mut self, tap: Tap, value: Vec2) {
        let parts = &mut self.parts[tap.binding as usize];
        (parts[Direction::Right as usize], parts[Direction::Up as usize]) = (value.x, value.y);
    }

    pub(crate) fn zero_virtuals(&mut self, env: &mut Env) {
        for id in self.virtuals.keys().cloned().collect::<Vec<_>>() {
            self.write_virtual(&VirtualEvent { id, value: Vec2::ZERO, cancelled: true }, env);
        }
    }

    /// Evaluates now what has been postponed, unless it is a cancel and others may be about to join it.
    fn conclude(&mut self, cause: Cause, env: &mut Env) {
        if cause == Cause::Cancelled {
            env.ask_to_settle();
        } else {
            self.evaluate_stale(env);
        }
    }
}
