//! A player's pads, and their analog values.

use std::sync::Arc;

use super::PlayerState;
use crate::action::Cause;
use crate::limits::MAX_PADS;
use crate::state::{Env, Pad};
use crate::{Control, PadId, PadInfo};

/// Entries for unplugged pads outlive them, up to this many pads in all.
const REMEMBERED_PADS: usize = 4 * MAX_PADS;

impl PlayerState {
    pub(crate) fn set_analog(&mut self, control: Control, value: f32, cause: Cause, env: &mut Env) {
        if crate::pad::set_value(control, value, &mut self.analog) {
            self.actions.analog(control, &self.analog, cause, env);
        }
    }

    /// Takes away the analog values of these pads.
    pub(crate) fn zero_pads(&mut self, affected: impl Fn(PadId) -> bool, env: &mut Env) {
        while let Some(&(control, _)) = self.analog.iter().find(|(control, _)| control.pad().is_some_and(&affected)) {
            self.set_analog(control, 0.0, Cause::Cancelled, env);
        }
    }

    pub(crate) fn connect(&mut self, id: PadId, info: &Arc<PadInfo>) {
        self.forget_pad(id);
        if self.pads.len() >= REMEMBERED_PADS
            && let Some(oldest) = self.pads.iter().position(|pad| !pad.connected)
        {
            self.pads.remove(oldest);
        }
        self.pads.push(Pad { id, connected: true, info: Arc::clone(info) });
    }

    pub(crate) fn disconnect(&mut self, id: PadId, env: &mut Env) {
        self.zero_pads(|pad| pad == id, env);
        self.pads.iter_mut().filter(|pad| pad.id == id).for_each(|pad| pad.connected = false);
    }

    pub(crate) fn is_connected(&self, id: PadId) -> bool {
        self.pads.iter().any(|pad| pad.id == id && pad.connected)
    }

    pub(crate) fn pads_connected(&self) -> usize {
        self.pads.iter().filter(|pad| pad.connected).count()
    }

    pub(crate) fn held_pad_buttons(&self, id: PadId) -> impl Iterator<Item = Control> {
        self.others
            .rows
            .iter()
            .filter(move |row| row.tracker.held() && row.control.pad() == Some(id))
            .map(|row| row.control)
    }

    pub(crate) fn forget_pad(&mut self, id: PadId) {
        self.pads.retain(|pad| pad.id != id);
    }
}
