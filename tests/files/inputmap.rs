//! `.inputmap` files.

use std::time::Duration;

use input_router::action::{TriggerInput, TriggerRule, TriggerState};
use input_router::files::{map_to_json, parse_map};
use input_router::{ActionDef, ActionMap, Binding, Code, Modifier, Modifiers, Trigger};

const EVERYTHING: &str = include_str!("../samples/everything.inputmap");

#[test]
fn a_map_with_every_kind_is_written_back_as_it_was() {
    assert_eq!(map_to_json(&parse_map("sample", EVERYTHING).unwrap()).unwrap(), EVERYTHING.replace("\r\n", "\n"));
}

#[test]
fn fields_that_are_left_out_have_their_defaults() {
    let json = r#"{"version": 1, "actions": {"A": {"type": "button",
        "bindings": [{"kind": "key", "code": "KeyS", "with": ["meta", "shift"]}],
        "modifiers": [{"kind": "negate"}, {"kind": "negate", "y": true}, {"kind": "scale", "y": 2}],
        "triggers": [{"kind": "hold"}, {"kind": "tap"}, {"kind": "pulse"}, {"kind": "multiTap"}]}}}"#;
    let ms = Duration::from_millis;
    let expected = ActionDef::button("A", [Binding::key(Code::KeyS).with(Modifiers::META | Modifiers::SHIFT)])
        .modifier(Modifier::Negate { x: true, y: true })
        .modifier(Modifier::Negate { x: false, y: true })
        .modifier(Modifier::Scale((1.0, 2.0).into()))
        .trigger(Trigger::Hold(ms(1000)))
        .trigger(Trigger::Tap(ms(200)))
        .trigger(Trigger::Pulse(ms(1000)))
        .trigger(Trigger::MultiTap { count: 2, within: ms(200), gap: ms(300) });
    assert_eq!(parse_map("typed", json).unwrap().actions, [expected]);
}

#[test]
fn any_name_stays_text() {
    let map = ActionMap::new().button("say \"hi\"\\\n\u{1b}é", [Binding::virtual_input("}],\"")]);
    assert_eq!(parse_map("written", map_to_json(&map).unwrap()).unwrap(), map);
}

#[test]
fn a_trigger_of_the_applications_own_is_not_silently_left_out() {
    #[derive(Clone)]
    struct Never;
    impl TriggerRule for Never {
        fn update(&mut self, _: &TriggerInput) -> TriggerState {
            TriggerState::None
        }
    }
    let map = ActionMap::new().button("Jump", [Binding::key(Code::Space).trigger(Trigger::custom(Never))]);
    assert_eq!(map_to_json(&map).unwrap_err().action(), Some("Jump"));
}

#[test]
fn a_long_circle_of_chords_is_refused() {
    let action = |n: usize| {
        format!(r#""A{n}": {{"type": "button", "triggers": [{{"kind": "chord", "action": "A{}"}}]}}"#, (n + 1) % 5000)
    };
    let json = format!(r#"{{"version": 1, "actions": {{{}}}}}"#, (0..5000).map(action).collect::<Vec<_>>().join(",\n"));
    let error = parse_map("ring", json).unwrap_err();
    assert_eq!(error.to_string(), r#"ring:1: action "A0" waits on a chain of more than 16 other actions"#);
}
