//! Follows the two oldest fingers.

use std::f32::consts::{PI, TAU};

use crate::{Gesture, Vec2};

/// Fingers count as at least this many pixels apart, so that crossing them gives no zero or infinite factor.
const LEAST_SPAN: f32 = 1.0;

pub(super) struct Pair {
    /// Where the fingers were at the last report or, before the first, when they became the pair.
    reported: [Vec2; 2],
    started: bool,
}

impl Pair {
    pub(super) fn new(fingers: [Vec2; 2]) -> Pair {
        Pair { reported: fingers, started: false }
    }

    /// The change since the last report, once either finger has moved by `slop`.
    pub(super) fn moved(&mut self, fingers: [Vec2; 2], slop: f32) -> Option<Gesture> {
        self.started |= fingers.iter().zip(self.reported).any(|(now, then)| now.distance(then) >= slop);
        if !self.started || fingers == self.reported {
            return None;
        }
        let (before, after) = (self.reported[1] - self.reported[0], fingers[1] - fingers[0]);
        self.reported = fingers;
        let turn = after.y.atan2(after.x) - before.y.atan2(before.x);
        Some(Gesture::Pinch {
            scale: after.length().max(LEAST_SPAN) / before.length().max(LEAST_SPAN),
            rotation: if turn.abs() > PI { turn - TAU.copysign(turn) } else { turn },
            center: (fingers[0] + fingers[1]) / 2.0,
        })
    }
}
