//! The level being painted, and the spawns found on the way.

use std::collections::BTreeMap;

use baddie::{Cell, Flag, Level, Mark, Tile};

use super::outline::{Fitter, is_on_grid};
use super::slopes;
use super::spawns::Candidate;
use super::stamp::{self, Stamp};
use super::tiles::TileKind;
use super::verdict::Verdict;
use super::words::Sense;
use crate::limits::Budget;
use crate::map::{Grid, Map, Object, Point, Shape, bounds};
use crate::message::{count, quote};
use crate::{Role, World};

/// A file with more rounded shapes than this has the rest counted, and not described.
const MOST_DESCRIBED: usize = 10_000;

pub(super) struct Canvas<'a> {
    pub level: Level,
    pub candidates: Vec<Candidate>,
    /// The shapes that did not fit the grid, in words.
    pub rounded: Vec<String>,
    pub rounded_count: usize,
    /// Cells called slopes whose shape the file does not give, with their flips.
    pub shapeless_slopes: Vec<(Cell, u32)>,
    /// Where ladders were drawn, even if something firmer is there.
    rungs: Vec<[i32; 2]>,
    side_view: bool,
    cell_pixels: Point,
    steps: &'a mut Budget,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(map: &Map, world: World, steps: &'a mut Budget) -> Result<Self, String> {
        Ok(Self {
            level: Level::new(map.width, map.height).map_err(|error| error.to_string())?,
            candidates: Vec::new(),
            rounded: Vec::new(),
            rounded_count: 0,
            shapeless_slopes: Vec::new(),
            rungs: Vec::new(),
            side_view: world != World::Topdown,
            cell_pixels: map.cell_pixels,
            steps,
        })
    }

    /// Paints the tiles of a layer that are among `kinds`.
    pub(super) fn grid(
        &mut self,
        layer: &str,
        grid: &Grid,
        kinds: &BTreeMap<u32, &TileKind>,
    ) -> Result<(), String> {
        let mut stamps = BTreeMap::<u32, (Stamp, bool)>::new();
        for (&placed, kind) in kinds {
            let Mark::Tile(fill) = kind.verdict.mark else { continue };
            let (mut stamp, mut is_rounded) =
                stamp::of_tile(grid, (placed, kind), self.cell_pixels, self.steps)?;
            for (_, tile) in
                stamp.iter_mut().filter(|(_, tile)| !self.side_view && matches!(tile, Tile::Floor(_)))
            {
                is_rounded |= std::mem::replace(tile, fill) != fill;
            }
            if is_rounded {
                let set = quote(&kind.tile.tileset.labels.name);
                let placings = count(kind.cells, "time");
                self.round(|| format!("layer {layer}, tile {} of {set}, placed {placings}: its collision shape became whole cells", kind.tile.id));
            }
            let shapeless = kind.verdict.sense == Some(Sense::Slope)
                && stamp::shapes(kind.tile.info(), 0, &kind.verdict).is_empty()
                && !slopes::is_numbered(&kind.tile);
            stamps.insert(placed, (stamp, shapeless && self.side_view));
        }
        let is_aligned =
            grid.scale.fract() == 0.0 && grid.patches.iter().all(|patch| is_on_grid(&[patch.origin]));
        if !is_aligned && !stamps.is_empty() {
            self.round(|| format!("layer {layer}: its grid is finer than the level's or offset from it, so each tile went to the nearest cell"));
        }
        for (corner, placed) in grid.tiles() {
            match stamps.get(&placed) {
                Some((stamp, shapeless)) if grid.scale.fract() == 0.0 => {
                    let Cell { column, row } = nearest_cell(corner);
                    for &([right, down], tile) in stamp {
                        let cell = [column + right, row + down];
                        put(&mut self.level, &mut self.rungs, cell, tile);
                        self.shapeless_slopes
                            .extend((*shapeless && stamp.len() == 1).then_some((cell.into(), placed)));
                    }
                }
                Some((stamp, _)) => {
                    let size = [self.level.width(), self.level.height()];
                    let square = kinds[&placed].extent.map(|[x, y]| [corner[0] + x, corner[1] + y]);
                    let put = &mut |cell, tile| put(&mut self.level, &mut self.rungs, cell, tile);
                    let fill = match kinds[&placed].verdict.mark {
                        Mark::Tile(fill) if grid.scale < 1.0 => fill,
                        _ => stamp[0].1,
                    };
                    Fitter { size, steps: self.steps, put }.rectangle(square, fill);
                }
                None => {
                    let Some(kind) = kinds.get(&placed) else { continue };
                    // Tiled stands a sprite of any size on its place, unless its tileset moves it.
                    let [low, high] = kind.extent;
                    let offset =
                        [low[0], high[1] - grid.scale].map(|cells| (cells / grid.scale).trunc() * grid.scale);
                    let offset = if grid.pivot == [0.0, 1.0] { offset } else { [0.0; 2] };
                    let shape =
                        Shape::rectangle([corner[0] + offset[0], corner[1] + offset[1]], [grid.scale; 2]);
                    let labels = kind.tile.info().labels.clone();
                    self.spawn(&kind.verdict, Object { labels, ..Object::unnamed(shape) })?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn object(&mut self, layer: &str, object: &Object, verdict: &Verdict) -> Result<(), String> {
        if !matches!(verdict.mark, Mark::Tile(_)) {
            return self.spawn(verdict, Object { labels: object.all_labels(), ..object.clone() });
        }
        for (shape, fill) in outlines(object, verdict) {
            self.steps.spend(shape.points().len())?;
            let size = [self.level.width(), self.level.height()];
            let side_view = self.side_view;
            if fill == Tile::Solid && is_trim(&shape, size, side_view) {
                self.round(|| format!("layer {layer}, {}", describe(object, &shape, None)));
                continue;
            }
            let level = &mut self.level;
            let rungs = &mut self.rungs;
            let mut painted: Option<[[i32; 2]; 2]> = None;
            let put = &mut |cell: [i32; 2], tile| {
                let [low, high] = painted.unwrap_or([cell; 2]);
                painted = Some([
                    [low[0].min(cell[0]), low[1].min(cell[1])],
                    [high[0].max(cell[0]), high[1].max(cell[1])],
                ]);
                // Seen from above, a slanted edge is a wall and not a slope.
                put(level, rungs, cell, if side_view { tile } else { fill });
            };
            Fitter { size, steps: self.steps, put }.object(&shape, fill)?;
            let points = shape.points();
            let is_square =
                points.windows(2).all(|ends| ends[0][0] == ends[1][0] || ends[0][1] == ends[1][1]);
            let is_exact = is_square && is_on_grid(points) && painted.is_some();
            if !is_exact && !matches!(shape, Shape::Point(_)) {
                self.round(|| format!("layer {layer}, {}", describe(object, &shape, painted)));
            }
        }
        Ok(())
    }

    /// Makes each shapeless slope rise toward the side where the ground is.
    pub(super) fn lean_slopes(&mut self) {
        let lean = |&(cell, flips): &(Cell, u32)| Some((cell, slopes::lean(&self.level, cell, flips)?));
        for (cell, tile) in self.shapeless_slopes.iter().filter_map(lean).collect::<Vec<_>>() {
            // A cell outside the level is left out.
            self.level.set(cell, tile).ok();
        }
    }

    /// Opens each floor that a ladder is drawn right through, from under it to the open space above.
    /// Returns how many cells that was.
    pub(super) fn cut_ladders(&mut self) -> usize {
        let level = &mut self.level;
        let mut cut = 0;
        self.rungs.sort_unstable();
        self.rungs.dedup();
        for ladder in
            self.rungs.chunk_by(|upper, lower| [upper[0], upper[1] + 1] == *lower).filter(|_| self.side_view)
        {
            let is_solid = |cell: &[i32; 2]| level.tile(*cell) == Tile::Solid;
            let is_open = |cell: [i32; 2]| level.contains(cell) && !level.has(cell, Flag::BlocksPlayers);
            let is_floor = |cells: &&[[i32; 2]]| {
                let [column, top] = cells[0];
                let [_, bottom] = cells[cells.len() - 1];
                is_solid(&cells[0])
                    && is_open([column, top - 1])
                    && level.tile([column, bottom + 1]) == Tile::Ladder
            };
            let floors = ladder.chunk_by(|upper, lower| is_solid(upper) == is_solid(lower)).filter(is_floor);
            for cell in floors.flatten().collect::<Vec<_>>() {
                cut += usize::from(level.set(*cell, Tile::Ladder).is_ok());
            }
        }
        cut
    }

    fn round(&mut self, description: impl FnOnce() -> String) {
        self.rounded_count += 1;
        if self.rounded_count <= MOST_DESCRIBED {
            self.rounded.push(description());
        }
    }

    fn spawn(&mut self, verdict: &Verdict, object: Object) -> Result<(), String> {
        self.steps.spend(object.labels.weight() / 4)?;
        let role = if verdict.mark == Mark::Player { Role::Player } else { Role::Enemy };
        self.candidates.push(Candidate { role, object, rank: verdict.rank });
        Ok(())
    }
}

/// Whether it is a sliver along an edge of the level that stops bodies already. A whole cell would only
/// take away their room.
fn is_trim(shape: &Shape, size: [i32; 2], side_view: bool) -> bool {
    let [low, high] = bounds(shape.points().iter().copied());
    let is_at_edge = |axis: usize| high[axis] < 0.3 || low[axis] > f64::from(size[axis]) - 0.3;
    matches!(shape, Shape::Polygon(_)) && (is_at_edge(0) || !side_view && is_at_edge(1))
}

/// Where a shape was, and the box around the cells that it filled.
fn describe(object: &Object, shape: &Shape, painted: Option<[[i32; 2]; 2]>) -> String {
    let name = object.labels.names().last().map(quote).unwrap_or_default();
    // LDtk's ids are too long to be of use.
    let id = if object.id.len() < 12 { object.id.as_str() } else { "" };
    let title: Vec<_> = ["object", id, &name].into_iter().filter(|part| !part.is_empty()).collect();
    let [[left, top], [right, bottom]] = bounds(shape.points().iter().copied());
    let result = match painted.map(|corners| corners.map(Cell::from)) {
        Some([first, last]) if first == last => format!("became cell {first}"),
        Some([first, last]) => format!("became cells within {first} to {last}"),
        None => "was left out, as it is outside the level or too small".into(),
    };
    format!("{}: {left:.2},{top:.2} to {right:.2},{bottom:.2} {result}", title.join(" "))
}

/// The cell that a tile with this top left corner mostly covers. Far ones stay clear of overflow.
pub(super) fn nearest_cell(corner: Point) -> Cell {
    corner.map(|at| (at + 0.5).floor().clamp(-1e9, 1e9) as i32).into()
}

/// A tile object's collision shapes, stretched over it, or else the object's own outline, each with
/// what it is. A pickup is one cell, whatever its size.
pub(super) fn outlines(object: &Object, verdict: &Verdict) -> Vec<(Shape, Tile)> {
    let Mark::Tile(fill) = verdict.mark else { return Vec::new() };
    if fill.is_pickup() {
        let [low, high] = object.bounds();
        return vec![(Shape::Point([0, 1].map(|axis| f64::midpoint(low[axis], high[axis]))), fill)];
    }
    let (Some((tile, flips)), &[origin, right, _, down]) = (&object.tile, object.shape.points()) else {
        return vec![(object.shape.clone(), fill)];
    };
    let place = |[x, y]: Point| {
        [0, 1].map(|axis| origin[axis] + x * (right[axis] - origin[axis]) + y * (down[axis] - origin[axis]))
    };
    let shapes = stamp::shapes(tile.info(), *flips, verdict);
    if shapes.is_empty() {
        return vec![(object.shape.clone(), slopes::flipped(fill, *flips))];
    }
    shapes.into_iter().map(|(shape, fill)| (shape.moved(place), fill)).collect()
}

/// Where things overlap, the tile that stops more wins, whatever their order.
pub(crate) fn firmness(tile: Tile) -> f32 {
    match tile {
        Tile::Empty => 0.0,
        Tile::Hazard => 2.0,
        Tile::OneWay => 3.0,
        Tile::Ladder => 4.0,
        Tile::Floor(floor) => 5.0 + floor.left() + floor.right(),
        _ if tile == Tile::Water || !tile.fills_cell() => 1.0,
        _ => 7.0,
    }
}

fn put(level: &mut Level, rungs: &mut Vec<[i32; 2]>, cell: [i32; 2], tile: Tile) {
    if tile == Tile::Ladder && level.tile(cell) != Tile::Ladder && level.contains(cell) {
        rungs.push(cell);
    }
    if firmness(tile) > firmness(level.tile(cell)) {
        // A cell outside the level is left out.
        level.set(cell, tile).ok();
    }
}
