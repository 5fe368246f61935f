//! A host that owns the loop, embeds an engine in a viewport, and learns which of its events were taken.

use input_router::handlers::Viewport;
use input_router::{Clock, Code, Event, InputRouter, Layer, MouseButton, Rect};

#[derive(Default)]
struct Host {
    engine: InputRouter<()>,
    world: (),
}

fn main() {
    let (mut router, mut host) = (InputRouter::new(), Host::default());
    let bounds = Rect::new(200.0, 50.0, 640.0, 360.0);
    let viewport = Viewport::new(bounds, |host: &mut Host| (&mut host.engine, &mut host.world));
    let viewport = router.register(Layer::Ui, viewport.with_resolution((1280.0, 720.0)));

    for event in [
        Event::pointer_down(MouseButton::Left, (300.0, 100.0)),
        Event::pointer_up(MouseButton::Left, (300.0, 100.0)),
        Event::key_down(Code::KeyW),
        Event::pointer_down(MouseButton::Left, (20.0, 20.0)),
        Event::key_down(Code::KeyS),
    ] {
        let taker = if router.dispatch(event.clone(), &mut host).is_taken() { "viewport" } else { "host" };
        let input = host.engine.frame(Clock::now(), &mut host.world);
        router.with_handler(&viewport, &mut host, Viewport::refresh);
        println!(
            "{event}: for the {taker}; the engine has {} and W held: {}",
            input.position(),
            input.held(Code::KeyW)
        );
    }
}
