//! The tie between a handler and whoever registered it.

use std::cell::Cell;
use std::cmp::Reverse;
use std::fmt;
use std::marker::PhantomData;
use std::rc::Rc;
use std::task::Waker;

use super::open_presses::OpenPresses;
use super::{HandlerId, HandlerInfo, Layer};
use crate::Time;
use crate::player::Players;

/// Flags through which tokens, handlers and remotes get their router's attention.
#[derive(Default)]
pub(crate) struct Signals {
    /// Something waits to be settled.
    pending: Cell<bool>,
    /// Events before this time are the usual case. Whatever makes them less so brings it forward.
    calm_until: Cell<Time>,
    /// A host that sleeps, and must learn of new work or an earlier deadline.
    pub(super) sleeper: Cell<Option<Waker>>,
    /// A link was released, and its handler, listener or watcher is still in place.
    pub(crate) released: Cell<bool>,
}

impl Signals {
    #[inline(always)]
    pub(crate) fn is_pending(&self) -> bool {
        self.pending.get()
    }

    pub(crate) fn set_pending(&self, pending: bool) {
        self.pending.set(pending);
        self.end_calm_by(Time::ZERO);
    }

    #[inline(always)]
    pub(crate) fn is_calm_at(&self, time: Time) -> bool {
        time < self.calm_until.get()
    }

    #[inline]
    pub(crate) fn end_calm_by(&self, time: Time) {
        self.calm_until.set(self.calm_until.get().min(time));
        if let Some(sleeper) = self.sleeper.take() {
            sleeper.wake();
        }
    }

    #[inline]
    pub(crate) fn begin_calm(&self, until: Time) {
        self.calm_until.set(until);
    }
}

/// Shared by a handler's place in the stack and its token, so that a release counts at once.
pub(crate) struct Link {
    /// Whose events it is shown; nobody's once it is released.
    pub(crate) listening: Cell<Players>,
    pub(crate) open: OpenPresses,
    pub(crate) wake: Cell<Option<Time>>,
    pub(crate) info: HandlerInfo,
    serial: u64,
    signals: Rc<Signals>,
}

impl Link {
    pub(super) fn new(info: HandlerInfo, serial: u64, signals: Rc<Signals>) -> Link {
        Link {
            listening: Cell::new(Players::listening_to(info.player)),
            open: OpenPresses::new(),
            wake: Cell::new(None),
            info,
            serial,
            signals,
        }
    }

    /// Higher ranks are shown an event first. No two in a router are equal.
    pub(crate) fn rank(&self) -> (Reverse<Layer>, i32, u64) {
        (Reverse(self.info.layer), self.info.priority, self.serial)
    }

    #[inline]
    pub(crate) fn is_live(&self) -> bool {
        self.listening.get() != Players::NONE
    }

    pub(crate) fn release(&self) {
        self.listening.set(Players::NONE);
        self.signals.released.set(true);
        self.signals.set_pending(true);
    }
}

/// Keeps a handler registered. Dropping or releasing it removes that handler and no other, however stale it is.
///
/// The handler is shown nothing more from that moment, and is [told](super::Handler::removed) at the router's next
/// call. The token is also the way to the handler: see [`InputRouter::get_mut`](crate::InputRouter::get_mut).
#[must_use = "dropping the token releases the handler at once; keep it, or call `detach`"]
pub struct Token<H> {
    pub(crate) link: Rc<Link>,
    releases: bool,
    handler: PhantomData<fn() -> H>,
}

/// A token that gives no access to what it keeps registered.
pub type Subscription = Token<()>;

impl<H> Token<H> {
    pub(crate) fn new(link: &Rc<Link>) -> Token<H> {
        Token { link: Rc::clone(link), releases: true, handler: PhantomData }
    }

    /// The handler's id, as routes give it.
    pub fn id(&self) -> HandlerId {
        self.link.info.id
    }

    /// Whether the handler has released itself, or its router is gone.
    pub fn is_released(&self) -> bool {
        !self.link.is_live()
    }

    /// Removes the handler, as dropping the token does.
    pub fn release(self) {}

    /// Leaves the handler registered until it releases itself or the router goes.
    pub fn detach(mut self) {
        self.releases = false;
    }

    /// Forgets the handler's type, so that tokens of different handlers can be kept together.
    pub fn erase(self) -> Subscription {
        let erased = Token::new(&self.link);
        self.detach();
        erased
    }
}

impl<H> Drop for Token<H> {
    fn drop(&mut self) {
        if self.releases && self.link.is_live() {
            self.link.release();
        }
    }
}

impl<H> fmt::Debug for Token<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Token").field("name", &self.link.info.name).field("released", &self.is_released()).finish()
    }
}
