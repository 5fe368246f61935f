//! What the fuzz targets share: the rules that hold for every input, and arbitrary events and maps.

pub mod events;
pub mod maps;

use std::fmt::Display;

use input_router::*;

/// A map with every sort of binding, modifier and trigger.
pub fn sample_map() -> ActionMap {
    thread_local! {
        static MAP: ActionMap =
            files::parse_map("sample", include_str!("../../tests/samples/everything.inputmap")).unwrap();
    }
    MAP.with(ActionMap::clone)
}

/// A message goes to a terminal, so it must not pass on a file's control characters.
pub fn assert_printable(message: impl Display) {
    let message = message.to_string();
    assert!(!message.contains(char::is_control), "{message:?}");
}

pub fn assert_finite(input: &Input) {
    for (_, player) in input.players() {
        let mouse = [player.position(), player.delta(), player.raw_motion(), player.wheel()];
        let touches = player.touches().iter().flat_map(|touch| [touch.position, touch.delta]);
        let axes = player.axes().map(|(_, value)| Vec2::new(value, 0.0));
        let actions = player.actions().flat_map(|(_, state)| [state.axis2d(), Vec2::new(state.value(), 0.0)]);
        let mut all = mouse.into_iter().chain(touches).chain(axes).chain(actions);
        assert!(all.all(|value| value.x.is_finite() && value.y.is_finite()), "{player:?}");
        for gesture in player.gestures().iter().map(|gesture| format!("{gesture:?}")) {
            assert!(!gesture.contains("NaN") && !gesture.contains("inf"), "{gesture}");
        }
    }
}

/// Ends a frame, in which nothing may be held.
pub fn assert_nothing_held<A: 'static>(router: &mut InputRouter<A>, app: &mut A) {
    let input = router.frame(Time::ZERO, app);
    assert_finite(&input);
    for (_, player) in input.players() {
        assert_eq!(player.controls(Button::held).count() + player.axes().count(), 0, "{player:?}");
        assert!(player.actions().all(|(_, state)| !state.held()), "{player:?}");
    }
    assert_eq!((router.presses().count(), input.modifiers()), (0, Modifiers::empty()));
}

/// Works the controls that the sample map binds, to their extremes, and then loses focus.
pub fn play_a_little(router: &mut InputRouter<()>) {
    let (far, pad) = (Vec2::new(limits::MAX_MAGNITUDE, -limits::MAX_MAGNITUDE), PadId(1));
    let keys = [Code::KeyW, Code::Space, Code::KeyE, Code::Equal].map(Event::key_down);
    let others = [
        Event::pointer_down(MouseButton::Left, Vec2::ZERO),
        Event::raw_motion(far),
        Event::wheel(far, WheelUnit::Notch),
        Event::pad_axis(pad, PadAxis::LEFT_X, 1.0),
        Event::pad_axis(pad, PadAxis(2), -0.6),
        Event::virtual_input("stick", far),
        Event::touch_start(0, Vec2::ZERO),
        Event::touch_move(0, far),
        Event::key_up(Code::KeyW),
        Event::focus(false),
    ];
    for (frame, event) in (1..).zip(keys.into_iter().chain(others)) {
        router.dispatch(event, &mut ());
        assert_finite(&router.frame(Time::from_millis(frame * 50), &mut ()));
    }
    assert_nothing_held(router, &mut ());
}
