//! A dialog that closes itself on Escape. The game sees no part of that Escape, and all of the next.

use input_router::handlers::Modal;
use input_router::{Code, Event, InputRouter, Layer, Rect};

fn main() {
    let mut router = InputRouter::new();
    let (dialog, mut outcome) = Modal::asking(Rect::new(200.0, 150.0, 400.0, 200.0))
        .button(Rect::new(480.0, 300.0, 100.0, 30.0), "quit")
        .key(Code::Enter, "quit")
        .blocking()
        .with_outcome();
    router.register(Layer::Ui.named("Really quit?"), dialog).detach();

    for (what, event) in [
        ("Space goes down", Event::key_down(Code::Space)),
        ("Escape goes down", Event::key_down(Code::Escape)),
        ("Escape repeats", Event::key_down(Code::Escape)),
        ("Escape comes up", Event::key_up(Code::Escape)),
        ("Escape goes down", Event::key_down(Code::Escape)),
    ] {
        let route = router.dispatch(event, &mut ());
        println!("{what:<17} {}", router.explain(route));
        // Async code writes `outcome.await` instead.
        if let Some(closed) = outcome.try_take() {
            println!("{:<17} the dialog closed: {closed:?}", "");
        }
    }
}
