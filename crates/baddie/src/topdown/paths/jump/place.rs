//! A cell in one word, so that more fit in a cache and in a vector.

use crate::Cell;

#[derive(Clone, Copy, Default)]
pub(super) struct Place(u32);

impl Place {
    #[inline(always)]
    pub(super) fn of(cell: Cell) -> Self {
        Self((cell.row << 16 | cell.column) as u32)
    }

    #[inline(always)]
    pub(super) fn cell(self) -> Cell {
        Cell::new(self.0 as i32 & 0xffff, (self.0 >> 16) as i32)
    }

    /// How many columns and rows apart two are.
    #[inline(always)]
    pub(super) fn gaps(self, other: Self) -> [u32; 2] {
        let one = self.cell();
        let other = other.cell();
        [(one.column - other.column).unsigned_abs(), (one.row - other.row).unsigned_abs()]
    }
}
