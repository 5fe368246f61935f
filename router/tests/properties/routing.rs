//! Random events against handlers that do everything that they are allowed to.

use input_router_core::*;
use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::select;

use crate::actors::{Deed, Plan, World};
use crate::events::{PLAYERS, event, focus_loss, seat_change};

#[derive(Clone, Debug)]
enum Op {
    Event(Event),
    Register(usize),
    Release(usize),
    Seats(SeatChange),
    Frame,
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

/// All that two observers, the caller and the game see, with the plans cut down to plain handlers. `None` is a frame.
fn transcript(mut plans: Vec<Plan>, events: Vec<Option<Event>>, watched: bool) -> Vec<String> {
    for (plan, layer) in plans.iter_mut().zip([Layer::Ui, Layer::Game].into_iter().cycle()) {
        (plan.placement, plan.blocking) = (layer.into(), false);
    }
    let (mut router, mut world) = (InputRouter::new(), World { plans, ..World::default() });
    let (log, lines) = std::sync::mpsc::channel();
    for placement in [Layer::Editor.into(), Layer::Game.priority(-1)] {
        let log = log.clone();
        let observer = from_fn(move |event, cx| {
            log.send(format!("{event:?} {:?} {:?}", cx.modifiers(), cx.cursor()))?;
            Ok(Flow::Pass)
        });
        router.register(placement, observer).detach();
    }
    for plan in 0..world.plans.len() {
        let (placement, actor) = world.cast(plan);
        world.tokens.push(router.register(placement, actor).erase());
    }
    let _watching = watched.then(|| router.watch(|_| {}));
    for (nth, event) in (0..).zip(events) {
        let now = Time::from_millis(nth * 40);
        world.fuel = 40;
        let line = match event {
            Some(event) => format!("{:?}", router.dispatch(event.at(now), &mut world).is_taken()),
            None => format!("{:?}", router.frame(now, &mut world)),
        };
        log.send(line).unwrap();
    }
    lines.try_iter().collect()
}

proptest! {
    #![proptest_config(crate::config())]

    /// The router makes its notes only while someone watches. Making them must change no route and no frame.
    #[test]
    fn being_watched_changes_nothing(plans in vec(plan(), 0..3), events in vec(weighted(0.9, event()), 0..120)) {
        prop_assert_eq!(transcript(plans.clone(), events.clone(), false), transcript(plans, events, true));
    }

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
