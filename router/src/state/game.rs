//! Every player's state, with the clock and settings that they share.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use super::{Cadence, Input, PlayerState, Snapshot};
use crate::action::{Catalog, Transition};
use crate::handler::Signals;
use crate::player::Players;
use crate::{Gesture, Modifiers, Player, Settings, Time};

/// Something for listeners to hear once the current event is done.
#[derive(Clone, Copy)]
pub(crate) enum News {
    Gesture(Player, Gesture),
    Action(Transition),
}

/// What a player's state needs from outside, and leaves there.
pub(crate) struct Env {
    pub(crate) now: Time,
    pub(crate) settings: Settings,
    pub(crate) modifiers: Modifiers,
    /// No timer is due before this. It may be earlier than the true next deadline, never later.
    pub(crate) due: Cell<Time>,
    pub(crate) gestures_heard: bool,
    pub(crate) actions_heard: bool,
    pub(crate) news: Vec<News>,
    signals: Rc<Signals>,
}

impl Env {
    #[inline]
    pub(crate) fn wake_by(&self, deadline: Option<Time>) {
        if let Some(deadline) = deadline {
            self.due.set(self.due.get().min(deadline));
            self.signals.end_calm_by(deadline);
        }
    }

    pub(crate) fn announce(&mut self, news: News) {
        self.news.push(news);
        self.ask_to_settle();
    }

    /// There is news, or [`Game::conclude_cancels`] has work to do.
    pub(crate) fn ask_to_settle(&self) {
        self.signals.set_pending(true);
    }
}

pub(crate) struct Game {
    pub(crate) env: Env,
    pub(crate) catalog: Catalog,
    /// Player 0, in place so that the usual event needs no look-up.
    first: PlayerState,
    rest: Vec<PlayerState>,
    /// The own time of each cadence's last input.
    last_published: [Option<Time>; 2],
}

impl Game {
    pub(crate) fn new(settings: Settings, signals: Rc<Signals>) -> Game {
        Game {
            env: Env {
                now: Time::ZERO,
                settings,
                modifiers: Modifiers::empty(),
                due: Cell::new(Time::NEVER),
                gestures_heard: false,
                actions_heard: false,
                news: Vec::new(),
                signals,
            },
            catalog: Catalog::default(),
            first: PlayerState::new(Player::P0),
            rest: Vec::new(),
            last_published: [None; 2],
        }
    }

    pub(crate) fn states(&self) -> impl Iterator<Item = &PlayerState> {
        std::iter::once(&self.first).chain(&self.rest)
    }

    pub(crate) fn state_mut(&mut self, player: Player) -> Option<&mut PlayerState> {
        player.index().checked_sub(1).map_or(Some(&mut self.first), |index| self.rest.get_mut(index))
    }

    /// Changes the state of each of these players.
    #[inline(always)]
    pub(crate) fn each(&mut self, players: Players, change: impl Fn(&mut PlayerState, &mut Env)) {
        if players == Players::DEFAULT {
            let (state, env) = self.change_first();
            change(state, env);
        } else {
            self.each_of_many(players, change);
        }
    }

    /// Player 0's state, to be changed.
    #[inline(always)]
    pub(crate) fn change_first(&mut self) -> (&mut PlayerState, &mut Env) {
        self.first.stale = [true; 2];
        (&mut self.first, &mut self.env)
    }

    #[inline(never)]
    fn each_of_many(&mut self, players: Players, change: impl Fn(&mut PlayerState, &mut Env)) {
        for state in std::iter::once(&mut self.first).chain(&mut self.rest) {
            if players.contains(state.player) {
                state.stale = [true; 2];
                change(state, &mut self.env);
            }
        }
    }

    /// Gives this player, and those before, a state.
    pub(crate) fn admit(&mut self, player: Player) {
        for newcomer in Player::all().take(player.index() + 1).skip(self.rest.len() + 1) {
            let mut state = PlayerState::new(newcomer);
            state.deal_actions(&self.catalog, &mut self.env);
            self.rest.push(state);
        }
    }

    /// Follows a change in the catalog.
    pub(crate) fn deal_actions(&mut self) {
        for state in std::iter::once(&mut self.first).chain(&mut self.rest) {
            state.stale = [true; 2];
            state.deal_actions(&self.catalog, &mut self.env);
        }
    }

    /// Lets the actions follow the cancels so far. They wait for this so that, of two opposite keys cancelled
    /// together, the second is not briefly alone.
    pub(crate) fn conclude_cancels(&mut self) {
        for state in std::iter::once(&mut self.first).chain(&mut self.rest) {
            if state.actions.evaluate_any_stale(&mut self.env) {
                state.stale = [true; 2];
            }
        }
    }

    pub(crate) fn deadline(&self) -> Option<Time> {
        self.states().filter_map(|state| state.deadline(&self.env)).min()
    }

    /// Returns how many of the actions' timers ran.
    pub(crate) fn run_timers(&mut self) -> usize {
        let mut count = 0;
        for state in std::iter::once(&mut self.first).chain(&mut self.rest) {
            if state.deadline(&self.env).is_some_and(|due| due <= self.env.now) {
                count += state.run_timers(&mut self.env);
            }
        }
        count
    }

    /// Lets the actions that follow frames and steps, not events, catch up.
    #[inline]
    pub(crate) fn catch_up(&mut self) {
        let mut catch_up = |state: &mut PlayerState| {
            if state.actions.is_behind() {
                state.stale = [true; 2];
                state.actions.catch_up(&mut self.env);
            }
        };
        catch_up(&mut self.first);
        self.rest.iter_mut().for_each(catch_up);
    }

    /// Makes the next frame or step like the first, with no time before it.
    pub(crate) fn forget_pace(&mut self, cadence: Cadence) {
        self.last_published[cadence as usize] = None;
    }

    /// Turns `to`, this cadence's last input, into its next. `given` is the time that the application asked for.
    #[inline]
    pub(crate) fn publish(&mut self, cadence: Cadence, given: Time, to: &mut Input) {
        let now = self.env.now;
        // Events and frames take the clock past the steps that are still to run, which must keep their length.
        to.own_time = if cadence == Cadence::Step && given != Time::ZERO { given } else { now };
        to.previous = self.last_published[cadence as usize].replace(to.own_time).unwrap_or(to.own_time);
        to.time = now;
        to.modifiers = self.env.modifiers;
        if self.first.stale[cadence as usize] || self.rest.iter().any(|state| state.stale[cadence as usize]) {
            self.publish_players(cadence, to);
        }
    }

    fn publish_players(&mut self, cadence: Cadence, to: &mut Input) {
        let (now, previous) = (to.own_time, to.previous);
        let elapsed = || (now - previous).as_secs_f32();
        // This copies only if the application still holds the last input, which then stays as it was.
        let snapshots = Arc::make_mut(&mut to.snapshots);
        snapshots.prepare(self.rest.len(), self.catalog.registry());
        let publish = |(state, snapshot): (&mut PlayerState, &mut Snapshot)| {
            if state.stale[cadence as usize] {
                state.publish(cadence, elapsed, &self.env, snapshot);
            }
        };
        publish((&mut self.first, &mut snapshots.first));
        self.rest.iter_mut().zip(&mut snapshots.rest).for_each(publish);
    }
}
