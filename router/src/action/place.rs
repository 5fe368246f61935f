//! The cells of a settings screen, and what goes in them.

use smol_str::SmolStr;

use super::{ActionError, Binding, Source};
use crate::{Control, Modifiers};

/// One key of a binding that has several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Part {
    /// Of four keys, up.
    Up,
    /// Of four keys, down.
    Down,
    /// Of four keys, left.
    Left,
    /// Of four keys, right.
    Right,
    /// Of two keys, the negative one.
    Neg,
    /// Of two keys, the positive one.
    Pos,
}

impl Source {
    /// Its keys that can be rebound one by one. Empty unless it is `Keys1d` or `Keys2d`.
    pub fn parts(&self) -> &'static [Part] {
        match self {
            Source::Keys1d { .. } => &[Part::Neg, Part::Pos],
            Source::Keys2d { .. } => &[Part::Up, Part::Down, Part::Left, Part::Right],
            _ => &[],
        }
    }

    fn part_mut(&mut self, part: Part) -> Option<&mut crate::Key> {
        match (self, part) {
            (Source::Keys1d { neg: key, .. }, Part::Neg)
            | (Source::Keys1d { pos: key, .. }, Part::Pos)
            | (Source::Keys2d { up: key, .. }, Part::Up)
            | (Source::Keys2d { down: key, .. }, Part::Down)
            | (Source::Keys2d { left: key, .. }, Part::Left)
            | (Source::Keys2d { right: key, .. }, Part::Right) => Some(key),
            _ => None,
        }
    }
}

/// One cell of a settings screen: a binding of an action, or one key of that binding.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BindingPlace {
    /// The action.
    pub action: SmolStr,
    /// Which of its bindings, from 0.
    pub index: usize,
    /// Which key of that binding, or `None` for the whole.
    pub part: Option<Part>,
}

impl BindingPlace {
    /// A whole binding.
    pub fn new(action: &str, index: usize) -> BindingPlace {
        BindingPlace { action: action.into(), index, part: None }
    }

    /// One key of it.
    #[must_use]
    pub fn part(self, part: Part) -> BindingPlace {
        BindingPlace { part: Some(part), ..self }
    }
}

/// What a player pressed, to be bound: a key, a mouse button or a button of any of their pads.
#[derive(Clone, Debug, PartialEq)]
pub struct Pressed {
    pub(crate) source: Source,
    pub(crate) with: Modifiers,
}

impl Pressed {
    /// `None` for a touch or an axis. Modifier keys count only with a key or a mouse button.
    pub fn new(control: impl Into<Control>, with: Modifiers) -> Option<Pressed> {
        match control.into() {
            Control::Key(key) => Some(Pressed { source: Source::Key(key), with: with - Modifiers::of_key(key) }),
            Control::Mouse(button) => Some(Pressed { source: Source::Mouse(button), with }),
            Control::PadButton(_, button) => {
                Some(Pressed { source: Source::PadButton { button, pad: None }, with: Modifiers::empty() })
            }
            Control::Touch(_) | Control::PadAxis(..) => None,
        }
    }
}

impl From<crate::Code> for Pressed {
    fn from(code: crate::Code) -> Pressed {
        Pressed { source: Source::Key(code.into()), with: Modifiers::empty() }
    }
}

impl From<Pressed> for Binding {
    fn from(pressed: Pressed) -> Binding {
        Binding::from(pressed.source).with(pressed.with)
    }
}

pub(crate) fn input_at(bindings: &mut [Binding], place: &BindingPlace) -> Result<Pressed, ActionError> {
    let missing = |what: String| ActionError::invalid(&place.action, format_args!("it has no {what}"));
    let binding = bindings.get_mut(place.index).ok_or_else(|| missing(format!("binding at index {}", place.index)))?;
    let Some(part) = place.part else { return Ok(Pressed { source: binding.source.clone(), with: binding.with }) };
    let key = binding.source.part_mut(part).ok_or_else(|| missing(format!("{part:?} key at index {}", place.index)))?;
    Ok(Pressed { source: Source::Key(*key), with: Modifiers::empty() })
}

/// Puts an input in a place, and returns the one that was there.
pub(crate) fn exchange(bindings: &mut [Binding], place: &BindingPlace, new: Pressed) -> Result<Pressed, ActionError> {
    let old = input_at(bindings, place)?;
    let binding = &mut bindings[place.index];
    match (place.part.and_then(|part| binding.source.part_mut(part)), new.source) {
        (Some(part), Source::Key(key)) => *part = key,
        (Some(_), _) => return Err(ActionError::invalid(&place.action, "a part of a binding can only be a key")),
        (None, mut source) => {
            // A binding for one numbered pad stays that pad's.
            if let (Source::PadButton { pad: pad @ None, .. }, Source::PadButton { pad: named, .. }) =
                (&mut source, &old.source)
            {
                *pad = *named;
            }
            binding.exact &= source.takes_modifier_keys();
            (binding.source, binding.with) = (source, new.with);
        }
    }
    Ok(old)
}
