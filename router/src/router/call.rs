//! Calling a handler from outside, with its context.

use std::rc::Rc;

use super::InputRouter;
use crate::{Context, HandlerId, HandlerInfo, Token};

impl<A: 'static> InputRouter<A> {
    /// Calls a closure with a handler and its [`Context`], as if an event had come: for a change that needs a timer,
    /// the cursor lock or the application. `None` if the handler was released or belongs to another router.
    pub fn with_handler<H: 'static, T>(
        &mut self,
        token: &Token<H>,
        app: &mut A,
        call: impl FnOnce(&mut H, &mut Context<A>) -> T,
    ) -> Option<T> {
        self.prepare(app);
        let is_ours = self.stack.iter().any(|entry| Rc::ptr_eq(&entry.link, &token.link));
        is_ours.then(|| self.with_handler_id(token.id(), app, call))?
    }

    /// As [`with_handler`](Self::with_handler), for a handler that reaches itself or its kind from a
    /// [deferred](crate::Remote::defer) closure. `None` also if the handler is not an `H`.
    pub fn with_handler_id<H: 'static, T>(
        &mut self,
        id: HandlerId,
        app: &mut A,
        call: impl FnOnce(&mut H, &mut Context<A>) -> T,
    ) -> Option<T> {
        self.prepare(app);
        let entry = self.stack.iter_mut().find(|entry| entry.link.info.id == id && entry.link.is_live())?;
        let handler = entry.handler.as_any_mut().downcast_mut()?;
        let result = call(handler, &mut Context { app, site: &self.site, link: &entry.link });
        // It may now have a region, or want text.
        entry.regionless = entry.blocking;
        self.hover.may_change = true;
        self.site.text_wanted.set(true);
        self.finish(app);
        Some(result)
    }
}

impl<A: 'static> Context<'_, A> {
    /// Where this handler was registered, and the player or window that it is limited to.
    pub fn info(&self) -> &HandlerInfo {
        &self.link.info
    }
}
