//! Bindings in JSON.

use super::inline::{Inline, block};
use super::json::{Node, Object, Read};
use super::names::{self, modifier_names, word_for};
use super::rules;
use crate::action::{Along, GestureSource, Source};
use crate::{ActionError, Binding, Direction, Key, MouseButton, PadId, Stick};

type Reader = for<'a> fn(&mut Object<'a>) -> Read<'a, Source>;

const SOURCES: &[(&str, Reader)] = &[
    ("key", |o| Ok(Source::Key(key(o, "code")?))),
    ("mouse", |o| {
        let node = o.need("button")?;
        let button = MouseButton::ALL.get(node.whole::<usize>("from 0 to 4")?);
        button
            .map(|&button| Source::Mouse(button))
            .ok_or_else(|| node.problem("mouse buttons are numbered from 0 to 4"))
    }),
    ("gpButton", |o| Ok(Source::PadButton { button: names::pad_button(o.need("button")?)?, pad: pad(o)? })),
    ("gpAxis", |o| {
        let (axis, scale) = (names::pad_axis(o.need("axis")?)?, o.optional("scale", Node::number)?);
        Ok(Source::PadAxis { axis, pad: pad(o)?, scale: scale.unwrap_or(1.0) })
    }),
    ("keys1d", |o| Ok(Source::Keys1d { neg: key(o, "neg")?, pos: key(o, "pos")? })),
    ("keys2d", |o| {
        Ok(Source::Keys2d { up: key(o, "up")?, down: key(o, "down")?, left: key(o, "left")?, right: key(o, "right")? })
    }),
    ("stick", |o| Ok(Source::Stick { stick: o.need("stick")?.choice("stick", STICKS)?, pad: pad(o)? })),
    ("virtual", |o| Ok(Source::Virtual(o.need("id")?.string()?.into()))),
    ("dpad", |o| Ok(Source::Dpad { pad: pad(o)? })),
    ("mouseMotion", |o| Ok(Source::MouseMotion { raw: o.flag("raw")?, along: along(o)? })),
    ("wheel", |o| Ok(Source::Wheel(along(o)?))),
    ("gesture", |o| Ok(Source::Gesture(o.need("gesture")?.choice("gesture", GESTURES)?))),
];

const STICKS: &[(&str, Stick)] = &[("left", Stick::Left), ("right", Stick::Right)];

const ALONG: &[(&str, Along)] = &[
    ("both", Along::Both),
    ("x", Along::X),
    ("y", Along::Y),
    ("left", Along::Only(Direction::Left)),
    ("right", Along::Only(Direction::Right)),
    ("up", Along::Only(Direction::Up)),
    ("down", Along::Only(Direction::Down)),
];

const GESTURES: &[(&str, GestureSource)] = &[
    ("tap", GestureSource::Tap),
    ("doubleTap", GestureSource::DoubleTap),
    ("longPress", GestureSource::LongPress),
    ("swipeLeft", GestureSource::Swipe(Direction::Left)),
    ("swipeRight", GestureSource::Swipe(Direction::Right)),
    ("swipeUp", GestureSource::Swipe(Direction::Up)),
    ("swipeDown", GestureSource::Swipe(Direction::Down)),
    ("pinch", GestureSource::Pinch),
    ("pan", GestureSource::Pan),
];

fn key<'a>(object: &mut Object<'a>, field: &'static str) -> Read<'a, Key> {
    object.need(field)?.name()
}

fn pad<'a>(object: &mut Object<'a>) -> Read<'a, Option<PadId>> {
    object.optional("pad", names::pad)
}

fn along<'a>(object: &mut Object<'a>) -> Read<'a, Along> {
    Ok(object.optional("along", |node| node.choice("direction", ALONG))?.unwrap_or(Along::Both))
}

pub(super) fn read_list(node: Node) -> Read<Vec<Binding>> {
    node.list(|node| {
        let mut object = node.object()?;
        let mut binding = Binding::from(object.need("kind")?.choice("binding kind", SOURCES)?(&mut object)?);
        binding.with = object.optional("with", names::modifier_keys)?.unwrap_or_default();
        binding.exact = object.flag("exact")?;
        (binding.modifiers, binding.triggers) = rules::read(&mut object)?;
        object.finish().map(|()| binding)
    })
}

/// One binding a line, for a list that is `depth` levels in.
pub(super) fn write_list(action: &str, bindings: &[Binding], depth: usize) -> Result<String, ActionError> {
    let lines: Option<Vec<_>> = bindings.iter().map(write).collect();
    lines.map(|lines| block(['[', ']'], &lines, depth)).ok_or_else(|| unwritable(action))
}

pub(super) fn unwritable(action: &str) -> ActionError {
    let cause = "a modifier or trigger of the application's own cannot be written to a file".to_owned();
    ActionError::Invalid { action: action.into(), cause }
}

/// Fields at their defaults are left out, so that what ESEngine can express is written as it reads it.
fn write(binding: &Binding) -> Option<String> {
    let with = Some(modifier_names(binding.with)).filter(|names| !names.is_empty());
    let object = write_source(&binding.source)?.field_if("with", with).field_if("exact", binding.exact.then_some(true));
    rules::write(object, &binding.modifiers, &binding.triggers).map(Inline::on_one_line)
}

fn write_source(source: &Source) -> Option<Inline> {
    let keys = |kind, keys: &[(&str, Key)]| {
        keys.iter().fold(Inline::of_kind(kind), |object, (name, key)| object.field(name, key.to_string()))
    };
    let on_pad = |object: Inline, pad: Option<PadId>| object.field_if("pad", pad.map(|pad| pad.0));
    let along =
        |object: Inline, along| object.field_if("along", (along != Along::Both).then(|| word_for(along, ALONG)));
    Some(match *source {
        Source::Key(key) => keys("key", &[("code", key)]),
        Source::Mouse(button) => Inline::of_kind("mouse").field("button", button as u8),
        Source::PadButton { button, pad } => on_pad(Inline::of_kind("gpButton").field("button", button.0), pad),
        Source::PadAxis { axis, pad, scale } => on_pad(Inline::of_kind("gpAxis").field("axis", axis.0), pad)
            .field_if("scale", (scale != 1.0).then_some(scale)),
        Source::Keys1d { neg, pos } => keys("keys1d", &[("neg", neg), ("pos", pos)]),
        Source::Keys2d { up, down, left, right } => {
            keys("keys2d", &[("up", up), ("down", down), ("left", left), ("right", right)])
        }
        Source::Stick { stick, pad } => on_pad(Inline::of_kind("stick").field("stick", word_for(stick, STICKS)), pad),
        Source::Virtual(ref id) => Inline::of_kind("virtual").field("id", id.as_str()),
        Source::Dpad { pad } => on_pad(Inline::of_kind("dpad"), pad),
        Source::MouseMotion { raw, along: part } => {
            along(Inline::of_kind("mouseMotion").field_if("raw", raw.then_some(true)), part)
        }
        Source::Wheel(part) => along(Inline::of_kind("wheel"), part),
        Source::Gesture(gesture) => Inline::of_kind("gesture").field("gesture", word_for(gesture, GESTURES)),
        _ => return None,
    })
}
