//! The live state of controls that have no fixed place: fingers, pad buttons and unknown keys.

use crate::Control;
use crate::button::{Button, Cadence, Tracker};
use crate::limits::{FRAME_BACKLOG, STEP_BACKLOG};

pub(super) struct Row<T> {
    pub(super) control: Control,
    pub(super) tracker: Tracker,
    pub(super) data: T,
}

/// Controls that are held or have edges waiting, oldest first.
#[derive(Default)]
pub(super) struct Sparse<T> {
    rows: Vec<Row<T>>,
}

impl<T: Default> Sparse<T> {
    fn index_of(&self, control: Control) -> Option<usize> {
        self.rows.iter().rposition(|row| row.control == control)
    }

    pub(super) fn held(&self, control: Control) -> bool {
        self.index_of(control).is_some_and(|index| self.rows[index].tracker.held())
    }

    /// The control's latest row, which is added if there is none.
    pub(super) fn row(&mut self, control: Control) -> &mut Row<T> {
        match self.index_of(control) {
            Some(index) => &mut self.rows[index],
            None => self.add(control, T::default()),
        }
    }

    pub(super) fn add(&mut self, control: Control, data: T) -> &mut Row<T> {
        if self.rows.len() >= 2 * FRAME_BACKLOG {
            self.forget_oldest(FRAME_BACKLOG);
        }
        self.rows.push_mut(Row { control, tracker: Tracker::default(), data })
    }

    /// Shows each row that is not idle for this cadence. Returns whether any was not.
    #[inline]
    pub(super) fn publish(&mut self, cadence: Cadence, mut show: impl FnMut(Control, Button, &mut T)) -> bool {
        if self.rows.is_empty() {
            return false;
        }
        if cadence == Cadence::Step {
            self.forget_oldest(STEP_BACKLOG);
        }
        let mut any = false;
        self.rows.retain_mut(|row| {
            let button = row.tracker.take(cadence);
            if !button.is_idle() {
                any = true;
                show(row.control, button, &mut row.data);
            }
            !row.tracker.peek(Cadence::Frame).is_idle() || !row.tracker.peek(Cadence::Step).is_idle()
        });
        if cadence == Cadence::Frame {
            self.forget_oldest(STEP_BACKLOG);
        }
        any
    }

    /// Keeps the newest `keep` finished rows, and below the frame's own limit any that no frame has seen.
    fn forget_oldest(&mut self, keep: usize) {
        if self.rows.len() <= keep {
            return;
        }
        let may_go =
            |row: &Row<T>| !row.tracker.held() && (keep >= FRAME_BACKLOG || row.tracker.peek(Cadence::Frame).is_idle());
        let mut excess = self.rows.iter().filter(|row| may_go(row)).count().saturating_sub(keep);
        self.rows.retain(|row| {
            let goes = excess > 0 && may_go(row);
            excess -= usize::from(goes);
            !goes
        });
    }
}
