//! Files that a release stored, which must always open whole. The recordings among them are checked as scenarios.

use std::path::PathBuf;

use input_router::files::{FileStore, SavedControls, bindings_to_json, load_map, map_to_json};
use input_router::{InputRouter, Player};
use serde_json::Value;

fn sample(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/released/0.1.0").join(name)
}

fn json_in(name: &str) -> Value {
    std::fs::read_to_string(sample(name)).unwrap().parse().unwrap()
}

#[test]
fn a_map_of_0_1_0_is_written_back_with_nothing_lost() {
    for name in ["game.inputmap", "everything.inputmap"] {
        let written = map_to_json(&load_map(sample(name)).unwrap()).unwrap();
        assert_eq!(written.parse::<Value>().unwrap(), json_in(name), "{name}");
    }
}

#[test]
fn saved_controls_of_0_1_0_load_whole() {
    let mut router = InputRouter::<()>::new();
    router.add_map("game", load_map(sample("game.inputmap")).unwrap()).unwrap();
    let bindings = &mut router.bindings(Player::P0);
    SavedControls::new(FileStore::new(sample("controls.json"))).load(bindings).unwrap();
    assert_eq!(bindings_to_json(bindings.changes()).unwrap().parse::<Value>().unwrap(), json_in("controls.json"));
}
