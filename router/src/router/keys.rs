//! Keys, modifiers and text.

use super::deliver::Aim;
use super::presses::Slot;
use super::{ANY, DropReason, InputRouter, Route};
use crate::control::AnyControl;
use crate::{Device, Event, EventKind, Key, KeyEvent, KeyLabels, Modifiers, Preedit, TextEvent};

/// A [`Key`] or a [`Code`](crate::Code).
pub(super) trait AnyKey: AnyControl + Into<Key> {}

impl<T: AnyControl + Into<Key>> AnyKey for T {}

impl<A: 'static> InputRouter<A> {
    /// What the player's layout prints on each key, as far as the platform has told.
    pub fn key_labels(&self) -> &KeyLabels {
        &self.key_labels
    }

    /// For a backend that can ask the platform for the whole layout.
    pub fn key_labels_mut(&mut self) -> &mut KeyLabels {
        &mut self.key_labels
    }

    /// `key` is `down.key`, perhaps as a narrower type.
    #[inline(always)]
    pub(super) fn key_down<const USUAL: bool>(
        &mut self,
        key: impl AnyKey,
        down: KeyEvent,
        event: &mut Event,
        app: &mut A,
    ) -> Route {
        let origin = self.site.origin;
        if self.site.text_wanted.get() {
            self.typist();
        }
        if let Some(slot) = self.presses.find::<USUAL>(key, self.players::<USUAL>()) {
            return self.key_repeat(slot, event, app);
        } else if down.repeat {
            return Route::Dropped(DropReason::UnknownPress);
        }
        if let Some(letter) = down.logical {
            self.key_labels.set(key, letter);
        }
        self.set_modifier_key(key, true);
        self.note_use(Device::Keyboard(origin.device));
        let route = self.begin::<USUAL>(key, event, Aim::Anywhere, app);
        if matches!(route, Route::Game) {
            self.play_as::<USUAL>(
                #[inline(always)]
                |state, env| state.press(key, env),
            );
        }
        route
    }

    #[cold]
    fn key_repeat(&mut self, slot: Slot, event: &mut Event, app: &mut A) -> Route {
        if let EventKind::KeyDown(down) = &mut event.kind {
            down.repeat = true;
            // If its up was lost, a correction from the platform may have cleared it since.
            self.set_modifier_key(down.key, true);
        }
        self.follow(&[slot], event, app)
    }

    #[inline(always)]
    pub(super) fn key_up<const USUAL: bool>(&mut self, key: impl AnyKey, event: &Event, app: &mut A) -> Route {
        let own = Modifiers::of_key(key.into());
        if !own.is_empty() {
            // It counts on its own up, though a correction from the platform may have come first and cleared it.
            self.show_modifiers(self.modifiers() | own);
        }
        let route = match self.presses.find::<USUAL>(key, self.players::<USUAL>()) {
            Some(slot) => self.end::<USUAL>(slot, key, event, app),
            None => Route::Dropped(DropReason::UnknownPress),
        };
        if matches!(route, Route::Game) {
            self.play_as::<USUAL>(
                #[inline(always)]
                |state, env| state.release(key, env),
            );
        }
        if !own.is_empty() {
            self.set_modifier_key(key, false);
        }
        route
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

    #[inline(always)]
    pub(super) fn set_modifier_key(&mut self, key: impl AnyKey, down: bool) {
        if !Modifiers::of_key(key.into()).is_empty() {
            self.follow_modifier_key(key.into(), down);
        }
    }

    #[cold]
    fn follow_modifier_key(&mut self, key: Key, down: bool) {
        self.modifier_keys.set(key, down);
        self.show_modifiers(self.modifier_keys.held());
    }

    #[cold]
    fn show_modifiers(&mut self, modifiers: Modifiers) {
        self.site.game.env.modifiers = modifiers;
        self.site.remote.shared.modifiers.set(modifiers);
    }
}
