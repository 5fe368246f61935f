//! Sums, text and gestures that wait for each cadence, within its limits.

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

/// By cadence.
const MAX_TEXT: [usize; 2] = [FRAME_TEXT_BYTES, STEP_TEXT_BYTES];
const MAX_GESTURES: [usize; 2] = [FRAME_BACKLOG, STEP_BACKLOG];

#[derive(Default)]
pub(super) struct Backlog {
    pub(super) sums: [Sums; 2],
    text: [String; 2],
    gestures: [VecDeque<Gesture>; 2],
}

impl Backlog {
    pub(super) fn push_text(&mut self, typed: &str) {
        for (text, max) in self.text.iter_mut().zip(MAX_TEXT) {
            // Trimming only at twice the limit keeps its cost in proportion to the text.
            if text.len() > 2 * max {
                text.drain(..text.len() - newest(text, max).len());
            }
            text.push_str(newest(typed, max + char::MAX_LEN_UTF8));
        }
    }

    pub(super) fn push_gesture(&mut self, gesture: Gesture) {
        // There is one pinch at most, wherever it stands; a pan only continues the latest gesture.
        let candidates = if matches!(gesture, Gesture::Pinch { .. }) { usize::MAX } else { 1 };
        for (gestures, max) in self.gestures.iter_mut().zip(MAX_GESTURES) {
            if !gestures.iter_mut().rev().take(candidates).any(|earlier| earlier.absorb(gesture)) {
                gestures.drain(..gestures.len().saturating_sub(max - 1));
                gestures.push_back(gesture);
            }
        }
    }

    pub(super) fn forget_gestures(&mut self) {
        self.gestures.iter_mut().for_each(VecDeque::clear);
    }

    /// Returns whether there was anything.
    pub(super) fn publish(
        &mut self,
        cadence: Cadence,
        sums: &mut Sums,
        text: &mut String,
        gestures: &mut Vec<Gesture>,
    ) -> bool {
        *sums = mem::take(&mut self.sums[cadence as usize]);
        newest(&self.text[cadence as usize], MAX_TEXT[cadence as usize]).clone_into(text);
        self.text[cadence as usize].clear();
        gestures.clear();
        gestures.extend(self.gestures[cadence as usize].drain(..));
        *sums != Sums::default() || !text.is_empty() || !gestures.is_empty()
    }
}

/// The whole characters among the last `bytes`.
fn newest(text: &str, bytes: usize) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(bytes))..]
}
