//! The part of a level that a view covers.

use super::bitmap::Bitmap;
use crate::base::area::Area;
use crate::base::fixed::{FAR, cell_of};
use crate::{Cell, Level};

/// The block of cells in range. It holds each cell of the level once at most, at its nearest copy.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Window {
    /// Its top left cell, which may be past a joined edge.
    pub first: [i32; 2],
    pub size: [i32; 2],
    /// The viewer's cell, counted from `first`.
    pub eye: [i32; 2],
    /// The sides of the level where edges are joined, and otherwise 0.
    periods: [i32; 2],
}

impl Window {
    /// `None` if no cell of the level is within reach.
    pub fn new(level: &Level, from: Cell, reach: i32) -> Option<Self> {
        let mut window = Self::default();
        for (axis, mut at) in [from.column, from.row].into_iter().enumerate() {
            let side = level.sides()[axis];
            let mut low = 0;
            let mut high = side - 1;
            if level.wrap().joins(axis) {
                at = at.rem_euclid(side);
                // A cell that is as near both ways is seen without crossing the edge.
                low = at - if at < side / 2 { (side - 1) / 2 } else { side / 2 };
                high += low;
                window.periods[axis] = side;
            } else if !(-cell_of(FAR)..cell_of(FAR)).contains(&at) {
                return None;
            }
            (low, high) = (low.max(at - reach), high.min(at + reach));
            (window.first[axis], window.size[axis], window.eye[axis]) = (low, high - low + 1, at - low);
        }
        window.size.iter().all(|&side| side > 0).then_some(window)
    }

    pub fn area(&self) -> Area {
        let [columns, rows] = [0, 1].map(|axis| (self.first[axis], self.first[axis] + self.size[axis] - 1));
        Area::new(columns, rows)
    }

    /// Copies its part of the level, given the bits of some cells rightward from one.
    #[inline]
    pub fn read(&self, bitmap: &mut Bitmap, bits: impl Fn(Cell, i32) -> u64) {
        bitmap.reset(self.size);
        let words = bitmap.words_per_row();
        for index in 0..words {
            let skipped = 64 * index as i32;
            let count = (self.size[0] - skipped).min(64);
            for row in 0..self.size[1] {
                let first = Cell::new(self.first[0] + skipped, self.first[1] + row);
                bitmap.words_mut()[row as usize * words + index] = bits(first, count);
            }
        }
    }

    #[inline]
    pub fn place_of(&self, cell: Cell) -> Option<[i32; 2]> {
        let place = |axis: usize, at: i32| {
            let offset = i64::from(at) - i64::from(self.first[axis]);
            let period = self.periods[axis];
            let offset = if period > 0 { offset.rem_euclid(period.into()) } else { offset };
            (0..self.size[axis].into()).contains(&offset).then_some(offset as i32)
        };
        Some([place(0, cell.column)?, place(1, cell.row)?])
    }

    #[inline]
    pub fn cell_at(&self, place: [i32; 2]) -> Cell {
        let within = |axis: usize| match (self.first[axis] + place[axis], self.periods[axis]) {
            (at, 0) => at,
            (at, period) => at.rem_euclid(period),
        };
        Cell { column: within(0), row: within(1) }
    }
}
