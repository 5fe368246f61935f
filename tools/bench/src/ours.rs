//! input-router on the shared workloads, with default settings and two handlers that pass.

use std::hint::black_box;
use std::time::Duration;

use input_router::action::Along;
use input_router::*;

use crate::keys;
use crate::workload::{ActionContender, ActionSpec, KEYS, KeyContender, Step};

pub const CODES: [Code; KEYS] = keys!(Code);
pub const FRAME: Duration = Duration::from_micros(16_667);

/// Is called for every event, and passes.
pub struct Passer;

impl Handler for Passer {}

pub fn router_with_two_handlers() -> InputRouter {
    let mut router = InputRouter::new();
    router.register(Layer::Editor, Passer).detach();
    router.register(Layer::Ui, Passer).detach();
    router
}

#[inline]
pub fn key_event(code: Code, down: bool) -> Event {
    if down { Event::key_down(code) } else { Event::key_up(code) }
}

pub fn map_of(specs: &[ActionSpec]) -> ActionMap {
    let action = |(index, spec): (usize, &ActionSpec)| {
        let name = &format!("Action{index}");
        match *spec {
            ActionSpec::Button(keys) => ActionDef::button(name, keys.map(|key| Binding::key(CODES[key]))),
            ActionSpec::Pads(pads) => {
                let pads = pads.map(|pad| pad.map(|key| CODES[key]));
                ActionDef::axis2d(name, pads.map(|[up, down, left, right]| Binding::keys2d(up, down, left, right)))
            }
            ActionSpec::Motion => ActionDef::axis2d(name, [Binding::raw_motion(Along::Both)]),
        }
    };
    ActionMap { actions: specs.iter().enumerate().map(action).collect() }
}

pub struct Ours {
    pub router: InputRouter,
    now: Time,
    /// The latest frame, kept for the queries and let go before the next.
    input: Option<Input>,
    buttons: Vec<Action<bool>>,
}

impl Ours {
    pub fn with_map(map: ActionMap) -> Ours {
        let mut router = router_with_two_handlers();
        let names: Vec<_> = map.actions.iter().map(|action| action.name.clone()).collect();
        router.add_map("game", map).unwrap();
        let buttons = names.iter().filter_map(|name| router.action(name).ok()).collect();
        Ours { router, now: Time::ZERO, input: None, buttons }
    }

    #[inline]
    fn end_frame(&mut self) {
        self.now = self.now + FRAME;
        self.input = None;
        self.input = Some(self.router.frame(self.now, &mut ()));
    }

    fn input(&self) -> &Input {
        black_box(self.input.as_ref().unwrap())
    }
}

impl ActionContender for Ours {
    const NAME: &str = "input-router";

    fn new(actions: &[ActionSpec]) -> Ours {
        Ours::with_map(map_of(actions))
    }

    fn frame(&mut self, steps: &[Step]) {
        for &step in steps {
            let event = match step {
                Step::Key { key, down } => key_event(CODES[key], down),
                Step::Motion(x, y) => Event::raw_motion((x, y)),
            };
            self.router.dispatch(event.at(self.now), &mut ());
        }
        self.end_frame();
    }

    fn value(&mut self, action: usize) -> [f32; 2] {
        let state = self.input().action_named(&format!("Action{action}")).unwrap();
        // What was both pressed and let go in a frame reports its last value, which no peer does.
        if state.held() || action == 3 { state.axis2d().into() } else { [0.0; 2] }
    }

    fn count_held(&mut self) -> usize {
        let input = self.input();
        black_box(&self.buttons).iter().filter(|&&button| input.held(button)).count()
    }
}

impl KeyContender for Ours {
    const NAME: &str = "input-router";

    type Event = (Code, bool);

    fn new() -> Ours {
        Ours::with_map(ActionMap::new())
    }

    fn event(key: usize, down: bool) -> (Code, bool) {
        (CODES[key], down)
    }

    fn frame(&mut self, events: &[(Code, bool)]) {
        for &(key, down) in events {
            self.router.dispatch(key_event(key, down).at(self.now), &mut ());
        }
        self.end_frame();
    }

    fn count_held(&self) -> usize {
        let input = self.input();
        black_box(&CODES).iter().filter(|&&code| input.held(code)).count()
    }
}
