//! Closures as handlers.

use super::context::Context;
use super::interface::{Handler, Hit};
use super::reply::Reply;
use crate::{Event, Rect, Vec2};

/// A handler that shows every event to a closure.
///
/// ```
/// # use input_router_core::*;
/// let mut router = InputRouter::<u32>::new();
/// let _counter = router.register(Layer::Editor, from_fn(|_event, cx| {
///     *cx.app += 1;
///     Ok(Flow::Pass)
/// }));
/// let mut events = 0;
/// router.dispatch(Event::key_down(Code::KeyW), &mut events);
/// assert_eq!(events, 1);
/// ```
pub fn from_fn<A, F: FnMut(&Event, &mut Context<A>) -> Reply + 'static>(handle: F) -> FnHandler<F> {
    FnHandler { handle, region: None, blocking: false }
}

/// The handler that [`from_fn`] makes.
pub struct FnHandler<F> {
    handle: F,
    /// Its region, if it has one.
    pub region: Option<Rect>,
    blocking: bool,
}

impl<F> FnHandler<F> {
    /// Gives it a region.
    #[must_use]
    pub fn within(self, region: Rect) -> Self {
        FnHandler { region: Some(region), ..self }
    }

    /// Makes it [blocking](Handler::blocking).
    #[must_use]
    pub fn blocking(self) -> Self {
        FnHandler { blocking: true, ..self }
    }
}

impl<A, F: FnMut(&Event, &mut Context<A>) -> Reply + 'static> Handler<A> for FnHandler<F> {
    fn name(&self) -> &str {
        "closure"
    }

    fn blocking(&self) -> bool {
        self.blocking
    }

    fn hit(&self, at: Vec2, _: &A) -> Hit {
        self.region.map_or(Hit::NoRegion, |region| region.contains(at).into())
    }

    fn event(&mut self, event: &Event, cx: &mut Context<A>) -> Reply {
        (self.handle)(event, cx)
    }
}
