//! Fixed-size sets of small numbers.

/// The positions of a word's set bits, lowest first.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(position)
    })
}

/// A set of numbers below `64 * WORDS`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bits<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Bits<WORDS> {
    pub(crate) const EMPTY: Self = Bits([0; WORDS]);

    /// The remainder changes no number in range, and spares a bounds check.
    #[inline]
    fn locate(number: usize) -> (usize, u64) {
        debug_assert!(number < 64 * WORDS);
        (number / 64 % WORDS, 1 << (number % 64))
    }

    #[inline]
    pub(crate) fn contains(&self, number: usize) -> bool {
        let (word, mask) = Self::locate(number);
        self.0[word] & mask != 0
    }

    #[inline]
    pub(crate) fn set(&mut self, number: usize, member: bool) {
        let (word, mask) = Self::locate(number);
        self.0[word] = if member { self.0[word] | mask } else { self.0[word] & !mask };
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().flat_map(|(index, &word)| ones(word).map(move |bit| index * 64 + bit))
    }
}
