//! What every contender is given, and the answers that it must reach.

use std::hint::black_box;

use fastrand::Rng;

use crate::harness::Case;

/// The 48 keys, as an array of any key type that uses the W3C's names.
#[macro_export]
macro_rules! keys {
    ($code:ty) => {
        $crate::keys!($code:
            KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM KeyN KeyO KeyP KeyQ KeyR KeyS KeyT KeyU KeyV
            KeyW KeyX KeyY KeyZ Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Minus Equal
            BracketLeft BracketRight Backslash Semicolon Quote Backquote Comma Period Slash Space)
    };
    ($code:ty: $($name:ident)*) => { [$(<$code>::$name),*] };
}

pub const KEYS: usize = 48;
const FRAMES: usize = 96;
const SEED: u64 = 2027;

/// One event. A key is an index into [`keys!`].
#[derive(Clone, Copy)]
pub enum Step {
    Key { key: usize, down: bool },
    Motion(f32, f32),
}

#[derive(Clone, Copy)]
pub enum ActionSpec {
    Button([usize; 2]),
    /// Two sets of up, down, left and right.
    Pads([[usize; 4]; 2]),
    Motion,
}

/// Three buttons in four, and the rest two-dimensional axes, of which one reads the mouse.
pub fn actions(count: usize) -> Vec<ActionSpec> {
    let (mut rng, mut k) = (Rng::with_seed(SEED), Vec::from_iter(0..KEYS));
    let spec = |index: usize| {
        rng.shuffle(&mut k);
        match index {
            3 => ActionSpec::Motion,
            _ if index % 4 == 3 => ActionSpec::Pads([[k[0], k[1], k[2], k[3]], [k[4], k[5], k[6], k[7]]]),
            _ => ActionSpec::Button([k[0], k[1]]),
        }
    };
    (0..count).map(spec).collect()
}

/// Frames of 4 presses, the releases of the last frame's 4, and 16 mouse moves, in random order. They can be looped.
pub fn busy_frames() -> Vec<Vec<Step>> {
    let mut rng = Rng::with_seed(SEED);
    let mut pressed: Vec<Vec<usize>> = Vec::new();
    for frame in 0..FRAMES {
        let neighbours = [pressed.last(), pressed.first().filter(|_| frame == FRAMES - 1)];
        let free = (0..KEYS).filter(|key| !neighbours.iter().flatten().any(|keys| keys.contains(key)));
        pressed.push(rng.choose_multiple(free, 4));
    }
    let frame = |frame: usize| {
        let keys = |frame: usize, down| pressed[frame % FRAMES].iter().map(move |&key| Step::Key { key, down });
        let mut steps: Vec<_> = keys(frame, true).chain(keys(frame + FRAMES - 1, false)).collect();
        // Halves never add up to zero, which the peers' rounding would blur.
        steps.push(Step::Motion(0.5, 0.5));
        steps.extend((1..16).map(|_| Step::Motion(f32::from(rng.i8(-9..=9)), f32::from(rng.i8(-9..=9)))));
        rng.shuffle(&mut steps);
        steps
    };
    (0..FRAMES).map(frame).collect()
}

/// Something that turns events into actions.
pub trait ActionContender: 'static {
    const NAME: &str;
    /// The workloads that its busy frame is timed in. A peer does the same in each.
    const BUSY: &[&str] = &["winit", "game"];

    fn new(actions: &[ActionSpec]) -> Self;

    /// Takes a frame's events, and does all that it must before the game can ask.
    fn frame(&mut self, steps: &[Step]);

    /// Whether an action has a trigger, which changes its value as no peer's would.
    fn has_trigger(_action: usize) -> bool {
        false
    }

    /// An action's value, y up. Only the signs are compared, because the contenders scale differently.
    fn value(&mut self, action: usize) -> [f32; 2];

    /// Asks of each button whether it is held, and counts those that are.
    fn count_held(&mut self) -> usize;
}

fn signs(value: [f32; 2]) -> [i8; 2] {
    value.map(|part| i8::from(part > 1e-6) - i8::from(part < -1e-6))
}

/// Plays the busy frames, and checks every action after each against the plainest possible model. Returns how many
/// buttons are held at the end.
fn verify<C: ActionContender>(contender: &mut C, specs: &[ActionSpec]) -> usize {
    let mut held = [false; KEYS];
    for (number, steps) in busy_frames().iter().enumerate() {
        contender.frame(steps);
        let mut motion = [0.0; 2];
        for &step in steps {
            match step {
                Step::Key { key, down } => held[key] = down,
                Step::Motion(x, y) => motion = [motion[0] + x, motion[1] - y],
            }
        }
        for (action, spec) in specs.iter().enumerate().filter(|&(action, _)| !C::has_trigger(action)) {
            let push = |pads: &[[usize; 4]; 2], part: usize| pads.iter().filter(|pad| held[pad[part]]).count() as f32;
            let expected = match spec {
                ActionSpec::Button(keys) => [f32::from(held[keys[0]] || held[keys[1]]), 0.0],
                ActionSpec::Pads(pads) => [push(pads, 3) - push(pads, 2), push(pads, 0) - push(pads, 1)],
                ActionSpec::Motion => motion,
            };
            assert_eq!(signs(contender.value(action)), signs(expected), "{}, frame {number}, action {action}", C::NAME);
        }
    }
    specs.iter().filter(|spec| matches!(spec, ActionSpec::Button(keys) if held[keys[0]] || held[keys[1]])).count()
}

/// The busy and idle frames of one contender, as it is.
pub fn frame_cases<C: ActionContender>(count: usize, make: impl Fn() -> C) -> Vec<Case> {
    let busy = |workload| {
        let (mut busy, frames) = (make(), busy_frames());
        Case::new(format!("{workload}_{count}"), C::NAME, FRAMES, move || {
            frames.iter().for_each(|steps| busy.frame(black_box(steps)))
        })
    };
    let idle = || {
        let mut idle = make();
        Case::new(format!("idle_{count}"), C::NAME, FRAMES, move || {
            (0..FRAMES).for_each(|_| idle.frame(black_box(&[])))
        })
    };
    C::BUSY.iter().map(busy).chain(is_plain::<C>().then(idle)).collect()
}

/// The idle frame and the queries are timed without a game's furniture.
fn is_plain<C: ActionContender>() -> bool {
    C::BUSY.contains(&"winit")
}

/// Checks a contender's answers, and gives its frames at these sizes and its action query.
pub fn action_cases<C: ActionContender>(counts: &[usize]) -> Vec<Case> {
    let mut cases = Vec::new();
    for &count in counts {
        let specs = actions(count);
        let mut contender = C::new(&specs);
        let held = verify(&mut contender, &specs);
        cases.extend(frame_cases(count, || C::new(&specs)));
        if count == 64 && is_plain::<C>() {
            cases.push(Case::new("action_query", C::NAME, count * 3 / 4, move || {
                assert_eq!(contender.count_held(), held)
            }));
        }
    }
    cases
}

/// Something that keeps which keys are held.
pub trait KeyContender: 'static {
    const NAME: &str;
    /// Whether its events are winit's, so that taking one can be compared.
    const TAKES_WINIT: bool = true;

    /// What it is handed for one event.
    type Event: 'static;

    fn new() -> Self;

    fn event(key: usize, down: bool) -> Self::Event;

    /// Takes a frame's key events, and does all that it must before the game can ask.
    fn frame(&mut self, events: &[Self::Event]);

    /// Asks of each of the 48 keys whether it is held, and counts those that are.
    fn count_held(&self) -> usize;
}

/// Checks a contender's answers, and gives its key event and its state query.
pub fn key_cases<C: KeyContender>() -> Vec<Case> {
    // Each key goes down and up once, in random order.
    let mut order: Vec<usize> = (0..2 * KEYS).map(|nth| nth / 2).collect();
    Rng::with_seed(SEED).shuffle(&mut order);
    let events: Vec<_> = order.iter().enumerate().map(|(nth, key)| (*key, !order[..nth].contains(key))).collect();

    let (mut typing, mut asked) = (C::new(), C::new());
    let mut held = 0;
    for &(key, down) in &events {
        typing.frame(&[C::event(key, down)]);
        held = if down { held + 1 } else { held - 1 };
        assert_eq!(typing.count_held(), held, "{}", C::NAME);
    }
    let held = 2 * events[..KEYS].iter().filter(|&&(_, down)| down).count() - KEYS;
    let events: Vec<_> = events.into_iter().map(|(key, down)| C::event(key, down)).collect();
    asked.frame(&events[..KEYS]);
    let key = Case::new("winit_key", C::NAME, events.len(), move || typing.frame(black_box(&events)));
    let query = Case::new("state_query", C::NAME, KEYS, move || assert_eq!(black_box(&asked).count_held(), held));
    C::TAKES_WINIT.then_some(key).into_iter().chain([query]).collect()
}
