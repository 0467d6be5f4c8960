//! Seeded levels with loops, in which a faster body can keep ahead of one hunter for ever.

use baddie::{Level, Rng, Tile, World};

/// A maze, a hall of pillars or a block of rooms from above, or floors with gaps and ladders from the side.
#[must_use]
pub fn level(world: World, seed: u64) -> Level {
    let rng = &mut Rng::new(seed);
    match (world, seed % 3) {
        (World::Platformer, kind) => floors(rng, kind),
        (_, 0) => maze(rng, 1),
        (_, 1) => maze(rng, 2),
        _ => pillars(rng),
    }
}

fn between(rng: &mut Rng, least: i32, most: i32) -> i32 {
    least + rng.below((most - least + 1) as u32) as i32
}

fn fill(level: &mut Level, [left, top]: [i32; 2], [width, height]: [i32; 2], tile: Tile) {
    for cell in (top..top + height).flat_map(|row| (left..left + width).map(move |column| [column, row])) {
        // A feature may run off the level.
        _ = level.set(cell, tile);
    }
}

fn blank(width: i32, height: i32, tile: Tile) -> Level {
    let mut level = Level::new(width, height).expect("a size within the limits");
    fill(&mut level, [0, 0], [width, height], tile);
    level
}

/// Junctions that a random tree joins, and then most of the other passages between them.
fn maze(rng: &mut Rng, width: i32) -> Level {
    let columns = between(rng, 5, 7);
    let rows = between(rng, 4, 5);
    let pitch = width + between(rng, 3, 4);
    let mut level = blank((columns - 1) * pitch + width, (rows - 1) * pitch + width, Tile::Solid);
    let mut passages = Vec::new();
    for (column, row) in (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row))) {
        passages.extend((column + 1 < columns).then(|| (rng.next_u64(), [column, row], [1, 0])));
        passages.extend((row + 1 < rows).then(|| (rng.next_u64(), [column, row], [0, 1])));
    }
    passages.sort_unstable();
    let mut groups = Vec::from_iter(0..columns * rows);
    for (_, [column, row], [across, down]) in passages {
        let [one, other] =
            [row * columns + column, (row + down) * columns + column + across].map(|at| groups[at as usize]);
        if one != other || rng.below(5) < 3 {
            groups.iter_mut().filter(|group| **group == other).for_each(|group| *group = one);
            fill(
                &mut level,
                [column * pitch, row * pitch],
                [across * pitch + width, down * pitch + width],
                Tile::Empty,
            );
        }
    }
    level
}

/// Blocks that never touch each other or the edge.
fn pillars(rng: &mut Rng) -> Level {
    let columns = between(rng, 3, 4);
    let rows = between(rng, 2, 3);
    let mut level = blank(columns * 8 + 1, rows * 8 + 1, Tile::Empty);
    for (column, row) in (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row))) {
        let size = [between(rng, 3, 7), between(rng, 3, 7)];
        let corner =
            [column * 8 + 1 + between(rng, 0, 7 - size[0]), row * 8 + 1 + between(rng, 0, 7 - size[1])];
        fill(&mut level, corner, size, Tile::Solid);
    }
    level
}

/// Each floor has two or three ways through: gaps to jump up, ladders, or for the last kind either.
fn floors(rng: &mut Rng, kind: u64) -> Level {
    let width = between(rng, 30, 44);
    let count = between(rng, 3, 4);
    let spacing = if kind == 1 { 4 } else { 3 };
    let mut level = blank(width, count * spacing + 1, Tile::Empty);
    for floor in 1..=count {
        fill(&mut level, [0, floor * spacing], [width, 1], Tile::Solid);
    }
    for row in (1..count).map(|floor| floor * spacing) {
        let ways = between(rng, 2, 3);
        for way in 0..ways {
            let column = way * (width - 2) / (ways - 1).max(1) + between(rng, -5, 5);
            let column = column.clamp(0, width - 2);
            if kind == 1 || kind == 2 && rng.below(2) == 0 {
                fill(&mut level, [column, row], [1, spacing], Tile::Ladder);
            } else if (column..column + 2).all(|column| level.tile([column, row - 1]) == Tile::Empty) {
                fill(&mut level, [column, row], [2, 1], Tile::Empty);
            }
        }
    }
    level
}
