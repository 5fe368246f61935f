//! winit's key events cannot be constructed, so real ones are typed into a window with xdotool and kept.

use std::process::Command;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::KeyCode;
use winit::platform::pump_events::EventLoopExtPumpEvents;
use winit::window::{Window, WindowId};

use crate::keys;
use crate::workload::KEYS;

pub const CODES: [KeyCode; KEYS] = keys!(KeyCode);

pub struct Captured {
    pub window: Window,
    /// For each key, its up and its down.
    pub events: Vec<[WindowEvent; 2]>,
}

pub fn captured() -> &'static Captured {
    static CAPTURED: LazyLock<Captured> = LazyLock::new(capture);
    &CAPTURED
}

#[derive(Default)]
struct Listener {
    window: Option<Window>,
    events: Vec<WindowEvent>,
}

impl ApplicationHandler for Listener {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.window = Some(event_loop.create_window(Window::default_attributes()).unwrap());
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if matches!(&event, WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if !event.repeat) {
            self.events.push(event);
        }
    }
}

fn capture() -> Captured {
    let (mut event_loop, mut listener) = (EventLoop::new().expect("an X server"), Listener::default());
    let mut pump_until = |listener: &mut Listener, done: fn(&Listener) -> bool| {
        let deadline = Instant::now() + Duration::from_secs(30);
        while !done(listener) {
            assert!(Instant::now() < deadline, "the window got only {} key events", listener.events.len());
            event_loop.pump_app_events(Some(Duration::from_millis(10)), listener);
        }
    };
    pump_until(&mut listener, |listener| listener.window.is_some());
    let window = u64::from(listener.window.as_ref().unwrap().id()).to_string();
    let symbols = "minus equal bracketleft bracketright backslash semicolon apostrophe grave comma period slash space";
    let letters = ('a'..='z').chain('0'..='9').map(String::from);
    let typed = Command::new("xdotool")
        .args(["windowfocus", "--sync", &window, "key"])
        .args(letters)
        .args(symbols.split(' '))
        .status();
    assert!(typed.expect("xdotool").success());
    pump_until(&mut listener, |listener| listener.events.len() == 2 * KEYS);

    let find = |code: KeyCode, down| {
        let is_it = |event: &&WindowEvent| matches!(event, WindowEvent::KeyboardInput { event, .. } if event.physical_key == code && event.state.is_pressed() == down);
        listener.events.iter().find(is_it).expect("every key, down and up").clone()
    };
    let events = CODES.iter().map(|&code| [find(code, false), find(code, true)]).collect();
    // The window needs it for as long as the program runs.
    std::mem::forget(event_loop);
    Captured { window: listener.window.unwrap(), events }
}
