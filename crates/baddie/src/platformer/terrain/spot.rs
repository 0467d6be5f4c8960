//! A place where a body can rest: one column of a surface, or one cell of a ladder.

use crate::base::fixed::{Fixed, TILE, cell_of};
use crate::base::stored::stored;
use crate::{Cell, Footing};

/// A body can stand this many rows above the level at most.
pub(super) const SKY: i32 = 8;

/// Names a spot by where it is, so that it outlives edits and snapshots. A piece has its first spot's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct SpotId {
    pub bits: u32,
}
stored!(SpotId { bits });

impl SpotId {
    #[inline]
    pub const fn new(cell: Cell, is_ladder: bool) -> Self {
        Self { bits: ((cell.row + SKY) as u32) << 14 | (cell.column as u32 & 0x1FFF) << 1 | is_ladder as u32 }
    }

    #[inline]
    pub const fn cell(self) -> Cell {
        Cell::new((self.bits >> 1 & 0x1FFF) as i32, (self.bits >> 14) as i32 - SKY)
    }

    #[inline]
    pub const fn is_ladder(self) -> bool {
        self.bits & 1 != 0
    }

    /// How far along its surface or ladder it is, in cells.
    #[inline]
    pub const fn place(self) -> i32 {
        if self.is_ladder() { self.cell().row } else { self.cell().column }
    }
}

/// What a walk or climb from a spot meets on one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    /// The next spot, which is this many rows lower.
    Open(i8),
    Wall,
    /// A drop.
    Lip,
    Hazard,
}

/// The index of a direction, -1 or 1, in a `[left, right]` or `[up, down]` pair.
#[inline]
pub(crate) fn side_index(direction: i32) -> usize {
    usize::from(direction > 0)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spot {
    pub id: SpotId,
    pub piece: SpotId,
    /// Where a body rests.
    pub x: Fixed,
    pub feet: Fixed,
    /// The least and greatest x. At a lip that is in the next column.
    pub span: [Fixed; 2],
    /// The feet at each end: left and right, or on a ladder top and bottom.
    pub ends: [Fixed; 2],
    pub sides: [Side; 2],
    /// Its place in its piece, and the length of that.
    pub index: u8,
    pub count: u8,
}

impl Spot {
    #[inline]
    pub fn side(&self, direction: i32) -> Side {
        self.sides[side_index(direction)]
    }

    #[inline]
    pub fn next(&self, direction: i32) -> Option<SpotId> {
        let Side::Open(rows) = self.side(direction) else { return None };
        let columns = if self.id.is_ladder() { 0 } else { direction.signum() };
        Some(SpotId::new(self.id.cell().plus([columns, rows.into()]), self.id.is_ladder()))
    }

    pub fn footing(&self) -> Footing {
        if self.id.is_ladder() { Footing::Ladder } else { Footing::Ground }
    }

    /// The highest and lowest that the feet are.
    #[inline]
    pub fn heights(&self) -> [Fixed; 2] {
        let [first, last] = self.ends;
        [self.feet.min(first).min(last), self.feet.max(first).max(last)]
    }

    /// The cells that a standing body's feet can be in: two on a slope, and the one beyond a lip.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let column = cell_of(self.x);
        let [top, bottom] = self.heights().map(|feet| cell_of(feet - 1));
        let ends = [0, 1].map(|side| Cell::new(cell_of(self.span[side]), cell_of(self.ends[side] - 1)));
        let beyond = ends.into_iter().filter(move |end| end.column != column);
        (top..=bottom).map(move |row| Cell::new(column, row)).chain(beyond)
    }

    /// About where the feet are at an x of its span.
    pub fn feet_at(&self, x: Fixed) -> Fixed {
        let side = usize::from(x > self.x);
        let along = (x - self.x).abs();
        let length = (self.span[side] - self.x).abs().max(1);
        self.feet
            + (i64::from(self.ends[side] - self.feet) * i64::from(along.min(length)) / i64::from(length))
                as Fixed
    }

    /// Whether a body that rests here hangs over a drop or brushes a hazard.
    pub fn is_precarious(&self, half_width: Fixed) -> bool {
        [0, 1].into_iter().any(|side| {
            let room = (self.span[side] - self.x).abs() - TILE / 16;
            match self.sides[side] {
                Side::Lip => room < half_width,
                Side::Hazard => room < 0,
                Side::Open(_) | Side::Wall => false,
            }
        })
    }
}
