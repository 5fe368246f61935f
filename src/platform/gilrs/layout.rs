//! gilrs's buttons and axes in the W3C standard layout.

use gilrs::{Axis, Button};

use crate::{Event, PadAxis, PadButton, PadId};

/// After the standard buttons, and C and Z.
const FIRST_UNNAMED_BUTTON: u8 = 19;
/// After the sticks, and the two Z axes.
const FIRST_UNNAMED_AXIS: u8 = 6;

/// Translates one connected pad's input.
#[derive(Debug)]
pub(super) struct Layout {
    pad: PadId,
    /// The d-pad button that each of the hat's axes is holding.
    hat: [Option<PadButton>; 2],
    unnamed_buttons: Numbering,
    unnamed_axes: Numbering,
}

impl Layout {
    pub(super) fn new(pad: PadId) -> Layout {
        let [unnamed_buttons, unnamed_axes] =
            [FIRST_UNNAMED_BUTTON, FIRST_UNNAMED_AXIS].map(|first| Numbering { first, given: Vec::new() });
        Layout { pad, hat: [None; 2], unnamed_buttons, unnamed_axes }
    }

    /// `code` is the platform's own number for the button.
    pub(super) fn button(&mut self, button: Button, code: u32, value: f32) -> Option<Event> {
        let button = match button {
            Button::South => PadButton::SOUTH,
            Button::East => PadButton::EAST,
            Button::West => PadButton::WEST,
            Button::North => PadButton::NORTH,
            Button::LeftTrigger => PadButton::LEFT_BUMPER,
            Button::RightTrigger => PadButton::RIGHT_BUMPER,
            Button::LeftTrigger2 => PadButton::LEFT_TRIGGER,
            Button::RightTrigger2 => PadButton::RIGHT_TRIGGER,
            Button::Select => PadButton::SELECT,
            Button::Start => PadButton::START,
            Button::LeftThumb => PadButton::LEFT_STICK,
            Button::RightThumb => PadButton::RIGHT_STICK,
            Button::DPadUp => PadButton::DPAD_UP,
            Button::DPadDown => PadButton::DPAD_DOWN,
            Button::DPadLeft => PadButton::DPAD_LEFT,
            Button::DPadRight => PadButton::DPAD_RIGHT,
            Button::Mode => PadButton::HOME,
            Button::C => PadButton(17),
            Button::Z => PadButton(18),
            Button::Unknown => PadButton(self.unnamed_buttons.number(code)?),
        };
        Some(Event::pad_button(self.pad, button, value))
    }

    pub(super) fn axis(&mut self, axis: Axis, code: u32, value: f32, emit: &mut dyn FnMut(Event)) {
        // gilrs's y is up. Subtracting, unlike negating, makes no negative zero.
        let (axis, value) = match axis {
            Axis::LeftStickX => (PadAxis::LEFT_X, value),
            Axis::LeftStickY => (PadAxis::LEFT_Y, 0.0 - value),
            Axis::RightStickX => (PadAxis::RIGHT_X, value),
            Axis::RightStickY => (PadAxis::RIGHT_Y, 0.0 - value),
            Axis::LeftZ => (PadAxis(4), value),
            Axis::RightZ => (PadAxis(5), value),
            Axis::DPadX => return self.tilt_hat(0, [PadButton::DPAD_LEFT, PadButton::DPAD_RIGHT], value, emit),
            Axis::DPadY => return self.tilt_hat(1, [PadButton::DPAD_DOWN, PadButton::DPAD_UP], value, emit),
            Axis::Unknown => match self.unnamed_axes.number(code) {
                Some(number) => (PadAxis(number), value),
                None => return,
            },
        };
        emit(Event::pad_axis(self.pad, axis, value));
    }

    /// A hat can go from one side to the other with no stop in the middle.
    fn tilt_hat(&mut self, axis: usize, sides: [PadButton; 2], value: f32, emit: &mut dyn FnMut(Event)) {
        let held = (value.abs() >= 0.5).then_some(sides[usize::from(value > 0.0)]);
        let before = std::mem::replace(&mut self.hat[axis], held);
        for (button, value) in [(before, 0.0), (held, 1.0)] {
            if let Some(button) = button.filter(|_| before != held) {
                emit(Event::pad_button(self.pad, button, value));
            }
        }
    }
}

/// Numbers for what gilrs has no name for. They come from the platform's codes, not from the order of first use, so
/// that a saved binding means the same next time. Only two codes that want one number depend on that order.
#[derive(Debug)]
struct Numbering {
    first: u8,
    given: Vec<(u32, u8)>,
}

impl Numbering {
    fn number(&mut self, code: u32) -> Option<u8> {
        if let Some(&(_, number)) = self.given.iter().find(|&&(known, _)| known == code) {
            return Some(number);
        }
        let numbers = self.first..=u8::MAX;
        // The upper half of a code tells only what sort of control it is.
        let wanted = usize::from(code as u16) % numbers.len();
        let mut candidates = numbers.clone().cycle().skip(wanted).take(numbers.len());
        let number = candidates.find(|&number| self.given.iter().all(|&(_, taken)| taken != number))?;
        self.given.push((code, number));
        Some(number)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn axes<const N: usize>(moves: [(Axis, f32); N]) -> Vec<String> {
        let (mut layout, mut events) = (Layout::new(PadId(0)), Vec::new());
        for (axis, value) in moves {
            layout.axis(axis, 2, value, &mut |event| events.push(event.to_string()));
        }
        events
    }

    #[test]
    fn a_stick_pushed_up_is_negative_and_has_no_dead_zone() {
        let moves =
            [(Axis::LeftStickY, 1.0), (Axis::RightStickY, 0.0), (Axis::RightStickX, 0.01), (Axis::Unknown, 1.0)];
        assert_eq!(axes(moves), ["pad0:axis1 = -1", "pad0:axis3 = 0", "pad0:axis2 = 0.01", "pad0:axis8 = 1"]);
    }

    #[test]
    fn a_hat_that_skips_the_middle_releases_one_side_before_it_presses_the_other() {
        let moves = [(Axis::DPadX, -1.0), (Axis::DPadX, -1.0), (Axis::DPadX, 1.0), (Axis::DPadX, 0.0)];
        assert_eq!(axes(moves), ["pad0:button14 = 1", "pad0:button14 = 0", "pad0:button15 = 1", "pad0:button15 = 0"]);
    }

    #[test]
    fn an_unnamed_button_has_the_same_number_whatever_was_pressed_first() {
        let [mut first, mut second] = [Layout::new(PadId(0)), Layout::new(PadId(0))];
        second.button(Button::Unknown, 0x1_02c1, 1.0);
        let expected = Some(Event::pad_button(PadId(0), PadButton(249), 1.0));
        assert_eq!(first.button(Button::Unknown, 0x1_02c0, 1.0), expected);
        assert_eq!(second.button(Button::Unknown, 0x1_02c0, 1.0), expected);
    }

    #[test]
    fn no_two_codes_share_a_number_and_those_that_do_not_fit_are_left_out() {
        let mut numbering = Numbering { first: 254, given: Vec::new() };
        assert_eq!([1, 3, 5, 1].map(|code| numbering.number(code)), [Some(255), Some(254), None, Some(255)]);
    }
}
