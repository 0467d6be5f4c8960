//! Random levels, and doors for them.

use baddie::{Cell, Level, Rng, Tile, World};

use super::{Door, SECOND};
use crate::rooms::{pick, scattered};

/// A whole number from `low` to `high`.
pub(super) fn between(rng: &mut Rng, low: i32, high: i32) -> i32 {
    low + rng.below((high - low + 1) as u32) as i32
}

/// A level, and the places where a door would make sense.
pub(super) fn random(rng: &mut Rng, world: World) -> (Level, Vec<Vec<Cell>>) {
    let (mut level, is_built) = match (world, rng.below(3)) {
        (World::Platformer, 0) => (crate::levels::random(rng.next_u64(), between(rng, 18, 28), 12), false),
        (World::Platformer, _) => (storeys(rng), true),
        (_, 0) => {
            (scattered(rng, [20, 13], 0.2, &[Tile::Solid, Tile::Solid, Tile::Tree, Tile::Water]), false)
        }
        _ => (rooms(rng), true),
    };
    if world == World::Topdown {
        // Grass is where a player hides.
        let corner = crate::levels::random_cell(rng, &level);
        fill(
            &mut level,
            [corner.column, corner.column + 2],
            [corner.row, corner.row + 2],
            Tile::Empty,
            Tile::Grass,
        );
    }
    // A scene file's rows have no low blocks.
    let level: Level = level.to_string().parse().expect("its own text");
    let doorways = doorways(&level, if is_built { 3 } else { 2 });
    (level, doorways)
}

fn fill(level: &mut Level, [left, right]: [i32; 2], [top, bottom]: [i32; 2], old: Tile, new: Tile) {
    for cell in (top..=bottom).flat_map(|row| (left..=right).map(move |column| Cell::new(column, row))) {
        if level.contains(cell) && level.tile(cell) == old {
            level.set(cell, new).expect("a cell of the level");
        }
    }
}

/// Floors with holes, platforms and ladders, over ground with pits and spikes.
fn storeys(rng: &mut Rng) -> Level {
    let width = between(rng, 18, 28);
    let storey = pick(rng, &[3, 3, 4]);
    let count = between(rng, 2, 3);
    let ground = storey * count + 1;
    let mut level = Level::new(width, ground + 2).expect("a valid size");
    fill(&mut level, [0, width], [ground, ground + 1], Tile::Empty, Tile::Solid);
    for _ in 0..rng.below(3) {
        let left = between(rng, 2, width - 5);
        let (depth, tile) = pick(rng, &[(0, Tile::Empty), (1, Tile::Empty), (0, Tile::Hazard)]);
        fill(&mut level, [left, left + between(rng, 0, 2)], [ground, ground + depth], Tile::Solid, tile);
    }
    for row in (1..count).map(|floor| ground - floor * storey) {
        let mut left = between(rng, -2, 2);
        while left < width {
            let right = left + between(rng, 2, 9);
            let tile = pick(rng, &[Tile::Solid, Tile::Solid, Tile::OneWay]);
            fill(&mut level, [left, right], [row, row], Tile::Empty, tile);
            left = right + between(rng, 2, 5);
        }
        for column in Vec::from_iter((0..rng.below(3)).map(|_| between(rng, 0, width - 1))) {
            for old in [Tile::Empty, Tile::Solid, Tile::OneWay] {
                fill(&mut level, [column; 2], [row, row + storey - 1], old, Tile::Ladder);
            }
        }
    }
    level
}

/// Rooms that are joined by gaps of one or two tiles.
fn rooms(rng: &mut Rng) -> Level {
    let size = [between(rng, 5, 7), between(rng, 5, 6)];
    let counts = [between(rng, 2, 4), between(rng, 1, 3)];
    let [width, height] = [0, 1].map(|axis| size[axis] * counts[axis] - 1);
    let mut level = scattered(rng, [width as usize, height as usize], 0.03, &[Tile::Solid]);
    for (axis, across) in [(0, 1), (1, 0)] {
        let mut put = |line: i32, along: [i32; 2], old, new| {
            let spans = if axis == 0 { [[line; 2], along] } else { [along, [line; 2]] };
            fill(&mut level, spans[0], spans[1], old, new);
        };
        for line in (1..counts[axis]).map(|room| room * size[axis] - 1) {
            put(line, [0, width.max(height)], Tile::Empty, Tile::Solid);
            for room in 0..counts[across] {
                let first = room * size[across] + between(rng, 0, size[across] - 3);
                put(line, [first, first + pick(rng, &[-1, 0, 0, 0, 1, 1, 1])], Tile::Solid, Tile::Empty);
            }
        }
    }
    level
}

/// Every straight run of empty cells, up to a length, that has a solid at each end.
fn doorways(level: &Level, longest: i32) -> Vec<Vec<Cell>> {
    let solids = level.tiles().filter(|&(_, tile)| tile == Tile::Solid);
    let runs = solids.flat_map(|(cell, _)| [[1, 0], [0, 1]].map(|way| (cell, way))).filter_map(
        |(from, [dx, dy])| {
            let at = |step: i32| Cell::new(from.column + dx * step, from.row + dy * step);
            let end = (1..=longest + 1)
                .find(|&step| !level.contains(at(step)) || level.tile(at(step)) != Tile::Empty)?;
            (end > 1 && level.contains(at(end)) && level.tile(at(end)) == Tile::Solid)
                .then(|| (1..end).map(at).collect())
        },
    );
    runs.collect()
}

/// Up to three doors, each with its own rhythm: from a flicker to one change in the whole scene.
pub(super) fn doors(rng: &mut Rng, mut doorways: Vec<Vec<Cell>>, ticks: usize) -> Vec<Door> {
    let mut doors = Vec::new();
    for _ in 0..pick(rng, &[1, 1, 2, 2, 3]) {
        if doorways.is_empty() {
            break;
        }
        let cells = doorways.swap_remove(rng.below(doorways.len() as u32) as usize);
        doorways.retain(|other| other.iter().all(|cell| !cells.contains(cell)));
        let rhythms = [
            [0.25, 0.25],
            [0.5, 1.0],
            [1.0, 1.0],
            [2.0, 2.0],
            [1.0, 4.0],
            [4.0, 1.5],
            [5.0, 5.0],
            [9.0, 30.0],
        ];
        let spells = pick(rng, &rhythms);
        let jitter = pick(rng, &[0.0, 0.0, 0.5]);
        let mut switches = vec![pick(rng, &[1, SECOND / 2, 2 * SECOND, 6 * SECOND])];
        while let Some(&last) = switches.last().filter(|&&last| last < ticks) {
            let seconds = spells[(switches.len() - 1) % 2] * (1.0 + jitter * (2.0 * rng.unit() - 1.0));
            switches.push(last + (seconds * SECOND as f32) as usize);
        }
        doors.push(Door { cells, switches });
    }
    doors
}
