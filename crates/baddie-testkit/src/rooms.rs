//! Random top-down rooms, and a plain search of them.

use std::collections::{BTreeMap, VecDeque};

use baddie::{Cell, Level, Rng, Tile};

/// A room in which about this share of the cells hold one of `tiles`.
///
/// # Panics
/// If the size is not one that a level can have.
pub fn scattered(rng: &mut Rng, [width, height]: [usize; 2], share: f32, tiles: &[Tile]) -> Level {
    let mut level = Level::new(width, height).expect("a valid size");
    for cell in level.clone().tiles().map(|(cell, _)| cell) {
        if rng.unit() < share {
            level.set(cell, pick(rng, tiles)).expect("a cell of the level");
        }
    }
    level
}

/// Rooms 16 tiles square, with a door two tiles wide somewhere in each wall.
///
/// # Panics
/// If a side is not a multiple of 16 that a level can have.
pub fn with_doors(rng: &mut Rng, [width, height]: [i32; 2]) -> Level {
    const ROOM: i32 = 16;
    let mut level = Level::new(width, height).expect("a valid size");
    for top in (0..height).step_by(ROOM as usize) {
        for left in (0..width).step_by(ROOM as usize) {
            let doors = [(); 2].map(|()| 1 + rng.below(ROOM as u32 - 2) as i32);
            for along in 0..ROOM {
                for (cell, door) in [[left + along, top], [left, top + along]].into_iter().zip(doors) {
                    if !(door..door + 2).contains(&along) {
                        level.set(cell, Tile::Solid).expect("a cell of the level");
                    }
                }
            }
        }
    }
    level
}

/// One of some choices.
pub fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.below(choices.len() as u32) as usize]
}

/// Whether an enemy may walk on all of the block that has this cell at its top left.
pub fn fits(level: &Level, at: Cell, [columns, rows]: [i32; 2]) -> bool {
    let mut cells =
        (0..rows).flat_map(|row| (0..columns).map(move |column| [at.column + column, at.row + row]));
    cells.all(|cell| {
        level
            .wrapped(cell)
            .is_some_and(|cell| matches!(level.tile(cell), Tile::Empty | Tile::Pill | Tile::Health))
    })
}

/// Every cell where a block fits.
pub fn open_cells(level: &Level, block: [i32; 2]) -> Vec<Cell> {
    level.tiles().map(|(cell, _)| cell).filter(|&cell| fits(level, cell, block)).collect()
}

/// How many moves in four directions take a block to each cell that it can reach.
pub fn breadth_first(level: &Level, from: Cell, block: [i32; 2]) -> BTreeMap<Cell, u32> {
    let mut moves = BTreeMap::from([(from, 0)]);
    let mut queue = VecDeque::from([from]);
    while let Some(cell) = queue.pop_front() {
        for [dx, dy] in [[1, 0], [0, 1], [-1, 0], [0, -1]] {
            let next = level.wrapped([cell.column + dx, cell.row + dy]);
            if let Some(next) = next.filter(|next| fits(level, *next, block) && !moves.contains_key(next)) {
                moves.insert(next, moves[&cell] + 1);
                queue.push_back(next);
            }
        }
    }
    moves
}
