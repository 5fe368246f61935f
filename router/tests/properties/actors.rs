//! Handlers that do everything that they are allowed to, and keep account of what they are shown. The fuzzer uses
//! them too.

use input_router_core::*;

/// What a handler does when it is called.
#[derive(Clone, Debug)]
pub(crate) enum Deed {
    Answer(Flow),
    Panic,
    ReleaseSelf(Flow),
    Release(usize),
    Register(usize),
    Send(Event),
    CancelOldest,
    LockCursor,
}

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub(crate) placement: Placement,
    pub(crate) blocking: bool,
    pub(crate) region: Option<Rect>,
    /// Done in turn, round and round.
    pub(crate) deeds: Vec<Deed>,
}

/// What one handler was shown.
#[derive(Debug, Default)]
pub(crate) struct Ledger {
    pub(crate) open: Vec<Control>,
    pub(crate) removed: bool,
}

#[derive(Default)]
pub(crate) struct World {
    pub(crate) plans: Vec<Plan>,
    pub(crate) tokens: Vec<Subscription>,
    pub(crate) ledgers: Vec<Ledger>,
    /// The router catches a handler's panic, so a handler cannot assert.
    pub(crate) faults: Vec<String>,
    /// Deeds left to do, so that handlers that feed each other stop.
    pub(crate) fuel: usize,
}

impl World {
    pub(crate) fn cast(&mut self, plan: usize) -> (Placement, Actor) {
        let plan = self.plans[plan % self.plans.len()].clone();
        self.ledgers.push(Ledger::default());
        (plan.placement.clone(), Actor { plan, ledger: self.ledgers.len() - 1, turn: 0 })
    }

    pub(crate) fn release(&mut self, nth: usize) {
        if !self.tokens.is_empty() {
            self.tokens.remove(nth % self.tokens.len()).release();
        }
    }
}

impl Ledger {
    /// Enters an event, and says whether it was one that the handler may be shown.
    fn enter(&mut self, event: &Event) -> bool {
        let place = self.open.iter().position(|&open| Some(open) == event.control());
        let phase = match event.kind {
            EventKind::KeyDown(KeyEvent { repeat: true, .. }) | EventKind::TouchMove(_) => PadButtonPhase::Held,
            EventKind::KeyDown(_) | EventKind::PointerDown(_) | EventKind::TouchStart(_) => PadButtonPhase::Down,
            EventKind::KeyUp(_) | EventKind::PointerUp(_) | EventKind::TouchEnd(_) | EventKind::Cancel(_) => {
                PadButtonPhase::Up
            }
            EventKind::PadButton(button) => button.phase,
            _ => PadButtonPhase::Idle,
        };
        match (phase, place) {
            (PadButtonPhase::Down, _) => self.open.extend(event.control()),
            (PadButtonPhase::Up, Some(place)) => _ = self.open.remove(place),
            (PadButtonPhase::Up | PadButtonPhase::Held, None) => return false,
            _ => {}
        }
        !self.removed
    }
}

pub(crate) struct Actor {
    plan: Plan,
    ledger: usize,
    turn: usize,
}

impl Actor {
    fn act(&mut self, cx: &mut Context<World>) -> Flow {
        let Some(fuel) = cx.app.fuel.checked_sub(1) else { return Flow::Pass };
        (cx.app.fuel, self.turn) = (fuel, self.turn + 1);
        match self.plan.deeds[self.turn % self.plan.deeds.len()].clone() {
            Deed::Answer(flow) => return flow,
            Deed::Panic => std::panic::resume_unwind(Box::new("on purpose")),
            Deed::ReleaseSelf(flow) => {
                cx.release();
                return flow;
            }
            Deed::Release(nth) => cx.app.release(nth),
            Deed::Register(plan) => {
                let (placement, actor) = cx.app.cast(plan);
                let token = cx.register(placement, actor);
                cx.app.tokens.push(token.erase());
            }
            Deed::Send(event) => cx.send(event),
            Deed::CancelOldest => {
                cx.app.ledgers[self.ledger].open.first().copied().into_iter().for_each(|c| cx.cancel(c))
            }
            Deed::LockCursor => cx.lock_cursor(true),
        }
        Flow::Pass
    }
}

impl Handler<World> for Actor {
    fn blocking(&self) -> bool {
        self.plan.blocking
    }

    fn hit(&self, at: Vec2, _: &World) -> Hit {
        self.plan.region.map_or(Hit::NoRegion, |region| region.contains(at).into())
    }

    fn event(&mut self, event: &Event, cx: &mut Context<World>) -> Reply {
        if !cx.app.ledgers[self.ledger].enter(event) {
            cx.app.faults.push(format!("handler {} was shown {event}", self.ledger));
        }
        Ok(self.act(cx))
    }

    fn hover(&mut self, _: bool, cx: &mut Context<World>) {
        self.act(cx);
    }

    fn withheld(&mut self, _: Control, cx: &mut Context<World>) {
        self.act(cx);
    }

    fn removed(&mut self, open: &[Control], cx: &mut Context<World>) {
        let mut was = std::mem::replace(&mut cx.app.ledgers[self.ledger], Ledger { open: Vec::new(), removed: true });
        let mut open = open.to_vec();
        open.sort();
        was.open.sort();
        if was.removed || was.open != open {
            cx.app.faults.push(format!("handler {} was removed with {open:?} but has {was:?}", self.ledger));
        }
        self.act(cx);
    }
}
