//! Keyboard, text, mouse and touch input from [winit](https://docs.rs/winit/0.30) windows. See [`WinitBackend`].

mod ime;
mod key_codes;
mod keyboard;
mod lock;
mod pointer;
mod touch_echo;
mod window;

use winit::event::{DeviceEvent, WindowEvent};
use winit::window::{Window, WindowId as WinitWindowId};

use crate::{Clock, Event, EventKind, InputRouter, Route, Vec2, WindowId};
use window::WindowInput;

/// Feeds a router from any number of winit windows, and keeps their input method and cursor lock in step with it.
///
/// Give it every window and device event, and call [`sync`](Self::sync) once a frame.
///
/// ```no_run
/// use input_router::platform::winit::WinitBackend;
/// use input_router::{Clock, Code, InputRouter};
/// use winit::{event::WindowEvent, window::Window};
///
/// fn on_window_event(window: &Window, event: WindowEvent, backend: &mut WinitBackend, router: &mut InputRouter) {
///     backend.window_event(window, &event, router, &mut ());
///     if event == WindowEvent::RedrawRequested {
///         let input = router.frame(Clock::now(), &mut ());
///         if input.pressed(Code::Space) { /* jump */ }
///         backend.sync(window, router, &mut ());
///     }
/// }
/// ```
#[derive(Debug, Default)]
pub struct WinitBackend {
    windows: Vec<(WinitWindowId, WindowInput)>,
    next_id: u32,
}

impl WinitBackend {
    /// A backend that has seen no window yet.
    pub fn new() -> WinitBackend {
        WinitBackend::default()
    }

    /// Routes a window's event, and says where it ended up. It gives `None` if there was no input in it to route.
    ///
    /// A key that types is two events for the router. Its route [is taken](Route::is_taken) if either was.
    pub fn window_event<A: 'static>(
        &mut self,
        window: &Window,
        event: &WindowEvent,
        router: &mut InputRouter<A>,
        app: &mut A,
    ) -> Option<Route> {
        if matches!(event, WindowEvent::Destroyed) {
            self.remove_window(window.id(), router, app);
            return None;
        }
        let input = self.input_of(window);
        let (id, mut outcome, mut now) = (input.id, None, None);
        input.translate(event, window.scale_factor(), &mut |event| {
            let route = router.dispatch(event.at(*now.get_or_insert_with(Clock::now)).in_window(id), app);
            outcome = Some(outcome.map_or(route, |earlier| more_telling(earlier, route)));
        });
        outcome
    }

    /// Routes raw mouse motion, for mouse-look. Other device events give `None`.
    pub fn device_event<A: 'static>(
        &mut self,
        event: &DeviceEvent,
        router: &mut InputRouter<A>,
        app: &mut A,
    ) -> Option<Route> {
        let DeviceEvent::MouseMotion { delta: (x, y) } = *event else { return None };
        let (_, focused) = self.windows.iter_mut().find(|(_, input)| input.focused)?;
        let delta = Vec2::new(x as f32, y as f32);
        (!focused.lock.is_echo(delta)).then(|| dispatch(Event::raw_motion(delta), focused.id, router, app))
    }

    /// Brings a window into line with the router. Call it for each window once a frame, after the game's update.
    ///
    /// The input method is on while a handler [wants text](InputRouter::wants_text), and opens at its caret. The
    /// cursor is hidden and locked while that [is wanted](InputRouter::wants_cursor_lock) and the window has focus. If
    /// the platform keeps refusing the lock, the router is told that the cursor is free.
    pub fn sync<A: 'static>(&mut self, window: &Window, router: &mut InputRouter<A>, app: &mut A) {
        let input = self.input_of(window);
        let id = input.id;
        input.flush(&mut |event| _ = dispatch(event, id, router, app));
        input.ime.sync(window, router.wants_text(), router.caret().filter(|_| input.focused));
        let wanted = router.wants_cursor_lock() && input.focused;
        if input.lock.sync(window, wanted, input.focused, &mut input.pointer, Clock::now()).is_err() {
            dispatch(EventKind::CursorLock(false).into(), id, router, app);
        }
    }

    /// The id that this window's events carry, for [`Layer::in_window`](crate::Layer::in_window).
    ///
    /// Windows are numbered from 0 in the order in which the backend first sees them, and no number is used again.
    pub fn window_id(&mut self, window: &Window) -> WindowId {
        self.input_of(window).id
    }

    /// Forgets a window that is being closed, and cancels the presses that began in it.
    pub fn remove_window<A: 'static>(&mut self, window: WinitWindowId, router: &mut InputRouter<A>, app: &mut A) {
        let Some(index) = self.windows.iter().position(|(known, _)| *known == window) else { return };
        let (_, input) = self.windows.remove(index);
        dispatch(EventKind::PointerLeave.into(), input.id, router, app);
        dispatch(Event::focus(false), input.id, router, app);
    }

    fn input_of(&mut self, window: &Window) -> &mut WindowInput {
        let index = self.windows.iter().position(|(known, _)| *known == window.id()).unwrap_or_else(|| {
            self.windows.push((window.id(), WindowInput::new(WindowId(self.next_id), window.has_focus())));
            self.next_id = self.next_id.wrapping_add(1);
            self.windows.len() - 1
        });
        &mut self.windows[index].1
    }
}

fn dispatch<A: 'static>(event: Event, window: WindowId, router: &mut InputRouter<A>, app: &mut A) -> Route {
    router.dispatch(event.at(Clock::now()).in_window(window), app)
}

/// Of the routes of two events that were one to winit, that which the host needs to know.
fn more_telling(first: Route, second: Route) -> Route {
    let rank = |route: Route| (route.is_taken(), route != Route::Broadcast);
    if rank(second) > rank(first) { second } else { first }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_route_is_taken_if_any_of_its_parts_was() {
        assert_eq!(more_telling(Route::Game, Route::Orphaned), Route::Orphaned);
        assert_eq!(more_telling(Route::Orphaned, Route::Game), Route::Orphaned);
        assert_eq!(more_telling(Route::Broadcast, Route::Game), Route::Game);
        assert_eq!(more_telling(Route::Game, Route::Broadcast), Route::Game);
    }
}
