//! A bit for each cell of a small block.

/// Columns and rows count from the block's top left.
#[derive(Clone, Debug, Default)]
pub(super) struct Bitmap {
    words: Vec<u64>,
    words_per_row: usize,
}

impl Bitmap {
    /// Clears it and gives it a new size, keeping its memory.
    pub fn reset(&mut self, [columns, rows]: [i32; 2]) {
        self.words_per_row = (columns as usize).div_ceil(64);
        self.words.clear();
        self.words.resize(self.words_per_row * rows as usize, 0);
    }

    /// Row by row. Each row starts a new word.
    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    #[inline]
    pub fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    #[inline]
    pub fn words_per_row(&self) -> usize {
        self.words_per_row
    }

    #[inline]
    pub fn row(&self, row: i32) -> &[u64] {
        &self.words[row as usize * self.words_per_row..][..self.words_per_row]
    }

    #[inline]
    pub fn row_mut(&mut self, row: i32) -> &mut [u64] {
        &mut self.words[row as usize * self.words_per_row..][..self.words_per_row]
    }

    #[inline]
    pub fn get(&self, [column, row]: [i32; 2]) -> bool {
        self.row(row)[column as usize / 64] >> (column % 64) & 1 != 0
    }

    /// Sets the columns from `first` to `last`, if there are any.
    #[inline]
    pub fn fill(&mut self, row: i32, first: i32, last: i32) {
        if first <= last {
            let words = self.row_mut(row);
            for index in first / 64..last / 64 + 1 {
                words[index as usize] |= span_bits(first - 64 * index, last - 64 * index);
            }
        }
    }

    /// The cells that are set, row by row.
    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = [i32; 2]> + '_ {
        (0..).zip(self.words.chunks(self.words_per_row.max(1))).flat_map(|(row, words)| {
            (0..)
                .zip(words)
                .flat_map(move |(index, &word)| ones(word).map(move |bit| [64 * index + bit, row]))
        })
    }

    /// Clears the cells that fail a test.
    pub fn retain(&mut self, mut keep: impl FnMut([i32; 2]) -> bool) {
        for (row, words) in (0..).zip(self.words.chunks_mut(self.words_per_row.max(1))) {
            for (index, word) in (0..).zip(words) {
                for bit in ones(*word) {
                    *word &= !(u64::from(!keep([64 * index + bit, row])) << bit);
                }
            }
        }
    }
}

/// The bits from `first` to `last` that lie in a word.
#[inline]
pub(super) fn span_bits(first: i32, last: i32) -> u64 {
    let from = |bit: i32| u64::MAX.unbounded_shl(bit.max(0) as u32);
    from(first) & !from(last + 1)
}

/// The places of a word's set bits, lowest first.
#[inline]
pub(super) fn ones(mut word: u64) -> impl Iterator<Item = i32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as i32)?;
        word &= word - 1;
        Some(bit)
    })
}
