//! One window's events as the router's.

use winit::event::{ElementState, WindowEvent};

use super::ime::InputMethod;
use super::keyboard::{Keyboard, Stroke};
use super::lock::CursorLock;
use super::pointer::{self, Pointer};
use super::touch_echo::TouchEcho;
use crate::{Event, WindowId};

/// What has to be remembered between one window's events.
#[derive(Debug)]
pub(super) struct WindowInput {
    pub(super) id: WindowId,
    pub(super) focused: bool,
    pub(super) ime: InputMethod,
    pub(super) lock: CursorLock,
    pub(super) pointer: Pointer,
    keyboard: Keyboard,
    touch_echo: TouchEcho,
}

impl WindowInput {
    pub(super) fn new(id: WindowId, focused: bool) -> WindowInput {
        let (ime, lock, pointer, keyboard, touch_echo) = Default::default();
        WindowInput { id, focused, ime, lock, pointer, keyboard, touch_echo }
    }

    /// Gives up a move that was waiting for the next event.
    pub(super) fn flush(&mut self, emit: &mut dyn FnMut(Event)) {
        self.touch_echo.settle(None, &mut self.pointer, emit);
    }

    /// `scale` is the window's physical pixels per logical pixel.
    pub(super) fn translate(&mut self, event: &WindowEvent, scale: f64, emit: &mut dyn FnMut(Event)) {
        self.touch_echo.settle(Some(event), &mut self.pointer, emit);
        match *event {
            WindowEvent::KeyboardInput { ref event, is_synthetic, .. } => {
                self.keyboard.stroke(Stroke::of(event, is_synthetic), emit);
            }
            WindowEvent::ModifiersChanged(modifiers) => emit(self.keyboard.modifiers_changed(modifiers.state())),
            WindowEvent::Ime(ref ime) => self.ime.translate(ime).into_iter().for_each(emit),
            WindowEvent::CursorMoved { position, .. } => {
                self.touch_echo.moved(position, scale, &mut self.pointer, emit)
            }
            WindowEvent::CursorEntered { .. } => self.pointer.crossed(true, emit),
            WindowEvent::CursorLeft { .. } => self.pointer.crossed(false, emit),
            WindowEvent::MouseInput { state, button, .. } => {
                self.pointer.button(button, state == ElementState::Pressed, emit);
            }
            WindowEvent::MouseWheel { delta, .. } => pointer::wheel(delta, scale).into_iter().for_each(emit),
            WindowEvent::PinchGesture { delta, .. } => pointer::pinch(delta as f32, 0.0).into_iter().for_each(emit),
            WindowEvent::RotationGesture { delta, .. } => pointer::pinch(0.0, delta).into_iter().for_each(emit),
            WindowEvent::Touch(ref touch) => emit(pointer::touch(touch, scale)),
            WindowEvent::Focused(focused) => {
                self.focused = focused;
                emit(Event::focus(focused));
                if !focused {
                    self.keyboard = Keyboard::default();
                    self.pointer.forget_buttons(emit);
                }
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use winit::event::{DeviceId, MouseButton, Touch, TouchPhase};

    use super::*;
    use crate::{Gesture, Input, InputRouter, Time, Vec2};

    const DEVICE: DeviceId = DeviceId::dummy();

    fn frame_after(events: impl IntoIterator<Item = (WindowEvent, f64)>) -> Input {
        let (mut window, mut router) = (WindowInput::new(WindowId(0), true), InputRouter::new());
        for (event, scale) in events {
            window.translate(&event, scale, &mut |event| _ = router.dispatch(event, &mut ()));
        }
        window.flush(&mut |event| _ = router.dispatch(event, &mut ()));
        router.frame(Time::ZERO, &mut ())
    }

    fn moved(x: f64, y: f64) -> WindowEvent {
        WindowEvent::CursorMoved { device_id: DEVICE, position: (x, y).into() }
    }

    fn touch(phase: TouchPhase) -> (WindowEvent, f64) {
        (WindowEvent::Touch(Touch { device_id: DEVICE, phase, location: (60.0, 40.0).into(), force: None, id: 7 }), 2.0)
    }

    #[test]
    fn a_change_of_scale_makes_no_delta() {
        let input = frame_after([(moved(100.0, 100.0), 1.0), (moved(100.0, 100.0), 2.0), (moved(110.0, 100.0), 2.0)]);
        assert_eq!((input.position(), input.delta()), (Vec2::new(55.0, 50.0), Vec2::new(5.0, 0.0)));
    }

    #[test]
    fn a_drag_that_leaves_the_window_keeps_its_whole_delta() {
        let down =
            WindowEvent::MouseInput { device_id: DEVICE, state: ElementState::Pressed, button: MouseButton::Left };
        let events = [moved(10.0, 10.0), down, WindowEvent::CursorLeft { device_id: DEVICE }, moved(-20.0, 10.0)];
        assert_eq!(frame_after(events.map(|event| (event, 1.0))).delta(), Vec2::new(-30.0, 0.0));
    }

    #[test]
    fn a_touch_taps_in_logical_pixels_unless_it_is_cancelled() {
        let lifted = frame_after([touch(TouchPhase::Started), touch(TouchPhase::Moved), touch(TouchPhase::Ended)]);
        assert_eq!(lifted.gestures(), [Gesture::Tap { position: Vec2::new(30.0, 20.0), count: 1 }]);
        let cancelled = frame_after([touch(TouchPhase::Started), touch(TouchPhase::Cancelled)]);
        assert!(cancelled.gestures().is_empty() && cancelled.cancelled(crate::TouchId(7)));
    }

    #[test]
    #[cfg(not(windows))]
    fn the_moves_that_x11_makes_for_a_finger_leave_the_mouse_where_it_was() {
        let (mouse, echo) = ((moved(10.0, 10.0), 2.0), (moved(60.0, 40.0), 2.0));
        let tap = [echo.clone(), touch(TouchPhase::Started), echo, touch(TouchPhase::Moved), touch(TouchPhase::Ended)];
        let input = frame_after([[mouse].as_slice(), &tap, &tap].concat());
        assert_eq!((input.cursor(), input.delta(), input.gestures().len()), (Some(Vec2::new(5.0, 5.0)), Vec2::ZERO, 2));
        assert_eq!(frame_after(tap.clone()).cursor(), None);

        let input = frame_after([tap.as_slice(), &[(moved(62.0, 40.0), 2.0), (moved(70.0, 40.0), 2.0)]].concat());
        assert_eq!((input.position(), input.delta()), (Vec2::new(35.0, 20.0), Vec2::new(4.0, 0.0)));
    }

    #[test]
    fn a_trackpad_pinch_and_turn_are_one_gesture_and_nan_is_skipped() {
        let phase = TouchPhase::Moved;
        let pinch = |delta| WindowEvent::PinchGesture { device_id: DEVICE, delta, phase };
        let anticlockwise = WindowEvent::RotationGesture { device_id: DEVICE, delta: 90.0, phase };
        let input =
            frame_after([moved(5.0, 6.0), pinch(0.5), pinch(f64::NAN), anticlockwise].map(|event| (event, 1.0)));
        let rotation = -std::f32::consts::FRAC_PI_2;
        assert_eq!(input.gestures(), [Gesture::Pinch { scale: 1.5, rotation, center: Vec2::new(5.0, 6.0) }]);
    }
}
