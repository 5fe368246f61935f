//! The table of open presses.

use smallvec::SmallVec;

use super::{Origin, Owner};
use crate::control::{AnyControl, HOMES};
use crate::limits::{MAX_OTHER_PRESSES, MAX_TOUCHES};
use crate::player::Players;
use crate::{Control, Key, MouseButton, Vec2};

/// A press's place in the table.
pub(crate) type Slot = usize;

/// A few presses, oldest first.
pub(super) type SlotList = SmallVec<[Slot; 8]>;

#[derive(Clone, Copy)]
pub(super) struct Press {
    /// It stays readable after the press closes, for a released handler that has yet to be told.
    pub(super) control: Control,
    /// Its players are `NONE` once it is closed.
    pub(super) origin: Origin,
    pub(super) owner: Owner,
    /// Where a mouse button or finger went down.
    pub(super) landing: Vec2,
    serial: u64,
}

impl Press {
    #[inline]
    fn is_open(&self) -> bool {
        self.origin.players != Players::NONE
    }
}

/// A press is identified by its control and its players. It lives at the control's home if it has one and that is
/// free, and otherwise among the guests.
pub(super) struct Presses {
    homes: [Press; HOMES],
    guests: Vec<Press>,
    /// How many open guests have a home, which another player's press held when they came.
    displaced: usize,
    /// The open presses of mouse buttons.
    pub(super) mouse: Vec<Slot>,
    serials: u64,
}

impl Presses {
    pub(super) fn new() -> Presses {
        let origin = Origin { players: Players::NONE, ..Origin::DEFAULT };
        let closed = |home| {
            let control = Control::at_home(home).unwrap_or(Control::Key(Key::Unknown(0)));
            Press { control, origin, owner: Owner::Nobody, landing: Vec2::ZERO, serial: 0 }
        };
        Presses {
            homes: std::array::from_fn(closed),
            guests: Vec::new(),
            displaced: 0,
            mouse: Vec::with_capacity(MouseButton::ALL.len()),
            serials: 0,
        }
    }

    #[inline(always)]
    pub(super) fn find<const USUAL: bool>(&self, control: impl AnyControl, players: Players) -> Option<Slot> {
        match control.into().home().map(usize::from) {
            Some(home) if self.homes[home].origin.players == players => Some(home),
            Some(_) if USUAL || self.displaced == 0 => None,
            _ => self.find_guest(control.into(), players),
        }
    }

    pub(super) fn has_displaced(&self) -> bool {
        self.displaced != 0
    }

    fn find_guest(&self, control: Control, players: Players) -> Option<Slot> {
        let index = self.guests.iter().position(|press| press.origin.players == players && press.control == control)?;
        Some(HOMES + index)
    }

    /// Opens a press that nobody owns yet, unless it would be over a limit.
    #[inline(always)]
    pub(super) fn open<const USUAL: bool>(&mut self, control: impl AnyControl, origin: Origin) -> Option<Slot> {
        let slot = match control.into().home().map(usize::from) {
            Some(home) if USUAL || !self.homes[home].is_open() => home,
            _ => self.make_room(control.into())?,
        };
        self.serials += 1;
        let serial = self.serials;
        let press = &mut self[slot];
        (press.origin, press.serial) = (origin, serial);
        if matches!(control.into(), Control::Mouse(_)) {
            self.mouse.push(slot);
        }
        Some(slot)
    }

    fn make_room(&mut self, control: Control) -> Option<Slot> {
        let is_touch = |control| matches!(control, Control::Touch(_));
        let touches = || self.guests.iter().filter(|press| press.is_open() && is_touch(press.control)).count();
        let index = self.guests.iter().position(|press| !press.is_open()).unwrap_or(self.guests.len());
        if index == MAX_OTHER_PRESSES || is_touch(control) && touches() == MAX_TOUCHES {
            return None;
        }
        if index == self.guests.len() {
            self.guests.push(self.homes[0]);
        }
        self.guests[index].control = control;
        self.displaced += usize::from(control.home().is_some());
        Some(HOMES + index)
    }

    #[inline(always)]
    pub(super) fn close(&mut self, slot: Slot, control: impl AnyControl) {
        self[slot].origin.players = Players::NONE;
        self.displaced -= usize::from(slot >= HOMES && control.into().home().is_some());
        if matches!(control.into(), Control::Mouse(_)) {
            self.mouse.retain(|open| *open != slot);
        }
    }

    /// The open presses that pass a test, oldest first.
    pub(super) fn select(&self, test: impl Fn(&Press) -> bool) -> SlotList {
        let all = self.homes.iter().chain(&self.guests).enumerate();
        self.oldest_first(all.filter(|(_, press)| press.is_open() && test(press)).map(|(slot, _)| slot))
    }

    pub(super) fn oldest_first(&self, slots: impl Iterator<Item = Slot>) -> SlotList {
        let mut slots: SlotList = slots.collect();
        slots.sort_unstable_by_key(|&slot| self[slot].serial);
        slots
    }
}

impl std::ops::Index<Slot> for Presses {
    type Output = Press;

    #[inline(always)]
    fn index(&self, slot: Slot) -> &Press {
        self.homes.get(slot).unwrap_or_else(|| &self.guests[slot - HOMES])
    }
}

impl std::ops::IndexMut<Slot> for Presses {
    #[inline(always)]
    fn index_mut(&mut self, slot: Slot) -> &mut Press {
        self.homes.get_mut(slot).unwrap_or_else(|| &mut self.guests[slot - HOMES])
    }
}
