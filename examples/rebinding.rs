//! A rebinding screen: capture, swap on a conflict, change one key of four, append, cancel, and keep it for next time.

use std::error::Error;
use std::time::Duration;

use input_router::action::{BindingPlace, Label, Part};
use input_router::files::{FileStore, SavedControls};
use input_router::handlers::Capture;
use input_router::{ActionError, ActionMap, Binding, Code, Event, InputRouter, PadButton, PadId, Player};

fn new_game() -> Result<InputRouter, ActionError> {
    let mut router = InputRouter::new();
    let map = ActionMap::new()
        .button("Jump", [Binding::key(Code::Space)])
        .button("Use", [Binding::key(Code::KeyE)])
        .axis2d("Move", [Binding::wasd()]);
    router.add_map("game", map)?;
    Ok(router)
}

fn show(title: &str, router: &mut InputRouter) {
    println!("{title}");
    for (action, bindings) in router.bindings(Player::P0).export() {
        let labels: Vec<_> = bindings.iter().map(|each| Label::new(each, router.key_labels()).to_string()).collect();
        println!("  {action:5} {}", labels.join(", "));
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let mut saved = SavedControls::new(FileStore::new(folder.path().join("controls.json")));
    let mut router = new_game()?;
    show("defaults", &mut router);

    // The cell that the player clicks, and what they then press.
    for (place, press) in [
        (BindingPlace::new("Jump", 0), Event::key_down(Code::KeyE)),
        (BindingPlace::new("Move", 0).part(Part::Up), Event::key_down(Code::ArrowUp)),
        (BindingPlace::new("Jump", 1), Event::pad_button(PadId(0), PadButton::SOUTH, 1.0)),
        (BindingPlace::new("Use", 0), Event::key_down(Code::Escape)),
    ] {
        print!("press something for {}: ", place.action);
        let mut listening = Capture::new().timeout(Duration::from_secs(5)).rebind(&router.remote(), place);
        router.dispatch(press, &mut ());

        // A real screen asks once a frame.
        match listening.try_take() {
            Some(Ok(rebound)) => {
                println!("{}", router.bindings(Player::P0).label(&rebound.place)?);
                if let Some(conflict) = rebound.conflicts.first() {
                    println!("  {} had that, so they swap", conflict.place.action);
                    rebound.swap(&mut router, conflict)?;
                }
                saved.save(&router.bindings(Player::P0))?;
            }
            Some(Err(why)) => println!("{why}"),
            None => println!("still listening"),
        }
    }

    let mut restarted = new_game()?;
    saved.load(&mut restarted.bindings(Player::P0))?;
    show("after a restart", &mut restarted);
    Ok(())
}
