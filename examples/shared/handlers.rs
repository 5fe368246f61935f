//! The scene's handlers: one for the editor layer, two for the UI and one for the game.

use input_router::{
    ButtonEvent, Code, Context, Control, Event, EventKind, Flow, Handler, Hit, KeyEvent, Layer, MouseButton, MoveEvent,
    PadButton, PadButtonEvent, PadButtonPhase, Preedit, Rect, Remote, Reply, TextEvent, TouchEvent, Vec2,
};

use super::{DIALOG, World};

/// Drags the selected box with the left button or a finger, and puts it back if the drag is cancelled.
#[derive(Default)]
pub(super) struct Gizmo {
    drag: Option<Drag>,
}

struct Drag {
    by: Control,
    grabbed_at: Vec2,
    box_was_at: Vec2,
}

impl Handler<World> for Gizmo {
    fn hit(&self, at: Vec2, world: &World) -> Hit {
        world.on_screen(world.selected).contains(at).into()
    }

    fn event(&mut self, event: &Event, cx: &mut Context<World>) -> Reply {
        let left = Control::Mouse(MouseButton::Left);
        // A mouse move names no button.
        let by = event.control().unwrap_or(left);
        let (drag, origin) = (self.drag.as_ref().filter(|drag| drag.by == by), &mut cx.app.selected.origin);
        match (&event.kind, event.position(), drag) {
            (
                EventKind::PointerDown(ButtonEvent { button: MouseButton::Left, .. }) | EventKind::TouchStart(_),
                Some(at),
                _,
            ) => {
                self.drag.get_or_insert(Drag { by, grabbed_at: at, box_was_at: *origin });
            }
            (EventKind::PointerMove(_) | EventKind::TouchMove(_), Some(at), Some(drag)) => {
                *origin = drag.box_was_at + (at - drag.grabbed_at);
            }
            (EventKind::PointerUp(_) | EventKind::TouchEnd(_), _, Some(_)) => self.drag = None,
            (EventKind::Cancel(_), _, Some(drag)) => {
                *origin = drag.box_was_at;
                self.drag = None;
            }
            _ => return Ok(Flow::Pass),
        }
        Ok(Flow::Consume)
    }
}

/// Claims Escape, the pad's East button and presses on itself, and closes on any of them. The rest passes.
pub(super) struct Dialog;

impl Dialog {
    pub(super) fn open(router: &Remote<World>, world: &mut World) {
        if !std::mem::replace(&mut world.dialog_open, true) {
            router.register(Layer::Ui.named("dialog"), Dialog).detach();
            world.log.say("dialog opened");
        }
    }

    /// The rest of the press that closes it goes to nobody, so the game never sees half of it.
    fn close_if(closes: bool, cx: &mut Context<World>) -> Reply {
        if closes {
            cx.release();
        }
        Ok(Flow::consume_if(closes))
    }
}

impl Handler<World> for Dialog {
    fn hit(&self, at: Vec2, _: &World) -> Hit {
        DIALOG.contains(at).into()
    }

    fn key_down(&mut self, down: KeyEvent, cx: &mut Context<World>) -> Reply {
        Dialog::close_if(down.key == Code::Escape, cx)
    }

    fn pad_button(&mut self, change: PadButtonEvent, cx: &mut Context<World>) -> Reply {
        Dialog::close_if(change.button == PadButton::EAST && change.phase == PadButtonPhase::Down, cx)
    }

    fn pointer_down(&mut self, _: ButtonEvent, cx: &mut Context<World>) -> Reply {
        Dialog::close_if(true, cx)
    }

    fn touch_start(&mut self, _: TouchEvent, cx: &mut Context<World>) -> Reply {
        Dialog::close_if(true, cx)
    }

    fn removed(&mut self, _: &[Control], cx: &mut Context<World>) {
        cx.app.dialog_open = false;
        cx.app.log.say("dialog closed");
    }
}

/// A line of text that takes the keyboard, and has the backend switch the input method on.
pub(super) struct Chat {
    caret: Rect,
}

impl Chat {
    const MAX_BYTES: usize = 72;

    pub(super) fn open(router: &Remote<World>, world: &mut World) {
        if world.chat.is_none() {
            world.chat = Some(String::new());
            router.register(Layer::Ui.named("chat"), Chat { caret: world.caret() }).detach();
            world.log.say("chat opened");
        }
    }
}

impl Handler<World> for Chat {
    fn wants_text(&self) -> bool {
        true
    }

    fn caret(&self) -> Option<Rect> {
        Some(self.caret)
    }

    fn key_down(&mut self, down: KeyEvent, cx: &mut Context<World>) -> Reply {
        if down.key == Code::Enter || down.key == Code::Escape {
            cx.release();
        }
        Ok(Flow::Consume)
    }

    fn text(&mut self, typed: &TextEvent, cx: &mut Context<World>) -> Reply {
        if let Some(line) = cx.app.chat.as_mut().filter(|line| line.len() < Chat::MAX_BYTES) {
            line.push_str(&typed.text);
        }
        self.caret = cx.app.caret();
        Ok(Flow::Consume)
    }

    fn preedit(&mut self, _: &Preedit, _: &mut Context<World>) -> Reply {
        Ok(Flow::Consume)
    }

    fn removed(&mut self, _: &[Control], cx: &mut Context<World>) {
        let line = cx.app.chat.take().unwrap_or_default();
        cx.app.log.say(format!("chat closed {line:?}"));
    }
}

/// Pans the camera with the left drags that get as far as the game layer, and locks the cursor on L. It consumes
/// nothing, so the polled state sees the same events.
#[derive(Default)]
pub(super) struct CameraRig {
    dragging: bool,
}

impl Handler<World> for CameraRig {
    fn event(&mut self, event: &Event, cx: &mut Context<World>) -> Reply {
        let is_left = event.control() == Some(MouseButton::Left.into());
        match event.kind {
            EventKind::PointerDown(_) if is_left => self.dragging = true,
            EventKind::PointerUp(_) | EventKind::Cancel(_) if is_left => self.dragging = false,
            EventKind::PointerMove(MoveEvent { delta, .. }) if self.dragging && !cx.app.looking => {
                cx.app.camera += -delta
            }
            EventKind::KeyDown(down) if down.key == Code::KeyL && !down.repeat => {
                cx.send(Event::from(EventKind::CursorLock(!cx.app.looking)).in_window(event.window));
            }
            EventKind::CursorLock(locked) => cx.app.looking = locked,
            _ => {}
        }
        Ok(Flow::Pass)
    }
}
