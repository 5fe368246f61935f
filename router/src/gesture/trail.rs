//! Where a finger has lately been, for the speed of a flick.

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

    /// The speed over the last `window` before the newest sample, or over the whole trail if that is shorter.
    pub(super) fn final_speed(&self, window: Duration) -> f32 {
        let Some(&(end, last)) = self.samples.back() else { return 0.0 };
        let first_inside = self.samples.partition_point(|&(time, _)| time + window < end);
        let (inside_time, inside) = self.samples[first_inside];
        let Some(&(before_time, before)) = first_inside.checked_sub(1).map(|index| &self.samples[index]) else {
            return speed(last.distance(inside), end - inside_time);
        };
        let part = (end - (before_time + window)).div_duration_f32(inside_time - before_time);
        speed(last.distance(before + (inside - before) * part), window)
    }
}
