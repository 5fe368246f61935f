//! Callbacks for gestures and actions, and buffered presses.

use crate::harness::*;

fn jumper() -> (Rig, Action<bool>) {
    let rig = Rig::with_actions([on_key("Jump", Space)]);
    let jump = rig.action("Jump").unwrap();
    (rig, jump)
}

fn listen(rig: &mut Rig, layer: Layer, action: Action<bool>, consumes: Option<ActionPhase>) {
    let note = move |event: &ActionEvent, cx: &mut Context<Log>| {
        cx.app.push(format!("{layer} {:?}", event.phase));
        Ok(Flow::consume_if(Some(event.phase) == consumes))
    };
    rig.on_action(layer, action, note).detach();
}

#[test]
fn consuming_the_start_keeps_the_whole_activation_from_below_but_not_from_the_state() {
    let (mut rig, jump) = jumper();
    listen(&mut rig, Layer::Ui, jump, Some(ActionPhase::Started));
    listen(&mut rig, Layer::Game, jump, None);
    assert_eq!(rig.send_all(tap(Space)).heard(), "ui Started; ui Triggered; ui Completed");
    assert!(rig.frame().value(jump));
}

#[test]
fn below_a_consumed_completion_it_is_a_cancel() {
    let (mut rig, jump) = jumper();
    listen(&mut rig, Layer::Ui, jump, Some(ActionPhase::Completed));
    listen(&mut rig, Layer::Game, jump, None);
    rig.send_all([Event::key_down(Space)]).hush();
    listen(&mut rig, Layer::Editor, jump, None);
    assert_eq!(rig.send_all([Event::key_up(Space)]).heard(), "ui Completed; game Cancelled");
}

#[test]
fn a_gesture_listener_is_called_at_the_gestures_own_time_and_can_consume() {
    let mut rig = Rig::default();
    let [upper, _lower] = [Layer::Ui, Layer::Game].map(|layer| {
        rig.on_gesture(layer, move |gesture, cx| {
            cx.app.push(format!("{layer} {gesture} at {}", cx.now()));
            Ok(Flow::Consume)
        })
    });
    assert_eq!(rig.send_all([Event::touch_start(1, INSIDE)]).at(900).heard(), "ui long press at (50, 50) at 500 ms");
    assert_eq!(rig.frame().gestures().len(), 1);
    upper.release();
    rig.send_all([Event::touch_start(1, INSIDE), Event::touch_end(1, INSIDE)]);
    assert_eq!(rig.heard(), "game tap at (50, 50) at 900 ms");
}

#[test]
fn a_buffered_press_is_answered_once_up_to_its_limit() {
    let (mut rig, jump) = jumper();
    rig.send_all(tap(Space)).at(120);
    assert_eq!([(); 2].map(|()| rig.take_press(jump, ms(120))), [true, false]);
    assert!(!rig.send_all(tap(Space)).at(241).take_press(jump, ms(120)));
}

#[test]
fn a_cancel_a_focus_loss_and_a_blocker_empty_the_buffer() {
    let (mut rig, jump) = jumper();
    assert!(!rig.send_all([Event::key_down(Space), Event::cancel(Space)]).take_press(jump, ms(120)));
    assert!(!rig.send_all(tap(Space)).send_all([Event::focus(false)]).take_press(jump, ms(120)));
    rig.send_all(tap(Space)).add(Layer::Ui, spy("wall").modal());
    assert!(!rig.take_press(jump, ms(120)));
}
