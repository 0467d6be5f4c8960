//! Seeded levels.

use baddie::platformer::Motor;
use baddie::{Cell, Footing, Level, Rng, Tile};

/// Rolling ground with pits, spikes and slopes, under a scatter of platforms, pillars and ladders.
///
/// # Panics
/// If the level is less than 6 tiles each way.
pub fn random(seed: u64, width: i32, height: i32) -> Level {
    let mut rng = Rng::new(seed);
    let mut between = |low: i32, high: i32| low + rng.below((high - low + 1) as u32) as i32;
    let mut level = Level::new(width, height).expect("a size within the limits");
    // Features may run off the level, where there is nothing to set.
    let mut put = |column: i32, row: i32, tile: Tile| drop(level.set([column, row], tile));
    let mut column = 0;
    let mut ground = height - 2;
    while column < width {
        let length = between(1, 5);
        let kind = between(0, 11);
        for column in column..column + length {
            match kind {
                0 => continue,
                1 => put(column, ground, Tile::Hazard),
                2 if ground > height - 5 => {
                    ground -= 1;
                    put(column, ground, Tile::SLOPE_UP);
                }
                3 if ground < height - 1 => {
                    put(column, ground, Tile::SLOPE_DOWN);
                    ground += 1;
                    put(column, ground, Tile::Solid);
                }
                4 if length < 3 => {
                    put(column, ground - 1, Tile::floor(0.5, 0.5));
                    put(column, ground, Tile::Solid);
                }
                _ => put(column, ground, Tile::Solid),
            }
            (ground + 1..height).for_each(|row| put(column, row, Tile::Solid));
        }
        column += length;
        if kind > 8 {
            ground = (ground + between(-2, 2)).clamp(height - 5, height - 1);
        }
    }
    for _ in 0..width * height / 26 {
        let left = between(0, width - 1);
        let top = between(1, height - 5);
        let length = between(1, 5);
        match between(0, 11) {
            0..=4 => (left..left + length).for_each(|column| put(column, top, Tile::Solid)),
            5..=7 => (left..left + length).for_each(|column| put(column, top, Tile::OneWay)),
            8 | 9 => (top..top + length).for_each(|row| put(left, row, Tile::Solid)),
            10 => (top..top + length + 2).for_each(|row| put(left, row, Tile::Ladder)),
            _ => put(left, top, Tile::Hazard),
        }
    }
    level
}

/// Any tile that matters to the platformer motor.
pub fn random_tile(rng: &mut Rng) -> Tile {
    let shaped = Tile::floor(rng.below(5) as f32 / 4.0, rng.below(5) as f32 / 4.0);
    let empty = Tile::Empty;
    let solid = Tile::Solid;
    let tiles = [empty, empty, empty, solid, solid, Tile::OneWay, Tile::Ladder, Tile::Hazard, shaped];
    tiles[rng.below(tiles.len() as u32) as usize]
}

/// Any cell of a level.
pub fn random_cell(rng: &mut Rng, level: &Level) -> Cell {
    Cell::new(rng.below(level.width() as u32) as i32, rng.below(level.height() as u32) as i32)
}

/// The cells where a body can be placed and stay standing, alive.
pub fn starts(level: &Level, motor: &Motor) -> Vec<Cell> {
    let stands = |cell: &Cell| {
        motor.place(level, *cell).is_ok_and(|mut body| {
            body.footing() == Footing::Ground && motor.step(level, &mut body, Default::default()).is_none()
        })
    };
    level.tiles().map(|(cell, _)| cell).filter(stands).collect()
}

/// The part of a level of at most this size around a cell, and where that cell is in it.
///
/// # Panics
/// If the size is not positive.
pub fn crop(level: &Level, around: Cell, (width, height): (i32, i32)) -> (Level, Cell) {
    let width = width.min(level.width());
    let height = height.min(level.height());
    let left = (around.column - width / 2).clamp(0, level.width() - width);
    let top = (around.row - 2 * height / 3).clamp(0, level.height() - height);
    let mut part = Level::new(width, height).expect("a positive size");
    for (column, row) in (0..height).flat_map(|row| (0..width).map(move |column| (column, row))) {
        part.set([column, row], level.tile([left + column, top + row])).expect("a cell of the part");
    }
    (part, Cell::new(around.column - left, around.row - top))
}
