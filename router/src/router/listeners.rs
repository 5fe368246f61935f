//! Callbacks for gestures and actions.

use std::rc::Rc;

use super::{Answer, InputRouter, Origin, Site};
use crate::action::Transition;
use crate::handler::{Link, guard};
use crate::player::Players;
use crate::state::News;
use crate::{
    ActionEvent, ActionId, ActionPhase, Context, Flow, Gesture, Layer, Placement, Player, Reply, Subscription, Token,
};

type Callback<A, T> = Box<dyn FnMut(&T, &mut Context<A>) -> Reply>;

struct Listener<A, T> {
    link: Rc<Link>,
    callback: Callback<A, T>,
    /// The players for whom it heard an action start and has not heard it end.
    started: Players,
}

impl<A, T> Listener<A, T> {
    fn hears(&self, player: Player) -> bool {
        self.link.listening.get().contains(player)
    }

    /// Returns whether it consumed the news.
    fn tell(&mut self, news: &T, app: &mut A, site: &Site<A>) -> bool {
        let link = &self.link;
        Answer::from_flow(guard(|| &link.info.name, || (self.callback)(news, &mut Context { app, site, link }))).stops()
    }
}

/// Each list has its uppermost listener first.
pub(super) struct Listeners<A> {
    gestures: Vec<Listener<A, Gesture>>,
    /// By the action's index.
    actions: Vec<Vec<Listener<A, ActionEvent>>>,
    observers: Vec<Listener<A, ActionEvent>>,
}

impl<A> Listeners<A> {
    pub(super) fn new() -> Self {
        Listeners { gestures: Vec::new(), actions: Vec::new(), observers: Vec::new() }
    }
}

fn enlist<A, T>(list: &mut Vec<Listener<A, T>>, link: Rc<Link>, callback: Callback<A, T>) -> Subscription {
    let token = Token::new(&link);
    let place = list.partition_point(|listener| listener.link.rank() > link.rank());
    list.insert(place, Listener { link, callback, started: Players::NONE });
    token
}

impl<A: 'static> InputRouter<A> {
    /// Calls back with each gesture as it happens; a pinch or pan, with each move.
    ///
    /// Listeners stack as handlers do. One that consumes a gesture keeps it from those below, but not from the polled
    /// state. [`Context::players`] tells whose it is.
    pub fn on_gesture(
        &mut self,
        placement: impl Into<Placement>,
        callback: impl FnMut(&Gesture, &mut Context<A>) -> Reply + 'static,
    ) -> Subscription {
        self.site.game.env.gestures_heard = true;
        let link = self.site.remote.link(placement.into(), "gesture listener", false);
        enlist(&mut self.listeners.gestures, link, Box::new(callback))
    }

    /// Calls back whenever an action's state changes, and whenever its value does while it is triggered.
    ///
    /// Listeners stack as handlers do, and the polled state is not affected by them. One that consumes `Started` keeps
    /// that whole activation from those below. Whoever hears `Started` hears exactly one `Completed` or `Cancelled`,
    /// and below a listener that consumes `Completed` it is `Cancelled`.
    pub fn on_action(
        &mut self,
        placement: impl Into<Placement>,
        action: impl Into<ActionId>,
        callback: impl FnMut(&ActionEvent, &mut Context<A>) -> Reply + 'static,
    ) -> Subscription {
        let link = self.site.remote.link(placement.into(), "action listener", false);
        let Some(index) = self.site.game.catalog.registry().resolve(action.into()) else {
            tracing::warn!("a listener was given an action that this router does not have, and will hear nothing");
            link.release();
            self.retire(link.info.id);
            return Token::new(&link);
        };
        self.site.game.env.actions_heard = true;
        if self.listeners.actions.len() <= index {
            self.listeners.actions.resize_with(index + 1, Vec::new);
        }
        enlist(&mut self.listeners.actions[index], link, Box::new(callback))
    }

    /// Calls back with every event of every action, before any listener can consume it.
    pub fn on_any_action(&mut self, mut callback: impl FnMut(&ActionEvent, &mut Context<A>) + 'static) -> Subscription {
        self.site.game.env.actions_heard = true;
        let link = self.site.remote.link(Layer::Editor.into(), "action observer", false);
        let observe = move |event: &ActionEvent, cx: &mut Context<A>| {
            callback(event, cx);
            Ok(Flow::Pass)
        };
        enlist(&mut self.listeners.observers, link, Box::new(observe))
    }

    /// Passes on the news so far, and says whether there was any.
    pub(super) fn tell_listeners(&mut self, app: &mut A) -> bool {
        if self.site.game.env.news.is_empty() {
            return false;
        }
        // Listeners cannot add to it, so the same buffer goes back.
        let mut news = std::mem::take(&mut self.site.game.env.news);
        for item in news.drain(..) {
            let (News::Gesture(player, _) | News::Action(Transition { player, .. })) = item;
            self.site.origin = Origin { players: Players::UNSEATED.with(player), ..self.site.origin };
            match item {
                News::Gesture(_, gesture) => {
                    let mut listeners = self.listeners.gestures.iter_mut();
                    listeners.any(|listener| listener.hears(player) && listener.tell(&gesture, app, &self.site));
                }
                News::Action(transition) => self.tell_of_action(transition, app),
            }
        }
        self.site.game.env.news = news;
        true
    }

    fn tell_of_action(&mut self, transition: Transition, app: &mut A) {
        let mut event = transition.into_event(self.site.game.catalog.registry());
        let player = event.player;
        for observer in self.listeners.observers.iter_mut().filter(|observer| observer.hears(player)) {
            observer.tell(&event, app, &self.site);
        }
        let ends = matches!(event.phase, ActionPhase::Completed | ActionPhase::Cancelled);
        for listener in self.listeners.actions.get_mut(transition.action).into_iter().flatten() {
            if !listener.hears(player) || event.phase != ActionPhase::Started && !listener.started.contains(player) {
                continue;
            }
            listener.started = if ends { listener.started.without(player) } else { listener.started.with(player) };
            if listener.tell(&event, app, &self.site) {
                if !ends {
                    break;
                }
                event.phase = ActionPhase::Cancelled;
            }
        }
    }

    pub(super) fn remove_released_listeners(&mut self) {
        fn sweep<A, T>(list: &mut Vec<Listener<A, T>>, gone: &mut Vec<Rc<Link>>) -> bool {
            gone.extend(list.extract_if(.., |listener| !listener.link.is_live()).map(|listener| listener.link));
            !list.is_empty()
        }
        let (mut gone, env) = (Vec::new(), &mut self.site.game.env);
        env.gestures_heard = sweep(&mut self.listeners.gestures, &mut gone);
        env.actions_heard = sweep(&mut self.listeners.observers, &mut gone);
        for list in &mut self.listeners.actions {
            env.actions_heard |= sweep(list, &mut gone);
        }
        gone.extend(self.site.watchers.take_released());
        gone.into_iter().for_each(|link| self.retire(link.info.id));
    }
}
