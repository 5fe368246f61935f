//! The forms in which an event is handed to handlers.

use std::borrow::Cow;

use super::AnyHandler;
use crate::router::Site;
use crate::{Answer, Code, Event, EventKind, KeyEvent};

/// The current event, in some form.
pub(crate) trait Shown<'a>: Copy {
    fn to_event<A>(self, site: &Site<A>) -> Cow<'a, Event>;

    fn show_to<A>(self, handler: &mut dyn AnyHandler<A>, app: &mut A, site: &Site<A>) -> Answer;
}

impl<'a> Shown<'a> for &'a Event {
    #[inline(always)]
    fn to_event<A>(self, _: &Site<A>) -> Cow<'a, Event> {
        Cow::Borrowed(self)
    }

    #[inline(always)]
    fn show_to<A>(self, handler: &mut dyn AnyHandler<A>, app: &mut A, site: &Site<A>) -> Answer {
        handler.event(self, app, site)
    }
}

pub(crate) const DOWN: bool = true;
pub(crate) const UP: bool = false;

/// A key's first down or its up, small enough to travel in a register, with the rest in the [`Site`]. The event is put together inside each handler's
/// own code, where the compiler then leaves out its match on the kind and whatever it does not read.
#[derive(Clone, Copy)]
pub(crate) struct KnownKey<const IS_DOWN: bool>(pub(crate) Code);

impl<const IS_DOWN: bool> Shown<'static> for KnownKey<IS_DOWN> {
    #[inline(always)]
    fn to_event<A>(self, site: &Site<A>) -> Cow<'static, Event> {
        let key = KeyEvent { logical: site.logical_key, ..KeyEvent::new(self.0) };
        let kind = if IS_DOWN { EventKind::KeyDown(key) } else { EventKind::KeyUp(key) };
        Cow::Owned(Event { time: site.game.env.now, device: site.origin.device, window: site.origin.window, kind })
    }

    #[inline(always)]
    fn show_to<A>(self, handler: &mut dyn AnyHandler<A>, app: &mut A, site: &Site<A>) -> Answer {
        if IS_DOWN { handler.key_down(self.0, app, site) } else { handler.key_up(self.0, app, site) }
    }
}
