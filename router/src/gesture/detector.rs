//! Follows every finger and decides what it did.

use smallvec::SmallVec;

use super::pinch::Pair;
use super::trail::{Trail, speed};
use crate::{Direction, Gesture, GestureSettings, PanPhase, Time, TouchId, Vec2};

/// The gestures that one event completes.
pub(crate) type Found = SmallVec<[Gesture; 4]>;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FingerId {
    Touch(TouchId),
    /// The mouse, standing in for a finger.
    Mouse,
}

struct Finger {
    id: FingerId,
    landed_at: Time,
    landing: Vec2,
    position: Vec2,
    tap_count: u32,
    /// It has not strayed from its landing, as far as the game knows.
    still: bool,
    always_alone: bool,
    /// It made a long press, and makes no tap or swipe.
    spent: bool,
    trail: Trail,
}

#[derive(Clone, Copy)]
struct LastTap {
    lifted_at: Time,
    position: Vec2,
    count: u32,
}

/// What the fingers on the screen could be doing together.
#[derive(Default)]
enum Hand {
    #[default]
    Empty,
    /// One finger, with where it was when it became the only one.
    Resting(Vec2),
    Panning,
    Pair(Pair),
}

#[derive(Default)]
pub(crate) struct Detector {
    /// Oldest first.
    fingers: Vec<Finger>,
    hand: Hand,
    /// A pinch started, and not all fingers have lifted since.
    pinched: bool,
    /// The latest of a run of taps. A drag, a pinch or a long press ends the run.
    last_tap: Option<LastTap>,
    /// Kept so that a landing allocates nothing.
    spare_trails: Vec<Trail>,
}

impl Detector {
    /// Returns the count that this touch has if it turns out to be a tap.
    pub(crate) fn land(&mut self, id: FingerId, at: Vec2, now: Time, rules: &GestureSettings, out: &mut Found) -> u32 {
        let follows = |tap: &LastTap| {
            now - tap.lifted_at <= rules.multi_tap_time && at.distance(tap.position) <= rules.multi_tap_distance
        };
        let tap_count = self.last_tap.filter(follows).map_or(1, |tap| tap.count.saturating_add(1));
        if let Some(first) = self.fingers.first_mut() {
            first.always_alone = false;
            let position = first.position;
            self.end_pan(PanPhase::Ended, position, out);
        }
        let mut trail = self.spare_trails.pop().unwrap_or_default();
        trail.restart(now, at);
        self.fingers.push(Finger {
            id,
            landed_at: now,
            landing: at,
            position: at,
            tap_count,
            still: true,
            always_alone: self.fingers.is_empty(),
            spent: false,
            trail,
        });
        if self.fingers.len() <= 2 {
            self.regroup();
        }
        tap_count
    }

    pub(crate) fn slide(&mut self, id: FingerId, to: Vec2, now: Time, rules: &GestureSettings, out: &mut Found) {
        let Some(index) = self.index_of(id) else { return };
        let finger = &mut self.fingers[index];
        let delta = to - finger.position;
        finger.position = to;
        finger.still &= to.distance(finger.landing) < rules.slop;
        finger.trail.push(now, to, rules.flick_time.max(rules.rest_time));
        self.last_tap.take_if(|_| !finger.still);
        match &mut self.hand {
            Hand::Resting(from) if to.distance(*from) >= rules.slop => {
                out.push(Gesture::Pan { phase: PanPhase::Began, position: to, delta: to - *from });
                self.hand = Hand::Panning;
            }
            Hand::Panning if delta != Vec2::ZERO => {
                out.push(Gesture::Pan { phase: PanPhase::Moved, position: to, delta });
            }
            Hand::Pair(pair) if index < 2 => {
                let pinch = pair.moved([self.fingers[0].position, self.fingers[1].position], rules.slop);
                self.pinched |= pinch.is_some();
                self.last_tap.take_if(|_| self.pinched);
                out.extend(pinch);
            }
            _ => {}
        }
    }

    /// The finger moved, but a handler kept the game from seeing where.
    pub(crate) fn slide_unseen(&mut self, id: FingerId) {
        if let Some(index) = self.index_of(id) {
            (self.fingers[index].still, self.last_tap) = (false, None);
        }
    }

    pub(crate) fn lift(&mut self, id: FingerId, at: Vec2, now: Time, rules: &GestureSettings, out: &mut Found) {
        self.slide(id, at, now, rules, out);
        let Some(index) = self.index_of(id) else { return };
        self.end_pan(PanPhase::Ended, at, out);
        let finger = &self.fingers[index];
        let (from, duration) = (finger.landing, now - finger.landed_at);
        let is_free = !finger.spent && !self.pinched;
        if is_free && finger.still && duration <= rules.tap_time {
            self.last_tap = Some(LastTap { lifted_at: now, position: from, count: finger.tap_count });
            out.push(Gesture::Tap { position: from, count: finger.tap_count });
        } else if is_free && at.distance(from) >= rules.swipe_distance {
            let (flick, flick_time) = finger.trail.final_stretch(rules.flick_time);
            let speed = speed(at.distance(from), duration).max(speed(flick.length(), flick_time));
            let gave_up = flick.dot(at - from) < 0.0 || finger.trail.has_rested(rules.rest_time, rules.slop);
            if speed >= rules.swipe_speed && !gave_up {
                out.push(Gesture::Swipe { direction: Direction::of(at - from), speed, from, to: at });
            }
        }
        self.remove(index);
    }

    pub(crate) fn cancel(&mut self, id: FingerId, out: &mut Found) {
        if let Some(index) = self.index_of(id) {
            self.end_pan(PanPhase::Cancelled, self.fingers[index].position, out);
            self.remove(index);
        }
    }

    /// When a long press is due.
    #[inline]
    pub(crate) fn deadline(&self, rules: &GestureSettings) -> Option<Time> {
        let finger = self.fingers.first().filter(|finger| finger.still && finger.always_alone && !finger.spent)?;
        Some(finger.landed_at + rules.long_press_time)
    }

    pub(crate) fn run_timer(&mut self, now: Time, rules: &GestureSettings, out: &mut Found) {
        if self.deadline(rules).is_some_and(|due| due <= now) {
            (self.fingers[0].spent, self.last_tap) = (true, None);
            out.push(Gesture::LongPress { position: self.fingers[0].landing });
        }
    }

    pub(crate) fn forget_taps(&mut self) {
        self.last_tap = None;
    }

    fn index_of(&self, id: FingerId) -> Option<usize> {
        self.fingers.iter().position(|finger| finger.id == id)
    }

    fn end_pan(&mut self, phase: PanPhase, position: Vec2, out: &mut Found) {
        if matches!(self.hand, Hand::Panning) {
            self.hand = Hand::Empty;
            out.push(Gesture::Pan { phase, position, delta: Vec2::ZERO });
        }
    }

    fn remove(&mut self, index: usize) {
        self.spare_trails.push(self.fingers.remove(index).trail);
        self.pinched &= !self.fingers.is_empty();
        if index < 2 {
            self.regroup();
        }
    }

    /// Starts afresh, because the one or two oldest fingers are no longer the same.
    fn regroup(&mut self) {
        self.hand = match self.fingers.as_slice() {
            [] => Hand::Empty,
            [only] => Hand::Resting(only.position),
            [first, second, ..] => Hand::Pair(Pair::new([first.position, second.position])),
        };
    }
}
