//! Blocks of cells.

use super::stored::stored;
use crate::Cell;

/// A block of cells, with both ends of each range included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Area {
    pub left: i32,
    pub right: i32,
    pub top: i32,
    pub bottom: i32,
}
stored!(Area { left, right, top, bottom });

impl Area {
    pub fn contains(self, Cell { column, row }: Cell) -> bool {
        (self.left..=self.right).contains(&column) && (self.top..=self.bottom).contains(&row)
    }

    #[inline(always)]
    pub(crate) const fn new((left, right): (i32, i32), (top, bottom): (i32, i32)) -> Self {
        Self { left, right, top, bottom }
    }

    /// Row by row.
    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (self.top..=self.bottom)
            .flat_map(move |row| (self.left..=self.right).map(move |column| Cell::new(column, row)))
    }

    pub(crate) fn meets(self, other: Self) -> bool {
        self.left <= other.right
            && other.left <= self.right
            && self.top <= other.bottom
            && other.top <= self.bottom
    }

    /// The smallest that holds both.
    pub(crate) fn joined(self, other: Self) -> Self {
        Self::new(
            (self.left.min(other.left), self.right.max(other.right)),
            (self.top.min(other.top), self.bottom.max(other.bottom)),
        )
    }

    pub(crate) fn grown(self, columns: i32, rows: i32) -> Self {
        Self::new((self.left - columns, self.right + columns), (self.top - rows, self.bottom + rows))
    }
}
