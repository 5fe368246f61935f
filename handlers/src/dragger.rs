//! The rules that every dragging handler shares.

use input_router_core::{Code, Context, Event, EventKind, Modifiers, MouseButton, Vec2};

use crate::grip::{Change, Grip};
use crate::{Drag, DragPhase};

type Unproject<A, W> = Box<dyn Fn(&A, Vec2) -> Option<W>>;
type Report<A, T, W> = Box<dyn FnMut(Drag<T, W>, &mut Context<A>)>;

/// What an event was to a [`Dragger`].
pub(crate) enum Followed {
    /// No part of its press.
    Unrelated,
    /// A move or a cancel of its press.
    Taken,
    /// The up of its press, which may have passed the threshold.
    Lifted { grip: Grip, dragged: bool },
}

/// Turns one press at a time into reports.
pub(crate) struct Dragger<A, T, W> {
    pub(crate) camera: Unproject<A, W>,
    /// The camera is the application's, and so can move under a still pointer.
    pub(crate) in_world: bool,
    pub(crate) report: Report<A, T, W>,
    /// In screen pixels. Without one, the router's settings decide.
    pub(crate) threshold: Option<f32>,
    pub(crate) held: Option<Held<T, W>>,
}

pub(crate) struct Held<T, W> {
    pub(crate) grip: Grip,
    pub(crate) target: T,
    pub(crate) from: W,
    pub(crate) position: W,
    pub(crate) begun: bool,
    /// The screen position and the modifiers when it last advanced.
    seen_at: Vec2,
    modifiers: Modifiers,
}

impl<T, W: Copy + PartialEq> Held<T, W> {
    /// Whether the pointer, the modifiers or the camera have changed since it last advanced.
    fn is_behind<A: 'static>(&self, camera: &Unproject<A, W>, cx: &Context<A>) -> bool {
        self.seen_at != self.grip.position
            || self.modifiers != self.grip.modifiers(cx)
            || self.begun && camera(cx.app, self.grip.position).is_some_and(|at| at != self.position)
    }

    fn advance<A: 'static>(
        &mut self,
        camera: &Unproject<A, W>,
        threshold: Option<f32>,
        report: &mut Report<A, T, W>,
        cx: &mut Context<A>,
    ) {
        (self.seen_at, self.modifiers) = (self.grip.position, self.grip.modifiers(cx));
        if !self.begun {
            let usual = if self.grip.is_mouse() { cx.settings().drop_distance } else { cx.settings().gestures.slop };
            if self.grip.position.distance(self.grip.landing) < threshold.unwrap_or(usual) {
                return;
            }
            self.begun = true;
            report(self.at(DragPhase::Begin), cx);
        }
        self.position = camera(cx.app, self.grip.position).unwrap_or(self.position);
        report(self.at(DragPhase::Update), cx);
    }

    fn at(&self, phase: DragPhase) -> Drag<'_, T, W> {
        let position = if matches!(phase, DragPhase::Update | DragPhase::Commit) { self.position } else { self.from };
        let modifiers = if phase == DragPhase::Cancel { Modifiers::empty() } else { self.modifiers };
        Drag { phase, target: &self.target, from: self.from, position, modifiers, control: self.grip.control }
    }
}

impl<A: 'static, T, W: Copy + PartialEq> Dragger<A, T, W> {
    pub(crate) fn new(
        camera: impl Fn(&A, Vec2) -> Option<W> + 'static,
        report: impl FnMut(Drag<T, W>, &mut Context<A>) + 'static,
    ) -> Self {
        Dragger { camera: Box::new(camera), in_world: false, report: Box::new(report), threshold: None, held: None }
    }

    pub(crate) fn grab(&mut self, grip: Grip, target: T, from: W, cx: &mut Context<A>) {
        let (seen_at, modifiers) = (grip.position, grip.modifiers(cx));
        self.held = Some(Held { grip, target, from, position: from, begun: false, seen_at, modifiers });
        self.update(cx);
    }

    /// Acts on a follow-up of the held press.
    pub(crate) fn follow(&mut self, event: &Event, cx: &mut Context<A>) -> Followed {
        let Some(held) = &mut self.held else { return Followed::Unrelated };
        let change = held.grip.follow(event, cx);
        match (change, &event.kind) {
            (Some(Change::Moved), EventKind::RawMotion(_)) => {}
            (Some(Change::Moved), _) => self.update(cx),
            (Some(Change::Lifted), _) => return self.lift(cx),
            (Some(Change::Cancelled), _) => self.roll_back(cx),
            (None, _) => {}
        }
        if change.is_some() { Followed::Taken } else { Followed::Unrelated }
    }

    /// Gives up the held press on Escape or a right click. Says whether it did, and so should consume the event.
    pub(crate) fn abort_on(&mut self, event: &Event, cx: &mut Context<A>) -> bool {
        let asked = match event.kind {
            EventKind::KeyDown(down) => down.acts_as() == Code::Escape && !down.repeat,
            EventKind::PointerDown(click) => click.button == MouseButton::Right,
            _ => false,
        };
        let Some(held) = self.held.as_ref().filter(|_| asked) else { return false };
        cx.cancel(held.grip.control);
        self.roll_back(cx);
        true
    }

    /// For a tool that has the pointer to itself: while it holds a press, other buttons and fingers do nothing.
    pub(crate) fn follow_alone(&mut self, event: &Event, cx: &mut Context<A>) -> bool {
        !matches!(self.follow(event, cx), Followed::Unrelated)
            || self.abort_on(event, cx)
            || self.held.is_some() && Grip::begun_by(event, cx).is_some()
    }

    /// Reports what has changed with no move of the pointer.
    pub(crate) fn refresh(&mut self, cx: &mut Context<A>) {
        self.watch_camera(cx);
        if self.held.as_ref().is_some_and(|held| held.is_behind(&self.camera, cx)) {
            self.update(cx);
        }
    }

    pub(crate) fn roll_back(&mut self, cx: &mut Context<A>) {
        if let Some(held) = self.held.take().filter(|held| held.begun) {
            (self.report)(held.at(DragPhase::Cancel), cx);
        }
    }

    fn update(&mut self, cx: &mut Context<A>) {
        if let Some(held) = &mut self.held {
            held.advance(&self.camera, self.threshold, &mut self.report, cx);
        }
        self.watch_camera(cx);
    }

    /// No event tells that the camera has moved, so it looks once a frame.
    fn watch_camera(&self, cx: &mut Context<A>) {
        if self.in_world && self.held.as_ref().is_some_and(|held| held.begun) {
            cx.request_frame();
        }
    }

    fn lift(&mut self, cx: &mut Context<A>) -> Followed {
        // Taken first, so that a report that panics cannot leave the press held.
        let Some(mut held) = self.held.take() else { return Followed::Unrelated };
        if held.is_behind(&self.camera, cx) {
            held.advance(&self.camera, self.threshold, &mut self.report, cx);
        }
        (self.report)(held.at(if held.begun { DragPhase::Commit } else { DragPhase::Click }), cx);
        Followed::Lifted { grip: held.grip, dragged: held.begun }
    }
}
