//! The error for a name that means nothing.

use std::fmt;

/// A name that is not that of any key, button, action or the like, with the nearest one that is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NameError {
    what: &'static str,
    name: String,
    nearest: Option<String>,
}

/// A name longer than this is no slip of the finger: it is neither compared nor repeated in full.
const LONGEST_NAME: usize = 64;

impl NameError {
    /// `name` is not a `what` (such as "key"). The message suggests one of `known` if it is a slip away.
    pub fn new<'a>(what: &'static str, name: &str, known: impl IntoIterator<Item = &'a str>) -> NameError {
        let letters = |text: &str| text.chars().take(LONGEST_NAME).flat_map(char::to_lowercase).collect::<Vec<_>>();
        let typed = letters(name);
        let nearest = known
            .into_iter()
            .map(|candidate| (slips(&typed, &letters(candidate)), candidate))
            .filter(|&(slips, _)| slips <= (typed.len() / 3).min(2))
            .min_by_key(|&(slips, _)| slips);
        NameError::suggesting(what, name, nearest.map(|(_, candidate)| candidate))
    }

    /// The known name that was probably meant.
    pub fn suggestion(&self) -> Option<&str> {
        self.nearest.as_deref()
    }

    pub(crate) fn suggesting(what: &'static str, name: &str, nearest: Option<&str>) -> NameError {
        NameError { what, name: name.chars().take(LONGEST_NAME).collect(), nearest: nearest.map(str::to_owned) }
    }
}

/// How many letters must be added, dropped, changed or swapped with a neighbour to turn one word into the other.
fn slips(a: &[char], b: &[char]) -> usize {
    let mut rows = [vec![0; b.len() + 1], (0..=b.len()).collect(), vec![0; b.len() + 1]];
    for i in 0..a.len() {
        let [before, last, row] = &mut rows;
        row[0] = i + 1;
        for j in 0..b.len() {
            row[j + 1] = (last[j] + usize::from(a[i] != b[j])).min(last[j + 1] + 1).min(row[j] + 1);
            if i > 0 && j > 0 && a[i] == b[j - 1] && a[i - 1] == b[j] {
                row[j + 1] = row[j + 1].min(before[j - 1] + 1);
            }
        }
        rows.rotate_left(1);
    }
    rows[1][b.len()]
}

impl fmt::Display for NameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "unknown {} {:?}", self.what, self.name)?;
        self.nearest.as_ref().map_or(Ok(()), |nearest| write!(f, "; did you mean {nearest:?}?"))
    }
}

impl std::error::Error for NameError {}
