//! The mouse and fingers, as egui's one pointer.

use egui::{PointerButton, Pos2, TouchPhase};

use super::queue::Queue;
use super::translate;
use crate::{Control, Event, EventKind, MouseButton, TouchId};

/// A point where there is no widget.
const NOWHERE: Pos2 = Pos2::new(-1e6, -1e6);

#[derive(Default)]
pub(super) struct Pointer {
    /// A press in a viewport is on its way to take the focus from egui.
    pub(super) blurring: bool,
    /// The buttons and fingers that egui took, each with where it last was.
    held: Vec<(Control, Pos2)>,
    /// Mouse buttons that went down in a viewport. Their drags are not egui's, wherever they go.
    passed: Vec<MouseButton>,
    /// The finger that stands in for the mouse.
    finger: Option<TouchId>,
    /// Where egui believes the pointer to be.
    position: Option<Pos2>,
}

impl Pointer {
    /// Whether egui takes the event. `place` is where it happens, and whether egui covers that point.
    pub(super) fn event(
        &mut self,
        event: &Event,
        place: Option<(Pos2, bool)>,
        egui: &egui::Context,
        queue: &mut Queue,
    ) -> bool {
        if let EventKind::Cancel(control) = event.kind {
            return self.end(control, None, egui, queue);
        }
        let Some((at, covered)) = place else { return false };
        match event.kind {
            EventKind::PointerDown(click) => self.begin(click.button.into(), at, covered, egui, queue),
            EventKind::TouchStart(touch) => self.begin(touch.id.into(), at, covered, egui, queue),
            EventKind::PointerUp(click) => self.end(click.button.into(), Some(at), egui, queue),
            EventKind::TouchEnd(touch) => self.end(touch.id.into(), Some(at), egui, queue),
            EventKind::TouchMove(touch) => self.slide(touch.id, at, queue),
            EventKind::PointerMove(_) => {
                let taken = self.holds_mouse() || covered && self.passed.is_empty();
                match taken {
                    true if self.finger.is_none() => self.move_to(at, queue),
                    _ => self.leave(queue),
                }
                taken
            }
            EventKind::Wheel(_) | EventKind::TrackpadPinch(_) if covered => {
                if self.held.is_empty() {
                    self.move_to(at, queue);
                }
                translate::scroll(event, egui, queue.modifiers, |event| queue.push(event));
                true
            }
            _ => false,
        }
    }

    /// Ends egui's hover, unless it is dragging.
    pub(super) fn leave(&mut self, queue: &mut Queue) {
        if self.held.is_empty() && self.position.take().is_some() {
            queue.push(egui::Event::PointerGone);
        }
    }

    /// Has egui let go of everything, when what was queued for it is lost.
    pub(super) fn reset(&mut self, egui: &egui::Context, queue: &mut Queue) {
        self.position = egui.pointer_latest_pos();
        for button in MouseButton::ALL.map(translate::button) {
            if egui.input(|input| input.pointer.button_down(button)) {
                self.abort(button, egui, queue);
            }
        }
        for (control, at) in std::mem::take(self).held {
            if let Control::Touch(id) = control {
                queue.push(translate::touch(id, TouchPhase::Cancel, at));
            }
        }
        queue.push(egui::Event::PointerGone);
    }

    fn begin(&mut self, control: Control, at: Pos2, covered: bool, egui: &egui::Context, queue: &mut Queue) -> bool {
        if !covered {
            if let Control::Mouse(button) = control {
                self.passed.push(button);
            }
            self.blur(egui, queue);
            return false;
        }
        self.blurring = false;
        queue.finish_typing();
        if let Control::Touch(id) = control {
            queue.push(translate::touch(id, TouchPhase::Start, at));
            self.finger = self.finger.or(self.held.is_empty().then_some(id));
        }
        self.held.push((control, at));
        if let Some(button) = self.button_of(control) {
            self.move_to(at, queue);
            queue.push(translate::click(egui, button, true, at, queue.modifiers));
            queue.push_end_of_pass();
        }
        true
    }

    fn slide(&mut self, id: TouchId, at: Pos2, queue: &mut Queue) -> bool {
        let Some((_, last)) = self.held.iter_mut().find(|(held, _)| *held == id.into()) else { return false };
        *last = at;
        queue.push(translate::touch(id, TouchPhase::Move, at));
        if self.finger == Some(id) {
            self.move_to(at, queue);
        }
        true
    }

    /// An up at a point, or a cancel.
    fn end(&mut self, control: Control, at: Option<Pos2>, egui: &egui::Context, queue: &mut Queue) -> bool {
        self.passed.retain(|&button| control != button.into());
        let Some((_, last)) = self.held.extract_if(.., |(held, _)| *held == control).next() else { return false };
        match (self.button_of(control), at) {
            (Some(button), Some(at)) => {
                self.move_to(at, queue);
                queue.join_press();
                queue.push(translate::click(egui, button, false, at, queue.modifiers));
                queue.push_end_of_pass();
            }
            (Some(button), None) => self.abort(button, egui, queue),
            (None, _) => {}
        }
        if let Control::Touch(id) = control {
            let phase = if at.is_some() { TouchPhase::End } else { TouchPhase::Cancel };
            queue.push(translate::touch(id, phase, at.unwrap_or(last)));
            self.finger.take_if(|finger| *finger == id);
        }
        if at.is_none() || matches!(control, Control::Touch(_)) {
            self.leave(queue);
        }
        true
    }

    /// egui has no cancel. A trip to nowhere and back spoils the click, and leaves a slider where it is.
    fn abort(&mut self, button: PointerButton, egui: &egui::Context, queue: &mut Queue) {
        let at = self.position.unwrap_or(NOWHERE);
        egui::DragAndDrop::clear_payload(egui);
        queue.push(egui::Event::PointerMoved(NOWHERE));
        queue.push(translate::click(egui, button, false, at, queue.modifiers));
    }

    /// Clicks on nothing, which is how egui's widgets lose the focus.
    fn blur(&mut self, egui: &egui::Context, queue: &mut Queue) {
        if self.held.is_empty() {
            (self.blurring, self.position) = (true, None);
            queue.finish_typing();
            for pressed in [true, false] {
                queue.push(translate::click(egui, PointerButton::Primary, pressed, NOWHERE, queue.modifiers));
            }
            queue.push(egui::Event::PointerGone);
            queue.push_end_of_pass();
        }
    }

    fn move_to(&mut self, at: Pos2, queue: &mut Queue) {
        if self.position.replace(at) != Some(at) {
            queue.push(egui::Event::PointerMoved(at));
        }
    }

    fn holds_mouse(&self) -> bool {
        self.held.iter().any(|(control, _)| matches!(control, Control::Mouse(_)))
    }

    fn button_of(&self, control: Control) -> Option<PointerButton> {
        match control {
            Control::Mouse(button) => Some(translate::button(button)),
            Control::Touch(id) if self.finger == Some(id) => Some(PointerButton::Primary),
            _ => None,
        }
    }
}
