//! Bindings in words that a player knows.

use std::fmt;

use super::{Along, Binding, GestureSource, Source};
use crate::control::INDICES;
use crate::{Code, Control, Key, MouseButton, PadAxis, PadButton, PadId, Stick};

/// The character that the player's layout puts on each key, as far as the platform has told.
///
/// The router learns from every key-down. A key that it knows nothing about is labelled as on a US keyboard.
#[derive(Clone, Debug)]
pub struct KeyLabels {
    letters: [Option<char>; INDICES],
}

impl Default for KeyLabels {
    fn default() -> KeyLabels {
        KeyLabels { letters: [None; INDICES] }
    }
}

impl KeyLabels {
    /// Notes the character on a key.
    pub fn set(&mut self, key: impl Into<Key>, letter: char) {
        if let Some(index) = Control::Key(key.into()).index() {
            self.letters[usize::from(index)] = Some(letter);
        }
    }

    /// The character on a key, if it is known.
    pub fn letter(&self, key: impl Into<Key>) -> Option<char> {
        self.letters[usize::from(Control::Key(key.into()).index()?)]
    }

    /// A key's label: `Z` for the key in W's place on a French keyboard, `Left Shift`, `Numpad 4`.
    pub fn label(&self, key: impl Into<Key>) -> String {
        let code = match key.into() {
            Key::Known(code) => code,
            Key::Unknown(number) => return format!("Key {number}"),
        };
        let name = code.to_string();
        let printed = self.letter(code).filter(|letter| !letter.is_whitespace() && !letter.is_control());
        if let Some(letter) = printed.filter(|_| !name.starts_with("Numpad")).or_else(|| us_punctuation(code)) {
            // ß has no capital of one letter, and its key does not say SS.
            return if letter.to_uppercase().len() == 1 { letter.to_uppercase().collect() } else { letter.into() };
        }
        let bare = ["Key", "Digit", "Arrow"].iter().find_map(|prefix| name.strip_prefix(prefix));
        match (bare.filter(|bare| !bare.starts_with("board")), name.strip_suffix("Left"), name.strip_suffix("Right")) {
            (Some(bare), _, _) => bare.to_owned(),
            (_, Some(modifier), _) if !name.starts_with("Numpad") => {
                format!("Left {}", modifier.replace("Control", "Ctrl"))
            }
            (_, _, Some(modifier)) if !name.starts_with("Numpad") => {
                format!("Right {}", modifier.replace("Control", "Ctrl"))
            }
            _ => spaced(&name),
        }
    }
}

fn us_punctuation(code: Code) -> Option<char> {
    use Code::*;
    let codes = [Backquote, Minus, Equal, BracketLeft, BracketRight, Backslash, Semicolon, Quote, Comma, Period, Slash];
    codes.into_iter().zip("`-=[]\\;',./".chars()).find(|&(known, _)| known == code).map(|(_, letter)| letter)
}

/// `PageUp` as `Page Up` and `Numpad4` as `Numpad 4`, but `F12` as it is.
fn spaced(name: &str) -> String {
    let mut words = String::new();
    for letter in name.chars() {
        if !letter.is_lowercase() && words.ends_with(char::is_lowercase) {
            words.push(' ');
        }
        words.push(letter);
    }
    words
}

/// A binding's input, displayed in English. For other languages or for icons, match on its [`Source`].
#[derive(Clone, Copy, Debug)]
pub struct Label<'a> {
    binding: &'a Binding,
    keys: &'a KeyLabels,
}

impl<'a> Label<'a> {
    /// The label of a binding under this layout.
    pub fn new(binding: &'a Binding, keys: &'a KeyLabels) -> Label<'a> {
        Label { binding, keys }
    }
}

#[rustfmt::skip]
const PAD_BUTTONS: [&str; 17] = [
    "South button", "East button", "West button", "North button", "Left bumper", "Right bumper", "Left trigger",
    "Right trigger", "Select", "Start", "Left stick press", "Right stick press", "D-pad up", "D-pad down", "D-pad left",
    "D-pad right", "Home",
];
const PAD_AXES: [&str; 4] = ["Left stick X", "Left stick Y", "Right stick X", "Right stick Y"];

impl fmt::Display for Label<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.binding.with.is_empty() {
            write!(f, "{}+", self.binding.with)?;
        }
        let keys = |keys: &[Key]| keys.iter().map(|&key| self.keys.label(key)).collect::<Vec<_>>().join("/");
        let numbered = |names: &[&str], what: &str, number: u8| {
            names.get(usize::from(number)).map_or_else(|| format!("Pad {what} {number}"), |&name| name.to_owned())
        };
        let on_pad = |label: String, pad: Option<PadId>| match pad {
            Some(pad) => format!("{label} (pad {})", pad.0),
            None => label,
        };
        let along = |what: &str, along| match along {
            Along::Both => what.to_owned(),
            Along::X => format!("{what} X"),
            Along::Y => format!("{what} Y"),
            Along::Only(direction) => format!("{what} {}", direction.name()),
        };
        f.write_str(&match self.binding.source {
            Source::Key(key) => keys(&[key]),
            Source::Keys1d { neg, pos } => keys(&[neg, pos]),
            Source::Keys2d { up, down, left, right } => keys(&[up, left, down, right]),
            Source::Mouse(MouseButton::Left) => "Left click".to_owned(),
            Source::Mouse(MouseButton::Middle) => "Middle click".to_owned(),
            Source::Mouse(MouseButton::Right) => "Right click".to_owned(),
            Source::Mouse(side) => format!("Mouse {side}"),
            Source::PadButton { button: PadButton(number), pad } => {
                on_pad(numbered(&PAD_BUTTONS, "button", number), pad)
            }
            Source::PadAxis { axis: PadAxis(number), pad, scale } => {
                on_pad(numbered(&PAD_AXES, "axis", number) + if scale < 0.0 { " reversed" } else { "" }, pad)
            }
            Source::Stick { stick: Stick::Left, pad } => on_pad("Left stick".to_owned(), pad),
            Source::Stick { stick: Stick::Right, pad } => on_pad("Right stick".to_owned(), pad),
            Source::Dpad { pad } => on_pad("D-pad".to_owned(), pad),
            Source::Virtual(ref id) => format!("Virtual {id:?}"),
            Source::MouseMotion { along: part, .. } => along("Mouse", part),
            Source::Wheel(part) => along("Wheel", part),
            Source::Gesture(GestureSource::Tap) => "Tap".to_owned(),
            Source::Gesture(GestureSource::DoubleTap) => "Double tap".to_owned(),
            Source::Gesture(GestureSource::LongPress) => "Long press".to_owned(),
            Source::Gesture(GestureSource::Swipe(direction)) => along("Swipe", Along::Only(direction)),
            Source::Gesture(GestureSource::Pinch) => "Pinch".to_owned(),
            Source::Gesture(GestureSource::Pan) => "Drag".to_owned(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Modifiers;

    #[test]
    fn keys_are_labelled_as_on_a_us_keyboard_until_the_layout_is_known() {
        use Code::*;
        let mut labels = KeyLabels::default();
        let codes = [KeyW, Digit1, Minus, BracketLeft, ArrowLeft, ControlRight, PageUp, Numpad4, F12, Space];
        let all = |labels: &KeyLabels| codes.map(|code| labels.label(code)).join("|");
        assert_eq!(all(&labels), "W|1|-|[|Left|Right Ctrl|Page Up|Numpad 4|F12|Space");
        for (code, letter) in [(KeyW, 'z'), (Minus, 'ß'), (BracketLeft, 'ü'), (Numpad4, '4'), (Space, ' ')] {
            labels.set(code, letter);
        }
        assert_eq!(all(&labels), "Z|1|ß|Ü|Left|Right Ctrl|Page Up|Numpad 4|F12|Space");
    }

    #[test]
    fn bindings_read_as_players_say_them() {
        let label = |binding: Binding| Label::new(&binding, &KeyLabels::default()).to_string();
        assert_eq!(label(Binding::key(Code::KeyS).with(Modifiers::SHIFT | Modifiers::CTRL)), "Ctrl+Shift+S");
        assert_eq!(label(Binding::wasd()), "W/A/S/D");
        assert_eq!(label(Binding::pad_button(PadButton::RIGHT_TRIGGER)), "Right trigger");
        assert_eq!(
            label(Source::PadButton { button: PadButton(20), pad: Some(PadId(1)) }.into()),
            "Pad button 20 (pad 1)"
        );
    }
}
