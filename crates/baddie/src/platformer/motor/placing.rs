//! Puts a body where it fits: in a cell, out of a wall, or where a game has shown it.

use super::physics::Physics;
use super::{BodyState, Motor, OFF_GRID};
use crate::base::fixed::{Fixed, HALF, TILE, cell_of};
use crate::{Cell, Error, Footing, Level, Observation, Tile};

impl Motor {
    /// A still body, centred on the bottom edge of a cell. It is lifted onto a slope there, and
    /// one too wide to be centred is moved aside within the column.
    ///
    /// # Errors
    /// If the cell is outside the level, or the body does not fit.
    pub fn place(&self, level: &Level, cell: impl Into<Cell>) -> Result<BodyState, Error> {
        let cell = cell.into();
        level.check_contains(cell)?;
        let collider = self.collider(level);
        let left = cell.column * TILE;
        let bottom = (cell.row + 1) * TILE;
        let overhang = self.physics.half_width % TILE;
        // A wide body on a slope rests on a corner that may be over a higher tile.
        let lifts = |x: Fixed| {
            let on_floor = (cell.row - cell_of(self.physics.half_width) - 1..=cell.row).rev();
            let floors =
                on_floor.filter_map(move |row| collider.highest_floor(x, row)).map(|ground| ground.y);
            let past_the_top = matches!(level.tile(cell), Tile::Floor(_)).then_some(bottom - TILE);
            let on_slope = !level.tile(cell).fills_cell() && collider.highest_floor(x, cell.row).is_some();
            [bottom]
                .into_iter()
                .chain(floors.chain(past_the_top).filter(move |_| on_slope))
                .map(move |feet| (x, feet))
        };
        let mut places =
            [HALF, overhang, (TILE - overhang) % TILE].into_iter().flat_map(|offset| lifts(left + offset));
        let (x, feet) = places.find(|&(x, feet)| collider.fits(x, feet)).ok_or(Error::InsideWall { cell })?;
        let standing = collider.is_supported(x, feet);
        let holding = self.physics.climb_speed > 0 && collider.on_ladder(x, feet);
        let footing = match (standing, holding) {
            (true, _) => Footing::Ground,
            (false, true) => Footing::Ladder,
            (false, false) => Footing::Air,
        };
        Ok(self.still(x, feet, footing))
    }

    /// Takes up the slack of other people's physics, which leaves a box a hair inside a wall, or on a floor that is
    /// off the grid.
    pub(crate) fn settle(&self, level: &Level, body: &mut BodyState) {
        const SLACK: Fixed = TILE / 16;
        let collider = self.collider(level);
        let mut moved = *body;
        if !collider.fits(body.x, body.feet) {
            let lift = |by: Fixed| collider.fits(body.x, body.feet - by).then_some(by);
            // One that is a hair inside a slope is lifted, and not pushed down it.
            let is_sunk = body.footing == Footing::Ground && lift(SLACK).is_some();
            if !is_sunk
                && self.push_out(level, &mut moved)
                && (moved.x - body.x).abs() + (moved.feet - body.feet).abs() <= 2 * SLACK
            {
                (body.x, body.feet) = (moved.x, moved.feet);
            } else if let Some(by) = lift(OFF_GRID).filter(|_| !is_sunk) {
                body.feet =
                    collider.ground(body.x, body.feet - by, by, false).map_or(body.feet, |ground| ground.y);
            }
        }
        if body.footing == Footing::Ground {
            let near = collider.ground(body.x, body.feet - SLACK, 3 * SLACK, true);
            match near.or_else(|| collider.ground(body.x, body.feet - OFF_GRID, 2 * OFF_GRID, true)) {
                Some(ground) => (body.feet, body.vy) = (ground.y, 0),
                None => body.footing = Footing::Air,
            }
        }
    }

    /// An observed body, for a brain that keeps no state of its own for it.
    pub(crate) fn read(&self, level: &Level, seen: &Observation) -> BodyState {
        let mut body = self.still(0, 0, seen.footing);
        self.adopt(&mut body, seen);
        self.settle(level, &mut body);
        body
    }

    pub(crate) fn fits(&self, level: &Level, body: &BodyState) -> bool {
        self.collider(level).fits(body.x, body.feet)
    }

    /// Moves a body that overlaps a solid to the nearest place where it fits, within a tile more
    /// than its own size. Returns false if there is none.
    pub(crate) fn push_out(&self, level: &Level, body: &mut BodyState) -> bool {
        let collider = self.collider(level);
        if collider.fits(body.x, body.feet) {
            return true;
        }
        let Physics { half_width, height, .. } = self.physics;
        let nearby = |at: Fixed, size: Fixed, before: Fixed, after: Fixed| {
            let reach = cell_of(size) + 2;
            let edges = (cell_of(at) - reach..=cell_of(at) + reach).map(|line| line * TILE);
            let places = edges.flat_map(move |edge| [edge - after, edge + before]);
            places.filter(move |place| (place - at).abs() <= size + TILE).chain([at])
        };
        let places = nearby(body.x, 2 * half_width, half_width, half_width)
            .flat_map(|x| nearby(body.feet, height, height, 0).map(move |feet| (x, feet)));
        let free = places.filter(|&(x, feet)| collider.fits(x, feet) && feet <= level.height() * TILE);
        let Some(place) = free.min_by_key(|&(x, feet)| ((x - body.x).abs() + (feet - body.feet).abs(), feet))
        else {
            return false;
        };
        (body.x, body.feet, body.footing) = (place.0, place.1, Footing::Air);
        true
    }
}
