//! Reports of the router's every decision, for recorders, inspectors and logs.

use std::rc::Rc;

use tracing::Level;

use super::InputRouter;
use crate::handler::{Link, guard};
use crate::{Cadence, Control, Event, HandlerInfo, Input, Layer, Route, SeatChange, Subscription, Time, Token};

/// What a handler did with an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// It passed.
    Passed,
    /// It panicked or returned an error, which counts as passing.
    Failed,
    /// It consumed the event.
    Consumed,
    /// It consumed the event and took its press over.
    TookOver,
}

impl Answer {
    #[inline(always)]
    pub(super) fn stops(self) -> bool {
        self as u8 >= Answer::Consumed as u8
    }
}

/// Why a handler was not shown an event that came its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Skip {
    /// The event is outside its region.
    OutsideRegion,
    /// It is limited to another player or window.
    NotListening,
    /// The event follows a down that it was not shown, or whose press was cancelled for it.
    NotItsPress,
}

/// One thing that the router did. See [`InputRouter::watch`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Note<'a> {
    /// An event is about to be routed.
    Received {
        /// The event as it came, but with the time at which it happens.
        event: &'a Event,
        /// Whether it came from outside. The others come from handlers or the router, and would again in a replay.
        external: bool,
    },
    /// A handler was shown an event, or a cancel.
    Shown {
        /// The handler.
        handler: &'a HandlerInfo,
        /// What it was shown.
        event: &'a Event,
        /// What it did. Its answer to a lifecycle event or a cancel has no effect.
        answer: Answer,
    },
    /// A handler was passed over.
    Skipped {
        /// The handler.
        handler: &'a HandlerInfo,
        /// Why.
        why: Skip,
    },
    /// A press that the game held was cancelled.
    GameCancelled(Control),
    /// The last event received is done.
    Routed {
        /// The event as handlers saw it.
        event: &'a Event,
        /// Where it ended up.
        route: Route,
        /// The handler that the route names.
        handler: Option<&'a HandlerInfo>,
    },
    /// A handler was registered.
    Registered(&'a HandlerInfo),
    /// A handler was removed, with these presses open.
    Removed(&'a HandlerInfo, &'a [Control]),
    /// A frame or step ended.
    Published(Cadence, &'a Input),
    /// The application called [`InputRouter::advance`], which brought the clock to this time.
    Advanced(Time),
    /// The application called [`InputRouter::discard_steps`].
    StepsDiscarded,
    /// The application called [`InputRouter::change_seats`].
    SeatsChanged(SeatChange),
    /// The application called [`InputRouter::restart`].
    Restarted,
}

type Watcher = Box<dyn FnMut(Note)>;

#[derive(Default)]
pub(crate) struct Watchers {
    watchers: Vec<(Rc<Link>, Watcher)>,
    /// Whether notes are wanted, as of the start of the router's current call.
    on: bool,
}

impl Watchers {
    /// Whether anyone watches or traces.
    #[inline]
    pub(super) fn refresh(&mut self) -> bool {
        self.on = !self.watchers.is_empty() || tracing::enabled!(Level::TRACE);
        self.on
    }

    #[inline(always)]
    pub(super) fn is_on(&self) -> bool {
        self.on
    }

    #[inline(always)]
    pub(super) fn note<'a>(&mut self, note: impl FnOnce() -> Note<'a>) {
        if self.on {
            self.tell(note());
        }
    }

    #[cold]
    pub(super) fn tell(&mut self, note: Note) {
        trace(note);
        for (link, watcher) in self.watchers.iter_mut().filter(|(link, _)| link.is_live()) {
            guard(
                || &link.info.name,
                || {
                    watcher(note);
                    Ok(())
                },
            );
        }
    }

    pub(super) fn take_released(&mut self) -> impl Iterator<Item = Rc<Link>> {
        self.watchers.extract_if(.., |(link, _)| !link.is_live()).map(|(link, _)| link)
    }
}

/// Keys and text appear at trace level only, because they may be a password.
fn trace(note: Note) {
    match note {
        Note::Shown { handler, event, answer } => tracing::trace!(%handler, %event, ?answer, "shown"),
        Note::Skipped { handler, why } => tracing::trace!(%handler, ?why, "skipped"),
        Note::GameCancelled(control) => tracing::trace!(%control, "cancelled for the game"),
        Note::Routed { event, route, handler } => tracing::trace!(%event, route = %route.in_words(handler), "routed"),
        Note::Registered(handler) => tracing::trace!(%handler, "registered"),
        Note::Removed(handler, open) => tracing::trace!(%handler, ?open, "removed"),
        Note::StepsDiscarded | Note::SeatsChanged(_) | Note::Restarted => tracing::trace!(?note),
        Note::Received { .. } | Note::Published(..) | Note::Advanced(_) => {}
    }
}

impl Route {
    /// The route for a person, such as `consumed by gizmo (editor)`, given the handler that it names.
    pub fn in_words(self, handler: Option<&HandlerInfo>) -> String {
        let name = handler.map_or_else(|| "a handler that is long gone".to_owned(), HandlerInfo::to_string);
        match self {
            Route::Game => "reached the game".to_owned(),
            Route::Consumed(_) => format!("consumed by {name}"),
            Route::Blocked(_) => format!("blocked by {name}"),
            Route::Owned(_) => format!("stopped at {name}, which owns the press"),
            Route::Orphaned => "went no further: the press has lost its owner".to_owned(),
            Route::Broadcast => "cannot be consumed".to_owned(),
            Route::Dropped(reason) => format!("dropped: {reason}"),
            Route::Queued => "queued behind the current event".to_owned(),
        }
    }
}

impl<A: 'static> InputRouter<A> {
    /// Shows every decision to a closure: each event, each handler on its way, and each frame and step.
    ///
    /// With no watcher and no `tracing` subscriber at trace level, no notes are made. A subscriber that starts
    /// in mid-frame may miss keys and mouse motion until that frame ends.
    pub fn watch(&mut self, watcher: impl FnMut(Note) + 'static) -> Subscription {
        let link = self.site.remote.link(Layer::Editor.into(), "watcher", false);
        self.site.watchers.watchers.push((Rc::clone(&link), Box::new(watcher)));
        self.reassess();
        Token::new(&link)
    }

    /// A route in words, such as `consumed by gizmo (editor)`.
    pub fn explain(&self, route: Route) -> String {
        route.in_words(route.handler().and_then(|id| self.handler_info(id)).as_ref())
    }
}
