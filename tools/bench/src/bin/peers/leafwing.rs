//! leafwing-input-manager.

use std::hint::black_box;

use bevy::prelude::*;
use input_router_bench::workload::{ActionContender, ActionSpec, Step};
use leafwing_input_manager::prelude::*;

use crate::bevy_app::{BareApp, CODES};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
enum Named {
    Button(usize),
    Axis(usize),
}

impl Actionlike for Named {
    fn input_control_kind(&self) -> InputControlKind {
        if matches!(self, Named::Button(_)) { InputControlKind::Button } else { InputControlKind::DualAxis }
    }
}

pub struct Leafwing {
    app: BareApp,
    player: Entity,
    specs: Vec<ActionSpec>,
    buttons: Vec<Named>,
}

impl Leafwing {
    fn state(&self) -> &ActionState<Named> {
        black_box(self.app.0.world().get(self.player).unwrap())
    }
}

impl ActionContender for Leafwing {
    const NAME: &str = "leafwing-input-manager";

    fn new(specs: &[ActionSpec]) -> Self {
        let (mut app, mut map, mut buttons) = (BareApp::default(), InputMap::default(), Vec::new());
        app.0.add_plugins(InputManagerPlugin::<Named>::default()).insert_resource(ClashStrategy::PressAll).finish();
        for (index, spec) in specs.iter().enumerate() {
            match *spec {
                ActionSpec::Button(keys) => {
                    map.insert_one_to_many(Named::Button(index), keys.map(|key| CODES[key]));
                    buttons.push(Named::Button(index));
                }
                ActionSpec::Pads(pads) => {
                    for [up, down, left, right] in pads.map(|pad| pad.map(|key| CODES[key])) {
                        map.insert_dual_axis(Named::Axis(index), VirtualDPad::new(up, down, left, right));
                    }
                }
                ActionSpec::Motion => drop(map.insert_dual_axis(Named::Axis(index), MouseMove::default())),
            }
        }
        let player = app.0.world_mut().spawn(map).id();
        app.frame(&[]);
        Leafwing { app, player, specs: specs.to_vec(), buttons }
    }

    fn frame(&mut self, steps: &[Step]) {
        self.app.frame(steps);
    }

    fn value(&mut self, action: usize) -> [f32; 2] {
        let axis = || self.state().axis_pair(&Named::Axis(action));
        match self.specs[action] {
            ActionSpec::Button(_) => [f32::from(self.state().pressed(&Named::Button(action))), 0.0],
            ActionSpec::Pads(_) => axis().into(),
            ActionSpec::Motion => [axis().x, -axis().y],
        }
    }

    fn count_held(&mut self) -> usize {
        let state = self.state();
        black_box(&self.buttons).iter().filter(|button| state.pressed(button)).count()
    }
}
