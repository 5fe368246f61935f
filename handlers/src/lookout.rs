//! Hearing of every press, for a handler that loses focus to a press elsewhere.

use input_router_core::{
    Context, Event, Flow, Handler, HandlerId, HandlerInfo, InputRouter, Layer, Reply, Subscription, Vec2,
};
use smallvec::SmallVec;

use crate::grip::Grip;

/// Called once a button or finger has gone down and been routed, with the handler that asked and where it landed.
pub(crate) type AfterPress<A> = fn(&mut InputRouter<A>, HandlerId, Vec2, &mut A);

/// Sits above everything and consumes nothing, because a handler is shown no press that one above it takes.
struct Lookout<A> {
    client: HandlerId,
    after_press: AfterPress<A>,
    landing: Option<Vec2>,
}

/// Watches the calling handler's window and player for as long as the result is kept.
pub(crate) fn post<A: 'static>(name: &str, after_press: AfterPress<A>, cx: &Context<A>) -> Subscription {
    let mut placement = Layer::Editor.priority(i32::MAX).named(name);
    if let Some(window) = cx.info().window {
        placement = placement.in_window(window);
    }
    if let Some(player) = cx.info().player {
        placement = placement.for_player(player);
    }
    cx.register(placement, Lookout { client: cx.id(), after_press, landing: None }).erase()
}

impl<A: 'static> Handler<A> for Lookout<A> {
    fn event(&mut self, event: &Event, cx: &mut Context<A>) -> Reply {
        if let Some(grip) = Grip::begun_by(event, cx) {
            self.landing = Some(grip.landing);
            // A plain function, because a closure that held the id would allocate on every click.
            cx.defer(report);
        }
        Ok(Flow::Pass)
    }
}

fn report<A: 'static>(router: &mut InputRouter<A>, app: &mut A) {
    let is_on_top = |info: &&HandlerInfo| (info.layer, info.priority) == (Layer::Editor, i32::MAX);
    let candidates: SmallVec<[_; 8]> = router.handlers().take_while(is_on_top).map(|info| info.id).collect();
    for id in candidates {
        let take = |lookout: &mut Lookout<A>, _: &mut Context<A>| {
            Some((lookout.after_press, lookout.client, lookout.landing.take()?))
        };
        if let Some((after_press, client, landing)) = router.with_handler_id(id, app, take).flatten() {
            after_press(router, client, landing, app);
        }
    }
}
