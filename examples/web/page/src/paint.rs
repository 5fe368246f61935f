//! Drawing on the canvas, in the scene's logical pixels.

use input_router::{Rect, Vec2};
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use crate::scene::{BACKGROUND, SIZE, World};

/// What to write on the scene's shapes, which are known by their colours.
const CAPTIONS: [(u32, &str); 2] = [(0x4f_7c_d9, "Dialog: Esc or tap"), (0xf2_a1_3c, "Drag")];

pub(crate) struct Painter {
    canvas: HtmlCanvasElement,
    context: CanvasRenderingContext2d,
}

impl Painter {
    pub(crate) fn new(canvas: HtmlCanvasElement) -> Option<Painter> {
        let context = canvas.get_context("2d").ok()??.dyn_into().ok()?;
        Some(Painter { canvas, context })
    }

    /// Begins a frame.
    pub(crate) fn scene(&self, world: &World) {
        let scale = f64::from(self.canvas.width()) / f64::from(SIZE.x);
        _ = self.context.set_transform(scale, 0.0, 0.0, scale, 0.0, 0.0);
        self.rect(Rect { origin: Vec2::ZERO, size: SIZE }, BACKGROUND);
        for (rect, colour) in world.shapes() {
            self.rect(rect, colour);
            if let Some((_, caption)) = CAPTIONS.iter().find(|(of, _)| *of == colour) {
                self.caption(caption, rect.center(), "#10131a");
            }
        }
    }

    pub(crate) fn disc(&self, centre: Vec2, radius: f32, opacity: f32) {
        self.context.set_fill_style_str(&format!("rgb(255 255 255 / {opacity})"));
        self.context.begin_path();
        _ = self.context.arc(centre.x.into(), centre.y.into(), radius.into(), 0.0, std::f64::consts::TAU);
        self.context.fill();
    }

    pub(crate) fn caption(&self, text: &str, centre: Vec2, colour: &str) {
        self.write(text, centre, colour, "600 17px system-ui, sans-serif", "center");
    }

    /// In letters 8 pixels wide, as the scene's caret expects.
    pub(crate) fn typed(&self, text: &str, left: Vec2, colour: &str) {
        self.write(text, left, colour, "13.3px monospace", "left");
    }

    fn write(&self, text: &str, at: Vec2, colour: &str, font: &str, align: &str) {
        self.context.set_font(font);
        self.context.set_text_align(align);
        self.context.set_text_baseline("middle");
        self.context.set_fill_style_str(colour);
        _ = self.context.fill_text(text, at.x.into(), at.y.into());
    }

    fn rect(&self, Rect { origin, size }: Rect, colour: u32) {
        self.context.set_fill_style_str(&format!("#{colour:06x}"));
        self.context.fill_rect(origin.x.into(), origin.y.into(), size.x.into(), size.y.into());
    }
}
