//! The two peers that take winit's events.

use std::hint::black_box;

use input_router_bench::real_keys::{CODES, captured};
use input_router_bench::workload::{ActionContender, ActionSpec, KeyContender, Step};
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit_input_helper::WinitInputHelper;
use winit_input_map::{DeviceInput, InputCode, InputMap};

pub struct Helper {
    input: WinitInputHelper,
}

impl KeyContender for Helper {
    const NAME: &str = "winit_input_helper";

    type Event = WindowEvent;

    fn new() -> Self {
        Helper { input: WinitInputHelper::new() }
    }

    fn event(key: usize, down: bool) -> WindowEvent {
        captured().events[key][usize::from(down)].clone()
    }

    fn frame(&mut self, events: &[WindowEvent]) {
        self.input.step();
        for event in events {
            self.input.process_window_event(event);
        }
        self.input.end_step();
    }

    fn count_held(&self) -> usize {
        black_box(&CODES).iter().filter(|&&code| self.input.key_held(code)).count()
    }
}

/// It has only scalar actions, so an axis is four of them: up, down, left and right.
pub struct Map {
    input: InputMap<u16>,
    events: &'static [[WindowEvent; 2]],
    specs: Vec<ActionSpec>,
    buttons: Vec<u16>,
}

fn id(action: usize, part: usize) -> u16 {
    (4 * action + part) as u16
}

impl ActionContender for Map {
    const NAME: &str = "winit-input-map";

    fn new(specs: &[ActionSpec]) -> Self {
        use DeviceInput::{MouseMoveDown, MouseMoveLeft, MouseMoveRight, MouseMoveUp};
        let any_of = |keys: [usize; 2]| keys.map(|key| vec![InputCode::from(CODES[key])]).to_vec();
        let (mut binds, mut buttons) = (Vec::new(), Vec::new());
        for (action, spec) in specs.iter().enumerate() {
            match *spec {
                ActionSpec::Button(keys) => {
                    binds.push((id(action, 0), any_of(keys)));
                    buttons.push(id(action, 0));
                }
                ActionSpec::Pads([a, b]) => {
                    binds.extend((0..4).map(|part| (id(action, part), any_of([a[part], b[part]]))))
                }
                ActionSpec::Motion => {
                    let moves = [MouseMoveUp, MouseMoveDown, MouseMoveLeft, MouseMoveRight].into_iter().enumerate();
                    binds.extend(moves.map(|(part, input)| (id(action, part), vec![vec![input.into()]])));
                }
            }
        }
        Map { input: InputMap::new(&binds), events: &captured().events, specs: specs.to_vec(), buttons }
    }

    fn frame(&mut self, steps: &[Step]) {
        self.input.init();
        for &step in steps {
            match step {
                Step::Key { key, down } => self.input.update_with_window_event(&self.events[key][usize::from(down)]),
                Step::Motion(x, y) => {
                    self.input.update_with_device_event(
                        DeviceId::dummy(),
                        &DeviceEvent::MouseMotion { delta: (x.into(), y.into()) },
                    );
                }
            }
        }
    }

    fn value(&mut self, action: usize) -> [f32; 2] {
        match self.specs[action] {
            ActionSpec::Button(_) => [f32::from(self.input.pressing(id(action, 0))), 0.0],
            _ => self.input.dir(id(action, 3), id(action, 2), id(action, 0), id(action, 1)).into(),
        }
    }

    fn count_held(&mut self) -> usize {
        let input = black_box(&self.input);
        black_box(&self.buttons).iter().filter(|&&button| input.pressing(button)).count()
    }
}
