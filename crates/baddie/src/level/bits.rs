//! Rows of bits, one plane for each flag.

use super::Planes;
use crate::base::area::Area;
use crate::{Cell, Flag};

impl Planes {
    /// What a ship crashes on.
    pub(crate) const CRASH: Self = Self::of(Flag::BlocksPlayers).or(Self::HAZARD);
}

/// The planes of 64 neighbouring cells lie together, so testing several reads one place.
type Word = [u64; Planes::COUNT];

#[derive(Clone, PartialEq, Eq)]
pub(super) struct BitRows {
    words: Vec<Word>,
    words_per_row: usize,
    /// A bit for each row that has a cell in [`Planes::CRASH`].
    blocked_rows: Vec<u64>,
    last: Cell,
    counts: [u32; Planes::COUNT],
    used: u16,
}

#[inline(always)]
fn merge(word: &Word, planes: Planes) -> u64 {
    (0..Planes::COUNT).filter(|&plane| planes.has(plane)).fold(0, |bits, plane| bits | word[plane])
}

impl BitRows {
    pub(super) fn new(width: usize, height: usize) -> Self {
        let words_per_row = width.div_ceil(64);
        Self {
            words: vec![[0; Planes::COUNT]; words_per_row * height],
            words_per_row,
            blocked_rows: vec![0; height.div_ceil(64)],
            last: Cell::new(width as i32 - 1, height as i32 - 1),
            counts: [0; Planes::COUNT],
            used: 0,
        }
    }

    pub(super) fn set(&mut self, column: i32, row: i32, planes: Planes) {
        let word = &mut self.words[row as usize * self.words_per_row + column as usize / 64];
        let bit = 1 << (column % 64);
        let was_blocked = merge(word, Planes::CRASH) != 0;
        for (plane, bits) in word.iter_mut().enumerate() {
            if (*bits & bit != 0) != planes.has(plane) {
                *bits ^= bit;
                let count = &mut self.counts[plane];
                *count = if planes.has(plane) { *count + 1 } else { *count - 1 };
                self.used = self.used & !(1 << plane) | u16::from(*count > 0) << plane;
            }
        }
        if was_blocked != (merge(word, Planes::CRASH) != 0) {
            let is_blocked =
                !was_blocked || self.any(Planes::CRASH, Area::new((0, self.last.column), (row, row)));
            let rows = &mut self.blocked_rows[row as usize / 64];
            *rows = *rows & !(1 << (row % 64)) | u64::from(is_blocked) << (row % 64);
        }
    }

    /// Gives every cell of a row that is in no plane yet these planes.
    pub(super) fn fill_row(&mut self, row: i32, planes: Planes) {
        let words = &mut self.words[row as usize * self.words_per_row..][..self.words_per_row];
        for plane in (0..Planes::COUNT).filter(|&plane| planes.has(plane)) {
            words.iter_mut().for_each(|word| word[plane] = u64::MAX);
            words[self.words_per_row - 1][plane] >>= 63 - self.last.column % 64;
            self.counts[plane] += self.last.column as u32 + 1;
        }
        self.used |= planes.0;
        self.blocked_rows[row as usize / 64] |= u64::from(merge(&words[0], Planes::CRASH) != 0) << (row % 64);
    }

    /// The word that holds a row's bit, which is set if a ship could crash anywhere in the row.
    #[inline]
    pub(super) fn blocked_rows_at(&self, row: i32) -> u64 {
        self.blocked_rows[row as usize / 64]
    }

    #[inline(always)]
    pub(super) fn uses(&self, planes: Planes) -> bool {
        self.used & planes.0 != 0
    }

    #[inline(always)]
    pub(super) fn any(&self, planes: Planes, area: Area) -> bool {
        let left = area.left.max(0);
        let right = area.right.min(self.last.column);
        if left > right {
            return false;
        }
        let first = left as usize / 64;
        let last = right as usize / 64;
        let from_left = u64::MAX << (left % 64);
        let to_right = u64::MAX >> (63 - right % 64);
        for row in area.top.max(0)..area.bottom.min(self.last.row) + 1 {
            let start = row as usize * self.words_per_row;
            let mut mask = from_left;
            for index in first..last {
                if merge(&self.words[start + index], planes) & mask != 0 {
                    return true;
                }
                mask = u64::MAX;
            }
            if merge(&self.words[start + last], planes) & mask & to_right != 0 {
                return true;
            }
        }
        false
    }

    pub(super) fn words(&self, planes: Planes) -> impl Iterator<Item = u64> + '_ {
        self.words.iter().map(move |word| merge(word, planes))
    }

    pub(super) fn cells(&self, planes: Planes) -> impl Iterator<Item = Cell> + '_ {
        let words = self.words.iter().enumerate();
        words.flat_map(move |(index, word)| self.cells_of(index, merge(word, planes)))
    }

    pub(super) fn differences(&self, other: &Self) -> Vec<Cell> {
        let changed = |a: &Word, b: &Word| a.iter().zip(b).fold(0, |bits, (a, b)| bits | (a ^ b));
        let pairs = self.words.iter().zip(&other.words).enumerate();
        pairs.flat_map(|(index, (a, b))| self.cells_of(index, changed(a, b))).collect()
    }

    pub(super) fn heap_bytes(&self) -> usize {
        size_of_val(&self.words[..]) + size_of_val(&self.blocked_rows[..])
    }

    fn cells_of(&self, index: usize, mut bits: u64) -> impl Iterator<Item = Cell> + '_ {
        std::iter::from_fn(move || {
            (bits != 0).then(|| {
                let column = index % self.words_per_row * 64 + bits.trailing_zeros() as usize;
                bits &= bits - 1;
                Cell::new(column as i32, (index / self.words_per_row) as i32)
            })
        })
    }

    /// The word that holds a cell of the level.
    #[inline(always)]
    pub(super) fn word_at(&self, planes: Planes, cell: Cell) -> u64 {
        merge(&self.words[cell.row as usize * self.words_per_row + cell.column as usize / 64], planes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Level, Rng, Tile};

    #[test]
    fn scans_equal_a_loop_over_tiles_across_word_boundaries_and_edges() {
        let mut rng = Rng::new(1);
        let mut pick = |from: i32, to: i32| from + rng.below((to - from) as u32) as i32;
        let mut level = Level::new(200, 6).unwrap();
        for round in 0..3000 {
            let tile = [Tile::Solid, Tile::Hazard, Tile::Empty, Tile::Empty][pick(0, 4) as usize];
            if round % 20 == 0 {
                level.set([pick(0, 200), pick(0, 6)], tile).unwrap();
            }
            let left = pick(-5, 205);
            let top = pick(-3, 8);
            let area = Area::new((left, left + pick(0, 150)), (top, top + pick(0, 3)));
            let slow = level
                .tiles()
                .any(|(cell, tile)| tile == Tile::Hazard && area.cells().any(|inside| inside == cell));
            assert_eq!(level.any(Planes::HAZARD, area), slow, "{area:?}");
        }
    }
}
