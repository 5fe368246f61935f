//! Keys, modifiers and text.

use super::deliver::Aim;
use super::{DropReason, InputRouter, Route};
use crate::{Control, Device, Event, EventKind, Key, KeyEvent, KeyLabels, Modifiers, Preedit, TextEvent};

impl<A: 'static> InputRouter<A> {
    /// What the player's layout prints on each key, as far as the platform has told.
    pub fn key_labels(&self) -> &KeyLabels {
        &self.key_labels
    }

    /// For a backend that can ask the platform for the whole layout.
    pub fn key_labels_mut(&mut self) -> &mut KeyLabels {
        &mut self.key_labels
    }

    #[inline(always)]
    pub(super) fn key_down(&mut self, down: KeyEvent, event: &mut Event, app: &mut A) -> Route {
        let control = Control::Key(down.key);
        if self.site.text_wanted.get() {
            self.typist();
        }
        if let Some(slot) = self.presses.find(control, self.site.origin.players) {
            event.kind = EventKind::KeyDown(KeyEvent { repeat: true, ..down });
            // If its up was lost, a correction from the platform may have cleared it since.
            self.set_modifier_key(down.key, true);
            return self.follow(&[slot], event, app);
        } else if down.repeat {
            return Route::Dropped(DropReason::UnknownPress);
        }
        if let Some(letter) = down.logical {
            self.key_labels.set(down.key, letter);
        }
        self.set_modifier_key(down.key, true);
        self.note_use(Device::Keyboard(event.device));
        let route = self.begin(control, event, Aim::Anywhere, app);
        if route == Route::Game {
            self.play_into(|state, env| state.press(control, env));
        }
        route
    }

    #[inline(always)]
    pub(super) fn key_up(&mut self, key: Key, event: &Event, app: &mut A) -> Route {
        let control = Control::Key(key);
        let own = Modifiers::of_key(key);
        if !own.is_empty() {
            // A correction from the platform can come first and have cleared it.
            self.show_modifiers(self.modifiers() | own);
        }
        let route = match self.presses.find(control, self.site.origin.players) {
            Some(slot) => self.end(slot, event, app),
            None => Route::Dropped(DropReason::UnknownPress),
        };
        self.set_modifier_key(key, false);
        if route == Route::Game {
            self.play_into(|state, env| state.release(control, env));
        }
        route
    }

    pub(super) fn text(&mut self, typed: &TextEvent, event: &Event, app: &mut A) -> Route {
        let route = match typed.key.and_then(|key| self.presses.find(key.into(), self.site.origin.players)) {
            Some(slot) => self.follow(&[slot], event, app),
            None => self.offer(event, Aim::Anywhere, None, app),
        };
        if route == Route::Game {
            self.play_into(|state, _| state.type_text(&typed.text));
        }
        route
    }

    pub(super) fn preedit(&mut self, preedit: &Preedit, event: &Event, app: &mut A) -> Route {
        let route = self.offer(event, Aim::Anywhere, None, app);
        // Like an analog value, one that is kept from the game must not freeze there.
        let nothing = Preedit::default();
        self.play_into(|state, _| state.set_preedit(if route == Route::Game { preedit } else { &nothing }));
        route
    }

    pub(super) fn correct_modifiers(&mut self, truth: Modifiers, event: &Event, app: &mut A) -> Route {
        self.take_modifiers_as(truth);
        self.broadcast(event, app)
    }

    pub(super) fn take_modifiers_as(&mut self, truth: Modifiers) {
        self.modifier_keys.correct(truth);
        self.show_modifiers(truth);
    }

    #[inline(always)]
    pub(super) fn set_modifier_key(&mut self, key: Key, down: bool) {
        if !Modifiers::of_key(key).is_empty() {
            self.modifier_keys.set(key, down);
            self.show_modifiers(self.modifier_keys.held());
        }
    }

    fn show_modifiers(&mut self, modifiers: Modifiers) {
        self.site.game.env.modifiers = modifiers;
        self.site.remote.shared.modifiers.set(modifiers);
    }
}
