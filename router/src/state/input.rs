//! One frame or fixed step.

use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;

use super::Snapshot;
use crate::action::Registry;
use crate::{Modifiers, Player, Time, Vec2};

/// The input of one frame or fixed step.
///
/// It never changes and borrows nothing, so the router is free while it is read: run steps, open a dialog or switch
/// maps, and the effects show in the next one. It is cheap to clone and can go to other threads. Holding on to one
/// past the next frame costs that frame a copy.
///
/// It dereferences to player 0's [`Snapshot`], which has the queries.
#[derive(Clone, Debug, PartialEq)]
pub struct Input {
    pub(super) snapshots: Arc<Snapshots>,
    pub(super) time: Time,
    /// `time`, or for a step that is catching up, the earlier time that it was given.
    pub(super) own_time: Time,
    /// The `own_time` of the one before.
    pub(super) previous: Time,
    pub(super) modifiers: Modifiers,
    pub(crate) cursor: Option<Vec2>,
    pub(crate) pointer_over_ui: bool,
    pub(crate) focused: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Snapshots {
    pub(super) first: Snapshot,
    pub(super) rest: Vec<Snapshot>,
    /// What every player who has not joined reads.
    absent: Snapshot,
}

impl Snapshots {
    /// Makes room for the players after the first, and tells all of them the actions' names.
    #[inline]
    pub(super) fn prepare(&mut self, more_players: usize, registry: &Arc<Registry>) {
        if self.rest.len() != more_players || !Arc::ptr_eq(&self.absent.registry, registry) {
            self.rest.resize_with(more_players, Snapshot::default);
            for snapshot in [&mut self.first, &mut self.absent].into_iter().chain(&mut self.rest) {
                snapshot.registry = Arc::clone(registry);
            }
        }
    }
}

impl Default for Input {
    /// No input at all.
    fn default() -> Input {
        Input {
            snapshots: Arc::default(),
            time: Time::ZERO,
            own_time: Time::ZERO,
            previous: Time::ZERO,
            modifiers: Modifiers::empty(),
            cursor: None,
            pointer_over_ui: false,
            focused: true,
        }
    }
}

impl Input {
    /// When it ended, by the router's clock, which never goes back.
    #[inline]
    pub fn time(&self) -> Time {
        self.time
    }

    /// The time since the frame before, or between the times given to this step and the last. Zero in the first.
    #[inline]
    pub fn delta_time(&self) -> Duration {
        self.own_time - self.previous
    }

    /// How far the time given to this step was behind the router's clock, as when steps catch up. Zero in a frame.
    #[inline]
    pub fn behind(&self) -> Duration {
        self.time - self.own_time
    }

    /// The modifiers held, whoever took their keys.
    #[inline]
    pub fn modifiers(&self) -> Modifiers {
        self.modifiers
    }

    /// Where the cursor really is, whoever took its moves, or `None` if it is outside the window.
    #[inline]
    pub fn cursor(&self) -> Option<Vec2> {
        self.cursor
    }

    /// Whether the cursor is in the region of an editor or UI handler, or one of them is blocking.
    #[inline]
    pub fn pointer_over_ui(&self) -> bool {
        self.pointer_over_ui
    }

    /// Whether one of the application's windows has focus.
    #[inline]
    pub fn focused(&self) -> bool {
        self.focused
    }

    /// One player's input. That of a player who has not joined is idle.
    #[inline]
    pub fn player(&self, player: Player) -> &Snapshot {
        match player.index().checked_sub(1) {
            None => &self.snapshots.first,
            Some(index) => self.snapshots.rest.get(index).unwrap_or(&self.snapshots.absent),
        }
    }

    /// Player 0, and each player up to the highest that was ever given a device or a map.
    pub fn players(&self) -> impl Iterator<Item = (Player, &Snapshot)> {
        Player::all().zip(std::iter::once(&self.snapshots.first).chain(&self.snapshots.rest))
    }
}

impl Deref for Input {
    type Target = Snapshot;

    #[inline]
    fn deref(&self) -> &Snapshot {
        &self.snapshots.first
    }
}
