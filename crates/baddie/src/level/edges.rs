//! What lies past the edges of a level: a wall, or the opposite edge.

use super::{Area, Level, Planes};
use crate::Cell;
use crate::base::fixed::{Fixed, TILE};
use crate::base::names::named_enum;

named_enum! {
    /// Which opposite edges of a level are joined. The platformer joins none.
    #[derive(Default)]
    pub enum Wrap {
        /// Neither pair.
        #[default]
        None = "none",
        /// Left and right.
        X = "x",
        /// Top and bottom.
        Y = "y",
        /// Both pairs.
        Both = "both",
    }
}

impl Area {
    pub(crate) const fn of(cell: Cell) -> Self {
        Self::new((cell.column, cell.column), (cell.row, cell.row))
    }
}

impl Wrap {
    /// Whether it joins the edges across an axis: 0 for x and 1 for y.
    #[inline]
    pub(crate) const fn joins(self, axis: usize) -> bool {
        self as usize >> axis & 1 != 0
    }

    /// The shortest move that ends where this one does, in a level with these sides.
    #[inline]
    pub(crate) fn shortest(self, sides: [i32; 2], direct: [Fixed; 2]) -> [Fixed; 2] {
        if self == Self::None { direct } else { self.round_the_back(sides, direct) }
    }

    fn round_the_back(self, sides: [i32; 2], direct: [Fixed; 2]) -> [Fixed; 2] {
        let along = |axis: usize| {
            if !self.joins(axis) {
                return direct[axis];
            }
            let side = sides[axis] * TILE;
            let direct = direct[axis] % side;
            if 2 * direct.abs() > side { direct - side * direct.signum() } else { direct }
        };
        [along(0), along(1)]
    }
}

impl Level {
    /// Whether its top edge stops platformer bodies and flyers, which otherwise have open sky there.
    #[inline]
    pub fn has_ceiling(&self) -> bool {
        self.has_ceiling
    }

    /// Closes the top edge.
    pub fn add_ceiling(&mut self) {
        if !std::mem::replace(&mut self.has_ceiling, true) {
            self.fingerprint ^= crate::base::random::scramble(1 << 60);
        }
    }

    /// The same cell counted within the level, or `None` if it is past an edge that is not joined.
    #[inline]
    pub fn wrapped(&self, cell: impl Into<Cell>) -> Option<Cell> {
        let cell = cell.into();
        let inside = |axis: usize, at: i32| match self.sides()[axis] {
            side if (0..side).contains(&at) => Some(at),
            side => self.wrap.joins(axis).then(|| at.rem_euclid(side)),
        };
        Some(Cell::new(inside(0, cell.column)?, inside(1, cell.row)?))
    }

    #[inline]
    pub(crate) fn sides(&self) -> [i32; 2] {
        [self.width, self.height]
    }

    /// Brings a point that has crossed a joined edge back into the level.
    #[inline]
    pub(crate) fn wrapped_point(&self, point: [Fixed; 2]) -> [Fixed; 2] {
        [0, 1].map(|axis| {
            if self.wrap.joins(axis) {
                point[axis].rem_euclid(self.sides()[axis] * TILE)
            } else {
                point[axis]
            }
        })
    }

    /// The shortest way from one point to another. On a tie it does not cross an edge, so the way
    /// back is always the opposite.
    #[inline]
    pub(crate) fn offset(&self, from: [Fixed; 2], to: [Fixed; 2]) -> [Fixed; 2] {
        self.wrap.shortest(self.sides(), [to[0] - from[0], to[1] - from[1]])
    }

    /// Whether any cell of the area is in one of the planes, looking across joined edges.
    #[inline]
    pub(crate) fn any_wrapped(&self, planes: Planes, area: Area) -> bool {
        if self.wrap == Wrap::None {
            return self.any(planes, area);
        }
        // The bit rows ignore what is outside, so two copies cover any span.
        let copies = |axis: usize, (first, last): (i32, i32)| {
            let side = self.sides()[axis];
            let shift = if self.wrap.joins(axis) { first.div_euclid(side) * side } else { 0 };
            let count = if self.wrap.joins(axis) && last - shift >= side { 2 } else { 1 };
            (0..count).map(move |copy| (first - shift - copy * side, last - shift - copy * side))
        };
        copies(0, (area.left, area.right)).any(|columns| {
            copies(1, (area.top, area.bottom)).any(|rows| self.any(planes, Area::new(columns, rows)))
        })
    }

    /// As [`Level::any_wrapped`], with a wall past each edge that is not joined.
    #[inline]
    pub(crate) fn blocks(&self, planes: Planes, area: Area) -> bool {
        self.blocks_under(0, planes, area)
    }

    /// The same with this many open rows over the top edge.
    #[inline]
    pub(crate) fn blocks_under(&self, sky: i32, planes: Planes, area: Area) -> bool {
        !self.wrap.joins(0) && (area.left < 0 || area.right >= self.width)
            || !self.wrap.joins(1)
                && (area.top < 0 && (area.top < -sky || self.has_ceiling) || area.bottom >= self.height)
            || self.any_wrapped(planes, area)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Rng, Tile};

    #[test]
    fn wrapped_scans_equal_a_loop_over_cells() {
        let mut rng = Rng::new(3);
        let mut pick = |from: i32, to: i32| from + rng.below((to - from) as u32) as i32;
        for round in 0..4000 {
            let mut level = Level::new(pick(1, 80) as usize, pick(1, 6) as usize).unwrap();
            level.set_wrap(Wrap::ALL[round % 4]);
            level.set([pick(0, level.width()), pick(0, level.height())], Tile::Solid).unwrap();
            let left = pick(-90, 170);
            let top = pick(-7, 12);
            let area = Area::new((left, left + pick(0, 90)), (top, top + pick(0, 7)));
            let tiles = || area.cells().map(|cell| level.wrapped(cell).map(|cell| level.tile(cell)));
            assert_eq!(level.any_wrapped(Planes::FULL, area), tiles().any(|tile| tile == Some(Tile::Solid)));
            assert_eq!(level.blocks(Planes::FULL, area), tiles().any(|tile| tile != Some(Tile::Empty)));
        }
    }
}
