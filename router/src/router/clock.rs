//! Frames, fixed steps and timers.

use std::time::Duration;

use super::{InputRouter, Note};
use crate::handler::Notice;
use crate::player::Players;
use crate::{Cadence, Input, Time};

/// Deadlines that one call honours at their exact times. After a jump that holds more, the rest run once, at its end.
const EXACT_DEADLINES: usize = 1 << 16;

impl<A: 'static> InputRouter<A> {
    /// Ends a frame at `now`, and returns what reached the game since the last one.
    ///
    /// During a [playback](Self::begin_playback) it returns the latest frame again.
    #[inline]
    pub fn frame(&mut self, now: Time, app: &mut A) -> Input {
        self.tick(Cadence::Frame, now, app)
    }

    /// Ends a fixed step at `now`, and returns what reached the game since the last one.
    ///
    /// Each edge, delta, text and gesture is seen by exactly one step, whether a frame runs none or many, and also by
    /// exactly one frame. `now` may be behind the latest event or frame: the step's [length](Input::delta_time) is
    /// still measured from the time given to the step before.
    #[inline]
    pub fn step(&mut self, now: Time, app: &mut A) -> Input {
        self.tick(Cadence::Step, now, app)
    }

    /// Forgets what waits for the next step, the presses that [`take_press`](Self::take_press) could still give, and
    /// the time since the last step. Call it when a pause ends.
    pub fn discard_steps(&mut self) {
        if !self.inside && self.site.watchers.refresh() {
            self.site.watchers.tell(Note::StepsDiscarded);
        }
        self.discard(Cadence::Step);
        self.site.game.each(Players::ALL, |state, _| state.actions.forget_presses());
    }

    /// When a timer is next due: a long press, a timed trigger or a handler's wake. A host that sleeps should wake by
    /// then and call [`frame`](Self::frame) or [`advance`](Self::advance).
    pub fn next_deadline(&self) -> Option<Time> {
        let wakes = self.stack.iter().filter(|entry| entry.link.is_live()).filter_map(|entry| entry.link.wake.get());
        wakes.chain(self.site.game.deadline()).min()
    }

    /// Runs the timers that are due by `now`, without ending a frame.
    pub fn advance(&mut self, now: Time, app: &mut A) {
        self.prepare(app);
        if self.muting.is_none() {
            self.run_clock(now, app);
            let now = self.now();
            self.site.watchers.note(|| Note::Advanced(now));
        }
    }

    #[inline]
    fn tick(&mut self, cadence: Cadence, now: Time, app: &mut A) -> Input {
        self.prepare(app);
        if self.muting.is_some() {
            return self.site.remote.shared.inputs.borrow()[cadence as usize].clone();
        }
        self.publish(cadence, now, app)
    }

    #[inline]
    pub(super) fn publish(&mut self, cadence: Cadence, now: Time, app: &mut A) -> Input {
        self.run_clock(now, app);
        self.site.game.catch_up();
        self.refresh_hover(app);
        self.finish(app);
        // Handlers can come to want text without being called. The next key-down finds out.
        self.site.text_wanted.set(true);
        let input = {
            let input = &mut self.site.remote.shared.inputs.borrow_mut()[cadence as usize];
            self.site.game.publish(cadence, now, input);
            input.cursor = self.site.cursor.position;
            input.pointer_over_ui = self.hover.over_ui;
            input.focused = self.focus.is_focused();
            input.clone()
        };
        self.site.watchers.note(|| Note::Published(cadence, &input));
        input
    }

    pub(super) fn discard(&mut self, cadence: Cadence) {
        let game = &mut self.site.game;
        game.catch_up();
        game.conclude_cancels();
        game.publish(cadence, Time::ZERO, &mut self.site.remote.shared.inputs.borrow_mut()[cadence as usize]);
        game.forget_pace(cadence);
    }

    #[inline(always)]
    pub(super) fn run_clock(&mut self, to: Time, app: &mut A) {
        let to = to.max(self.now());
        if self.site.game.env.due.get() <= to {
            self.run_timers(to, app);
        } else {
            self.site.game.env.now = to;
        }
    }

    /// Runs each timer at its own time, so that the results do not depend on when events and frames come.
    #[inline(never)]
    fn run_timers(&mut self, to: Time, app: &mut A) {
        let (mut done, mut is_last) = (0, false);
        while !is_last {
            let Some(due) = self.next_deadline().filter(|&due| due <= to) else { break };
            is_last = done >= EXACT_DEADLINES;
            let now = self.now().max(if is_last { to } else { due });
            self.site.game.env.now = now;
            // An event that a timer causes must not start this loop again from within.
            self.site.game.env.due.set(Time::NEVER);
            done += self.site.game.run_timers().max(1);
            for entry in self.stack.iter_mut().rev() {
                if entry.link.is_live() && entry.link.wake.get().is_some_and(|wake| wake <= now) {
                    entry.link.wake.set(None);
                    entry.handler.notice(Notice::Wake, app, &self.site);
                    if entry.link.wake.get().is_some_and(|again| again <= now) {
                        // Waking it again at once would spin, so it waits for the clock to move.
                        entry.link.wake.set(Some(to + Duration::from_micros(1)));
                    }
                }
            }
            self.site.game.env.due.set(Time::NEVER);
            self.finish(app);
        }
        let next = self.next_deadline();
        let env = &mut self.site.game.env;
        env.now = env.now.max(to);
        env.due.set(Time::NEVER);
        env.wake_by(next);
    }
}
