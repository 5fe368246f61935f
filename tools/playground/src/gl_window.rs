//! A window with an OpenGL context for egui to paint in. There is no input here.

use std::error::Error;
use std::sync::Arc;

use egui_glow::{EguiGlow, glow};
use glutin::config::ConfigTemplateBuilder;
use glutin::context::{ContextApi, ContextAttributesBuilder, PossiblyCurrentContext};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, WindowSurface};
use glutin_winit::{DisplayBuilder, GlWindow as _};
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::HasWindowHandle;
use winit::window::{Window, WindowAttributes};

/// Its fields are dropped in order, and each needs those after it.
pub struct GlWindow {
    pub egui: EguiGlow,
    surface: Surface<WindowSurface>,
    context: PossiblyCurrentContext,
    pub window: Window,
}

impl GlWindow {
    pub fn open(event_loop: &ActiveEventLoop, attributes: WindowAttributes) -> Result<GlWindow, Box<dyn Error>> {
        let builder = DisplayBuilder::new().with_window_attributes(Some(attributes));
        let (window, config) = builder.build(event_loop, ConfigTemplateBuilder::new(), |configs| {
            configs.min_by_key(GlConfig::num_samples).expect("the display offers no OpenGL configuration")
        })?;
        let (window, display) = (window.ok_or("no window was opened")?, config.display());
        let handle = Some(window.window_handle()?.as_raw());
        let desktop = ContextAttributesBuilder::new().build(handle);
        let embedded = ContextAttributesBuilder::new().with_context_api(ContextApi::Gles(None)).build(handle);
        let surface_attributes = window.build_surface_attributes(Default::default())?;
        // SAFETY: the window outlives the context and the surface, and the context is current when it is loaded.
        let (surface, context, gl) = unsafe {
            let context =
                display.create_context(&config, &desktop).or_else(|_| display.create_context(&config, &embedded))?;
            let surface = display.create_window_surface(&config, &surface_attributes)?;
            let context = context.make_current(&surface)?;
            (surface, context, glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name)))
        };
        Ok(GlWindow { egui: EguiGlow::new(event_loop, Arc::new(gl), None, None, false), surface, context, window })
    }

    pub fn draw(&mut self, show: impl FnMut(&mut egui::Ui)) -> Result<(), glutin::error::Error> {
        self.window.resize_surface(&self.surface, &self.context);
        self.egui.run(&self.window, show);
        self.egui.paint(&self.window);
        self.surface.swap_buffers(&self.context)
    }
}

impl Drop for GlWindow {
    fn drop(&mut self) {
        self.egui.destroy();
    }
}
