//! Boxes in exact units.

use crate::base::area::Area;
use crate::base::fixed::{FAR, Fixed, TILE, cell_of};
use crate::base::stored::stored;
use crate::{Cell, Vec2};

/// A box that holds its left and top edges but not its right and bottom ones, so boxes that only
/// share an edge do not overlap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rect {
    pub left: Fixed,
    pub top: Fixed,
    pub right: Fixed,
    pub bottom: Fixed,
}
stored!(Rect {
    left, top, right, bottom,
} if |rect| [rect.left, rect.top, rect.right, rect.bottom].iter().all(|at| (-FAR..FAR).contains(at)));

impl Rect {
    #[inline]
    pub const fn around([x, y]: [Fixed; 2], [half_width, half_height]: [Fixed; 2]) -> Self {
        Self { left: x - half_width, top: y - half_height, right: x + half_width, bottom: y + half_height }
    }

    /// A block of whole cells, with `cell` at its top left.
    #[inline]
    pub const fn block(cell: Cell, [columns, rows]: [i32; 2]) -> Self {
        let left = cell.column * TILE;
        let top = cell.row * TILE;
        Self { left, top, right: left + columns * TILE, bottom: top + rows * TILE }
    }

    #[inline]
    pub const fn centre(self) -> [Fixed; 2] {
        [self.left + (self.right - self.left) / 2, self.top + (self.bottom - self.top) / 2]
    }

    /// Its two edges along an axis: 0 for x and 1 for y.
    #[inline]
    pub const fn span(self, axis: usize) -> (Fixed, Fixed) {
        if axis == 0 { (self.left, self.right) } else { (self.top, self.bottom) }
    }

    #[inline]
    pub const fn shifted(self, [dx, dy]: [Fixed; 2]) -> Self {
        Self { left: self.left + dx, top: self.top + dy, right: self.right + dx, bottom: self.bottom + dy }
    }

    #[inline]
    pub const fn grown(self, by: Fixed) -> Self {
        Self { left: self.left - by, top: self.top - by, right: self.right + by, bottom: self.bottom + by }
    }

    /// The smallest box that holds this one before and after a move.
    #[inline]
    pub fn swept(self, [dx, dy]: [Fixed; 2]) -> Self {
        Self {
            left: self.left + dx.min(0),
            top: self.top + dy.min(0),
            right: self.right + dx.max(0),
            bottom: self.bottom + dy.max(0),
        }
    }

    #[inline]
    pub const fn overlaps(self, other: Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }

    /// The room between two boxes along each axis. It is negative where their spans overlap.
    pub fn gaps(self, other: Self) -> [Fixed; 2] {
        [
            (other.left - self.right).max(self.left - other.right),
            (other.top - self.bottom).max(self.top - other.bottom),
        ]
    }

    /// The cells that it overlaps.
    #[inline]
    pub const fn cells(self) -> Area {
        Area::new(
            (cell_of(self.left), cell_of(self.right - 1)),
            (cell_of(self.top), cell_of(self.bottom - 1)),
        )
    }

    /// Its corners in tiles, ending where they began.
    pub fn outline(self) -> Vec<Vec2> {
        let Self { left, top, right, bottom } = self;
        let corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)];
        corners.map(|(x, y)| Vec2::from_fixed(x, y)).to_vec()
    }
}
