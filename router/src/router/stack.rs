//! Registering, reaching and removing handlers.

use std::rc::Rc;

use smallvec::SmallVec;

use super::presses::Press;
use super::{InputRouter, Note, Origin, Owner};
use crate::handler::{AnyHandler, Link, Notice, guard};
use crate::player::Players;
use crate::{Control, Handler, HandlerId, HandlerInfo, Layer, Placement, Rect, Token, WindowId};

/// How many released handlers keep their names, so that a route can still be explained just after its handler went.
const REMEMBERED_NAMES: usize = 64;

/// A handler's place in the stack.
pub(super) struct Entry<A> {
    pub(super) handler: Box<dyn AnyHandler<A>>,
    pub(super) link: Rc<Link>,
    pub(super) window: Option<WindowId>,
    pub(super) blocking: bool,
    /// It is blocking, or has said that it has no region.
    pub(super) regionless: bool,
    pub(super) hovered: bool,
    /// It has not yet been told that it is registered.
    is_new: bool,
}

impl<A> Entry<A> {
    #[inline(always)]
    pub(super) fn listens_to(&self, origin: Origin) -> bool {
        self.link.listening.get().overlaps(origin.players) && self.window.is_none_or(|window| window == origin.window)
    }
}

/// Whether a handler's limits take in this origin, whether or not it has since been released.
pub(super) fn takes_in(info: &HandlerInfo, origin: Origin) -> bool {
    Players::listening_to(info.player).overlaps(origin.players)
        && info.window.is_none_or(|window| window == origin.window)
}

impl<A: 'static> InputRouter<A> {
    /// Adds a handler, which stays until its token is dropped or it releases itself.
    ///
    /// It is shown no part of a press that began before now.
    pub fn register<H: Handler<A>>(&mut self, placement: impl Into<Placement>, handler: H) -> Token<H> {
        let (token, handler) = self.site.remote.enrol(placement.into(), handler);
        self.insert(Rc::clone(&token.link), handler);
        token
    }

    /// Puts a handler in the layer's one plain slot, releasing the last occupant. It has priority 0 and needs no token.
    pub fn set_slot(&mut self, layer: Layer, handler: impl Handler<A>) {
        let occupant = self.register(layer, handler).erase();
        self.site.remote.fill_slot(layer, Some(occupant));
    }

    /// Releases the occupant of the layer's slot.
    pub fn clear_slot(&mut self, layer: Layer) {
        self.site.remote.clear_slot(layer);
    }

    /// The handler, unless it was released or belongs to another router.
    pub fn get<H: 'static>(&self, token: &Token<H>) -> Option<&H> {
        self.stack[self.index_of(&token.link)?].handler.as_any().downcast_ref()
    }

    /// The handler, to change it or move its region, unless it was released or belongs to another router.
    pub fn get_mut<H: 'static>(&mut self, token: &Token<H>) -> Option<&mut H> {
        let index = self.index_of(&token.link)?;
        self.distrust_caches();
        let entry = &mut self.stack[index];
        entry.regionless = entry.blocking;
        entry.handler.as_any_mut().downcast_mut()
    }

    /// The handlers, in the order in which an event visits them.
    pub fn handlers(&self) -> impl Iterator<Item = &HandlerInfo> {
        self.stack.iter().rev().filter(|entry| entry.link.is_live()).map(|entry| &entry.link.info)
    }

    /// What is known about a handler that is registered or was only lately released.
    pub fn handler_info(&self, id: HandlerId) -> Option<HandlerInfo> {
        self.site.remote.shared.links.borrow().get(id).map(|link| link.info.clone())
    }

    /// Whether a handler that is not blocked wants text, so that IME should be on.
    pub fn wants_text(&self) -> bool {
        self.typist().is_some()
    }

    /// Where that handler's caret is.
    pub fn caret(&self) -> Option<Rect> {
        self.typist()?.handler.caret()
    }

    /// The uppermost handler that wants text.
    #[cold]
    pub(super) fn typist(&self) -> Option<&Entry<A>> {
        let blocks_all = |info: &HandlerInfo| info.blocking && info.player.is_none() && info.window.is_none();
        let mut live = self.stack.iter().rev().filter(|entry| entry.link.is_live());
        let first = live.find(|entry| entry.handler.wants_text() || entry.blocking && blocks_all(&entry.link.info));
        let typist = first.filter(|entry| entry.handler.wants_text());
        self.site.text_wanted.set(typist.is_some());
        typist
    }

    fn distrust_caches(&mut self) {
        self.site.text_wanted.set(true);
        self.hover.may_change = true;
    }

    /// How many entries rank below this link.
    fn depth_of(&self, link: &Link) -> usize {
        let rank = link.rank();
        self.stack.partition_point(|entry| entry.link.rank() < rank)
    }

    fn index_of(&self, link: &Rc<Link>) -> Option<usize> {
        let index = self.depth_of(link);
        self.stack.get(index).is_some_and(|entry| link.is_live() && Rc::ptr_eq(&entry.link, link)).then_some(index)
    }

    pub(super) fn insert(&mut self, link: Rc<Link>, handler: Box<dyn AnyHandler<A>>) {
        let (blocking, window) = (link.info.blocking, link.info.window);
        self.site.watchers.refresh();
        self.site.watchers.note(|| Note::Registered(&link.info));
        self.distrust_caches();
        let is_limited = !link.info.is_plain();
        if !link.is_live() {
            // Its token went while it was queued, and the sweep for released handlers may be past.
            link.release();
        }
        if blocking {
            self.block_game(&link.info);
            let link = Rc::clone(&link);
            self.site.remote.defer_first(move |router, app| router.block_handlers(&link, app));
        }
        let entry = Entry { handler, link, window, blocking, regionless: blocking, hovered: false, is_new: true };
        self.stack.insert(self.depth_of(&entry.link), entry);
        self.is_unusual |= is_limited;
        self.has_newcomers = true;
        self.signals.set_pending(true);
    }

    /// Tells each new handler that it is registered.
    pub(super) fn greet_newcomers(&mut self, app: &mut A) {
        if std::mem::take(&mut self.has_newcomers) {
            for entry in self.stack.iter_mut().rev().filter(|entry| entry.is_new) {
                entry.is_new = false;
                entry.handler.notice(Notice::Registered, app, &self.site);
            }
        }
    }

    /// The game's share of being blocked needs no application, so it is done at once: a map added next must not be
    /// dealt what is held.
    fn block_game(&mut self, blocker: &HandlerInfo) {
        for slot in self.presses.select(|press| takes_in(blocker, press.origin)) {
            self.cancel_for_game(slot);
        }
        let blocked = self.pads_within(blocker);
        self.site.game.each(Players::ALL, |state, env| state.zero_pads(|pad| blocked.contains(&pad), env));
        self.site.game.each(Players::listening_to(blocker.player), |state, env| state.actions.interrupt(env));
    }

    fn block_handlers(&mut self, blocker: &Link, app: &mut A) {
        let depth = self.depth_of(blocker);
        for slot in self.presses.select(|press| takes_in(&blocker.info, press.origin)) {
            // The owner is the lowest who was shown a press, so if anyone below was, the owner is among them.
            if self.stack[..depth].iter().any(|entry| entry.link.open.contains(slot)) {
                self.cancel_below(slot, depth, app);
                self.presses[slot].owner = Owner::Nobody;
            }
        }
        for pad in self.pads_within(&blocker.info) {
            self.withhold_pad(pad, depth, app);
        }
        let holder = self.site.lock_holder.get();
        if takes_in(&blocker.info, self.site.cursor.origin)
            && self.stack[..depth].iter().any(|entry| Some(entry.link.info.id) == holder)
        {
            self.site.lock_holder.set(None);
        }
        self.refresh_hover(app);
    }

    /// Takes out every released handler, and tells it so.
    pub(super) fn remove_released(&mut self, app: &mut A) {
        let removed: SmallVec<[_; 4]> = self.stack.extract_if(.., |entry| !entry.link.is_live()).collect();
        for mut entry in removed.into_iter().rev() {
            let link = Rc::clone(&entry.link);
            let slots = self.presses.oldest_first(entry.link.open.iter());
            let open: SmallVec<[Control; 8]> = slots.iter().map(|&slot| self.presses[slot].control).collect();
            for slot in slots {
                let Press { owner, .. } = &mut self.presses[slot];
                if *owner == Owner::Handler(link.info.id) {
                    *owner = Owner::Nobody;
                }
            }
            self.site.watchers.note(|| Note::Removed(&link.info, &open));
            entry.handler.notice(Notice::Removed(&open), app, &self.site);
            guard(
                || &link.info.name,
                || {
                    drop(entry);
                    Ok(())
                },
            );
            if self.site.lock_holder.get() == Some(link.info.id) {
                self.site.lock_holder.set(None);
            }
            if link.info.blocking {
                let pads = self.pads_within(&link.info);
                self.site.remote.defer(move |router, app| router.route_sticks_again(&pads, app));
            }
            self.site.cursor.moves_kept = false;
            self.hover.may_change = true;
            self.retire(link.info.id);
        }
    }

    pub(super) fn retire(&mut self, id: HandlerId) {
        self.retired.push_back(id);
        if self.retired.len() > REMEMBERED_NAMES
            && let Some(oldest) = self.retired.pop_front()
        {
            self.site.remote.shared.links.borrow_mut().remove(oldest);
        }
    }
}
