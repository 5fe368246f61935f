//! A player's touches, and the gestures that they make.

use super::PlayerState;
use crate::gesture::{Detector, FingerId, Found};
use crate::state::touch::Track;
use crate::state::{Change, End, Env, News, TouchPhase};
use crate::{Gesture, GestureSettings, Time, TouchEvent, TouchId, Vec2};

impl PlayerState {
    pub(crate) fn touch_start(&mut self, touch: TouchEvent, env: &mut Env) {
        let (finger, at) = (FingerId::Touch(touch.id), touch.position);
        let tap_count = self.detect(env, |detector, now, rules, found| detector.land(finger, at, now, rules, found));
        let row = self.touches.row(touch.id.into());
        row.tracker.apply(Change::PRESS);
        row.data = Track::new(at, env.now, tap_count);
    }

    pub(crate) fn touch_move(&mut self, touch: TouchEvent, env: &mut Env) {
        self.touches.row(touch.id.into()).data.slide(touch.position);
        self.slide(FingerId::Touch(touch.id), touch.position, env);
    }

    pub(crate) fn touch_end(&mut self, touch: TouchEvent, env: &mut Env) {
        let (finger, at) = (FingerId::Touch(touch.id), touch.position);
        self.touches.row(touch.id.into()).data.slide(at);
        self.end_touch(touch.id, End::Up, env.now);
        self.detect(env, |detector, now, rules, found| detector.lift(finger, at, now, rules, found));
    }

    /// A finger lifts that was not seen to land.
    pub(crate) fn touch_end_unseen(&mut self, touch: TouchEvent, now: Time) {
        self.touches.row(touch.id.into()).data = Track::new(touch.position, now, 1);
        self.end_touch(touch.id, End::Up, now);
    }

    pub(crate) fn fingers_down(&self) -> usize {
        self.touches.rows.iter().filter(|row| row.tracker.held()).count()
    }

    pub(super) fn end_touch(&mut self, id: TouchId, end: End, now: Time) {
        let row = self.touches.row(id.into());
        row.tracker.apply(Change::end(end));
        row.data.ended = Some((now, if end == End::Up { TouchPhase::Ended } else { TouchPhase::Cancelled }));
    }

    #[inline(never)]
    pub(super) fn slide(&mut self, finger: FingerId, to: Vec2, env: &mut Env) {
        self.detect(env, |detector, now, rules, found| detector.slide(finger, to, now, rules, found));
    }

    pub(crate) fn slide_unseen(&mut self, finger: FingerId) {
        self.detector.slide_unseen(finger);
    }

    pub(super) fn detect<R>(
        &mut self,
        env: &mut Env,
        feed: impl FnOnce(&mut Detector, Time, &GestureSettings, &mut Found) -> R,
    ) -> R {
        let mut found = Found::new();
        let result = feed(&mut self.detector, env.now, &env.settings.gestures, &mut found);
        env.wake_by(self.detector.deadline(&env.settings.gestures));
        for &gesture in &found {
            self.gesture(gesture, env);
        }
        result
    }

    pub(crate) fn gesture(&mut self, gesture: Gesture, env: &mut Env) {
        self.stale = [true; 2];
        for backlog in &mut self.backlogs {
            backlog.push_gesture(gesture);
        }
        if env.gestures_heard {
            env.announce(News::Gesture(self.player, gesture));
        }
        self.actions.gesture(gesture, env);
    }
}
