//! Puts bodies where there is room for them.

use std::collections::BTreeSet;

use super::{BodyState, Motor};
use crate::base::area::Area;
use crate::base::fixed::{Fixed, TILE, hypotenuse};
use crate::topdown::collider::Collider;
use crate::{Cell, Crowd, Error, Facing, Level, Observation, Presence};

/// A body that has no room among this many cells has none nearby.
const MOST_TRIED: usize = 1 << 16;

impl Motor {
    /// A still body, centred on the smallest block of cells that holds it and has `cell` at its top
    /// left.
    ///
    /// # Errors
    /// If the cell is outside the level, or the body does not fit.
    pub fn place(&self, level: &Level, cell: impl Into<Cell>) -> Result<BodyState, Error> {
        let cell = cell.into();
        level.check_contains(cell)?;
        let centre = self.lattice(1).centre_at(cell);
        if self.collider(level, None, 0).hits_terrain(self.rect(centre)) {
            return Err(Error::InsideWall { cell });
        }
        Ok(BodyState::still(level.wrapped_point(centre)))
    }

    /// Whether no terrain stops it in any of these cells.
    pub(crate) fn has_room(&self, level: &Level, cells: Area) -> bool {
        !level.blocks_under(self.mover().sky(), self.mover().stopped_by(), cells)
    }

    /// The top left cell of the block that a body is most nearly in.
    pub(crate) fn cell(&self, body: &BodyState) -> Cell {
        self.cell_at(body.centre)
    }

    pub(crate) fn cell_at(&self, centre: [Fixed; 2]) -> Cell {
        let Cell { column, row } = self.lattice(1).cell_near(centre);
        // Part of a large body may be across a joined edge.
        Cell::new(column.max(0), row.max(-self.mover().sky()))
    }

    /// A body at the place of an observation, sliding at its velocity until it slows to a stop.
    pub(crate) fn thrown(&self, level: &Level, seen: &Observation) -> Result<BodyState, Error> {
        let thrown = seen.velocity.map(|speed| speed.clamp(-600 * TILE, 600 * TILE) / self.tick_rate);
        let body =
            BodyState { thrown, facing: seen.facing, ..BodyState::still(level.wrapped_point(seen.centre())) };
        if self.collider(level, None, 0).hits_terrain(self.rect(body.centre)) {
            return Err(Error::InsideWall { cell: self.cell(&body) });
        }
        Ok(body)
    }

    /// Moves a body that overlaps terrain to a neighbouring cell, and one that overlaps another body
    /// to the nearest free cell that it could walk to. Returns false if there is none.
    pub(crate) fn make_room(
        &self,
        level: &Level,
        (crowd, id, presence): (&Crowd, u64, Presence),
        body: &mut BodyState,
    ) -> bool {
        let collider = Collider::new(level, self.mover(), Some(crowd), id, presence);
        let rect = self.rect(body.centre);
        let lattice = self.lattice(1);
        let buried = collider.hits_terrain(rect);
        let overlaps = || crowd.any(level, rect, |other| collider.minds(other) && other.body.overlaps(rect));
        if !buried && !overlaps() {
            return true;
        }
        let is_open = |cell: &Cell| !collider.wary().hits_terrain(self.rect(lattice.centre_at(*cell)));
        let near = lattice.cell_near(body.centre);
        let around =
            Area::new((near.column, near.column), (near.row, near.row)).grown(buried.into(), buried.into());
        let mut cells: Vec<Cell> = around.cells().filter(is_open).collect();
        cells.sort_by_key(|&cell| {
            let [x, y] = lattice.centre_at(cell);
            hypotenuse(x - body.centre[0], y - body.centre[1])
        });
        let mut seen = BTreeSet::from_iter(cells.iter().copied());
        for index in 0..MOST_TRIED {
            let Some(&cell) = cells.get(index) else { break };
            if !collider.is_taken(self.rect(lattice.centre_at(cell))) {
                let centre = level.wrapped_point(lattice.centre_at(cell));
                *body = BodyState { centre, stride: None, ..*body };
                return true;
            }
            let neighbours = Facing::ALL
                .iter()
                .map(|way| cell.plus(way.times(1)))
                .map(|cell| level.wrapped(cell).unwrap_or(cell));
            cells.extend(neighbours.filter(|cell| is_open(cell) && seen.insert(*cell)));
        }
        false
    }
}
