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
        let letters = |text: &str| text.chars().take(LONGEST_NAME).flat_map(char::to_lowercase).collect::<String>();
        let typed = letters(name);
        // A slip adds, drops or changes a letter, or swaps two neighbours.
        let all = known.into_iter().map(|candidate| (strsim::osa_distance(&typed, &letters(candidate)), candidate));
        let nearest = all.filter(|&(slips, _)| slips <= (typed.chars().count() / 3).min(2)).min_by_key(|near| near.0);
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

impl fmt::Display for NameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "unknown {} {:?}", self.what, self.name)?;
        self.nearest.as_ref().map_or(Ok(()), |nearest| write!(f, "; did you mean {nearest:?}?"))
    }
}

impl std::error::Error for NameError {}
