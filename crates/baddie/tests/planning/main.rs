//! Platformer planning on demand: under edits, with broken step functions, and across rollbacks.

mod broken;
mod busy_tile;
mod rollback;
mod sharing;

use baddie::{Level, Sim, Tile};

/// Fills an empty cell, and empties any other.
fn toggle(sim: &mut Sim, cell: [i32; 2]) {
    let tile = if sim.level().tile(cell) == Tile::Empty { Tile::Solid } else { Tile::Empty };
    sim.set_tile(cell, tile).unwrap();
}

/// A level that is solid where a function of the column and row says so.
fn level_of([width, height]: [i32; 2], is_solid: impl Fn(i32, i32) -> bool) -> Level {
    let mut level = Level::new(width, height).unwrap();
    let cells = (0..height).flat_map(|row| (0..width).map(move |column| [column, row]));
    for cell in cells.filter(|&[column, row]| is_solid(column, row)) {
        level.set(cell, Tile::Solid).unwrap();
    }
    level
}
