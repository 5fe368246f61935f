//! What the inner router is told of each event, and whether the host's handlers below see it too.

use input_router_core::{
    ButtonEvent, Context, Control, DropReason, Event, EventKind, Flow, KeyEvent, Modifiers, MoveEvent, PadButtonPhase,
    Route, TextEvent, TouchEvent, Vec2,
};

use super::Viewport;

/// Inner pixels by which two routes to one position may differ through rounding alone.
const ROUNDING: f32 = 0.01;

impl<A: 'static> Viewport<A> {
    pub(super) fn forward(&mut self, event: &Event, cx: &mut Context<A>) -> Flow {
        use EventKind::*;
        self.correct_modifiers(event, cx);
        let click = |click: ButtonEvent| ButtonEvent { position: self.to_inner(click.position), ..click };
        let touch = |touch: TouchEvent| TouchEvent { position: self.to_inner(touch.position), ..touch };
        let pointing = match event.kind {
            PointerMove(moved) => {
                if self.guest.cursor(cx.app).is_some() {
                    // A move that a handler above consumed must add nothing to the inner delta either.
                    self.warp(moved.position - moved.delta, cx);
                }
                PointerMove(MoveEvent { position: self.to_inner(moved.position), ..moved })
            }
            PointerDown(down) => PointerDown(click(down)),
            PointerUp(up) => PointerUp(click(up)),
            TouchStart(start) => TouchStart(touch(start)),
            TouchMove(moved) => TouchMove(touch(moved)),
            TouchEnd(end) => TouchEnd(touch(end)),
            RawMotion(delta) => RawMotion(delta),
            _ => return self.forward_unplaced(event, cx),
        };
        self.tell(pointing, cx);
        Flow::Consume
    }

    fn forward_unplaced(&mut self, event: &Event, cx: &mut Context<A>) -> Flow {
        use EventKind::*;
        match event.kind {
            KeyDown(KeyEvent { key, repeat: false, .. }) => {
                if self.is_active() && !self.always_focused && self.blur_key == Some(key) {
                    self.blur(cx);
                    self.set_foreign(key.into(), true);
                    return Flow::Consume;
                }
                self.set_foreign(key.into(), !self.is_active());
                if self.is_active() { self.offer(event, cx) } else { Flow::Pass }
            }
            KeyDown(KeyEvent { key, .. }) | KeyUp(KeyEvent { key, .. }) | Text(TextEvent { key: Some(key), .. }) => {
                let is_ours = self.is_active() && !self.foreign_keys.contains(&key.into());
                if matches!(event.kind, KeyUp(_)) {
                    self.set_foreign(key.into(), false);
                }
                match event.kind {
                    _ if !is_ours => Flow::Pass,
                    Text(_) => self.offer(event, cx),
                    _ => self.follow_up(event, cx),
                }
            }
            Text(_) | Preedit(_) if self.is_active() => self.offer(event, cx),
            Wheel(_) | TrackpadPinch(_) => {
                if let Some(cursor) = cx.cursor() {
                    self.warp(cursor, cx);
                }
                self.offer(event, cx)
            }
            // Without focus the inner router drops these, but notes where the sticks are for when it returns.
            PadButton(button) if matches!(button.phase, PadButtonPhase::Held | PadButtonPhase::Up) => {
                self.follow_up(event, cx)
            }
            PadButton(_) | PadAxis(_) => self.offer(event, cx),
            PadConnect(..) | PadDisconnect(_) => self.follow_up(event, cx),
            PointerWarp(position) if self.entered => {
                self.warp(position, cx);
                Flow::Pass
            }
            Cancel(control) => {
                self.cancel(control, cx);
                Flow::Pass
            }
            _ => Flow::Pass,
        }
    }

    /// Forwards an event that the host could also have a use for.
    fn offer(&self, event: &Event, cx: &mut Context<A>) -> Flow {
        Flow::consume_if(match self.tell(event.clone(), cx) {
            Route::Dropped(DropReason::Unfocused) => false,
            route => !self.passes_unused || route.is_taken() || self.guest.has_binding_for(event, cx.app),
        })
    }

    /// If the viewport owns the press, passing goes no further. If not, those below are owed its end.
    fn follow_up(&self, event: &Event, cx: &mut Context<A>) -> Flow {
        Flow::consume_if(matches!(self.tell(event.clone(), cx), Route::Consumed(_)))
    }

    pub(super) fn cancel(&mut self, control: Control, cx: &mut Context<A>) {
        self.set_foreign(control, false);
        self.tell(Event::cancel(control), cx);
        // The viewport will not be shown the up, without which a pad button would stay dead to the inner router.
        self.zero(control, cx);
    }

    pub(super) fn zero(&self, control: Control, cx: &mut Context<A>) {
        let at_rest = match control {
            Control::PadButton(pad, button) => Event::pad_button(pad, button, 0.0),
            // A plain zero would read as the player letting go, and fire a trigger.
            Control::PadAxis(..) => Event::cancel(control),
            _ => return,
        };
        self.tell(at_rest, cx);
    }

    pub(super) fn set_foreign(&mut self, control: Control, foreign: bool) {
        self.foreign_keys.retain(|known| *known != control);
        if foreign && matches!(control, Control::Key(_)) {
            self.foreign_keys.push(control);
        }
    }

    /// The inner router misses the modifier keys that go down or up without focus, or that a handler above takes.
    fn correct_modifiers(&self, event: &Event, cx: &mut Context<A>) {
        let (inner, outer) = (self.guest.modifiers(cx.app), cx.modifiers());
        let truth = match event.kind {
            EventKind::KeyDown(down) if self.is_active() && inner | Modifiers::of_key(down.key) == outer => return,
            // The host counts a modifier as held on its own key-up. The inner router will too, if it gets the up.
            EventKind::KeyUp(up) if !self.is_active() || self.foreign_keys.contains(&up.key.into()) => {
                outer - Modifiers::of_key(up.key)
            }
            _ => outer,
        };
        self.set_modifiers(truth, cx);
    }

    pub(super) fn set_modifiers(&self, truth: Modifiers, cx: &mut Context<A>) {
        if self.guest.modifiers(cx.app) != truth {
            self.tell(EventKind::Modifiers(truth), cx);
        }
    }

    /// Puts the inner cursor at a position of the host's, if it is not there.
    fn warp(&self, position: Vec2, cx: &mut Context<A>) {
        let position = self.to_inner(position);
        if self.guest.cursor(cx.app).is_none_or(|cursor| cursor.distance(position) > ROUNDING) {
            self.tell(EventKind::PointerWarp(position), cx);
        }
    }

    /// Tells the inner router when the cursor enters and leaves. As in a real window, a drag puts the leave off.
    pub(super) fn follow_cursor(&mut self, cx: &mut Context<A>) {
        let is_mouse = |control: &Control| matches!(control, Control::Mouse(_));
        if self.hovered != self.entered && (self.hovered || !self.guest.presses(cx.app).iter().any(is_mouse)) {
            self.entered = self.hovered;
            self.tell(if self.entered { EventKind::PointerEnter } else { EventKind::PointerLeave }, cx);
        }
    }
}
