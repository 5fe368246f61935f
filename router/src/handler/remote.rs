//! Using a router without borrowing it.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::future::poll_fn;
use std::rc::Rc;
use std::task::Poll;

use slotmap::SlotMap;

use super::{AnyHandler, Guarded, Handler, HandlerId, Layer, Link, Placement, Signals, Token};
use crate::{Event, Input, InputRouter, Modifiers};

/// Work for the router to do once the current event is done.
pub(crate) enum Command<A> {
    Insert(Rc<Link>, Box<dyn AnyHandler<A>>),
    Send(Event),
    Run(Deferred<A>),
    /// The router's own work, which went to the front of the queue.
    RunFirst(Deferred<A>),
}

type Deferred<A> = Box<dyn FnOnce(&mut InputRouter<A>, &mut A)>;

/// The parts of a router that stay within reach while it is dispatching.
pub(crate) struct Shared<A> {
    pub(crate) signals: Rc<Signals>,
    pub(crate) commands: RefCell<VecDeque<Command<A>>>,
    pub(crate) links: RefCell<SlotMap<HandlerId, Rc<Link>>>,
    pub(crate) modifiers: Cell<Modifiers>,
    /// The latest frame and step.
    pub(crate) inputs: RefCell<[Input; 2]>,
    /// The router is gone, so nothing would take a command off the queue.
    pub(crate) closed: Cell<bool>,
    slots: RefCell<[Option<Token<()>>; 3]>,
    serials: Cell<u64>,
}

/// A handle to a router that works at any time, even while the router is dispatching.
///
/// What it asks for is done once the current event is, or else at the router's next call. After the router is dropped
/// it does nothing. A handler's [`Context`](super::Context) has all of these methods.
pub struct Remote<A = ()> {
    pub(crate) shared: Rc<Shared<A>>,
}

impl<A> Clone for Remote<A> {
    fn clone(&self) -> Self {
        Remote { shared: Rc::clone(&self.shared) }
    }
}

impl<A: 'static> Remote<A> {
    pub(crate) fn new() -> Self {
        let shared = Shared {
            signals: Rc::default(),
            commands: RefCell::default(),
            links: RefCell::default(),
            modifiers: Cell::default(),
            inputs: RefCell::default(),
            closed: Cell::new(false),
            slots: RefCell::default(),
            serials: Cell::new(0),
        };
        Remote { shared: Rc::new(shared) }
    }

    /// As [`InputRouter::register`]. The handler is not shown the current event.
    pub fn register<H: Handler<A>>(&self, placement: impl Into<Placement>, handler: H) -> Token<H> {
        let (token, handler) = self.enrol(placement.into(), handler);
        self.push(Command::Insert(Rc::clone(&token.link), handler));
        token
    }

    /// As [`InputRouter::set_slot`].
    pub fn set_slot(&self, layer: Layer, handler: impl Handler<A>) {
        self.fill_slot(layer, Some(self.register(layer, handler).erase()));
    }

    /// As [`InputRouter::clear_slot`].
    pub fn clear_slot(&self, layer: Layer) {
        self.fill_slot(layer, None);
    }

    /// Dispatches an event, from the top of the editor layer.
    pub fn send(&self, event: Event) {
        self.push(Command::Send(event));
    }

    /// Runs a closure with the whole router: to switch maps, assign a device or reach another handler.
    pub fn defer(&self, work: impl FnOnce(&mut InputRouter<A>, &mut A) + 'static) {
        self.push(Command::Run(Box::new(work)));
    }

    /// For a host that sleeps until the router's next deadline: resolves when another task has given the router work,
    /// or may have brought that deadline forward. One task at a time can wait for it.
    pub async fn disturbed(&self) {
        let (signals, mut is_waiting) = (&self.shared.signals, false);
        poll_fn(|cx| {
            let was_woken = signals.sleeper.replace(Some(cx.waker().clone())).is_none() && is_waiting;
            is_waiting = true;
            if was_woken || signals.is_pending() { Poll::Ready(()) } else { Poll::Pending }
        })
        .await
    }

    /// The modifiers held now. A modifier counts on its own key-down and its own key-up.
    #[inline]
    pub fn modifiers(&self) -> Modifiers {
        self.shared.modifiers.get()
    }

    /// The latest frame.
    pub fn input(&self) -> Input {
        self.shared.inputs.borrow()[crate::Cadence::Frame as usize].clone()
    }

    pub(crate) fn enrol<H: Handler<A>>(&self, placement: Placement, handler: H) -> (Token<H>, Box<dyn AnyHandler<A>>) {
        let link = self.link(placement, handler.name(), handler.blocking());
        (Token::new(&link), Box::new(Guarded { handler, link }))
    }

    pub(crate) fn link(&self, placement: Placement, name: &str, blocking: bool) -> Rc<Link> {
        let shared = &self.shared;
        let serial = shared.serials.replace(shared.serials.get() + 1);
        let mut links = shared.links.borrow_mut();
        let id = links.insert_with_key(|id| {
            Rc::new(Link::new(placement.describe(id, name, blocking), serial, Rc::clone(&shared.signals)))
        });
        let link = Rc::clone(&links[id]);
        if shared.closed.get() {
            links.remove(id);
            link.release();
        }
        link
    }

    pub(crate) fn fill_slot(&self, layer: Layer, occupant: Option<Token<()>>) {
        self.shared.slots.borrow_mut()[layer as usize] = occupant;
    }

    pub(crate) fn defer_first(&self, work: impl FnOnce(&mut InputRouter<A>, &mut A) + 'static) {
        self.push(Command::RunFirst(Box::new(work)));
        self.shared.commands.borrow_mut().rotate_right(1);
    }

    pub(crate) fn push(&self, command: Command<A>) {
        if !self.shared.closed.get() {
            self.shared.commands.borrow_mut().push_back(command);
            self.shared.signals.set_pending(true);
        }
    }
}
