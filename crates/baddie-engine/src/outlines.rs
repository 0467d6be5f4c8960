//! Makes tiles of the shapes that a game's physics collides with.

use baddie::{Level, Vec2};

use crate::painting::{INSET, bounds, paint};
use crate::{Error, Game, Result, SimOptions, TileSize};

/// A hunter makes up for an edge that is off the grid by this share of a tile.
const TOLERATED: f32 = 0.25;

/// No level reaches this many tiles from its grid's origin.
const FARTHEST: f32 = 1e6;

/// What a shape is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stuff {
    /// It stops bodies. Its top may slope.
    Solid,
    /// Its top holds a body from above.
    OneWay,
    /// It can be climbed, unless something solid is there.
    Ladder,
    /// Enemies keep out of it, whatever else is there.
    Hazard,
    /// Open ground that top-down routes avoid as if it were so many tiles across. With 1, it is only part of the level.
    Cost(u8),
}

/// Where a level lies in a game's world, whose y grows downward.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    /// Its top left corner.
    pub origin: Vec2,
    /// The width and height of a tile.
    pub tile: Vec2,
    /// Its columns and rows.
    pub size: [i32; 2],
}

impl Grid {
    /// Sets the options that place a level.
    pub fn apply_to(&self, options: &mut SimOptions) {
        options.origin = self.origin.into();
        options.tile_size = Some(TileSize::Oblong(self.tile.into()));
        options.y_up = false;
    }

    /// Whether another has the same lines, and lies within this one.
    pub fn holds(&self, other: &Self) -> bool {
        let corner = self.in_tiles(other.origin);
        let fits = |axis: usize| {
            let start = corner[axis].round();
            (corner[axis] - start).abs() < 0.01
                && start >= 0.0
                && start as i32 + other.size[axis] <= self.size[axis]
        };
        self.tile == other.tile && fits(0) && fits(1)
    }

    /// The same with so many more tiles on every side.
    #[must_use]
    pub fn grown(self, tiles: i32) -> Self {
        Self { origin: self.point([-tiles as f32; 2]), size: self.size.map(|side| side + 2 * tiles), ..self }
    }

    fn in_tiles(&self, point: Vec2) -> [f32; 2] {
        [(point.x - self.origin.x) / self.tile.x, (point.y - self.origin.y) / self.tile.y]
    }

    fn point(&self, [x, y]: [f32; 2]) -> Vec2 {
        Vec2::new(self.origin.x + x * self.tile.x, self.origin.y + y * self.tile.y)
    }
}

/// The outlines of a game's terrain, in its own units. They may overlap, and need not lie on a grid.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outlines {
    corners: Vec<Vec2>,
    /// Each with the number of its corners.
    shapes: Vec<(Stuff, usize)>,
}

/// What outlines came to.
#[non_exhaustive]
pub struct Tiling {
    /// Their tiles.
    pub level: Level,
    /// The middle of each shape that had an edge moved by more than a quarter of a tile.
    pub rounded: Vec<Vec2>,
}

impl Outlines {
    /// Adds a polygon. One with a corner that is not finite is left out.
    pub fn add(&mut self, stuff: Stuff, corners: impl IntoIterator<Item = impl Into<Vec2>>) {
        let start = self.corners.len();
        self.corners.extend(corners.into_iter().map(Into::into));
        let added = &self.corners[start..];
        if !added.is_empty() && added.iter().all(|corner| corner.x.is_finite() && corner.y.is_finite()) {
            self.shapes.push((stuff, added.len()));
        } else {
            self.corners.truncate(start);
        }
    }

    /// The number of polygons.
    pub fn len(&self) -> usize {
        self.shapes.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.shapes.is_empty()
    }

    /// The smallest grid that holds them all, with tiles of this size and two lines that cross at `through`.
    pub fn grid(&self, through: impl Into<Vec2>, tile: impl Into<Vec2>) -> Result<Grid> {
        let lines = Grid { origin: through.into(), tile: tile.into(), size: [0; 2] };
        if self.corners.is_empty() {
            return Err(Error::invalid("there is no terrain; add some"));
        }
        let [least, mut most] = bounds(self.corners.iter().map(|&corner| lines.in_tiles(corner)));
        for (_, polygon) in self.polygons().filter(|&(stuff, _)| stuff == Stuff::OneWay) {
            // It is the tile under the nearest line that holds a body.
            let [[_, top], _] = bounds(polygon.iter().map(|&corner| lines.in_tiles(corner)));
            most[1] = most[1].max(top.round() + 1.0);
        }
        if !least.iter().chain(&most).all(|side| side.abs() < FARTHEST) {
            return Err(Error::invalid(
                "the terrain is over a million tiles away; check its place and scale",
            ));
        }
        let start = least.map(|side| (side + INSET).floor());
        let size = [0, 1].map(|axis| ((most[axis] - INSET).ceil() - start[axis]).max(1.0) as i32);
        Ok(Grid { origin: lines.point(start), size, ..lines })
    }

    /// Their tiles on a grid. The top of a solid keeps its height and slope. Every other edge goes to the nearest line,
    /// and no shape is too thin to count.
    pub fn tiling(&self, grid: &Grid) -> Result<Tiling> {
        let mut tiling = Tiling { level: Level::new(grid.size[0], grid.size[1])?, rounded: Vec::new() };
        let mut polygon = Vec::new();
        for (stuff, corners) in self.polygons() {
            polygon.clear();
            polygon.extend(corners.iter().map(|&corner| grid.in_tiles(corner)));
            if paint(&mut tiling.level, stuff, &polygon)? > TOLERATED + INSET {
                let [least, most] = bounds(polygon.iter().copied());
                tiling.rounded.push(grid.point([0, 1].map(|axis| least[axis].midpoint(most[axis]))));
            }
        }
        Ok(tiling)
    }

    fn polygons(&self) -> impl Iterator<Item = (Stuff, &[Vec2])> {
        self.shapes
            .iter()
            .scan(&self.corners[..], |rest, &(stuff, count)| Some((stuff, rest.split_off(..count)?)))
    }
}

impl Game {
    /// Edits the level until it has the tiles and costs of another of its size.
    pub fn match_level(&mut self, wanted: &Level) -> Result {
        if [wanted.width(), wanted.height()] != [self.sim.level().width(), self.sim.level().height()] {
            return Err(Error::invalid("the level is of another size; open a new simulation for it"));
        }
        for (cell, tile) in wanted.tiles() {
            if self.sim.level().tile(cell) != tile {
                self.sim.set_tile(cell, tile)?;
            }
            if self.sim.level().cost(cell) != wanted.cost(cell) {
                self.sim.set_cost(cell, wanted.cost(cell))?;
            }
        }
        Ok(())
    }
}
