//! The size and joined edges of a level: all that is needed to number its cells.

use super::Mover;
use super::direction::{Direction, OFFSETS};
use crate::{Cell, Level, Wrap};

/// Cells are numbered row by row. The default has none.
///
/// A flyer's sky counts as its first rows. [`Frame::wrapped`] and [`Frame::index`] take the level's cells, in which
/// those rows are negative, and [`Frame::in_level`] gives them back. All else is in the frame's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Frame {
    pub width: i32,
    pub height: i32,
    pub wrap: Wrap,
    pub sky: i32,
}

impl Frame {
    pub(super) fn of(level: &Level, mover: Mover) -> Self {
        let sky = if level.wrap().joins(1) || level.has_ceiling() { 0 } else { mover.sky() };
        Self { width: level.width(), height: level.height() + sky, wrap: level.wrap(), sky }
    }

    pub(super) fn cell_count(self) -> usize {
        (self.width * self.height) as usize
    }

    /// Its perimeter, which a search's front and its length seldom pass. Lists that start with this much
    /// room spare a crowd's many searches from each growing in turn.
    pub(super) fn perimeter(self) -> usize {
        2 * (self.width + self.height) as usize
    }

    pub(super) fn words_per_row(self) -> usize {
        (self.width as usize).div_ceil(64)
    }

    #[inline]
    pub(super) fn side(self, axis: usize) -> i32 {
        [self.width, self.height][axis]
    }

    /// A column or row counted within the level, or `None` past an edge that is not joined.
    #[inline]
    pub(super) fn within(self, axis: usize, at: i32) -> Option<i32> {
        match self.side(axis) {
            side if (0..side).contains(&at) => Some(at),
            side => self.wrap.joins(axis).then(|| at.rem_euclid(side)),
        }
    }

    #[inline]
    pub(super) fn wrapped(self, cell: Cell) -> Option<Cell> {
        Some(Cell::new(self.within(0, cell.column)?, self.within(1, cell.row.saturating_add(self.sky))?))
    }

    #[inline]
    pub(super) fn in_level(self, cell: Cell) -> Cell {
        cell.plus([0, -self.sky])
    }

    #[inline]
    pub(super) fn index(self, cell: Cell) -> Option<usize> {
        self.wrapped(cell).map(|cell| self.index_within(cell))
    }

    #[inline]
    pub(super) fn index_within(self, cell: Cell) -> usize {
        (cell.row * self.width + cell.column) as usize
    }

    #[inline]
    pub(super) fn cell(self, index: usize) -> Cell {
        let index = index as u32;
        let width = self.width as u32;
        Cell::new((index % width) as i32, (index / width) as i32)
    }

    /// Where a cell's exit leads.
    #[inline]
    pub(super) fn beside(self, cell: Cell, direction: Direction) -> Cell {
        let [across, down] = OFFSETS[direction];
        let around = |at: i32, side: i32| match at {
            -1 => side - 1,
            _ if at == side => 0,
            _ => at,
        };
        Cell::new(around(cell.column + across, self.width), around(cell.row + down, self.height))
    }

    /// As [`Frame::beside`], by number.
    #[inline]
    pub(super) fn neighbour(self, index: usize, direction: Direction) -> usize {
        if self.wrap == Wrap::None {
            index.wrapping_add_signed(self.stride(direction))
        } else {
            self.index_within(self.beside(self.cell(index), direction))
        }
    }

    /// What a move that crosses no edge adds to a cell's number.
    #[inline]
    pub(super) fn stride(self, direction: Direction) -> isize {
        let [across, down] = OFFSETS[direction];
        (down * self.width + across) as isize
    }

    /// How far apart two columns or rows are. On a joined axis, both must be within the level.
    #[inline]
    pub(super) fn gap(self, axis: usize, from: i32, to: i32) -> u32 {
        let direct = from.abs_diff(to);
        if self.wrap.joins(axis) { direct.min(self.side(axis) as u32 - direct) } else { direct }
    }
}
