//! Random events against handlers that do everything that they are allowed to.

use input_router_core::*;
use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::select;

use crate::events::{PLAYERS, event, focus_loss, seat_change};

/// What a handler does when it is called.
#[derive(Clone, Debug)]
enum Deed {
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
struct Plan {
    placement: Placement,
    blocking: bool,
    region: Option<Rect>,
    /// Done in turn, round and round.
    deeds: Vec<Deed>,
}

#[derive(Clone, Debug)]
enum Op {
    Event(Event),
    Register(usize),
    Release(usize),
    Seats(SeatChange),
    Frame,
}

/// What one handler was shown.
#[derive(Debug, Default)]
struct Ledger {
    open: Vec<Control>,
    removed: bool,
}

#[derive(Default)]
struct World {
    plans: Vec<Plan>,
    tokens: Vec<Subscription>,
    ledgers: Vec<Ledger>,
    /// The router catches a handler's panic, so a handler cannot assert.
    faults: Vec<String>,
    /// Deeds left to do, so that handlers that feed each other stop.
    fuel: usize,
}

impl World {
    fn cast(&mut self, plan: usize) -> (Placement, Actor) {
        let plan = self.plans[plan % self.plans.len()].clone();
        self.ledgers.push(Ledger::default());
        (plan.placement.clone(), Actor { plan, ledger: self.ledgers.len() - 1, turn: 0 })
    }

    fn release(&mut self, nth: usize) {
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

struct Actor {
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

fn plan() -> impl Strategy<Value = Plan> {
    let flow = || select(&[Flow::Pass, Flow::Pass, Flow::Pass, Flow::Consume, Flow::TakeOver][..]);
    let deed = prop_oneof![
        24 => flow().prop_map(Deed::Answer),
        1 => flow().prop_map(Deed::ReleaseSelf),
        1 => (0..8usize).prop_map(Deed::Release),
        2 => (0..8usize).prop_map(Deed::Register),
        2 => event().prop_map(Deed::Send),
        4 => select(vec![Deed::Panic, Deed::CancelOldest, Deed::CancelOldest, Deed::LockCursor]),
    ];
    let layer = select(&[Layer::Editor, Layer::Ui, Layer::Game][..]);
    let limits = (weighted(0.2, select(&PLAYERS[..])), weighted(0.2, (0..2u32).prop_map(WindowId)));
    let placement = (layer, 0..2, limits).prop_map(|(layer, priority, (player, window))| {
        let placement = player.into_iter().fold(layer.priority(priority), Placement::for_player);
        window.into_iter().fold(placement, Placement::in_window)
    });
    let region = weighted(0.4, (0..100u8).prop_map(|x| Rect::new(x.into(), 0.0, 80.0, 80.0)));
    (placement, prop::bool::weighted(0.12), region, vec(deed, 1..12))
        .prop_map(|(placement, blocking, region, deeds)| Plan { placement, blocking, region, deeds })
}

fn op() -> impl Strategy<Value = Op> {
    prop_oneof![
        24 => event().prop_map(Op::Event),
        2 => (0..8usize).prop_map(Op::Register),
        1 => (0..8usize).prop_map(Op::Release),
        1 => seat_change().prop_map(Op::Seats),
        2 => Just(Op::Frame),
    ]
}

/// Registers a handler of each plan, does everything, and stops the handlers' deeds.
fn run(plans: Vec<Plan>, ops: Vec<Op>) -> Result<(InputRouter<World>, World), TestCaseError> {
    let (mut router, mut world) = (InputRouter::new(), World { plans, ..World::default() });
    for op in (0..world.plans.len()).map(Op::Register).chain(ops) {
        world.fuel = 40;
        match op {
            Op::Event(event) => _ = router.dispatch(event, &mut world),
            Op::Register(plan) => {
                let (placement, actor) = world.cast(plan);
                world.tokens.push(router.register(placement, actor).erase());
            }
            Op::Release(nth) => world.release(nth),
            Op::Seats(change) => router.change_seats(change),
            Op::Frame => {
                let input = router.frame(Time::ZERO, &mut world);
                for control in input.players().flat_map(|(_, player)| player.controls(Button::held)) {
                    prop_assert!(router.presses().any(|press| press == (control, Owner::Game)), "{control} is stuck");
                }
            }
        }
    }
    world.fuel = 0;
    Ok((router, world))
}

proptest! {
    #![proptest_config(crate::config())]

    #[test]
    fn whoever_is_shown_a_down_is_shown_exactly_one_end(plans in vec(plan(), 1..6), ops in vec(op(), 0..120)) {
        let (mut router, mut world) = run(plans, ops)?;
        world.tokens.clear();
        router.flush(&mut world);
        prop_assert_eq!(world.faults, [""; 0]);
        prop_assert!(world.ledgers.iter().all(|ledger| ledger.removed));
    }

    #[test]
    fn nothing_is_held_after_a_focus_loss(plans in vec(plan(), 1..6), ops in vec(op(), 0..120)) {
        let (mut router, mut world) = run(plans, ops)?;
        for event in focus_loss() {
            router.dispatch(event, &mut world);
        }
        let input = router.frame(Time::ZERO, &mut world);
        for (_, player) in input.players() {
            prop_assert_eq!(player.controls(Button::held).count() + player.axes().count(), 0, "{:?}", player);
        }
        prop_assert_eq!((router.presses().count(), input.modifiers()), (0, Modifiers::empty()));
        prop_assert_eq!(world.faults, [""; 0]);
        prop_assert!(world.ledgers.iter().all(|ledger| ledger.open.is_empty()), "{:?}", world.ledgers);
    }
}
