//! `wheel`, which is also how a trackpad pinch arrives.

use crate::{Event, Vec2, WheelUnit};

const DELTA_LINE: u32 = 1;
const DELTA_PAGE: u32 = 2;
/// What Windows and the Linux desktops scroll by default.
const LINES_PER_NOTCH: f32 = 3.0;
/// The legacy `wheelDelta` of one notch.
const TICKS_PER_NOTCH: f32 = 120.0;
/// Browsers give a pinch as `deltaY = -100 ln(scale)`.
const PINCH_PIXELS: f32 = 100.0;

/// The fields of a `WheelEvent`.
#[derive(Clone, Copy, Default)]
pub(crate) struct DomWheel {
    pub(crate) delta: Vec2,
    pub(crate) mode: u32,
    /// `wheelDeltaX` and `wheelDeltaY`, which point the other way.
    pub(crate) ticks: Vec2,
    /// `ctrlKey` is set though no Ctrl key is down.
    pub(crate) is_pinch: bool,
}

impl DomWheel {
    pub(crate) fn decode(self) -> Event {
        // Chromium on Linux scrolls 120 pixels a notch, which as pixels would count as 1.2.
        let is_whole = |pixels: f32, ticks: f32| pixels == -ticks && ticks % TICKS_PER_NOTCH == 0.0;
        match self.mode {
            DELTA_LINE => Event::wheel(self.delta / LINES_PER_NOTCH, WheelUnit::Notch),
            DELTA_PAGE => Event::wheel(self.delta, WheelUnit::Notch),
            _ if self.is_pinch => {
                let scale = (-self.delta.y / PINCH_PIXELS).exp();
                Event::trackpad_pinch(scale, 0.0)
            }
            _ if is_whole(self.delta.x, self.ticks.x) && is_whole(self.delta.y, self.ticks.y) => {
                Event::wheel(self.delta / TICKS_PER_NOTCH, WheelUnit::Notch)
            }
            _ => Event::wheel(self.delta, WheelUnit::Pixel),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{EventKind, InputRouter, Time};

    fn down(delta: f32, mode: u32, ticks: f32) -> DomWheel {
        DomWheel { delta: Vec2::new(0.0, delta), mode, ticks: Vec2::new(0.0, ticks), is_pinch: false }
    }

    fn notches(wheel: DomWheel) -> Vec2 {
        let mut router = InputRouter::new();
        router.dispatch(wheel.decode(), &mut ());
        router.frame(Time::ZERO, &mut ()).wheel()
    }

    #[test]
    fn one_notch_down_is_plus_one_in_every_unit() {
        for wheel in [down(100.0, 0, -120.0), down(120.0, 0, -120.0), down(3.0, 1, -120.0), down(1.0, 2, -120.0)] {
            assert_eq!(notches(wheel), Vec2::new(0.0, 1.0));
        }
    }

    #[test]
    fn a_trackpad_scrolls_in_pixels() {
        assert_eq!(down(40.0, 0, -120.0).decode(), Event::wheel((0.0, 40.0), WheelUnit::Pixel));
        assert_eq!(notches(DomWheel { delta: Vec2::new(-25.0, 0.0), ..DomWheel::default() }), Vec2::new(-0.25, 0.0));
    }

    #[test]
    fn spreading_fingers_scale_up() {
        let spread = DomWheel { is_pinch: true, ..down(-100.0 * 2f32.ln(), 0, 120.0) }.decode();
        assert!(matches!(spread.kind, EventKind::TrackpadPinch(pinch) if (pinch.scale - 2.0).abs() < 1e-5));
    }
}
