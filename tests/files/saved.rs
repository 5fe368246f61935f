//! Saving and loading a player's changes.

use std::fs;
use std::path::{Path, PathBuf};

use input_router::files::{FileStore, SavedControls, bindings_to_json};
use input_router::{ActionMap, Binding, Code, InputRouter, Player};
use serde_json::{Value, json};
use tempfile::TempDir;

const P0: Player = Player::P0;

fn game() -> InputRouter {
    let mut router = InputRouter::new();
    let map = ActionMap::new().button("Jump", [Binding::key(Code::Space)]).button("Crouch", [Binding::key(Code::KeyC)]);
    router.add_map("foot", map).unwrap();
    router
}

fn stored(contents: Option<&str>) -> (TempDir, PathBuf, SavedControls<FileStore>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("controls.json");
    contents.inspect(|contents| fs::write(&path, contents).unwrap());
    (folder, path.clone(), SavedControls::new(FileStore::new(path)))
}

fn read(path: &Path) -> Value {
    fs::read_to_string(path).unwrap().parse().unwrap()
}

fn key(code: Code) -> Vec<Binding> {
    vec![Binding::key(code)]
}

#[test]
fn only_changes_are_saved_and_they_come_back() {
    let (folder, ..) = stored(None);
    let path = folder.path().join("not/yet/there.json");
    let (mut router, mut saved) = (game(), SavedControls::new(FileStore::new(&path)));
    saved.load(&mut router.bindings(P0)).unwrap();
    router.bindings(P0).set("Jump", key(Code::KeyF)).unwrap();
    saved.save(&router.bindings(P0)).unwrap();
    assert_eq!(read(&path), json!({"Jump": [{"kind": "key", "code": "KeyF"}]}));

    let mut restarted = game();
    SavedControls::new(FileStore::new(&path)).load(&mut restarted.bindings(P0)).unwrap();
    let everything = bindings_to_json(&restarted.bindings(P0).export()).unwrap().parse::<Value>().unwrap();
    assert_eq!(
        everything,
        json!({"Jump": [{"kind": "key", "code": "KeyF"}], "Crouch": [{"kind": "key", "code": "KeyC"}]})
    );
}

#[test]
fn unbinding_is_saved_and_a_reset_removes_the_entry() {
    let (_folder, path, mut saved) = stored(Some(r#"{"Jump": [{"kind": "key", "code": "KeyF"}]}"#));
    let mut router = game();
    saved.load(&mut router.bindings(P0)).unwrap();
    router.bindings(P0).reset("Jump").unwrap();
    router.bindings(P0).set("Crouch", Vec::new()).unwrap();
    drop(router.remove_map("foot").unwrap());
    saved.save(&router.bindings(P0)).unwrap();
    assert_eq!(read(&path), json!({"Crouch": []}));
}

#[test]
fn entries_for_other_maps_survive_a_save_and_wait_for_their_map() {
    let others = json!({"Brake": [{"kind": "key", "code": "KeyB"}], "Warp": [{"kind": "from a later release"}]});
    for loads_first in [true, false] {
        let (_folder, path, mut saved) = stored(Some(&others.to_string()));
        let mut router = game();
        if loads_first {
            saved.load(&mut router.bindings(P0)).unwrap();
        }
        saved.save(&router.bindings(P0)).unwrap();
        saved.save(&router.bindings(P0)).unwrap();
        assert_eq!(read(&path), others);

        saved.load(&mut router.bindings(P0)).unwrap();
        router.add_map("car", ActionMap::new().button("Brake", key(Code::Space))).unwrap();
        assert_eq!(router.bindings(P0).get("Brake").unwrap(), key(Code::KeyB));
    }
}

#[test]
fn a_corrupt_file_is_named_changes_nothing_and_is_copied_before_it_is_replaced() {
    let corrupt = [
        ("{\"Crouch\": [],\n\"Jump\": [{\"kind\": \"ke", ":2: invalid JSON at column 21: EOF while parsing a string"),
        (
            "{\"Crouch\": [],\n\"Jump\": [{\"kind\": \"key\", \"code\": \"F\"}]}",
            ":2: unknown key \"F\"; did you mean \"KeyF\"?",
        ),
        ("{\"Jump\": [],\n\"Jump\": []}", ":2: action \"Jump\" is declared twice"),
        ("{\"Jump\": 0.5}", ":1: \"bindings\" should be a list, not 0.5"),
        ("", ":1: the file is empty"),
        (
            "{\n\"Jump\": [{\"kind\": \"key\", \"code\": \"KeyF\", \"triggers\": [{\"kind\": \"chord\", \"action\": \"Jump\"}]}]}",
            ":2: triggers wait on each other in a circle: \"Jump\" -> \"Jump\"",
        ),
    ];
    let (folder, path, mut saved) = stored(None);
    for (nth, (contents, cause)) in corrupt.into_iter().enumerate() {
        fs::write(&path, contents).unwrap();
        let mut router = game();
        assert_eq!(saved.load(&mut router.bindings(P0)).unwrap_err().to_string(), format!("{}{cause}", path.display()));
        assert!(router.bindings(P0).changes().is_empty());

        saved.save(&router.bindings(P0)).unwrap();
        saved.save(&router.bindings(P0)).unwrap();
        assert_eq!(read(&path), json!({}));
        let copy =
            if nth == 0 { "controls.json.corrupt".to_owned() } else { format!("controls.json.corrupt-{}", nth + 1) };
        assert_eq!(fs::read_to_string(folder.path().join(copy)).unwrap(), contents);
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1 + corrupt.len());
}

#[test]
fn a_corrupt_file_is_copied_even_if_it_was_never_loaded() {
    let (folder, _, mut saved) = stored(Some("{oops"));
    saved.save(&game().bindings(P0)).unwrap();
    assert_eq!(fs::read_to_string(folder.path().join("controls.json.corrupt")).unwrap(), "{oops");
}

/// Runs itself again under a limit on the size of files, which makes writing fail part of the way through.
#[cfg(unix)]
#[test]
fn a_full_disk_in_mid_save_leaves_the_old_file() {
    const OLD: &str = r#"{"Jump": [{"kind": "key", "code": "KeyF"}]}"#;
    if let Some(path) = std::env::var_os("SAVE_WITH_FULL_DISK") {
        let mut router = game();
        router.bindings(P0).set("Crouch", vec![Binding::key(Code::KeyX); 200]).unwrap();
        let error = SavedControls::new(FileStore::new(path)).save(&router.bindings(P0)).unwrap_err();
        return assert_eq!(error.io_error().unwrap().kind(), std::io::ErrorKind::FileTooLarge);
    }
    let (folder, path, _) = stored(Some(OLD));
    let child = std::process::Command::new("sh")
        .args(["-c", r#"trap "" XFSZ; ulimit -f 1; exec "$0" a_full_disk_in_mid_save"#])
        .arg(std::env::current_exe().unwrap())
        .env("SAVE_WITH_FULL_DISK", &path)
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&child.stdout).contains("ok. 1 passed"), "{child:?}");
    assert_eq!(fs::read_to_string(&path).unwrap(), OLD);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_linked_file_stays_linked() {
    let (folder, path, _) = stored(None);
    let link = folder.path().join("link.json");
    std::os::unix::fs::symlink(&path, &link).unwrap();
    let mut router = game();
    router.bindings(P0).set("Jump", Vec::new()).unwrap();
    for _before_and_after_it_exists in 0..2 {
        SavedControls::new(FileStore::new(&link)).save(&router.bindings(P0)).unwrap();
        assert!(link.is_symlink());
    }
    assert_eq!(read(&path), json!({"Jump": []}));
}

#[test]
fn only_so_many_entries_that_are_not_understood_are_passed_over() {
    let load = |count| {
        let file = tempfile::NamedTempFile::new().unwrap();
        let entries: Vec<_> = (0..count).map(|number| format!(r#""a{number}": [{{"kind": "thought"}}]"#)).collect();
        std::fs::write(file.path(), format!("{{{}}}", entries.join(","))).unwrap();
        SavedControls::new(FileStore::new(file.path())).load(&mut InputRouter::<()>::new().bindings(Player::P0))
    };
    load(256).unwrap();
    let error = load(257).unwrap_err().to_string();
    assert!(error.contains("more than 256 entries are not understood: unknown binding kind"), "{error}");
}

#[test]
fn no_entry_for_an_unknown_action_spoils_the_rest() {
    let file = json!({
        "Jump": [{"kind": "key", "code": "KeyF"}],
        "Invalid": [{"kind": "gpButton", "button": 0, "with": ["ctrl"]}],
        "Null": null,
    });
    let (_folder, path, mut saved) = stored(Some(&file.to_string()));
    let mut router = game();
    saved.load(&mut router.bindings(P0)).unwrap();
    assert_eq!(router.bindings(P0).get("Jump").unwrap(), key(Code::KeyF));
    saved.save(&router.bindings(P0)).unwrap();
    assert_eq!(read(&path), file);
}

#[test]
fn a_reset_is_saved_even_through_another_instance() {
    let (_folder, path, mut saved) = stored(Some(r#"{"Jump": [{"kind": "key", "code": "KeyF"}]}"#));
    let mut router = game();
    saved.load(&mut router.bindings(P0)).unwrap();
    router.bindings(P0).reset_all();
    SavedControls::new(FileStore::new(&path)).save(&router.bindings(P0)).unwrap();
    assert_eq!(read(&path), json!({}));
}

#[test]
fn what_could_not_be_read_at_the_start_survives_later_saves() {
    let (_folder, path, mut saved) = stored(None);
    let mut router = game();
    fs::create_dir(&path).unwrap();
    assert!(saved.load(&mut router.bindings(P0)).unwrap_err().io_error().is_some());
    fs::remove_dir(&path).unwrap();
    fs::write(&path, r#"{"Jump": []}"#).unwrap();
    router.bindings(P0).set("Crouch", Vec::new()).unwrap();
    saved.save(&router.bindings(P0)).unwrap();
    saved.save(&router.bindings(P0)).unwrap();
    assert_eq!(read(&path), json!({"Jump": [], "Crouch": []}));
}
