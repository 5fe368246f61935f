//! The editor's camera. It polls, so it gets only what no handler took.

use input_router::action::Along;
use input_router::{Action, ActionError, ActionMap, Binding, Input, InputRouter, MouseButton, Rect, Vec2};

use crate::scene::LEVEL;

/// Screen pixels a second.
const PAN_SPEED: f32 = 500.0;
const ZOOM_PER_NOTCH: f32 = 1.1;

pub struct Camera {
    /// The scene view's place in the window.
    pub view: Rect,
    /// The world position in the middle of it.
    pub center: Vec2,
    pub zoom: f32,
    pan: Action<Vec2>,
    grab: Action<bool>,
    wheel: Action<f32>,
}

impl Camera {
    pub fn new<A: 'static>(router: &mut InputRouter<A>) -> Result<Camera, ActionError> {
        let map = ActionMap::new()
            .axis2d("Pan", [Binding::wasd(), Binding::arrows()])
            .button("Grab", [MouseButton::Left, MouseButton::Middle, MouseButton::Right].map(Binding::mouse))
            .axis("Zoom", [Binding::wheel(Along::Y)]);
        router.add_map("camera", map)?;
        let (pan, grab, wheel) = (router.action("Pan")?, router.action("Grab")?, router.action("Zoom")?);
        Ok(Camera { view: Rect::default(), center: LEVEL / 2.0, zoom: 1.25, pan, grab, wheel })
    }

    pub fn update(&mut self, input: &Input, seconds: f32) {
        let pan = input.value(self.pan);
        self.center += Vec2::new(pan.x, -pan.y) * (PAN_SPEED * seconds / self.zoom);
        // The frame of the press also holds the moves that came before it.
        if input.held(self.grab) && !input.pressed(self.grab) {
            self.center += -input.delta() / self.zoom;
        }
        let notches = input.value(self.wheel);
        if notches != 0.0 {
            let cursor = input.cursor().unwrap_or(self.view.center());
            let anchor = self.to_world(cursor);
            self.zoom = (self.zoom * ZOOM_PER_NOTCH.powf(notches)).clamp(0.4, 5.0);
            self.center += anchor - self.to_world(cursor);
        }
    }

    pub fn to_world(&self, screen: Vec2) -> Vec2 {
        self.center + (screen - self.view.center()) / self.zoom
    }

    pub fn to_screen(&self, world: Vec2) -> Vec2 {
        self.view.center() + (world - self.center) * self.zoom
    }
}
