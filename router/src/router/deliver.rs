//! The walks through the stack: offering an event, following a press, ending it and cancelling it.

use super::presses::{Slot, SlotList};
use super::stack::Entry;
use super::{ANY, Answer, DropReason, InputRouter, Note, Origin, Owner, Route, Site, Skip};
use crate::control::AnyControl;
use crate::handler::{Notice, Shown};
use crate::player::Players;
use crate::state::{Env, PlayerState};
use crate::{Control, Event, HandlerId, Hit, Vec2};

/// Which regions an event is inside.
#[derive(Clone, Copy)]
pub(super) enum Aim {
    /// It ignores regions.
    Anywhere,
    /// Those that contain this position.
    At(Vec2),
    /// Only this handler's, if any: the cursor is locked, or outside the window.
    Only(Option<HandlerId>),
}

impl<A> Entry<A> {
    #[inline(always)]
    pub(super) fn hit(&mut self, aim: Aim, app: &A) -> Hit {
        if matches!(aim, Aim::Anywhere) || self.regionless { Hit::NoRegion } else { self.ask_region(aim, app) }
    }

    #[inline]
    fn ask_region(&mut self, aim: Aim, app: &A) -> Hit {
        let hit = self.handler.hit(if let Aim::At(position) = aim { position } else { Vec2::ZERO }, app);
        self.regionless = hit == Hit::NoRegion;
        match aim {
            Aim::Only(holder) if !self.regionless => (holder == Some(self.link.info.id)).into(),
            _ => hit,
        }
    }

    #[inline(always)]
    pub(super) fn show<'a, const USUAL: bool>(
        &mut self,
        event: impl Shown<'a>,
        app: &mut A,
        site: &mut Site<A>,
    ) -> Answer {
        let answer = event.show_to(self.handler.as_mut(), app, site);
        if !USUAL && site.watchers.is_on() {
            let event = &event.to_event(site);
            site.watchers.tell(Note::Shown { handler: &self.link.info, event, answer });
        }
        answer
    }

    #[inline(always)]
    fn skip<const USUAL: bool>(&self, why: Skip, site: &mut Site<A>) {
        if !USUAL && site.watchers.is_on() && self.link.is_live() {
            site.watchers.tell(Note::Skipped { handler: &self.link.info, why });
        }
    }
}

impl<A: 'static> InputRouter<A> {
    /// Changes the state of the current event's players.
    #[inline(always)]
    pub(super) fn play_into(&mut self, change: impl Fn(&mut PlayerState, &mut Env)) {
        self.site.game.each(self.site.origin.players, change);
    }

    /// The current event's players.
    #[inline(always)]
    pub(super) fn players<const USUAL: bool>(&self) -> Players {
        if USUAL { Players::DEFAULT } else { self.site.origin.players }
    }

    /// As [`play_into`](Self::play_into).
    #[inline(always)]
    pub(super) fn play_as<const USUAL: bool>(&mut self, change: impl Fn(&mut PlayerState, &mut Env)) {
        self.site.game.each(self.players::<USUAL>(), change);
    }

    /// Offers an event that follows no press to each handler in turn, noting those shown if it `opens` one.
    #[inline(always)]
    pub(super) fn offer<'a, const USUAL: bool>(
        &mut self,
        event: impl Shown<'a>,
        aim: Aim,
        opens: Option<Slot>,
        app: &mut A,
    ) -> Route {
        let site = &mut self.site;
        for entry in self.stack.iter_mut().rev() {
            if !if USUAL { entry.link.is_live() } else { entry.listens_to(site.origin) } {
                entry.skip::<USUAL>(Skip::NotListening, site);
            } else if entry.hit(aim, app) == Hit::Outside {
                entry.skip::<USUAL>(Skip::OutsideRegion, site);
            } else {
                if let Some(slot) = opens {
                    entry.link.open.set(slot, true);
                }
                if entry.show::<USUAL>(event, app, site).stops() {
                    return Route::Consumed(entry.link.info.id);
                } else if !USUAL && entry.blocking {
                    return Route::Blocked(entry.link.info.id);
                }
            }
        }
        Route::Game
    }

    /// Opens a press and offers its down. Whoever stops it is the owner.
    #[inline(always)]
    pub(super) fn begin<'a, const USUAL: bool>(
        &mut self,
        control: impl AnyControl,
        event: impl Shown<'a>,
        aim: Aim,
        app: &mut A,
    ) -> Route {
        let Some(slot) =
            self.presses.open::<USUAL>(control, Origin { players: self.players::<USUAL>(), ..self.site.origin })
        else {
            warn_of_refused_press();
            return Route::Dropped(DropReason::OverLimit);
        };
        if matches!(control.into(), Control::Mouse(_) | Control::Touch(_)) {
            self.presses[slot].landing = event.to_event(&self.site).position().unwrap_or_default();
        }
        self.presses[slot].owner = Owner::Game;
        let route = self.offer::<USUAL>(event, aim, Some(slot), app);
        if let Some(owner) = route.handler() {
            self.presses[slot].owner = Owner::Handler(owner);
        }
        route
    }

    /// Shows a follow-up to those who were shown any of these presses. If it is `Game`, the game owns one of them.
    pub(super) fn follow(&mut self, slots: &[Slot], event: &Event, app: &mut A) -> Route {
        let mut route = Route::Orphaned;
        for depth in (0..self.stack.len()).rev() {
            let entry = &mut self.stack[depth];
            if !entry.link.is_live() || !slots.iter().any(|&slot| entry.link.open.contains(slot)) {
                entry.skip::<ANY>(Skip::NotItsPress, &mut self.site);
                continue;
            }
            let (id, answer) = (entry.link.info.id, entry.show::<ANY>(event, app, &mut self.site));
            if answer == Answer::TookOver {
                self.take_over(slots, depth, app);
            }
            if answer.stops() {
                return Route::Consumed(id);
            } else if self.stack[depth].blocking {
                return Route::Blocked(id);
            } else if slots.iter().any(|&slot| self.presses[slot].owner == Owner::Handler(id)) {
                route = Route::Owned(id);
            }
        }
        if slots.iter().any(|&slot| self.presses[slot].owner == Owner::Game) { Route::Game } else { route }
    }

    /// The handler at `depth` takes those of these presses that it was shown, and on a mouse move every held button.
    #[cold]
    fn take_over(&mut self, slots: &[Slot], depth: usize, app: &mut A) {
        let is_mouse = slots.iter().any(|&slot| self.presses.mouse.contains(&slot));
        for slot in SlotList::from(if is_mouse { &self.presses.mouse } else { slots }) {
            let is_same_players = self.presses[slot].origin.players == self.site.origin.players;
            if is_same_players && self.stack[depth].link.open.contains(slot) {
                self.cancel_below(slot, depth, app);
                self.presses[slot].owner = Owner::Handler(self.stack[depth].link.info.id);
            }
        }
    }

    /// Shows an up to those who were shown its down, and closes the press. Below whoever consumes it, it is a cancel.
    #[inline(always)]
    pub(super) fn end<'a, const USUAL: bool>(
        &mut self,
        slot: Slot,
        control: impl AnyControl,
        event: impl Shown<'a>,
        app: &mut A,
    ) -> Route {
        for entry in self.stack.iter_mut().rev() {
            if !entry.link.open.contains(slot) || !entry.link.is_live() {
                entry.skip::<USUAL>(Skip::NotItsPress, &mut self.site);
                continue;
            }
            entry.link.open.set(slot, false);
            if entry.show::<USUAL>(event, app, &mut self.site).stops() {
                let id = entry.link.info.id;
                // Those above have had their up, so only those below still have the press.
                self.cancel_below(slot, self.stack.len(), app);
                self.presses.close(slot, control);
                return Route::Consumed(id);
            }
        }
        self.presses.close(slot, control);
        match self.presses[slot].owner {
            Owner::Game => Route::Game,
            Owner::Handler(id) => Route::Owned(id),
            Owner::Nobody => Route::Orphaned,
        }
    }

    /// Cancels a press for the game and for the lowest `depth` handlers, if they have it.
    #[cold]
    pub(super) fn cancel_below(&mut self, slot: Slot, depth: usize, app: &mut A) {
        let press = self.presses[slot];
        let cancel =
            Event::cancel(press.control).at(self.now()).in_window(press.origin.window).on_device(press.origin.device);
        let current = std::mem::replace(&mut self.site.origin, press.origin);
        for entry in self.stack[..depth].iter_mut().rev() {
            // A released handler keeps the press, because its removal is its end.
            if entry.link.open.contains(slot) && entry.link.is_live() {
                entry.link.open.set(slot, false);
                entry.show::<ANY>(&cancel, app, &mut self.site);
            }
        }
        self.site.origin = current;
        self.cancel_for_game(slot);
    }

    /// If the game owns this press, it no longer does.
    pub(super) fn cancel_for_game(&mut self, slot: Slot) {
        let press = self.presses[slot];
        if press.owner == Owner::Game {
            self.presses[slot].owner = Owner::Nobody;
            self.site.watchers.note(|| Note::GameCancelled(press.control));
            self.site.game.each(press.origin.players, |state, env| state.cancel(press.control, env));
        }
    }

    /// Cancels a press for everyone and forgets it.
    pub(super) fn abandon(&mut self, slot: Slot, app: &mut A) {
        self.cancel_below(slot, self.stack.len(), app);
        self.presses.close(slot, self.presses[slot].control);
        if let Control::Key(key) = self.presses[slot].control {
            self.set_modifier_key(key, false);
        }
    }

    /// For a second down of a mouse button or finger, whose up must have been lost.
    #[inline]
    pub(super) fn abandon_earlier(&mut self, control: Control, app: &mut A) {
        if let Some(slot) = self.presses.find::<ANY>(control, self.site.origin.players) {
            self.abandon(slot, app);
            // The new press may get the same slot, which must be in no released handler's set by then.
            self.sweep(app);
            self.site.game.conclude_cancels();
        }
    }

    pub(super) fn cancel(&mut self, control: Control, app: &mut A) -> Route {
        let Some(slot) = self.presses.find::<ANY>(control, self.site.origin.players) else {
            return Route::Dropped(DropReason::UnknownPress);
        };
        self.abandon(slot, app);
        Route::Broadcast
    }

    /// Cancels an owner's press for everyone. It stays known, so that its repeats and its up go nowhere.
    pub(crate) fn cancel_owned(&mut self, owner: HandlerId, control: Control, app: &mut A) {
        for slot in self.presses.select(|press| press.control == control && press.owner == Owner::Handler(owner)) {
            self.cancel_below(slot, self.stack.len(), app);
            self.presses[slot].owner = Owner::Nobody;
        }
    }

    /// Shows a lifecycle event to every handler.
    pub(super) fn broadcast(&mut self, event: &Event, app: &mut A) -> Route {
        for entry in self.stack.iter_mut().rev() {
            if entry.link.is_live() {
                entry.show::<ANY>(event, app, &mut self.site);
            }
        }
        Route::Broadcast
    }

    /// Tells the lowest `depth` handlers that an analog value is kept from them.
    pub(super) fn withhold(&mut self, control: Control, depth: usize, app: &mut A) {
        for entry in self.stack[..depth].iter_mut().rev() {
            if entry.listens_to(self.site.origin) {
                entry.handler.notice(Notice::Withheld(control), app, &self.site);
            }
        }
    }
}

#[cold]
fn warn_of_refused_press() {
    tracing::warn!("refused a press: too many touches or presses at once");
}
