//! Calls handlers so that their failures stay their own.

use std::any::Any;
use std::mem::ManuallyDrop;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use super::shown::{DOWN, KnownKey, Shown, UP};
use super::{Context, Dropped, Flow, Handler, HandlerError, Hit, Link};
use crate::router::Site;
use crate::{Answer, Code, Control, Event, Rect, Vec2};

/// Something that a handler is told and cannot consume, other than an event.
#[derive(Clone, Copy)]
pub(crate) enum Notice<'a> {
    Registered,
    Hover(bool),
    DroppedOn(Dropped),
    Withheld(Control),
    Wake,
    Removed(&'a [Control]),
}

/// A handler of any type. The guard is inside each method, where it costs nothing if the handler cannot fail.
pub(crate) trait AnyHandler<A> {
    fn event(&mut self, event: &Event, app: &mut A, site: &Site<A>) -> Answer;
    /// As `event`, for a [`KnownKey`].
    fn key_down(&mut self, code: Code, app: &mut A, site: &Site<A>) -> Answer;
    fn key_up(&mut self, code: Code, app: &mut A, site: &Site<A>) -> Answer;
    fn notice(&mut self, notice: Notice, app: &mut A, site: &Site<A>);
    fn hit(&self, at: Vec2, app: &A) -> Hit;
    fn wants_text(&self) -> bool;
    fn caret(&self) -> Option<Rect>;
    fn as_any(&self) -> &dyn Any;
    fn as_any_mut(&mut self) -> &mut dyn Any;
}

pub(crate) struct Guarded<H> {
    pub(super) handler: H,
    pub(super) link: Rc<Link>,
}

/// Runs the application's code. If it fails or panics, that is logged and the result is `None`.
#[inline(always)]
pub(crate) fn guard<'a, T>(
    name: impl FnOnce() -> &'a str,
    call: impl FnOnce() -> Result<T, HandlerError>,
) -> Option<T> {
    match catch_unwind(AssertUnwindSafe(call)) {
        Ok(Ok(value)) => return Some(value),
        Ok(Err(error)) => log_error(name(), error),
        Err(payload) => log_panic(name(), payload),
    }
    None
}

#[cold]
fn log_error(handler: &str, error: HandlerError) {
    tracing::error!(handler, error = error.to_string(), "a handler returned an error, and counts as having passed");
}

#[cold]
fn log_panic(handler: &str, payload: Box<dyn Any + Send>) {
    let panic = payload.downcast_ref::<&str>().copied().or(payload.downcast_ref::<String>().map(String::as_str));
    tracing::error!(handler, panic, "a handler panicked, and counts as having passed");
}

impl<H> Guarded<H> {
    #[inline(always)]
    fn call<A, T>(
        &mut self,
        app: &mut A,
        site: &Site<A>,
        call: impl FnOnce(&mut H, &mut Context<A>) -> Result<T, HandlerError>,
    ) -> Option<T>
    where
        H: Handler<A>,
    {
        let link = &self.link;
        guard(
            || &link.info.name,
            || {
                let result = call(&mut self.handler, &mut Context { app, site, link });
                if self.handler.wants_text() {
                    site.text_wanted.set(true);
                }
                result
            },
        )
    }

    #[inline(always)]
    fn ask<T>(&self, ask: impl FnOnce(&H) -> T) -> Option<T> {
        guard(|| &self.link.info.name, || Ok(ask(&self.handler)))
    }
}

impl<A, H: Handler<A>> AnyHandler<A> for Guarded<H> {
    #[inline(always)]
    fn event(&mut self, event: &Event, app: &mut A, site: &Site<A>) -> Answer {
        Answer::from_flow(self.call(app, site, |handler, cx| handler.event(event, cx)))
    }

    // A key event owns nothing, and a call to drop it would force it into memory.
    fn key_down(&mut self, code: Code, app: &mut A, site: &Site<A>) -> Answer {
        self.event(&ManuallyDrop::new(KnownKey::<DOWN>(code).to_event(site)), app, site)
    }

    fn key_up(&mut self, code: Code, app: &mut A, site: &Site<A>) -> Answer {
        self.event(&ManuallyDrop::new(KnownKey::<UP>(code).to_event(site)), app, site)
    }

    fn notice(&mut self, notice: Notice, app: &mut A, site: &Site<A>) {
        self.call(app, site, |handler, cx| {
            match notice {
                Notice::Registered => handler.registered(cx),
                Notice::Hover(inside) => handler.hover(inside, cx),
                Notice::DroppedOn(dropped) => handler.dropped_on(dropped, cx),
                Notice::Withheld(control) => handler.withheld(control, cx),
                Notice::Wake => handler.wake(cx),
                Notice::Removed(open) => handler.removed(open, cx),
            }
            Ok(())
        });
    }

    fn hit(&self, at: Vec2, app: &A) -> Hit {
        self.ask(|handler| handler.hit(at, app)).unwrap_or(Hit::Outside)
    }

    fn wants_text(&self) -> bool {
        self.ask(H::wants_text).unwrap_or(false)
    }

    fn caret(&self) -> Option<Rect> {
        self.ask(H::caret).flatten()
    }

    fn as_any(&self) -> &dyn Any {
        &self.handler
    }

    fn as_any_mut(&mut self) -> &mut dyn Any {
        &mut self.handler
    }
}

impl Answer {
    #[inline(always)]
    pub(crate) fn from_flow(flow: Option<Flow>) -> Answer {
        match flow {
            Some(Flow::Pass) => Answer::Passed,
            None => Answer::Failed,
            Some(Flow::Consume) => Answer::Consumed,
            Some(Flow::TakeOver) => Answer::TookOver,
        }
    }
}
