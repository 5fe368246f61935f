//! One player's live state, which events change and frames and steps publish.

mod fingers;
mod pads;

use super::backlog::Backlog;
use super::homes::Homes;
use super::sparse::Sparse;
use super::touch::Track;
use super::{Cadence, Change, End, Env, Pad, Snapshot};
use crate::action::{Actions, Catalog, Cause};
use crate::control::{AnyControl, HOMES};
use crate::gesture::{Detector, FingerId};
use crate::{Control, Device, Modifiers, MouseButton, MoveEvent, Player, Preedit, Time, Vec2};

pub(crate) struct PlayerState {
    pub(crate) player: Player,
    /// Whether each cadence's snapshot is out of date.
    pub(super) stale: [bool; 2],
    homes: Homes,
    /// The modifiers of each down, with which a held input is dealt again when the maps change.
    down_with: [Modifiers; HOMES],
    /// Pad buttons and unknown keys, with the same.
    others: Sparse<Modifiers>,
    touches: Sparse<Track>,
    position: Vec2,
    backlogs: [Backlog; 2],
    preedit: Preedit,
    /// Raw values of pad buttons and axes, other than zero.
    analog: Vec<(Control, f32)>,
    pads: Vec<Pad>,
    pub(crate) last_device: Option<Device>,
    detector: Detector,
    pub(crate) actions: Actions,
}

impl PlayerState {
    pub(super) fn new(player: Player) -> PlayerState {
        PlayerState {
            player,
            stale: [true; 2],
            homes: Homes::IDLE,
            down_with: [Modifiers::empty(); HOMES],
            others: Sparse::new(),
            touches: Sparse::new(),
            position: Vec2::ZERO,
            backlogs: [Cadence::Frame, Cadence::Step].map(Backlog::new),
            preedit: Preedit::default(),
            analog: Vec::new(),
            pads: Vec::new(),
            last_device: None,
            detector: Detector::default(),
            actions: Actions::new(player),
        }
    }

    pub(crate) fn held(&self, control: Control) -> bool {
        match (control.home(), control) {
            (Some(home), _) => self.homes.held(home.into()),
            (None, Control::Touch(_)) => self.touches.held(control),
            (None, _) => self.others.held(control),
        }
    }

    /// Returns where the modifiers of its down are kept.
    #[inline(always)]
    fn change(&mut self, control: impl AnyControl, change: Change) -> &mut Modifiers {
        if let Some(home) = control.into().home().map(usize::from) {
            self.homes.apply(home, change);
            &mut self.down_with[home]
        } else {
            let row = self.others.row(control.into());
            row.tracker.apply(change);
            &mut row.data
        }
    }

    /// A key, mouse button or pad button goes down.
    #[inline(always)]
    pub(crate) fn press(&mut self, control: impl AnyControl, env: &mut Env) {
        *self.change(control, Change::PRESS) = env.modifiers;
        self.actions.press(control, env);
        if matches!(control.into(), Control::Mouse(MouseButton::Left)) && env.settings.gestures.mouse_as_finger {
            let at = self.position;
            self.detect(env, |detector, now, rules, found| detector.land(FingerId::Mouse, at, now, rules, found));
        }
    }

    /// A key, mouse button or pad button comes up.
    #[inline(always)]
    pub(crate) fn release(&mut self, control: impl AnyControl, env: &mut Env) {
        self.change(control, Change::end(End::Up));
        self.actions.release(control, End::Up, env);
        if matches!(control.into(), Control::Mouse(MouseButton::Left)) {
            let at = self.position;
            self.detect(env, |detector, now, rules, found| detector.lift(FingerId::Mouse, at, now, rules, found));
        }
    }

    pub(crate) fn cancel(&mut self, control: Control, env: &mut Env) {
        if let Control::Touch(id) = control {
            self.end_touch(id, End::Cancel, env.now);
            return self.detect(env, |detector, _, _, found| detector.cancel(FingerId::Touch(id), found));
        }
        self.change(control, Change::end(End::Cancel));
        self.actions.release(control, End::Cancel, env);
        match control {
            Control::PadButton(..) => self.set_analog(control, 0.0, Cause::Cancelled, env),
            Control::Mouse(MouseButton::Left) => {
                self.detect(env, |detector, _, _, found| detector.cancel(FingerId::Mouse, found));
            }
            _ => {}
        }
    }

    #[inline]
    pub(crate) fn place_pointer(&mut self, position: Vec2) {
        self.position = position;
    }

    #[inline(always)]
    pub(crate) fn move_pointer(&mut self, moved: MoveEvent, env: &mut Env) {
        self.position = moved.position;
        for backlog in &mut self.backlogs {
            backlog.sums.delta += moved.delta;
            backlog.sums.moved = true;
        }
        self.actions.unread_motion += moved.delta;
        if env.settings.gestures.mouse_as_finger {
            self.slide(FingerId::Mouse, moved.position, env);
        }
    }

    #[inline(always)]
    pub(crate) fn raw_motion(&mut self, delta: Vec2) {
        for backlog in &mut self.backlogs {
            backlog.sums.raw_motion += delta;
        }
        self.actions.unread_raw_motion += delta;
    }

    pub(crate) fn scroll(&mut self, notches: Vec2, env: &mut Env) {
        for backlog in &mut self.backlogs {
            backlog.sums.wheel += notches;
        }
        self.actions.scroll(notches, env);
    }

    pub(crate) fn type_text(&mut self, text: &str) {
        for backlog in &mut self.backlogs {
            backlog.push_text(text);
        }
    }

    pub(crate) fn set_preedit(&mut self, preedit: &Preedit) {
        self.preedit.clone_from(preedit);
    }

    /// Forgets what earlier input would otherwise contribute to later input.
    pub(crate) fn forget_history(&mut self) {
        self.backlogs.iter_mut().for_each(Backlog::forget_gestures);
        self.detector.forget_taps();
        self.actions.forget_history();
        self.pads.retain(|pad| pad.connected);
        self.last_device = None;
    }

    /// Builds the actions anew and deals them what is held.
    pub(crate) fn deal_actions(&mut self, catalog: &Catalog, env: &mut Env) {
        let homes = (0..HOMES).filter(|&home| self.homes.held(home));
        let homes = homes.filter_map(|home| Some((Control::at_home(home)?, self.down_with[home])));
        let others = self.others.rows.iter().filter(|row| row.tracker.held() && row.control.pad().is_none());
        let held: Vec<_> = homes.chain(others.map(|row| (row.control, row.data))).collect();
        self.actions.rebuild(catalog, &held, &self.analog, env);
    }

    pub(super) fn deadline(&self, env: &Env) -> Option<Time> {
        self.detector.deadline(&env.settings.gestures).into_iter().chain(self.actions.deadline()).min()
    }

    /// Returns how many of the actions' timers ran.
    pub(super) fn run_timers(&mut self, env: &mut Env) -> usize {
        self.stale = [true; 2];
        self.detect(env, Detector::run_timer);
        self.actions.run_timers(env)
    }

    /// Brings `to`, this cadence's last snapshot, up to date.
    pub(super) fn publish(&mut self, cadence: Cadence, elapsed: impl Fn() -> f32, env: &Env, to: &mut Snapshot) {
        let mut passing = self.homes.publish(cadence, &mut to.homes);
        to.others.clear();
        passing |= self.others.publish(cadence, |control, button, _| to.others.push((control, button)));
        to.touches.clear();
        passing |= self.touches.publish(cadence, |control, button, track| {
            if let Control::Touch(id) = control {
                to.touches.push(track.take(id, button, cadence, env.now));
            }
        });
        passing |= self.backlogs[cadence as usize].publish(to);
        passing |= self.actions.publish(cadence, elapsed, &mut to.actions);
        self.stale[cadence as usize] = passing;

        to.position = self.position;
        to.dead_zone = env.settings.dead_zone;
        to.last_device = self.last_device;
        if !(to.analog.is_empty() && self.analog.is_empty()) {
            to.analog.clone_from(&self.analog);
        }
        if !to.pads.iter().eq(&self.pads) {
            to.pads.clone_from(&self.pads);
        }
        if !(to.preedit.text.is_empty() && self.preedit.text.is_empty()) {
            to.preedit.clone_from(&self.preedit);
        }
    }
}
