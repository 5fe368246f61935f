#![no_main]

use std::io;

use input_router::files::{SavedControls, Store};
use input_router::{Binding, Code, InputRouter, Player};
use input_router_fuzz::{assert_printable, play_a_little, sample_map};

struct Memory {
    bytes: Vec<u8>,
    copy: Option<Vec<u8>>,
}

impl Store for Memory {
    fn name(&self) -> String {
        "fuzz".to_owned()
    }

    fn read(&mut self) -> io::Result<Option<Vec<u8>>> {
        Ok(Some(self.bytes.clone()))
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        self.bytes = text.into();
        Ok(())
    }

    fn keep_copy(&mut self) -> io::Result<()> {
        self.copy = Some(self.bytes.clone());
        Ok(())
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut router = InputRouter::new();
    router.add_map("game", sample_map()).unwrap();
    let bindings = &mut router.bindings(Player::P0);
    let mut saved = SavedControls::new(Memory { bytes: bytes.to_vec(), copy: None });
    let refused = saved.load(bindings).map_err(assert_printable).is_err();
    assert!(!refused || bindings.changes().is_empty());

    bindings.set("Dash", vec![Binding::key(Code::KeyQ)]).unwrap();
    let before = bindings.changes().clone();
    saved.save(bindings).unwrap();
    assert_eq!(saved.store().copy.as_deref(), refused.then_some(bytes));
    bindings.reset_all();
    saved.load(bindings).unwrap();
    assert_eq!(bindings.changes(), &before);
    if !refused {
        play_a_little(&mut router);
    }
});
