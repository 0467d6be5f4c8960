//! A course being drawn: two shores and what is put between them.

use baddie::machinery::{Mover, Timed};
use baddie::{Cell, Level, Rng, Tile};

use super::Course;
use crate::rooms::pick;

/// The row of the ground, and the width of the ground at each end.
pub(super) const FLOOR: i32 = 11;
pub(super) const SHORE: i32 = 3;

pub(super) struct Sketch {
    pub level: Level,
    is_mirrored: bool,
    /// How much higher the far shore is.
    rise: i32,
}

impl Sketch {
    /// With a pit between the shores.
    pub fn new(rng: &mut Rng, pit: i32, rise: i32) -> Self {
        let level = Level::new(2 * SHORE + pit, FLOOR + 1).expect("a valid size");
        let mut sketch = Self { level, is_mirrored: rng.below(2) == 0, rise };
        sketch.fill([0, SHORE - 1], [FLOOR, FLOOR], Tile::Solid);
        sketch.fill([SHORE + pit, 2 * SHORE + pit - 1], [FLOOR - rise, FLOOR], Tile::Solid);
        sketch
    }

    /// With a floor all the way, and three tiles of headroom.
    pub fn corridor(rng: &mut Rng, length: i32) -> Self {
        let mut sketch = Self::new(rng, length, 0);
        for rows in [[0, FLOOR - 4], [FLOOR, FLOOR]] {
            sketch.fill([0, 2 * SHORE + length - 1], rows, Tile::Solid);
        }
        sketch
    }

    pub fn cell(&self, column: i32, row: i32) -> Cell {
        Cell::new(if self.is_mirrored { self.level.width() - 1 - column } else { column }, row)
    }

    pub fn fill(&mut self, [left, right]: [i32; 2], [top, bottom]: [i32; 2], tile: Tile) {
        for (column, row) in (left..=right).flat_map(|column| (top..=bottom).map(move |row| (column, row))) {
            self.level.set(self.cell(column, row), tile).expect("a cell of the level");
        }
    }

    /// One that starts at either of its ends, and may pause at them.
    pub fn mover(&mut self, rng: &mut Rng, mut ends: [[i32; 2]; 2], size: [i32; 2], speed: f32, tile: Tile) {
        ends.rotate_left(rng.below(2) as usize);
        let [at, to] = ends.map(|[left, row]| {
            [self.cell(left, row).column.min(self.cell(left + size[0] - 1, row).column) as f32, row as f32]
        });
        let mut mover = Mover::new(at, size.map(|side| side as f32), [to]);
        (mover.speed, mover.pause, mover.tile) = (speed, pick(rng, &[0.0, 0.0, 0.5]), tile);
        self.level.add_mover(mover).expect("a valid mover");
    }

    /// A platform that stays between two edges.
    pub fn ferry(&mut self, rng: &mut Rng, [left, right]: [i32; 2], row: i32, speed: f32, tile: Tile) {
        let width = pick(rng, &[2, 2, 3]);
        self.mover(rng, [[left, row], [right - width, row]], [width, 1], speed, tile);
    }

    pub fn timed(&mut self, columns: [i32; 2], row: i32, tile: Tile, [on, off, offset]: [f32; 3]) {
        let [at, to] = columns.map(|column| self.cell(column, row));
        let mut timed = Timed::new(at, to, tile, on, off);
        timed.offset = offset;
        self.level.add_timed(timed).expect("valid timed tiles");
    }

    pub fn course(self) -> Course {
        let start = self.cell(1, FLOOR - 1);
        let goal = self.cell(self.level.width() - 2, FLOOR - 1 - self.rise);
        Course { level: self.level, start, goal }
    }
}
