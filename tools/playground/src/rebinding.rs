//! Changing the game's keys, and keeping them in a file.

use std::error::Error;
use std::path::PathBuf;
use std::time::Duration;

use input_router::action::{BindingPlace, Part, Pressed};
use input_router::files::{FileStore, SavedControls};
use input_router::handlers::{Capture, Listening};
use input_router::{InputRouter, Player};

use crate::editor::Editor;
use crate::game::Game;

const PATIENCE: Duration = Duration::from_secs(15);

/// The rows of the panel.
pub fn places() -> [(&'static str, BindingPlace); 6] {
    let of_move = |part| BindingPlace::new("Move", 0).part(part);
    [
        ("Up", of_move(Part::Up)),
        ("Left", of_move(Part::Left)),
        ("Down", of_move(Part::Down)),
        ("Right", of_move(Part::Right)),
        ("Jump", BindingPlace::new("Jump", 0)),
        ("Sprint", BindingPlace::new("Sprint", 0)),
    ]
}

pub struct Rebinding {
    /// The last thing that happened, for the panel to show.
    pub status: Result<String, String>,
    saved: SavedControls<FileStore>,
    listening: Option<(BindingPlace, Listening<Pressed>)>,
}

impl Rebinding {
    pub fn load(path: PathBuf, game: &mut InputRouter<Game>) -> Rebinding {
        let mut saved = SavedControls::new(FileStore::new(path));
        let status = match saved.load(&mut game.bindings(Player::P0)) {
            Ok(()) => Ok("Changes last across restarts.".to_owned()),
            Err(error) => Err(format!("Using the defaults: {error}")),
        };
        Rebinding { status, saved, listening: None }
    }

    /// The editor's router listens, because the game has no focus while this panel is in use.
    pub fn listen(&mut self, place: BindingPlace, editor: &InputRouter<Editor>) {
        self.listening = Some((place, Capture::new().without_pads().timeout(PATIENCE).listen(&editor.remote())));
        self.status = Ok("Esc cancels.".to_owned());
    }

    pub fn is_listening_for(&self, place: &BindingPlace) -> bool {
        self.listening.as_ref().is_some_and(|(wanted, _)| wanted == place)
    }

    pub fn update(&mut self, editor: &InputRouter<Editor>, game: &mut InputRouter<Game>) {
        let Some(heard) = self.listening.as_mut().and_then(|(_, listening)| listening.try_take()) else { return };
        let Some((place, _)) = self.listening.take() else { return };
        // Only the editor's router saw which letter the layout has on that key.
        game.key_labels_mut().clone_from(editor.key_labels());
        self.status = match heard {
            Ok(pressed) => self.bind(&place, pressed, game).map_err(|error| error.to_string()),
            Err(why) => Ok(format!("Unchanged: {why}.")),
        };
    }

    pub fn restore_defaults(&mut self, game: &mut InputRouter<Game>) {
        let mut bindings = game.bindings(Player::P0);
        bindings.reset_all();
        self.listening = None;
        self.status = self.saved.save(&bindings).map(|()| "Saved.".to_owned()).map_err(|error| error.to_string());
    }

    /// A key that is already in use trades places with the old one.
    fn bind(
        &mut self,
        place: &BindingPlace,
        key: Pressed,
        game: &mut InputRouter<Game>,
    ) -> Result<String, Box<dyn Error>> {
        let mut bindings = game.bindings(Player::P0);
        let news = if let Some(conflict) = bindings.conflicts(place, key.clone()).first() {
            bindings.swap(place, &conflict.place)?;
            format!("Swapped with {}, and saved.", conflict.place.action)
        } else {
            bindings.replace(place, key)?;
            "Saved.".to_owned()
        };
        self.saved.save(&bindings)?;
        Ok(news)
    }
}
