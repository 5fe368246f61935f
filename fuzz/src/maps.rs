//! Arbitrary maps. Some are invalid, and a router must refuse those.

use std::time::Duration;

use input_router::action::{Along, GestureSource};
use input_router::*;
use libfuzzer_sys::arbitrary::{Result, Unstructured};

use crate::events::{KEYS, number, pick, point, some};

pub const ACTIONS: [&str; 4] = ["a", "b", "c", "d"];

fn time(u: &mut Unstructured) -> Result<Duration> {
    let usual = [40, 1, 300, 0].map(Duration::from_millis);
    if u.ratio(15, 16)? { pick(u, &usual) } else { Ok(Duration::MAX) }
}

fn modifier(u: &mut Unstructured) -> Result<Modifier> {
    Ok(match u.choose_index(9)? {
        0 => Modifier::AxialDeadZone(number(u)?),
        1 => Modifier::RadialDeadZone(number(u)?),
        2 => Modifier::Scale(point(u)?),
        3 => Modifier::ScaleByDeltaTime,
        4 => Modifier::Negate { x: u.arbitrary()?, y: u.arbitrary()? },
        5 => Modifier::Swizzle,
        6 => Modifier::Curve(number(u)?),
        7 => Modifier::Smooth(time(u)?),
        _ => Modifier::Clamp { min: number(u)?, max: number(u)? },
    })
}

fn trigger(u: &mut Unstructured) -> Result<Trigger> {
    let action = |u: &mut Unstructured| pick(u, &ACTIONS).map(SmolStr::from);
    Ok(match u.choose_index(11)? {
        0 => Trigger::Down,
        1 => Trigger::Pressed,
        2 => Trigger::Released,
        3 => Trigger::Hold(time(u)?),
        4 => Trigger::HoldAndRelease(time(u)?),
        5 => Trigger::Tap(time(u)?),
        6 => Trigger::MultiTap { count: u.int_in_range(0..=3)?, within: time(u)?, gap: time(u)? },
        7 => Trigger::Pulse(time(u)?),
        8 => Trigger::Chord(action(u)?),
        9 => Trigger::BlockedBy(action(u)?),
        _ => Trigger::Combo { actions: some(u, 3, action)?, gap: time(u)? },
    })
}

pub fn binding(u: &mut Unstructured) -> Result<Binding> {
    let [a, b, shift, unknown] = KEYS;
    let along = |u: &mut Unstructured| pick(u, &[Along::X, Along::Both, Along::Only(Direction::Down)]);
    let mut binding = match u.choose_index(15)? {
        0 => Binding::key(pick(u, &KEYS)?),
        1 => Binding::key(a).with(Modifiers::SHIFT),
        2 => Binding::key(b).exact(),
        3 => Binding::keys1d(a, b),
        4 => Binding::keys2d(a, b, shift, unknown),
        5 => Binding::mouse(MouseButton::Left),
        6 => Binding::pad_button(PadButton::SOUTH),
        7 => Binding::pad_axis(PadAxis::LEFT_X, number(u)?),
        8 => Binding::stick(Stick::Left),
        9 => Binding::dpad(),
        10 => Binding::virtual_input("v"),
        11 => Binding::mouse_motion(along(u)?),
        12 => Binding::raw_motion(along(u)?),
        13 => Binding::wheel(along(u)?),
        _ => Binding::gesture(pick(u, &[GestureSource::Tap, GestureSource::Pinch, GestureSource::Pan])?),
    };
    (binding.modifiers, binding.triggers) = (some(u, 2, modifier)?, some(u, 2, trigger)?);
    Ok(binding)
}

pub fn map(u: &mut Unstructured) -> Result<ActionMap> {
    let count = u.int_in_range(1..=ACTIONS.len())?;
    let action = |name: &&str| {
        let kind = pick(u, &[ActionKind::Button, ActionKind::Axis, ActionKind::Axis2d])?;
        let mut action = ActionDef::new(name, kind, some(u, 3, binding)?);
        (action.modifiers, action.triggers) = (some(u, 2, modifier)?, some(u, 2, trigger)?);
        Ok(if u.arbitrary()? { action.strongest() } else { action })
    };
    Ok(ActionMap { actions: ACTIONS[..count].iter().map(action).collect::<Result<_>>()? })
}
