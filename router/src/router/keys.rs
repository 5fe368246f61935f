//! Keys, modifiers and text.

use super::deliver::Aim;
use super::{ANY, DropReason, InputRouter, Route};
use crate::control::AnyControl;
use crate::handler::Shown;
use crate::{Device, Event, EventKind, Key, KeyEvent, KeyLabels, Modifiers, Preedit, TextEvent};

impl<A: 'static> InputRouter<A> {
    /// What the player's layout prints on each key, as far as the platform has told.
    pub fn key_labels(&self) -> &KeyLabels {
        &self.key_labels
    }

    /// For a backend that can ask the platform for the whole layout.
    pub fn key_labels_mut(&mut self) -> &mut KeyLabels {
        &mut self.key_labels
    }

    pub(super) fn key_down(&mut self, down: KeyEvent, event: &mut Event, app: &mut A) -> Route {
        let held = self.presses.find::<ANY>(down.key, self.site.origin.players);
        if held.is_none() && down.repeat {
            return Route::Dropped(DropReason::UnknownPress);
        }
        // On a repeat too: if its up was lost, a correction from the platform may have cleared it since.
        self.set_modifier_key(down.key, true);
        let Some(slot) = held else { return self.begin_key::<ANY>(down.key, down.logical, &*event, app) };
        event.kind = EventKind::KeyDown(KeyEvent { repeat: true, ..down });
        self.refresh_text_wanted();
        self.follow(&[slot], event, app)
    }

    /// A key that was not held goes down.
    #[inline(always)]
    pub(super) fn begin_key<'a, const USUAL: bool>(
        &mut self,
        key: impl AnyControl + Into<Key>,
        logical: Option<char>,
        event: impl Shown<'a>,
        app: &mut A,
    ) -> Route {
        self.note_use(Device::Keyboard(self.site.origin.device));
        self.refresh_text_wanted();
        if let Some(letter) = logical {
            self.key_labels.set(key, letter);
        }
        let route = self.begin::<USUAL>(key, event, Aim::Anywhere, app);
        if matches!(route, Route::Game) {
            self.play_as::<USUAL>(
                #[inline(always)]
                |state, env| state.press(key, env),
            );
        }
        route
    }

    pub(super) fn key_up(&mut self, key: Key, event: &Event, app: &mut A) -> Route {
        // It counts on its own up, though a correction from the platform may have come first and cleared it.
        self.show_modifiers(self.modifiers() | Modifiers::of_key(key));
        let route = self.end_key::<ANY>(key, event, app);
        self.set_modifier_key(key, false);
        route
    }

    #[inline(always)]
    pub(super) fn end_key<'a, const USUAL: bool>(
        &mut self,
        key: impl AnyControl,
        event: impl Shown<'a>,
        app: &mut A,
    ) -> Route {
        let Some(slot) = self.presses.find::<USUAL>(key, self.players::<USUAL>()) else {
            return Route::Dropped(DropReason::UnknownPress);
        };
        let route = self.end::<USUAL>(slot, key, event, app);
        if matches!(route, Route::Game) {
            self.play_as::<USUAL>(
                #[inline(always)]
                |state, env| state.release(key, env),
            );
        }
        route
    }

    #[inline(always)]
    fn refresh_text_wanted(&self) {
        if self.site.text_wanted.get() {
            self.typist();
        }
    }

    pub(super) fn text(&mut self, typed: &TextEvent, event: &Event, app: &mut A) -> Route {
        let route = match typed.key.and_then(|key| self.presses.find::<ANY>(key, self.site.origin.players)) {
            Some(slot) => self.follow(&[slot], event, app),
            None => self.offer::<ANY>(event, Aim::Anywhere, None, app),
        };
        if route == Route::Game {
            self.play_into(|state, _| state.type_text(&typed.text));
        }
        route
    }

    pub(super) fn preedit(&mut self, preedit: &Preedit, event: &Event, app: &mut A) -> Route {
        let route = self.offer::<ANY>(event, Aim::Anywhere, None, app);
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
