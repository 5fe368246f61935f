//! Gizmos.

use input_router_core::{Context, Control, Event, EventKind, Flow, Handler, Hit, Modifiers, MouseButton, Reply, Vec2};

use crate::Drag;
use crate::dragger::Dragger;
use crate::grip::Grip;

type Pick<A, T, W> = Box<dyn Fn(&A, W) -> Option<T>>;
type OnHover<A, T> = Box<dyn FnMut(Option<T>, &mut Context<A>)>;

/// Drags whatever the application's hit test finds, with the mouse or a finger.
///
/// The hit test returns the drag's target: which handle it is, and the value that it had. The drag is cancelled by
/// Escape or a right click, which go no further, and by a lost focus, a blocking dialog or the tool's release. While
/// it lasts, other buttons and fingers do nothing; the wheel and other keys pass.
///
/// ```
/// # use input_router_core::*;
/// # use input_router_handlers::*;
/// let gizmo = DragTool::new(
///     |ball: &Vec2, at| (ball.distance(at) < 10.0).then_some(*ball),
///     |drag, cx| *cx.app = *drag.target + drag.delta(),
/// );
/// let (mut router, mut ball) = (InputRouter::new(), Vec2::ZERO);
/// let _gizmo = router.register(Layer::Editor, gizmo);
///
/// router.dispatch(Event::pointer_down(MouseButton::Left, (2.0, 0.0)), &mut ball);
/// router.dispatch(Event::pointer_move((52.0, 0.0)), &mut ball);
/// assert_eq!(ball, Vec2::new(50.0, 0.0));
/// router.dispatch(Event::key_down(Code::Escape), &mut ball);
/// assert_eq!(ball, Vec2::ZERO);
/// ```
#[must_use = "a handler does nothing until it is registered"]
pub struct DragTool<A, T, W = Vec2> {
    dragger: Dragger<A, T, W>,
    pick: Pick<A, T, W>,
    on_hover: Option<OnHover<A, T>>,
    button: MouseButton,
    hovered: bool,
    /// The last hover report named a target.
    highlighted: bool,
}

impl<A: 'static, T> DragTool<A, T> {
    /// A tool that works in screen pixels.
    pub fn new(
        pick: impl Fn(&A, Vec2) -> Option<T> + 'static,
        on_drag: impl FnMut(Drag<T>, &mut Context<A>) + 'static,
    ) -> Self {
        let mut tool = DragTool::in_world(|_, screen| Some(screen), pick, on_drag);
        tool.dragger.in_world = false;
        tool
    }
}

impl<A: 'static, T, W: Copy + PartialEq> DragTool<A, T, W> {
    /// A tool that works in the world. `camera` turns a screen position into a point or a ray, if it can.
    ///
    /// A drag follows a camera that moves under a still pointer, at each frame.
    pub fn in_world(
        camera: impl Fn(&A, Vec2) -> Option<W> + 'static,
        pick: impl Fn(&A, W) -> Option<T> + 'static,
        on_drag: impl FnMut(Drag<T, W>, &mut Context<A>) + 'static,
    ) -> Self {
        DragTool {
            dragger: Dragger { in_world: true, ..Dragger::new(camera, on_drag) },
            pick: Box::new(pick),
            on_hover: None,
            button: MouseButton::Left,
            hovered: false,
            highlighted: false,
        }
    }

    /// Told the target under the cursor at each move, and `None` once it leaves or is covered. A drag holds it still.
    pub fn on_hover(self, on_hover: impl FnMut(Option<T>, &mut Context<A>) + 'static) -> Self {
        DragTool { on_hover: Some(Box::new(on_hover)), ..self }
    }

    /// Screen pixels to travel before a drag begins. By default the router's `drop_distance` for the mouse and its
    /// `slop` for a finger.
    pub fn threshold(mut self, pixels: f32) -> Self {
        self.dragger.threshold = Some(pixels);
        self
    }

    /// The mouse button that drags, in place of the left.
    pub fn button(self, button: MouseButton) -> Self {
        DragTool { button, ..self }
    }

    /// What is being dragged.
    pub fn dragging(&self) -> Option<&T> {
        self.dragger.held.as_ref().filter(|held| held.begun).map(|held| &held.target)
    }

    /// Follows the camera now, rather than at the router's next frame.
    ///
    /// After moving the camera and before drawing, call `router.with_handler(&token, &mut app, DragTool::refresh)`.
    pub fn refresh(&mut self, cx: &mut Context<A>) {
        self.dragger.refresh(cx);
    }

    fn target_at(&self, screen: Vec2, app: &A) -> Option<(T, W)> {
        let at = (self.dragger.camera)(app, screen)?;
        Some(((self.pick)(app, at)?, at))
    }

    fn report_hover(&mut self, cx: &mut Context<A>) {
        if self.dragger.held.is_some() || self.on_hover.is_none() {
            return;
        }
        let target = cx.cursor().filter(|_| self.hovered).and_then(|at| self.target_at(at, cx.app));
        let was_highlighted = std::mem::replace(&mut self.highlighted, target.is_some());
        if let Some(on_hover) = self.on_hover.as_mut().filter(|_| was_highlighted || target.is_some()) {
            on_hover(target.map(|(target, _)| target), cx);
        }
    }
}

impl<A: 'static, T: 'static, W: Copy + PartialEq + 'static> Handler<A> for DragTool<A, T, W> {
    fn hit(&self, at: Vec2, app: &A) -> Hit {
        // In mid-drag it is everywhere, to see a right click or a second finger wherever it lands.
        (self.dragger.held.is_some() || self.target_at(at, app).is_some()).into()
    }

    fn event(&mut self, event: &Event, cx: &mut Context<A>) -> Reply {
        if self.dragger.follow_alone(event, cx) {
            self.report_hover(cx);
            return Ok(Flow::Consume);
        }
        if let Some(grip) = Grip::begun_by(event, cx)
            && (!grip.is_mouse() || grip.control == self.button.into())
            && let Some((target, from)) = self.target_at(grip.landing, cx.app)
        {
            self.dragger.grab(grip, target, from, cx);
            return Ok(Flow::Consume);
        }
        if matches!(event.kind, EventKind::PointerMove(_)) {
            self.report_hover(cx);
        }
        Ok(Flow::Pass)
    }

    fn hover(&mut self, inside: bool, cx: &mut Context<A>) {
        self.hovered = inside;
        self.report_hover(cx);
    }

    fn modifiers_changed(&mut self, _: Modifiers, cx: &mut Context<A>) {
        self.dragger.refresh(cx);
    }

    fn frame(&mut self, cx: &mut Context<A>) {
        self.dragger.refresh(cx);
    }

    fn removed(&mut self, _: &[Control], cx: &mut Context<A>) {
        self.dragger.roll_back(cx);
        self.hover(false, cx);
    }
}
