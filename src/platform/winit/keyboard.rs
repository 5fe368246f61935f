//! Keys, modifiers and the text that keys type.

use winit::event::ElementState;
use winit::keyboard::{Key as LogicalKey, ModifiersState, NamedKey};

use super::key_codes;
use crate::{Event, EventKind, Key, KeyEvent, Modifiers, SmolStr, TextEvent};

/// What matters in a winit key event, which only winit can construct.
#[derive(Clone, Copy)]
pub(super) struct Stroke<'a> {
    key: KeyEvent,
    down: bool,
    /// winit made it up because the key was held when focus came or went.
    synthetic: bool,
    /// What the layout makes of the key, if that is not a character.
    named: Option<NamedKey>,
    text: Option<&'a str>,
}

impl Stroke<'_> {
    pub(super) fn of(event: &winit::event::KeyEvent, synthetic: bool) -> Stroke<'_> {
        let (logical, text) = letter_and_text(event);
        Stroke {
            key: KeyEvent { key: key_codes::key(event.physical_key), logical, repeat: event.repeat },
            down: event.state == ElementState::Pressed,
            synthetic,
            named: if let LogicalKey::Named(named) = event.logical_key { Some(named) } else { None },
            text,
        }
    }
}

#[cfg(not(any(target_os = "android", target_os = "ios", target_family = "wasm")))]
fn letter_and_text(event: &winit::event::KeyEvent) -> (Option<char>, Option<&str>) {
    use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
    // On Windows only this text tells a Ctrl+Alt that types from one that does not.
    let text = if cfg!(windows) { event.text_with_all_modifiers() } else { event.text.as_deref() };
    (letter(&event.key_without_modifiers()), text)
}

/// These platforms do not tell what a key is without its modifiers.
#[cfg(any(target_os = "android", target_os = "ios", target_family = "wasm"))]
fn letter_and_text(event: &winit::event::KeyEvent) -> (Option<char>, Option<&str>) {
    let is_plain = |letter: &char| letter.is_ascii_alphabetic();
    (letter(&event.logical_key).filter(is_plain).map(|letter| letter.to_ascii_lowercase()), event.text.as_deref())
}

fn letter(key: &LogicalKey) -> Option<char> {
    let LogicalKey::Character(text) = key else { return None };
    let mut letters = text.chars();
    letters.next().filter(|_| letters.next().is_none())
}

#[derive(Debug, Default)]
pub(super) struct Keyboard {
    /// As winit last reported them. It leaves AltGr out.
    modifiers: Modifiers,
    /// Keys that were already down when focus came. X11 reports the first repeat of one as a fresh press.
    inherited: Vec<Key>,
}

impl Keyboard {
    pub(super) fn modifiers_changed(&mut self, state: ModifiersState) -> Event {
        self.modifiers.set(Modifiers::SHIFT, state.shift_key());
        self.modifiers.set(Modifiers::CTRL, state.control_key());
        self.modifiers.set(Modifiers::ALT, state.alt_key());
        self.modifiers.set(Modifiers::META, state.super_key());
        EventKind::Modifiers(self.modifiers).into()
    }

    pub(super) fn stroke(&mut self, stroke: Stroke, emit: &mut dyn FnMut(Event)) {
        let key = stroke.key.key;
        let was_inherited = self.inherited.contains(&key);
        if !stroke.down {
            self.inherited.retain(|&held| held != key);
            if !was_inherited {
                // Synthetic releases come before the loss of focus. As ups, they would let Alt-Tab fire a charged shot.
                emit(if stroke.synthetic { Event::cancel(key) } else { EventKind::KeyUp(stroke.key).into() });
            }
        } else if was_inherited || stroke.named == Some(NamedKey::Process) {
            // Not a press: it began elsewhere, or the input method took it.
        } else if stroke.synthetic {
            self.inherited.push(key);
        } else {
            self.press(stroke, emit);
        }
    }

    fn press(&self, stroke: Stroke, emit: &mut dyn FnMut(Event)) {
        let key = stroke.key.key;
        emit(EventKind::KeyDown(stroke.key).into());
        // The router goes by the physical key, and would take AltGr for Alt, at each repeat too.
        let by_place = Modifiers::of_key(key);
        if !by_place.is_empty() && by_place != modifier_named(stroke.named) {
            emit(EventKind::Modifiers(self.modifiers).into());
        }
        if let Some(text) = stroke.text.filter(|_| !is_shortcut(self.modifiers, Os::HERE)).and_then(printable) {
            emit(EventKind::Text(TextEvent { text, key: Some(key) }).into());
        }
    }
}

fn modifier_named(named: Option<NamedKey>) -> Modifiers {
    match named {
        Some(NamedKey::Shift) => Modifiers::SHIFT,
        Some(NamedKey::Control) => Modifiers::CTRL,
        Some(NamedKey::Alt) => Modifiers::ALT,
        Some(NamedKey::Super) => Modifiers::META,
        _ => Modifiers::empty(),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Os {
    Apple,
    Windows,
    Other,
}

impl Os {
    const HERE: Os = match (cfg!(target_vendor = "apple"), cfg!(windows)) {
        (true, _) => Os::Apple,
        (_, true) => Os::Windows,
        _ => Os::Other,
    };
}

/// Whether a key with these modifiers is a command, though winit gives it text.
fn is_shortcut(held: Modifiers, os: Os) -> bool {
    held.meta()
        || match (held.ctrl(), held.alt()) {
            (false, false) => false,
            (true, false) => true,
            // Option types on a Mac, and on Windows Ctrl+Alt stands in for AltGr.
            (false, true) => os != Os::Apple,
            (true, true) => os != Os::Windows,
        }
}

/// The text without its control characters, if any is left. Enter, Tab and Backspace are keys, not text.
pub(super) fn printable(text: &str) -> Option<SmolStr> {
    Some(text.chars().filter(|letter| !letter.is_control()).collect::<SmolStr>()).filter(|text| !text.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::emitted;
    use crate::{Code, InputRouter};

    fn down(code: Code, text: Option<&str>) -> Stroke<'_> {
        Stroke { key: KeyEvent::new(code), down: true, synthetic: false, named: None, text }
    }

    fn up(code: Code) -> Stroke<'static> {
        Stroke { down: false, ..down(code, None) }
    }

    fn translate<const N: usize>(strokes: [Stroke; N]) -> Vec<String> {
        let mut keyboard = Keyboard::default();
        emitted(|emit| strokes.into_iter().for_each(|stroke| keyboard.stroke(stroke, emit)))
    }

    #[test]
    fn a_synthetic_release_is_a_cancel() {
        let strokes = [down(Code::KeyW, None), Stroke { synthetic: true, ..up(Code::KeyW) }];
        assert_eq!(translate(strokes), ["KeyW down", "cancel KeyW"]);
    }

    #[test]
    fn a_key_that_was_down_when_focus_came_is_silent_until_it_is_pressed_again() {
        let w = down(Code::KeyW, Some("w"));
        assert_eq!(translate([Stroke { synthetic: true, ..w }, w, up(Code::KeyW), w]), ["KeyW down", "text \"w\""]);
    }

    #[test]
    fn a_key_that_the_input_method_took_is_not_a_press() {
        assert_eq!(translate([Stroke { named: Some(NamedKey::Process), ..down(Code::KeyA, None) }]), [""; 0]);
    }

    #[test]
    fn control_characters_are_not_text() {
        assert_eq!(translate([down(Code::Enter, Some("\r"))]), ["Enter down"]);
        assert_eq!(printable("^\u{8}é\u{7f}").as_deref(), Some("^é"));
    }

    #[test]
    fn altgr_is_not_alt_even_as_it_repeats_but_right_alt_is() {
        let held_after = |named| {
            let mut router = InputRouter::new();
            let stroke = Stroke { named: Some(named), ..down(Code::AltRight, None) };
            let mut keyboard = Keyboard::default();
            [false, true].map(|repeat| {
                let stroke = Stroke { key: KeyEvent { repeat, ..stroke.key }, ..stroke };
                keyboard.stroke(stroke, &mut |event| _ = router.dispatch(event, &mut ()));
                router.modifiers()
            })
        };
        assert_eq!(held_after(NamedKey::AltGraph), [Modifiers::empty(); 2]);
        assert_eq!(held_after(NamedKey::Alt), [Modifiers::ALT; 2]);
    }

    #[test]
    fn each_platform_types_with_its_own_modifiers() {
        let typing = |held| [Os::Apple, Os::Windows, Os::Other].map(|os| !is_shortcut(held, os));
        assert_eq!(typing(Modifiers::SHIFT), [true; 3]);
        assert_eq!(typing(Modifiers::CTRL), [false; 3]);
        assert_eq!(typing(Modifiers::META), [false; 3]);
        assert_eq!(typing(Modifiers::ALT), [true, false, false]);
        assert_eq!(typing(Modifiers::CTRL | Modifiers::ALT), [false, true, false]);
    }

    #[test]
    fn only_a_single_character_labels_a_key() {
        let letters = ["é", "ch", ""].map(|text| letter(&LogicalKey::Character(text.into())));
        assert_eq!(letters, [Some('é'), None, None]);
    }
}
