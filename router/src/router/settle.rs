//! Doing what was put off: removals, commands, and news for listeners.

use super::InputRouter;
use crate::handler::{Command, guard};
use crate::limits::MAX_COMMANDS;
use crate::{EventKind, Time};

impl<A: 'static> InputRouter<A> {
    /// Does now what would otherwise wait for the next event, frame or step: tells new and released handlers,
    /// cancels for those below a new blocking handler, and runs what was queued through a
    /// [`Remote`](crate::Remote).
    pub fn flush(&mut self, app: &mut A) {
        self.prepare(app);
    }

    /// Starts a call. Whatever waits now was asked for from outside, because each call ends with an empty queue.
    #[inline(always)]
    pub(super) fn prepare(&mut self, app: &mut A) {
        if self.site.watchers.refresh() {
            self.signals.end_calm_by(Time::ZERO);
        }
        if self.is_unsettled() {
            self.settle(true, app);
        }
    }

    /// Ends a call, or a timer's turn within one.
    #[inline(always)]
    pub(super) fn finish(&mut self, app: &mut A) {
        if self.is_unsettled() {
            self.settle(false, app);
        }
    }

    #[inline(always)]
    pub(super) fn is_unsettled(&self) -> bool {
        self.signals.is_pending()
    }

    #[cold]
    fn settle(&mut self, from_outside: bool, app: &mut A) {
        let waiting = self.site.remote.shared.commands.borrow().len();
        // However deep the call, no event may start while a released handler holds a slot or a cancel is half done.
        self.sweep(app);
        self.site.game.conclude_cancels();
        if std::mem::replace(&mut self.settling, true) {
            return;
        }
        let limit = waiting + MAX_COMMANDS;
        let (mut done, mut outsiders) = (0, if from_outside { waiting } else { 0 });
        while done < 2 * limit {
            self.signals.set_pending(false);
            self.sweep(app);
            self.site.game.conclude_cancels();
            let told = self.tell_listeners(app);
            let command = if told { None } else { self.site.remote.shared.commands.borrow_mut().pop_front() };
            match command {
                Some(command) => {
                    let external = outsiders > 0 && !matches!(command, Command::RunFirst(_));
                    outsiders -= usize::from(external);
                    self.run(command, external, done >= limit, app);
                }
                None if !told && !self.signals.released.get() => break,
                None => {}
            }
            done += usize::from(!told);
        }
        if done >= limit {
            tracing::error!(limit = MAX_COMMANDS, "handlers kept sending events or commands; the extra were refused");
            self.site.remote.shared.commands.take().into_iter().for_each(|command| self.refuse_command(command));
        }
        self.settling = false;
    }

    fn run(&mut self, command: Command<A>, external: bool, over_limit: bool, app: &mut A) {
        match command {
            Command::Insert(link, handler) => self.insert(link, handler),
            Command::Send(event) if external && self.muting.is_some() => drop(self.mute(event)),
            // Past the limit only ends go through, so that no press sticks. They cannot go on for ever.
            Command::Send(event) if over_limit && !may_end_a_press(&event.kind) => {}
            Command::Send(event) => drop(self.route(event, external, app)),
            Command::Run(work) | Command::RunFirst(work) => {
                self.inside = !external;
                guard(
                    || "deferred closure",
                    || {
                        work(self, app);
                        Ok(())
                    },
                );
                self.inside = false;
            }
        }
    }

    fn refuse_command(&mut self, command: Command<A>) {
        if let Command::Insert(link, _) = command {
            link.release();
            self.retire(link.info.id);
        }
    }

    /// Greets whatever was registered, and removes whatever was released.
    pub(super) fn sweep(&mut self, app: &mut A) {
        self.greet_newcomers(app);
        // A removed handler may release others. Each round removes one at least, and none is added meanwhile.
        while self.signals.released.replace(false) {
            self.remove_released(app);
            self.remove_released_listeners();
            self.end_released_playback();
            self.reassess();
        }
    }
}

fn may_end_a_press(kind: &EventKind) -> bool {
    match kind {
        EventKind::KeyUp(_) | EventKind::PointerUp(_) | EventKind::TouchEnd(_) | EventKind::Cancel(_) => true,
        EventKind::PadButton(button) => button.value == 0.0,
        _ => false,
    }
}
