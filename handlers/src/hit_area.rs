//! Buttons, sliders and drop targets.

use input_router_core::{
    Context, Control, Dropped, Event, EventKind, Flow, Handler, Hit, Modifiers, Rect, Reply, Time, Vec2,
};

use crate::dragger::{Dragger, Followed};
use crate::grip::Grip;
use crate::{Bounds, Drag, DragPhase};

type Callback<A> = Option<Box<dyn FnMut(&mut Context<A>)>>;
type CallbackWith<A, T> = Option<Box<dyn FnMut(T, &mut Context<A>)>>;

/// A rectangle that can be hovered, clicked, dragged and dropped on, with the left button or a finger.
///
/// It keeps every button, finger and hovering move inside it from those below, and lets the wheel through. It follows
/// one press at a time, and leaves other fingers free to work other areas.
///
/// ```
/// # use input_router_core::*;
/// # use input_router_handlers::*;
/// let (mut router, mut volume) = (InputRouter::<f32>::new(), 1.0);
/// let mute = HitArea::new(Rect::new(0.0, 0.0, 20.0, 20.0)).on_click(|cx| *cx.app = 0.0);
/// let slider = HitArea::new(Rect::new(20.0, 0.0, 100.0, 20.0))
///     .threshold(0.0)
///     .on_drag(|drag, cx| *cx.app = drag.fraction().x);
/// let _widgets = [router.register(Layer::Ui, mute), router.register(Layer::Ui, slider)];
///
/// router.dispatch(Event::touch_start(0, (45.0, 10.0)), &mut volume);
/// assert_eq!(volume, 0.25);
/// ```
#[must_use = "a handler does nothing until it is registered"]
pub struct HitArea<A> {
    bounds: Bounds<A>,
    dragger: Dragger<A, Rect, Vec2>,
    draggable: bool,
    hovered: bool,
    /// The last click and when it ended, while it could be the first of two.
    first_click: Option<(Grip, Time)>,
    on_hover: CallbackWith<A, bool>,
    on_click: Callback<A>,
    on_double_click: Callback<A>,
    on_drop: CallbackWith<A, Dropped>,
    /// The held press came soon enough after `first_click`, and near enough.
    is_second: bool,
}

impl<A: 'static> HitArea<A> {
    /// An area that so far only shields what is below it.
    pub fn new(bounds: impl Into<Bounds<A>>) -> Self {
        HitArea {
            bounds: bounds.into(),
            dragger: Dragger::new(|_, screen| Some(screen), |_, _| {}),
            draggable: false,
            hovered: false,
            first_click: None,
            on_hover: None,
            on_click: None,
            on_double_click: None,
            on_drop: None,
            is_second: false,
        }
    }

    /// Told when the cursor enters, and when it leaves, is covered or the area is released.
    pub fn on_hover(self, on_hover: impl FnMut(bool, &mut Context<A>) + 'static) -> Self {
        HitArea { on_hover: Some(Box::new(on_hover)), ..self }
    }

    /// Told when a press begins and ends inside it, unless that press became a drag.
    pub fn on_click(self, on_click: impl FnMut(&mut Context<A>) + 'static) -> Self {
        HitArea { on_click: Some(Box::new(on_click)), ..self }
    }

    /// Told after the second of two clicks, when it began within the router's `multi_tap_time` of the first.
    pub fn on_double_click(self, on_double_click: impl FnMut(&mut Context<A>) + 'static) -> Self {
        HitArea { on_double_click: Some(Box::new(on_double_click)), ..self }
    }

    /// Makes it draggable. The drag's target is its rectangle at the down. Escape or a right click cancels.
    pub fn on_drag(mut self, mut on_drag: impl FnMut(Drag<Rect>, &mut Context<A>) + 'static) -> Self {
        self.dragger.report = Box::new(move |drag, cx| {
            if drag.phase != DragPhase::Click {
                on_drag(drag, cx);
            }
        });
        HitArea { draggable: true, ..self }
    }

    /// Told when a drag that began elsewhere ends on it.
    pub fn on_drop(self, on_drop: impl FnMut(Dropped, &mut Context<A>) + 'static) -> Self {
        HitArea { on_drop: Some(Box::new(on_drop)), ..self }
    }

    /// As [`DragTool::threshold`](crate::DragTool::threshold). With zero a drag begins at the down, as a slider's does.
    pub fn threshold(mut self, pixels: f32) -> Self {
        self.dragger.threshold = Some(pixels);
        self
    }

    /// Moves it.
    pub fn set_bounds(&mut self, bounds: impl Into<Bounds<A>>) {
        self.bounds = bounds.into();
    }

    /// Whether the cursor is over it, or is dragging it.
    pub fn is_hovered(&self) -> bool {
        self.hovered
    }

    /// Whether to draw it pushed in: it is being dragged, or is held with the pointer still on it.
    pub fn is_pressed(&self) -> bool {
        self.dragger.held.as_ref().is_some_and(|held| self.draggable || held.target.contains(held.grip.position))
    }

    fn is_dragged_by_mouse(&self) -> bool {
        self.draggable && self.dragger.held.as_ref().is_some_and(|held| held.grip.is_mouse())
    }

    fn press(&mut self, grip: Grip, cx: &mut Context<A>) {
        let settings = cx.settings();
        let reach = if grip.is_mouse() { settings.drop_distance } else { settings.gestures.multi_tap_distance };
        self.is_second = self.first_click.take().is_some_and(|(first, ended)| {
            cx.now() - ended <= settings.gestures.multi_tap_time && first.landing.distance(grip.landing) <= reach
        });
        self.dragger.grab(grip, self.bounds.rect(cx.app), grip.landing, cx);
    }

    fn click(&mut self, grip: Grip, cx: &mut Context<A>) {
        self.first_click = (!self.is_second).then_some((grip, cx.now()));
        let double = self.on_double_click.as_mut().filter(|_| self.is_second);
        for callback in self.on_click.iter_mut().chain(double) {
            callback(cx);
        }
    }
}

impl<A: 'static> Handler<A> for HitArea<A> {
    fn hit(&self, at: Vec2, app: &A) -> Hit {
        // It must see a right click anywhere, and must not hide from the cursor the place where it would be dropped.
        if self.is_dragged_by_mouse() { Hit::SeeThrough } else { self.bounds.contains(at, app).into() }
    }

    fn event(&mut self, event: &Event, cx: &mut Context<A>) -> Reply {
        match self.dragger.follow(event, cx) {
            Followed::Unrelated => {}
            Followed::Taken => return Ok(Flow::Consume),
            Followed::Lifted { grip, dragged } => {
                if !(dragged && self.draggable) && self.bounds.contains(grip.position, cx.app) {
                    self.click(grip, cx);
                }
                return Ok(Flow::Consume);
            }
        }
        if self.draggable && self.dragger.abort_on(event, cx) {
            return Ok(Flow::Consume);
        }
        let Some(grip) = Grip::begun_by(event, cx) else {
            return Ok(Flow::consume_if(matches!(event.kind, EventKind::PointerMove(_))));
        };
        let inside = self.bounds.contains(grip.landing, cx.app);
        if inside && grip.is_primary() && self.dragger.held.is_none() {
            self.press(grip, cx);
        }
        Ok(Flow::consume_if(inside || grip.is_mouse()))
    }

    fn hover(&mut self, inside: bool, cx: &mut Context<A>) {
        if std::mem::replace(&mut self.hovered, inside) != inside
            && let Some(on_hover) = &mut self.on_hover
        {
            on_hover(inside, cx);
        }
    }

    fn dropped_on(&mut self, dropped: Dropped, cx: &mut Context<A>) {
        if let Some(on_drop) = self.on_drop.as_mut().filter(|_| self.bounds.contains(dropped.position, cx.app)) {
            on_drop(dropped, cx);
        }
    }

    fn modifiers_changed(&mut self, _: Modifiers, cx: &mut Context<A>) {
        self.dragger.refresh(cx);
    }

    fn removed(&mut self, _: &[Control], cx: &mut Context<A>) {
        self.dragger.roll_back(cx);
        self.hover(false, cx);
    }
}
