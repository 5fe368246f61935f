//! Where a finger has lately been, to tell a flick from a rest.

use std::collections::VecDeque;
use std::time::Duration;

use crate::{Time, Vec2};

/// Speeds are measured over at least this long, and samples closer together than this are thinned out.
const RESOLUTION: Duration = Duration::from_millis(1);

/// Pixels a second.
pub(super) fn speed(distance: f32, time: Duration) -> f32 {
    (f64::from(distance) / time.max(RESOLUTION).as_secs_f64()) as f32
}

/// The samples of the last `window`, and the one before them.
#[derive(Default)]
pub(super) struct Trail {
    samples: VecDeque<(Time, Vec2)>,
}

impl Trail {
    pub(super) fn restart(&mut self, now: Time, position: Vec2) {
        self.samples.clear();
        self.samples.push_back((now, position));
    }

    pub(super) fn push(&mut self, now: Time, position: Vec2, window: Duration) {
        if self.samples.iter().nth_back(1).is_some_and(|&(time, _)| now < time + RESOLUTION) {
            self.samples.pop_back();
        }
        self.samples.push_back((now, position));
        while self.samples.len() > 2 && self.samples[1].0 + window < now {
            self.samples.pop_front();
        }
    }

    /// How far the finger came in the last `window` before the newest sample, and in what time. That is less than the
    /// window only if the whole trail is.
    pub(super) fn final_stretch(&self, window: Duration) -> (Vec2, Duration) {
        let Some(&(end, last)) = self.samples.back() else { return Default::default() };
        let first_inside = self.samples.partition_point(|&(time, _)| time + window < end);
        let (inside_time, inside) = self.samples[first_inside];
        let Some(&(before_time, before)) = first_inside.checked_sub(1).map(|index| &self.samples[index]) else {
            return (last - inside, end - inside_time);
        };
        let part = (end - (before_time + window)).div_duration_f32(inside_time - before_time);
        (last - (before + (inside - before) * part), window)
    }

    /// Whether the finger stayed nearer than `slop` to where it is now for all of the last `window`.
    pub(super) fn has_rested(&self, window: Duration, slop: f32) -> bool {
        let Some(&(end, last)) = self.samples.back() else { return false };
        let mut recent = self.samples.iter().filter(|&&(time, _)| time + window >= end);
        self.final_stretch(window).0.length() < slop && recent.all(|(_, position)| position.distance(last) < slop)
    }
}
