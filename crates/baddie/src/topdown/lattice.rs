//! The places where a body can end a step.

use crate::base::fixed::{Fixed, HALF, TILE};
use crate::{Cell, Facing};

/// Evenly spaced lines, on which a body is centred on its block of cells or some steps from there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Lattice {
    /// The columns and rows of the smallest block that holds the body.
    pub block: [i32; 2],
    pub steps_a_tile: i32,
    /// A body this near to a line is on it, since `f32` positions are rounded.
    pub tolerance: Fixed,
}

impl Lattice {
    /// The centre of a body whose block has this cell at its top left.
    #[inline]
    pub fn centre_at(self, cell: Cell) -> [Fixed; 2] {
        [cell.column * TILE + self.block[0] * HALF, cell.row * TILE + self.block[1] * HALF]
    }

    /// The top left cell of the block that is nearest to a centre.
    #[inline]
    pub fn cell_near(self, centre: [Fixed; 2]) -> Cell {
        [0, 1].map(|axis| (centre[axis] - (self.block[axis] - 1) * HALF).div_euclid(TILE)).into()
    }

    /// The move to the nearest line across an axis, or 0 if it is on one.
    #[inline]
    pub fn to_nearest(self, centre: [Fixed; 2], axis: usize) -> Fixed {
        let offset = self.offset(centre, axis, 0);
        if offset.abs() <= self.tolerance { 0 } else { offset }
    }

    /// The move onto the lines that a body is as good as on. Even that much can snag a corner.
    #[inline]
    pub fn residue(self, centre: [Fixed; 2]) -> [Fixed; 2] {
        [0, 1].map(|axis| self.offset(centre, axis, 0) - self.to_nearest(centre, axis))
    }

    /// The length of the move to the next line in a direction.
    #[inline]
    pub fn to_next(self, centre: [Fixed; 2], way: Facing) -> Fixed {
        let is_ahead = self.to_nearest(centre, way.axis()) * way.sign() > 0;
        self.offset(centre, way.axis(), if is_ahead { 0 } else { way.sign() }) * way.sign()
    }

    /// The two ways onto a line across an axis, the shorter first. There are none if it is on one.
    pub fn ways_onto(self, centre: [Fixed; 2], axis: usize) -> impl Iterator<Item = Facing> {
        let offset = self.to_nearest(centre, axis);
        let nearer = Facing::along(axis, offset);
        [nearer, nearer.turned(2)].into_iter().filter(move |_| offset != 0)
    }

    /// To the line that is this many past the nearest.
    #[inline]
    fn offset(self, centre: [Fixed; 2], axis: usize, lines: i32) -> Fixed {
        let within = (centre[axis] - self.block[axis] * HALF).rem_euclid(TILE);
        let line = (within * self.steps_a_tile + HALF) / TILE + lines;
        (line * TILE).div_euclid(self.steps_a_tile) - within
    }
}
