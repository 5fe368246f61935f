//! Sums, text and gestures that wait for one cadence, within its limits.

use std::collections::VecDeque;
use std::mem;

use crate::limits::{FRAME_BACKLOG, FRAME_TEXT_BYTES, STEP_BACKLOG, STEP_TEXT_BYTES};
use crate::{Cadence, Gesture, Vec2};

/// The mouse's sums over a frame or step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Sums {
    pub(super) delta: Vec2,
    pub(super) raw_motion: Vec2,
    pub(super) wheel: Vec2,
    pub(super) moved: bool,
}

pub(super) struct Backlog {
    pub(super) sums: Sums,
    text: String,
    gestures: VecDeque<Gesture>,
    max_text: usize,
    max_gestures: usize,
}

impl Backlog {
    pub(super) fn new(cadence: Cadence) -> Backlog {
        let (max_text, max_gestures) = match cadence {
            Cadence::Frame => (FRAME_TEXT_BYTES, FRAME_BACKLOG),
            Cadence::Step => (STEP_TEXT_BYTES, STEP_BACKLOG),
        };
        Backlog { sums: Sums::default(), text: String::new(), gestures: VecDeque::new(), max_text, max_gestures }
    }

    pub(super) fn push_text(&mut self, text: &str) {
        // Trimming only at twice the limit keeps its cost in proportion to the text.
        if self.text.len() > 2 * self.max_text {
            self.text.drain(..self.text.len() - newest(&self.text, self.max_text).len());
        }
        self.text.push_str(newest(text, self.max_text + char::MAX_LEN_UTF8));
    }

    pub(super) fn push_gesture(&mut self, gesture: Gesture) {
        // There is one pinch at most, wherever it stands; a pan only continues the latest gesture.
        let candidates = if matches!(gesture, Gesture::Pinch { .. }) { usize::MAX } else { 1 };
        if self.gestures.iter_mut().rev().take(candidates).any(|earlier| earlier.absorb(gesture)) {
            return;
        }
        if self.gestures.len() == self.max_gestures {
            self.gestures.pop_front();
        }
        self.gestures.push_back(gesture);
    }

    pub(super) fn forget_gestures(&mut self) {
        self.gestures.clear();
    }

    /// Returns whether there was anything.
    #[inline]
    pub(super) fn publish(&mut self, sums: &mut Sums, text: &mut String, gestures: &mut Vec<Gesture>) -> bool {
        *sums = mem::take(&mut self.sums);
        text.clear();
        gestures.clear();
        if self.text.is_empty() && self.gestures.is_empty() {
            return *sums != Sums::default();
        }
        text.push_str(newest(&self.text, self.max_text));
        self.text.clear();
        gestures.extend(self.gestures.drain(..));
        true
    }
}

/// The whole characters among the last `bytes`.
fn newest(text: &str, bytes: usize) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(bytes))..]
}
