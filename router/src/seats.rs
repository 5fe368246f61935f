//! Which player holds which device.

use smol_str::SmolStr;

use crate::limits::MAX_SEATS;
use crate::player::Players;
use crate::{Device, PadId, Player};

/// Which player holds which device.
///
/// A device that was never assigned is player 0's, except that a spare pad drives nobody once player 0 has a device.
/// An unplugged pad keeps its seat, and gets it back when it returns, even under another number.
#[derive(Debug, Default)]
pub struct Seats {
    seats: Vec<Seat>,
}

#[derive(Debug)]
struct Seat {
    device: Device,
    players: Players,
    /// The pad's [identity](crate::PadInfo::identity).
    identity: SmolStr,
    /// The pad is unplugged, and its number may meanwhile be another's.
    vacant: bool,
}

impl Seats {
    /// Whether the device was assigned to a player.
    pub fn is_assigned(&self, device: Device) -> bool {
        self.seat(device).is_some()
    }

    /// The players that the device drives.
    pub fn players_of(&self, device: Device) -> impl Iterator<Item = Player> + use<> {
        self.players(device).iter()
    }

    /// The devices that were assigned to a player, unplugged pads included.
    pub fn devices_of(&self, player: Player) -> impl Iterator<Item = Device> {
        self.seats.iter().filter(move |seat| seat.players.contains(player)).map(|seat| seat.device)
    }

    /// Whether one of the player's pads is unplugged: the time to pause and ask for it.
    pub fn is_waiting_for_pad(&self, player: Player) -> bool {
        self.seats.iter().any(|seat| seat.vacant && seat.players.contains(player))
    }

    /// The lowest player with no device.
    pub fn first_free(&self) -> Option<Player> {
        Player::all().find(|&player| self.devices_of(player).next().is_none())
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.seats.is_empty()
    }

    pub(crate) fn players(&self, device: Device) -> Players {
        match self.seat(device) {
            Some(seat) => seat.players,
            None if matches!(device, Device::Pad(_)) && self.devices_of(Player::P0).next().is_some() => {
                Players::UNSEATED
            }
            None => Players::DEFAULT,
        }
    }

    fn seat(&self, device: Device) -> Option<&Seat> {
        self.seats.iter().find(|seat| seat.device == device && !seat.vacant)
    }

    /// Each assigned device that is present, with each of its players.
    pub(crate) fn assignments(&self) -> impl Iterator<Item = (Device, Player)> {
        let present = self.seats.iter().filter(|seat| !seat.vacant);
        present.flat_map(|seat| seat.players.iter().map(|player| (seat.device, player)))
    }

    pub(crate) fn apply(&mut self, change: SeatChange, identity: SmolStr) {
        match change {
            SeatChange::Assign(device, player) | SeatChange::Share(device, player) => {
                let kept = self.seat(device).filter(|_| matches!(change, SeatChange::Share(..)));
                let players = kept.map_or(Players::UNSEATED, |seat| seat.players).with(player);
                // A player who is given a pad no longer waits for the one that was unplugged.
                let replaces = |seat: &Seat| matches!(device, Device::Pad(_)) && seat.players.contains(player);
                self.seats.retain(|seat| if seat.vacant { !replaces(seat) } else { seat.device != device });
                if self.seats.len() == MAX_SEATS {
                    return tracing::warn!(limit = MAX_SEATS, "refused a seat: too many devices are assigned");
                }
                self.seats.push(Seat { device, players, identity, vacant: false });
            }
            SeatChange::Unassign(device) => {
                let present = self.is_assigned(device);
                self.seats.retain(|seat| seat.device != device || seat.vacant == present);
            }
            SeatChange::Leave(player) => self.seats.retain_mut(|seat| {
                seat.players = seat.players.without(player);
                seat.players != Players::UNSEATED
            }),
        }
    }

    pub(crate) fn pad_connected(&mut self, pad: PadId, identity: &SmolStr) {
        let device = Device::Pad(pad);
        // Pads of one model can share an identity, so the number breaks a tie.
        let claim = |seat: &Seat| match (seat.vacant, seat.device == device, seat.identity == *identity) {
            (false, true, _) => Some(4),
            (true, true, true) => Some(3),
            (true, false, true) if !identity.is_empty() => Some(2),
            (true, true, false) if identity.is_empty() || seat.identity.is_empty() => Some(1),
            _ => None,
        };
        let claimed = self.seats.iter_mut().rev().filter(|seat| claim(seat).is_some()).max_by_key(|seat| claim(seat));
        if let Some(seat) = claimed {
            (seat.device, seat.vacant) = (device, false);
            if !identity.is_empty() {
                seat.identity = identity.clone();
            }
        }
    }

    pub(crate) fn pad_disconnected(&mut self, pad: PadId) {
        self.seats.iter_mut().filter(|seat| seat.device == Device::Pad(pad)).for_each(|seat| seat.vacant = true);
    }
}

/// A change in who holds what, for [`InputRouter::change_seats`](crate::InputRouter::change_seats).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SeatChange {
    /// The device is this player's alone.
    Assign(Device, Player),
    /// The device is this player's as well as whoever's it was assigned to: a keyboard for two.
    Share(Device, Player),
    /// The device is no longer assigned.
    Unassign(Device),
    /// The player gives up every device.
    Leave(Player),
}
