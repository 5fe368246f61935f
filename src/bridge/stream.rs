//! Gestures and action events, for other threads and tasks.

use std::collections::VecDeque;
use std::fmt;
use std::future::poll_fn;
use std::pin::Pin;
use std::sync::{Arc, Mutex, Weak};
use std::task::{self, Poll, Waker};

use futures_core::Stream;

use super::lock;
use crate::{ActionEvent, Flow, Gesture, InputRouter, Layer, Player};

/// Every gesture from now on, with whose it is. The newest `capacity` (at least 1) wait to be read.
pub fn gestures<A: 'static>(router: &mut InputRouter<A>, capacity: usize) -> Subscriber<(Player, Gesture)> {
    let (publisher, subscriber) = pair(capacity);
    let listener = router.on_gesture(Layer::Editor.priority(i32::MAX).named("gesture stream"), move |gesture, cx| {
        publisher.publish((cx.players().next().unwrap_or_default(), *gesture));
        Ok(Flow::Pass)
    });
    listener.detach_while(&subscriber.0);
    subscriber
}

/// Every event of every action from now on. The newest `capacity` (at least 1) wait to be read.
pub fn actions<A: 'static>(router: &mut InputRouter<A>, capacity: usize) -> Subscriber<ActionEvent> {
    let (publisher, subscriber) = pair(capacity);
    router.on_any_action(move |event, _| publisher.publish(event.clone())).detach_while(&subscriber.0);
    subscriber
}

/// A [`Stream`] of a router's gestures or action events, for any thread and executor. It ends when the router is gone.
///
/// It never holds the router up. If it falls behind, the oldest items go, and it yields [`Missed`] in their place.
pub struct Subscriber<T>(Arc<Mutex<Backlog<T>>>);

/// How many items a [`Subscriber`] lost by falling behind. An action's end may be among them, so read the present
/// state from [`Driver::watch`](super::Driver::watch).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Missed(pub u64);

struct Backlog<T> {
    items: VecDeque<T>,
    capacity: usize,
    missed: u64,
    ended: bool,
    waker: Option<Waker>,
}

struct Publisher<T>(Weak<Mutex<Backlog<T>>>);

fn pair<T>(capacity: usize) -> (Publisher<T>, Subscriber<T>) {
    let backlog = Backlog { items: VecDeque::new(), capacity: capacity.max(1), missed: 0, ended: false, waker: None };
    let backlog = Arc::new(Mutex::new(backlog));
    (Publisher(Arc::downgrade(&backlog)), Subscriber(backlog))
}

impl<T> Publisher<T> {
    fn publish(&self, item: T) {
        self.change(|backlog| {
            if backlog.items.len() == backlog.capacity {
                backlog.items.pop_front();
                backlog.missed += 1;
            }
            backlog.items.push_back(item);
        });
    }

    /// Changes the backlog and wakes the subscriber, if there still is one.
    fn change(&self, change: impl FnOnce(&mut Backlog<T>)) {
        let Some(backlog) = self.0.upgrade() else { return };
        let waker = {
            let mut backlog = lock(&backlog);
            change(&mut backlog);
            backlog.waker.take()
        };
        waker.into_iter().for_each(Waker::wake);
    }
}

impl<T> Drop for Publisher<T> {
    fn drop(&mut self) {
        self.change(|backlog| backlog.ended = true);
    }
}

impl<T> Backlog<T> {
    fn pop(&mut self) -> Option<Result<T, Missed>> {
        match std::mem::take(&mut self.missed) {
            0 => self.items.pop_front().map(Ok),
            missed => Some(Err(Missed(missed))),
        }
    }
}

impl<T> Subscriber<T> {
    /// Waits for the next item. `None` once the router is gone and all have been read. Dropping the future loses none.
    pub async fn next(&mut self) -> Option<Result<T, Missed>> {
        poll_fn(|cx| Pin::new(&mut *self).poll_next(cx)).await
    }

    /// The next item, if one waits.
    pub fn try_next(&mut self) -> Option<Result<T, Missed>> {
        lock(&self.0).pop()
    }
}

impl<T> Stream for Subscriber<T> {
    type Item = Result<T, Missed>;

    fn poll_next(self: Pin<&mut Self>, cx: &mut task::Context<'_>) -> Poll<Option<Self::Item>> {
        let mut backlog = lock(&self.0);
        let item = backlog.pop();
        if item.is_none() && !backlog.ended {
            backlog.waker = Some(cx.waker().clone());
            return Poll::Pending;
        }
        Poll::Ready(item)
    }
}

impl<T> fmt::Debug for Subscriber<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Subscriber").finish_non_exhaustive()
    }
}

impl fmt::Display for Missed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the subscriber fell behind, and missed {} of its items", self.0)
    }
}

impl std::error::Error for Missed {}
