//! The art of each kind of tile.

mod overhead;

use baddie::{Cell, Level, Rng, Tile, World};

use super::drawing::{Colour, Drawing, Pen, Point};
use super::theme::*;
use super::view::View;

/// With fewer pixels a tile than this, tiles are plain blocks.
const SMALLEST_ART: f32 = 8.0;
/// Plain blocks are at least this many pixels, which bounds their number on a huge level.
const SMALLEST_BLOCK: f32 = 3.0;
/// The thickness of a solid's edge, in tiles.
const EDGE: f32 = 0.11;

/// Adds the tiles that are in view, as this world shows them.
pub fn draw(drawing: &mut Drawing, view: &View, world: World, level: &Level) {
    draw_with(drawing, view, world, level, true);
}

/// Where the terrain moves, its joined edges are no ways out.
pub fn draw_with(drawing: &mut Drawing, view: &View, world: World, level: &Level, marks_exits: bool) {
    let columns = view.visible(0, level.width());
    let rows = view.visible(1, level.height());
    let step = (SMALLEST_BLOCK / view.scale).ceil() as i32;
    let has_art = view.scale >= SMALLEST_ART;
    for row in rows.clone().step_by(step as usize) {
        let colour_at = |column| match level.tile([column, row]) {
            tile if has_art => (tile == Tile::Solid).then_some(STONE),
            tile => plain_colour(tile),
        };
        let samples: Vec<_> =
            columns.clone().step_by(step as usize).map(|column| (column, colour_at(column))).collect();
        for run in samples.chunk_by(|a, b| a.1 == b.1) {
            let (first, Some(colour)) = run[0] else { continue };
            let end = [first + step * run.len() as i32, row + step].map(|number| number as f32);
            drawing.block(view.pixel([first as f32, row as f32]), view.pixel(end), colour);
        }
    }
    if has_art {
        for cell in rows.flat_map(|row| columns.clone().map(move |column| Cell::new(column, row))) {
            let mut brush = Brush { drawing, view, level, cell };
            if level.cost(cell) > 1 && level.tile(cell) != Tile::Solid {
                brush.cost();
            }
            if world != World::Topdown || !brush.paint_from_above() {
                brush.paint();
            }
            if marks_exits && level.tile(cell) == Tile::Empty {
                brush.exits();
            }
        }
    }
}

fn plain_colour(tile: Tile) -> Option<Colour> {
    Some(match tile {
        Tile::Empty => return None,
        Tile::Solid | Tile::Floor(_) => RIM,
        Tile::Hazard | Tile::Heart => SPIKE_SHADE,
        Tile::Water => WATER,
        Tile::Tree | Tile::Grass | Tile::Health => LEAF,
        _ => WOOD,
    })
}

/// Paints one cell, in coordinates from 0 to 1 across it.
struct Brush<'a> {
    drawing: &'a mut Drawing,
    view: &'a View,
    level: &'a Level,
    cell: Cell,
}

impl Brush<'_> {
    fn paint(&mut self) {
        match self.level.tile(self.cell) {
            Tile::Empty if self.view.scale >= 16.0 && self.cell.column % 2 == 0 && self.cell.row % 2 == 0 => {
                self.block([0.0, 0.0], [0.07, 0.07], GRID);
            }
            Tile::Empty => {}
            Tile::Solid => self.solid(),
            Tile::Floor(floor) => self.slope(1.0 - floor.left(), 1.0 - floor.right()),
            Tile::OneWay => self.plank(),
            Tile::Ladder => self.ladder(),
            Tile::Hazard => self.spikes(),
            Tile::Water => {
                self.block([0.0, 0.0], [1.0, 1.0], WATER);
                self.block([0.2, 0.35], [0.6, 0.42], PLAYER);
            }
            Tile::Tree => {
                self.block([0.42, 0.6], [0.58, 1.0], DARK_WOOD);
                self.polygon(&[[0.5, 0.0], [0.95, 0.78], [0.05, 0.78]], LEAF);
            }
            Tile::Grass => {
                for x in [0.1, 0.4, 0.7] {
                    self.polygon(&[[x, 1.0], [x + 0.15, 0.5], [x + 0.2, 1.0]], LEAF);
                }
            }
            Tile::Block => {
                self.block([0.0, 0.0], [1.0, 1.0], DARK_WOOD);
                self.block([0.15, 0.15], [0.85, 0.85], WOOD);
            }
            Tile::Heart => {
                self.disc([0.33, 0.38], 0.2, PINK);
                self.disc([0.67, 0.38], 0.2, PINK);
                self.polygon(&[[0.17, 0.5], [0.5, 0.36], [0.83, 0.5], [0.5, 0.86]], PINK);
            }
            Tile::Health => {
                self.block([0.4, 0.2], [0.6, 0.8], GREEN);
                self.block([0.2, 0.4], [0.8, 0.6], GREEN);
            }
            _ => self.disc([0.5, 0.5], 0.24, YELLOW),
        }
    }

    fn solid(&mut self) {
        // A scatter that depends only on the cell, so that it stays put from frame to frame.
        let seed = (self.cell.row as u64) << 32 | self.cell.column as u64;
        match Rng::new(seed).next_u64() % 8 {
            0 => self.block([0.15, 0.3], [0.7, 0.55], BRICK),
            3 => self.block([0.35, 0.55], [0.85, 0.8], BRICK),
            _ => {}
        }
        let thin = 0.6 * EDGE;
        let sides = [
            ([-1, 0], [0.0, 0.0], [thin, 1.0], RIM),
            ([1, 0], [1.0 - thin, 0.0], [1.0, 1.0], RIM),
            ([0, 1], [0.0, 1.0 - thin], [1.0, 1.0], RIM),
            ([0, -1], [0.0, 0.0], [1.0, EDGE], LIT),
        ];
        for (offset, from, to, colour) in sides {
            let covered = match self.neighbour(offset) {
                Some(Tile::Floor(floor)) if offset[0] < 0 => floor.right() == 1.0,
                Some(Tile::Floor(floor)) if offset[0] > 0 => floor.left() == 1.0,
                Some(Tile::Solid | Tile::Floor(_)) => true,
                Some(_) => false,
                None => offset[1] >= 0,
            };
            if !covered {
                self.block(from, to, colour);
            }
        }
    }

    fn slope(&mut self, left: f32, right: f32) {
        self.polygon(&[[0.0, left], [1.0, right], [1.0, 1.0], [0.0, 1.0]], STONE);
        let ends = [[0.0, left + EDGE / 2.0], [1.0, right + EDGE / 2.0]].map(|point| self.pixel(point));
        self.drawing.line(ends, Pen::solid(LIT, EDGE * self.view.scale));
    }

    fn plank(&mut self) {
        self.polygon(&[[0.32, 0.2], [0.68, 0.2], [0.5, 0.42]], DARK_WOOD);
        self.block([0.0, 0.0], [1.0, 0.24], DARK_WOOD);
        self.block([0.02, 0.0], [0.98, 0.15], WOOD);
    }

    fn ladder(&mut self) {
        for y in [0.2, 0.53, 0.86] {
            self.block([0.2, y], [0.8, y + 0.08], DARK_WOOD);
        }
        self.block([0.14, 0.0], [0.24, 1.0], WOOD);
        self.block([0.76, 0.0], [0.86, 1.0], WOOD);
        if self.neighbour([0, -1]) != Some(Tile::Ladder) {
            self.block([0.0, 0.0], [1.0, 0.15], WOOD);
        }
    }

    /// They are nearly as tall as the cell, because all of it kills.
    fn spikes(&mut self) {
        let hangs =
            self.neighbour([0, -1]) == Some(Tile::Solid) && self.neighbour([0, 1]) == Some(Tile::Empty);
        let (base, tip) = if hangs { (0.0, 0.9) } else { (1.0, 0.1) };
        for x in [0.0, 0.5] {
            self.polygon(&[[x, base], [x + 0.25, tip], [x + 0.5, base]], SPIKE_SHADE);
            self.polygon(&[[x, base], [x + 0.25, tip], [x + 0.22, base]], SPIKE);
        }
    }

    fn neighbour(&self, [right, down]: [i32; 2]) -> Option<Tile> {
        let cell = Cell::new(self.cell.column + right, self.cell.row + down);
        self.level.contains(cell).then(|| self.level.tile(cell))
    }

    fn pixel(&self, [x, y]: Point) -> Point {
        self.view.pixel([self.cell.column as f32 + x, self.cell.row as f32 + y])
    }

    fn block(&mut self, from: Point, to: Point, colour: Colour) {
        self.drawing.block(self.pixel(from), self.pixel(to), colour);
    }

    fn disc(&mut self, centre: Point, radius: f32, colour: Colour) {
        self.drawing.disc(self.pixel(centre), radius * self.view.scale, colour);
    }

    fn polygon(&mut self, points: &[Point], colour: Colour) {
        let points: Vec<_> = points.iter().map(|&point| self.pixel(point)).collect();
        self.drawing.polygon(points, colour);
    }
}
