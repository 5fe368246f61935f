//! The handler behind a capture.

use std::time::Duration;

use input_router_core::action::Pressed;
use input_router_core::{
    Context, Control, Event, EventKind, Flow, Handler, HandlerId, HandlerInfo, InputRouter, KeyEvent, Layer, Modifiers,
    Note, PadButtonPhase, Remote, Reply, Subscription,
};
use smallvec::SmallVec;

use super::{Capture, CaptureError};

/// How often a host that sleeps is woken until the time-out has started to count.
const NUDGE: Duration = Duration::from_millis(50);

type Conclude<A> = Box<dyn FnOnce(&mut InputRouter<A>, Result<Pressed, CaptureError>)>;

struct Listener<A> {
    capture: Capture,
    conclude: Option<Conclude<A>>,
    /// The modifier keys that went down since it began and are still held.
    held: SmallVec<[KeyEvent; 4]>,
    /// Until the time-out starts to count, what watches for the router's clock to be set.
    clock_watch: Option<Subscription>,
}

pub(super) fn start<A: 'static>(capture: Capture, conclude: Conclude<A>, router: &Remote<A>) -> Subscription {
    let mut placement = Layer::Editor.priority(i32::MAX).named("rebinding capture");
    if let Some(player) = capture.player {
        placement = placement.for_player(player);
    }
    let listener = Listener { capture, conclude: Some(conclude), held: SmallVec::new(), clock_watch: None };
    let token = router.register(placement, listener);
    let id = token.id();
    router.defer(move |router, app| {
        let is_rival =
            |other: &&HandlerInfo| capture.player.zip(other.player).is_none_or(|(own, theirs)| own == theirs);
        let older = router.handlers().skip_while(|other| other.id != id).skip(1);
        for rival in older.filter(is_rival).map(|other| other.id).collect::<Vec<_>>() {
            stop(rival, CaptureError::Cancelled, router, app);
        }
        if let Some(timeout) = capture.timeout {
            count_down(id, timeout, router, app);
        }
    });
    token.erase()
}

/// Ends a capture, if that is what the handler is.
pub(super) fn stop<A: 'static>(id: HandlerId, why: CaptureError, router: &mut InputRouter<A>, app: &mut A) {
    router.with_handler_id(id, app, |listener: &mut Listener<A>, cx| listener.end(Err(why), cx));
}

/// Starts the time-out when the router is next given the time. A host that slept for a minute has a clock a minute
/// behind, and a deadline set by that would have passed already.
fn count_down<A: 'static>(id: HandlerId, timeout: Duration, router: &mut InputRouter<A>, app: &mut A) {
    let (mut remote, began) = (Some(router.remote()), router.now());
    let watch = router.watch(move |note| {
        let deadline = match note {
            Note::Received { event, external: true } => event.time + timeout,
            Note::Published(_, input) => input.time() + timeout,
            Note::Advanced(now) if now > began => now + timeout,
            _ => return,
        };
        let Some(remote) = remote.take() else { return };
        remote.defer(move |router, app| {
            router.with_handler_id(id, app, |listener: &mut Listener<A>, cx| {
                listener.clock_watch = None;
                cx.wake_at(deadline);
            });
        });
    });
    router.with_handler_id(id, app, |listener: &mut Listener<A>, cx| {
        listener.clock_watch = Some(watch);
        cx.wake_at(cx.now() + NUDGE);
    });
}

impl<A: 'static> Listener<A> {
    fn end(&mut self, heard: Result<Pressed, CaptureError>, cx: &mut Context<A>) {
        cx.release();
        if let Some(conclude) = self.conclude.take() {
            cx.defer(move |router, _| conclude(router, heard));
        }
    }

    fn accept(&mut self, control: impl Into<Control>, cx: &mut Context<A>) {
        if let Some(pressed) = Pressed::new(control, self.modifiers(cx)) {
            self.end(Ok(pressed), cx);
        }
    }

    /// Those that the player pressed for this capture, which leaves out the Ctrl of a shortcut that began it.
    fn modifiers(&self, cx: &Context<A>) -> Modifiers {
        self.held.iter().map(|down| down.modifier()).collect::<Modifiers>() & cx.modifiers()
    }

    fn fresh_key(&mut self, down: KeyEvent, cx: &mut Context<A>) {
        let key = down.key;
        if [Some(key), Some(down.acts_as())].contains(&self.capture.cancel_key) && self.modifiers(cx).is_empty() {
            self.end(Err(CaptureError::Cancelled), cx);
        } else if self.capture.modifiers && !down.modifier().is_empty() {
            self.held.push(down);
        } else if self.capture.keys {
            self.accept(key, cx);
        }
    }
}

impl<A: 'static> Handler<A> for Listener<A> {
    fn event(&mut self, event: &Event, cx: &mut Context<A>) -> Reply {
        match event.kind {
            EventKind::KeyDown(down) if !down.repeat => self.fresh_key(down, cx),
            EventKind::KeyUp(up) if self.capture.keys && self.held.iter().any(|down| down.key == up.key) => {
                self.accept(up.key, cx)
            }
            EventKind::KeyUp(_) | EventKind::Cancel(_) => {
                self.held.retain(|down| event.control() != Some(down.key.into()))
            }
            EventKind::PointerDown(click) if self.capture.mouse => self.accept(click.button, cx),
            EventKind::PadButton(down) if down.phase == PadButtonPhase::Down => {
                if self.capture.cancel_button == Some(down.button) {
                    self.end(Err(CaptureError::Cancelled), cx);
                } else if self.capture.pads {
                    self.accept((down.pad, down.button), cx);
                }
            }
            // These bind nothing, but must not work the menu behind the prompt either.
            EventKind::KeyDown(_)
            | EventKind::Text(_)
            | EventKind::Preedit(_)
            | EventKind::PadButton(_)
            | EventKind::PadAxis(_) => {}
            _ => return Ok(Flow::Pass),
        }
        Ok(Flow::Consume)
    }

    fn wake(&mut self, cx: &mut Context<A>) {
        if self.clock_watch.is_some() {
            cx.wake_at(cx.now() + NUDGE);
        } else {
            self.end(Err(CaptureError::TimedOut), cx);
        }
    }
}
