//! Giving devices to players, and knowing which one each last used.

use super::{InputRouter, Note};
use crate::player::Players;
use crate::{Device, Event, Player, SeatChange, Seats, Vec2};

#[derive(Default)]
pub(super) struct LastUsed {
    /// The [`number`] of the last device of any player, or zero. While it stays the same, there is nothing to update.
    device: u64,
    /// How far the mouse has moved since another device was last used.
    mouse_travel: Vec2,
}

/// A device as a number other than zero, to compare in one step.
#[inline(always)]
fn number(device: Device) -> u64 {
    let (sort, id) = match device {
        Device::Keyboard(id) => (1, id.0),
        Device::Mouse(id) => (2, id.0),
        Device::Touchscreen(id) => (3, id.0),
        Device::Pad(id) => (4, id.0),
    };
    u64::from(id) * 8 + sort
}

impl<A: 'static> InputRouter<A> {
    /// Which player holds which device.
    pub fn seats(&self) -> &Seats {
        &self.site.seats
    }

    /// Gives a device to one player, who then has a state and actions of their own.
    pub fn assign(&mut self, device: Device, player: Player) {
        self.change_seats(SeatChange::Assign(device, player));
    }

    /// Assigns, shares or frees devices. What the game holds on a device that changes hands is cancelled.
    pub fn change_seats(&mut self, change: SeatChange) {
        if !self.inside && self.site.watchers.refresh() {
            self.site.watchers.tell(Note::SeatsChanged(change));
        }
        let mut identity = Default::default();
        if let SeatChange::Assign(device, player) | SeatChange::Share(device, player) = change {
            self.site.game.admit(player);
            if let Some(pad) = self.pads.connected.iter().find(|pad| Device::Pad(pad.id) == device) {
                identity = pad.info.identity.clone();
            }
        }
        let screens = self.touchscreens_in(change);
        self.site.seats.apply(change, identity);
        for (screen, former) in screens {
            // Its next virtual input goes to the new players, so the former ones would keep the last for good.
            let present = self.site.seats.players(screen);
            let losers = present.iter().fold(former, Players::without);
            self.site.game.each(losers, |state, env| state.actions.zero_virtuals(env));
        }
        self.follow_seats();
    }

    /// The touchscreens that a change is about, each with its present players.
    fn touchscreens_in(&self, change: SeatChange) -> Vec<(Device, Players)> {
        let seats = &self.site.seats;
        let devices = match change {
            SeatChange::Assign(device, _) | SeatChange::Share(device, _) | SeatChange::Unassign(device) => vec![device],
            SeatChange::Leave(player) => seats.devices_of(player).collect(),
        };
        let screens = devices.into_iter().filter(|device| matches!(device, Device::Touchscreen(_)));
        screens.map(|screen| (screen, seats.players(screen))).collect()
    }

    /// Moves presses and pads to the players who now hold them. Handlers keep their presses, and see them end as usual.
    pub(super) fn follow_seats(&mut self) {
        self.last_used.device = 0;
        self.reassess();
        for slot in self.presses.select(|_| true) {
            let press = self.presses[slot];
            let players = self.site.seats.players(Device::of(press.control, press.origin.device));
            if players != press.origin.players {
                self.cancel_for_game(slot);
                self.presses[slot].origin.players = players;
            }
        }
        for pad in &mut self.pads.connected {
            let (id, players) = (pad.id, self.site.seats.players(Device::Pad(pad.id)));
            let former = std::mem::replace(&mut pad.players, players);
            if former != players && former != Players::NONE {
                self.site.game.each(former, |state, env| {
                    state.disconnect(id, env);
                    state.forget_pad(id);
                });
                self.site.game.each(players, |state, _| state.connect(id, &pad.info));
                self.site.remote.defer(move |router, app| router.route_sticks_again(&[id], app));
            }
        }
    }

    #[inline(never)]
    pub(super) fn players_behind(&self, event: &Event) -> Players {
        event.source().map_or(Players::DEFAULT, |device| self.site.seats.players(device))
    }

    #[inline(always)]
    pub(super) fn note_use(&mut self, device: Device) {
        self.last_used.mouse_travel = Vec2::ZERO;
        if self.last_used.device != number(device) {
            self.switch_device(device);
        }
    }

    #[cold]
    fn switch_device(&mut self, device: Device) {
        self.last_used.device = number(device);
        self.play_into(|state, _| state.last_device = Some(device));
    }

    #[inline(always)]
    pub(super) fn note_mouse_travel(&mut self, delta: Vec2) {
        let mouse = Device::Mouse(self.site.origin.device);
        if self.last_used.device != number(mouse) {
            self.last_used.mouse_travel += delta;
            if self.last_used.mouse_travel.length_squared() >= self.settings().mouse_drift.powi(2) {
                self.note_use(mouse);
            }
        }
    }
}
