//! What the router logs. The subscriber is global, so this is a program of its own.

use std::fmt::Debug;
use std::sync::Mutex;

use input_router_core::*;
use tracing::field::Field;
use tracing::span::{Attributes, Id, Record};
use tracing::{Level, Metadata, Subscriber};

static FIELDS: Mutex<Vec<(Level, String)>> = Mutex::new(Vec::new());

struct Collector;

impl Subscriber for Collector {
    fn enabled(&self, _: &Metadata) -> bool {
        true
    }

    fn event(&self, event: &tracing::Event) {
        let level = *event.metadata().level();
        event.record(&mut |_: &Field, value: &dyn Debug| FIELDS.lock().unwrap().push((level, format!("{value:?}"))));
    }

    fn new_span(&self, _: &Attributes) -> Id {
        Id::from_u64(1)
    }

    fn record(&self, _: &Id, _: &Record) {}
    fn record_follows_from(&self, _: &Id, _: &Id) {}
    fn enter(&self, _: &Id) {}
    fn exit(&self, _: &Id) {}
}

#[test]
fn keys_and_text_are_logged_at_trace_level_and_no_higher() {
    tracing::subscriber::set_global_default(Collector).unwrap();
    let mut router = InputRouter::new();
    router.register(Layer::Ui, from_fn(|_, _| Err("broken".into()))).detach();
    router.dispatch(Event::key_down(Code::KeyQ), &mut ());
    router.remote().send(Event::text("secret"));
    router.flush(&mut ());

    let fields = FIELDS.lock().unwrap();
    let levels = |word| fields.iter().filter(move |(_, text)| text.contains(word)).map(|&(level, _)| level);
    assert_eq!([levels("KeyQ").min(), levels("secret").min()], [Some(Level::TRACE); 2]);
    assert!(levels("broken").any(|level| level <= Level::WARN));
    assert_eq!(levels("refused").count(), 0);
}
