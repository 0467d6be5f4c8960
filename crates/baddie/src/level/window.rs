//! Reading a stretch of a row, or of a column, a word at a time.

use super::{Level, Planes};
use crate::Cell;

impl Level {
    /// A bit for each of `count` cells, 64 at most, rightward from `first` and across joined edges.
    /// It stops at a cell that is outside the level.
    #[inline]
    pub(crate) fn row_bits(&self, planes: Planes, first: Cell, count: i32) -> u64 {
        let mut bits = 0;
        let mut done = 0;
        while done < count
            && let Some(cell) = self.wrapped([first.column + done, first.row])
        {
            let skipped = cell.column % 64;
            bits |= self.bits.word_at(planes, cell) >> skipped << done;
            done += (64 - skipped).min(self.width - cell.column);
        }
        bits & u64::MAX >> (64 - count)
    }

    /// Whether an area, 64 cells wide at most, lies in the level and has every cell in one of the planes.
    pub(crate) fn all(&self, planes: Planes, area: super::Area) -> bool {
        let count = area.right - area.left + 1;
        let is_full =
            |row| self.row_bits(planes, Cell::new(area.left, row), count).count_ones() == count as u32;
        (area.top..=area.bottom).all(is_full)
    }

    /// How many columns, from one onward and `most` at most, have no cell of the planes in these rows.
    /// `way` is -1 or 1. It looks across joined edges, and past any other all is clear.
    #[inline(always)]
    pub(crate) fn clear_columns(
        &self,
        planes: Planes,
        (top, bottom): (i32, i32),
        (first, way): (i32, i32),
        most: i32,
    ) -> i32 {
        let last = first + way * (most - 1);
        let is_in_one_word =
            (most > 0) & (first >> 6 == last >> 6) & (first >= 0) & (first.max(last) < self.width);
        if !(is_in_one_word & (0 <= top) & (top <= bottom) & (bottom < self.height)) {
            return self.clear_columns_anywhere(planes, (top, bottom), (first, way), most);
        }
        let mut bits = self.bits.word_at(planes, Cell::new(first, bottom));
        for row in top..bottom {
            bits |= self.bits.word_at(planes, Cell::new(first, row));
        }
        let bit = first & 63;
        most.min(if way < 0 { (bits << (63 - bit)).leading_zeros() } else { (bits >> bit).trailing_zeros() }
            as i32)
    }

    #[inline]
    fn clear_columns_anywhere(
        &self,
        planes: Planes,
        (top, bottom): (i32, i32),
        start: (i32, i32),
        most: i32,
    ) -> i32 {
        let (top, bottom, past_seam) = if self.wrap.joins(1) && (top < 0 || bottom >= self.height) {
            let first = top.rem_euclid(self.height);
            (
                first,
                self.height.min(first + bottom - top + 1),
                (first + bottom - top + 1 - self.height).min(first),
            )
        } else {
            (top.max(0), self.height.min(bottom + 1), 0)
        };
        self.zeros(0, start, most, |column| {
            let merge = |bits, row| bits | self.bits.word_at(planes, Cell::new(column, row));
            (0..past_seam).fold((top..bottom).fold(0, merge), merge)
        })
    }

    /// How many rows in a run, from one onward and `most` at most, all have or all lack a cell in
    /// [`Planes::CRASH`].
    #[inline]
    pub(crate) fn whole_rows(&self, blocked: bool, start: (i32, i32), most: i32) -> i32 {
        self.zeros(1, start, most, |row| self.bits.blocked_rows_at(row) ^ if blocked { u64::MAX } else { 0 })
    }

    /// A bit for each of 64 rows, from one of the level, that has a cell in [`Planes::CRASH`].
    #[inline]
    pub(crate) fn blocked_rows_from(&self, first: i32) -> u64 {
        let low = self.bits.blocked_rows_at(first);
        let next = (first | 63) + 1;
        let high = if next < self.height { self.bits.blocked_rows_at(next) } else { 0 };
        low >> (first & 63) | high << 1 << (63 - (first & 63))
    }

    /// The length of a run of zeros along an axis. `word_at` gives the word that holds a place's bit.
    #[inline(always)]
    fn zeros(&self, axis: usize, (mut at, way): (i32, i32), most: i32, word_at: impl Fn(i32) -> u64) -> i32 {
        let side = self.sides()[axis];
        let mut done = 0;
        let mut limit = most.min(side);
        while done < limit {
            if !(0..side).contains(&at) {
                let outside = if way < 0 { at - side + 1 } else { -at };
                if self.wrap.joins(axis) {
                    at = at.rem_euclid(side);
                } else if outside > 0 {
                    (at, done, limit) = (at + way * outside, outside, most);
                } else {
                    break;
                }
            }
            let word = word_at(at);
            let bit = at & 63;
            let (zeros, length) = if way < 0 {
                ((word << (63 - bit)).leading_zeros() as i32, bit + 1)
            } else {
                ((word >> bit).trailing_zeros() as i32, (64 - bit).min(side - at))
            };
            if zeros < length {
                return most.min(done + zeros);
            }
            (at, done) = (at + way * length, done + length);
        }
        most.max(0)
    }
}
