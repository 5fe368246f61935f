//! What handlers are told of a pad's values.

use crate::harness::*;

#[test]
fn a_handler_is_told_the_phase_of_each_value_of_a_button() {
    let mut rig = Rig::default();
    let note_phase = from_fn(|event, cx: &mut Context<Log>| {
        if let EventKind::PadButton(button) = event.kind {
            cx.app.push(format!("{:?}", button.phase));
        }
        Ok(Flow::Pass)
    });
    rig.add(Layer::Ui, note_phase);
    assert_eq!(rig.send_all([0.3, 0.5, 0.4, 0.39, 0.0].map(south)).heard(), "Idle; Down; Held; Up; Idle");
}

#[test]
fn a_consumed_axis_is_lost_only_to_those_below() {
    let mut rig = Rig::default();
    rig.send(Event::pad_connect(PAD, PadInfo::default()));
    rig.add(Layer::Editor, spy("top"));
    rig.add(Layer::Ui, spy("menu").consuming());
    rig.add(Layer::Game, spy("low"));
    assert_eq!(rig.send_all([stick_x(1.0)]).heard(), "top pad0:axis0 = 1; menu pad0:axis0 = 1; low loses pad0:axis0");
}

#[test]
fn a_released_blocker_repeats_only_the_sticks_that_it_blocked() {
    let mut rig = Rig::default();
    rig.assign(Device::Pad(PAD), Player::P0);
    rig.assign(Device::Pad(PadId(1)), Player::P1);
    let wall = rig.register(Layer::Ui.priority(0).for_player(Player::P1), spy("wall").modal());
    rig.send_all([stick_x(1.0), Event::pad_axis(PadId(1), PadAxis::LEFT_X, -1.0)]);
    rig.add(Layer::Game, spy("low"));
    rig.hush();
    wall.release();
    assert_eq!(rig.heard(), "wall removed []; low pad1:axis0 = -1");
}
