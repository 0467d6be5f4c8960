//! The level being painted, and the spawns found on the way.

use std::collections::BTreeMap;

use baddie::{Cell, Level, Mark, Tile};

use super::outline::{Fitter, is_on_grid};
use super::spawns::Candidate;
use super::stamp::{self, Stamp};
use super::tiles::TileKind;
use super::verdict::Verdict;
use super::words::Sense;
use crate::limits::{Budget, SPAWNS};
use crate::map::{Grid, Map, Object, Point, Shape, bounds};
use crate::{Role, World};

pub(super) struct Canvas<'a> {
    pub level: Level,
    pub candidates: Vec<Candidate>,
    /// How many objects had edges off the grid.
    pub rounded: usize,
    /// Cells called slopes whose shape the file does not give.
    pub shapeless_slopes: Vec<Cell>,
    side_view: bool,
    cell_pixels: Point,
    steps: &'a mut Budget,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(map: &Map, world: World, steps: &'a mut Budget) -> Result<Self, String> {
        Ok(Self {
            level: Level::new(map.width, map.height).map_err(|error| error.to_string())?,
            candidates: Vec::new(),
            rounded: 0,
            shapeless_slopes: Vec::new(),
            side_view: world != World::Topdown,
            cell_pixels: map.cell_pixels,
            steps,
        })
    }

    /// Paints the tiles of a layer that are among `kinds`.
    pub(super) fn grid(&mut self, grid: &Grid, kinds: &BTreeMap<u32, &TileKind>) -> Result<(), String> {
        let mut stamps = BTreeMap::<u32, (Stamp, bool)>::new();
        for (&placed, kind) in kinds {
            let Mark::Tile(fill) = kind.verdict.mark else { continue };
            let stamp = if self.side_view {
                stamp::of_tile(&kind.tile, placed, fill, self.cell_pixels, self.steps)?
            } else {
                vec![([0, 0], fill)]
            };
            self.steps.spend((stamp.len() - 1).saturating_mul(kind.cells))?;
            let shapeless =
                kind.verdict.sense == Some(Sense::Slope) && stamp::shapes(kind.tile.info(), 0).is_empty();
            stamps.insert(placed, (stamp, shapeless && self.side_view));
        }
        for (corner, placed) in grid.tiles() {
            let square = || [corner, corner.map(|at| at + grid.scale)];
            match (stamps.get(&placed), kinds.get(&placed)) {
                (Some((stamp, shapeless)), _) if grid.scale == 1.0 => {
                    let Cell { column, row } = nearest_cell(corner);
                    stamp.iter().for_each(|&([right, down], tile)| {
                        put(&mut self.level, [column + right, row + down], tile)
                    });
                    self.shapeless_slopes.extend(shapeless.then_some(Cell::new(column, row)));
                }
                (Some((stamp, _)), _) => self.fit(|fitter| fitter.rectangle(square(), stamp[0].1))?,
                (None, Some(kind)) => {
                    self.spawn(&kind.verdict, feet(square()), kind.tile.info().labels.names().last())?
                }
                (None, None) => {}
            }
        }
        Ok(())
    }

    pub(super) fn object(&mut self, object: &Object, verdict: &Verdict) -> Result<(), String> {
        let Mark::Tile(fill) = verdict.mark else {
            let place = match &object.shape {
                Shape::Line(route) => route[0],
                shape => feet(bounds(shape.points().iter().copied())),
            };
            return self.spawn(verdict, place, object.labels.names().last());
        };
        let side_view = self.side_view;
        for shape in outlines(object, fill) {
            self.steps.spend(shape.points().len())?;
            self.rounded += usize::from(!is_on_grid(&shape));
            let level = &mut self.level;
            let size = [level.width(), level.height()];
            // Seen from above, a slanted edge is a wall and not a slope.
            let flatten = |tile| if side_view { tile } else { fill };
            let put = &mut |cell, tile| put(level, cell, flatten(tile));
            Fitter { size, steps: self.steps, put }.object(&shape, fill)?;
        }
        Ok(())
    }

    /// Makes each shapeless slope rise toward the side where the ground is.
    pub(super) fn lean_slopes(&mut self) {
        let lean = |&cell: &Cell| {
            let solid = |right: i32| self.level.tile([cell.column + right, cell.row]) == Tile::Solid;
            match (solid(-1), solid(1)) {
                (false, true) => Some((cell, Tile::SLOPE_UP)),
                (true, false) => Some((cell, Tile::SLOPE_DOWN)),
                _ => None,
            }
        };
        for (cell, tile) in self.shapeless_slopes.iter().filter_map(lean).collect::<Vec<_>>() {
            // A cell outside the level is left out.
            self.level.set(cell, tile).ok();
        }
    }

    fn fit(&mut self, draw: impl FnOnce(&mut Fitter) -> Result<(), String>) -> Result<(), String> {
        let size = [self.level.width(), self.level.height()];
        draw(&mut Fitter { size, steps: self.steps, put: &mut |cell, tile| put(&mut self.level, cell, tile) })
    }

    fn spawn(&mut self, verdict: &Verdict, feet: Point, name: Option<&str>) -> Result<(), String> {
        if self.candidates.len() == SPAWNS {
            return Err(format!(
                "there are more than {SPAWNS} spawns; name their layer under `empty` in a legend"
            ));
        }
        let role = if verdict.mark == Mark::Player { Role::Player } else { Role::Enemy };
        let name = name.unwrap_or(role.name()).chars().take(80).collect();
        self.candidates.push(Candidate { role, feet, name, rank: verdict.rank });
        Ok(())
    }
}

/// The cell that a tile with this top left corner mostly covers. Far ones stay clear of overflow.
pub(super) fn nearest_cell(corner: Point) -> Cell {
    corner.map(|at| (at + 0.5).floor().clamp(-1e9, 1e9) as i32).into()
}

fn feet([low, high]: [Point; 2]) -> Point {
    [f64::midpoint(low[0], high[0]), high[1]]
}

/// A solid tile object's collision shapes, stretched over it, or else the object's own outline.
fn outlines(object: &Object, fill: Tile) -> Vec<Shape> {
    if let (Some((tile, flips)), &[origin, right, _, down], Tile::Solid) =
        (&object.tile, object.shape.points(), fill)
    {
        let place = |[x, y]: Point| {
            [0, 1]
                .map(|axis| origin[axis] + x * (right[axis] - origin[axis]) + y * (down[axis] - origin[axis]))
        };
        let shapes: Vec<_> =
            stamp::shapes(tile.info(), *flips).iter().map(|shape| shape.moved(place)).collect();
        if !shapes.is_empty() {
            return shapes;
        }
    }
    vec![object.shape.clone()]
}

/// Where layers overlap, the tile that stops more wins, whatever their order.
fn put(level: &mut Level, cell: [i32; 2], tile: Tile) {
    let firmness = |tile| match tile {
        Tile::Empty => 0.0,
        Tile::Water | Tile::Grass | Tile::Pill | Tile::Health => 1.0,
        Tile::Hazard => 2.0,
        Tile::OneWay => 3.0,
        Tile::Ladder => 4.0,
        Tile::Floor(floor) => 5.0 + floor.left() + floor.right(),
        _ => 7.0,
    };
    if firmness(tile) > firmness(level.tile(cell)) {
        // A cell outside the level is left out.
        level.set(cell, tile).ok();
    }
}
