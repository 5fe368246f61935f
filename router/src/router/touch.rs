//! Fingers.

use super::deliver::Aim;
use super::{ANY, DropReason, InputRouter, Owner, Route};
use crate::gesture::FingerId;
use crate::{Device, Event, TouchEvent};

impl<A: 'static> InputRouter<A> {
    pub(super) fn touch_start(&mut self, touch: TouchEvent, event: &Event, app: &mut A) -> Route {
        self.abandon_earlier(touch.id.into(), app);
        self.note_use(Device::Touchscreen(event.device));
        let route = self.begin::<ANY>(touch.id, event, Aim::At(touch.position), app);
        if route == Route::Game {
            self.play_into(|state, env| state.touch_start(touch, env));
        }
        route
    }

    pub(super) fn touch_move(&mut self, touch: TouchEvent, event: &Event, app: &mut A) -> Route {
        let Some(slot) = self.presses.find::<ANY>(touch.id, self.site.origin.players) else {
            return Route::Dropped(DropReason::UnknownPress);
        };
        let route = self.follow(&[slot], event, app);
        if route == Route::Game {
            self.play_into(|state, env| state.touch_move(touch, env));
        } else if self.presses[slot].owner == Owner::Game {
            self.play_into(|state, _| state.slide_unseen(FingerId::Touch(touch.id)));
        }
        route
    }

    pub(super) fn touch_end(&mut self, touch: TouchEvent, event: &Event, app: &mut A) -> Route {
        let Some(slot) = self.presses.find::<ANY>(touch.id, self.site.origin.players) else {
            return Route::Dropped(DropReason::UnknownPress);
        };
        let route = self.end_drag(slot, touch.position, Aim::At(touch.position), event, app);
        if route == Route::Game {
            self.play_into(|state, env| state.touch_end(touch, env));
        }
        route
    }
}
