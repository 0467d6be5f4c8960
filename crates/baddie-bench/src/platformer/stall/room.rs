//! A crowded room, and edits that never cut the player off. No planner has a say in either.

use std::collections::BTreeSet;

use baddie::{Cell, Level, Observation, Rng, Sim, Tile};
use baddie_testkit::levels::random_cell;
use baddie_testkit::rooms::pick;

use crate::Failure;

const SIDE: i32 = 32;
const PLATFORMS: usize = 90;
pub const HUNTER: Cell = Cell::new(1, SIDE - 2);
pub const PLAYER: Cell = Cell::new(SIDE - 2, 2);

/// A flight of ledges from the floor to the player, among a scatter of short platforms.
pub fn level() -> Result<Level, Failure> {
    let mut level = Level::new(SIDE, SIDE)?;
    (0..SIDE).try_for_each(|column| level.set([column, SIDE - 1], Tile::Solid))?;
    for step in 0..14 {
        level.set([PLAYER.column - 2 * step, PLAYER.row + 1 + 2 * step], Tile::OneWay)?;
    }
    let mut rng = Rng::new(1);
    let mut placed = 0;
    while placed < PLATFORMS {
        let mut next = level.clone();
        let left = random_cell(&mut rng, &level);
        let tile = pick(&mut rng, &[Tile::Solid, Tile::Solid, Tile::OneWay]);
        for column in left.column..SIDE.min(left.column + 1 + rng.below(4) as i32) {
            next.set([column, left.row], tile)?;
        }
        if stands(&next, HUNTER) && is_connected(&next) {
            level = next;
            placed += 1;
        }
    }
    Ok(level)
}

/// A change to any tile above the floor. Each has a seed of its own, so that hunters who take
/// different routes meet the same edits, but for those that would have been on a body.
pub fn edit(sim: &Sim, seed: u64) -> Result<(Cell, Tile), Failure> {
    let mut rng = Rng::new(seed);
    loop {
        let mut level = sim.level().clone();
        let cell = random_cell(&mut rng, &level);
        let added = pick(&mut rng, &[Tile::Solid, Tile::Solid, Tile::OneWay]);
        let tile = if level.tile(cell) == Tile::Empty { added } else { Tile::Empty };
        level.set(cell, tile)?;
        let block = Observation::new(cell.centre(), [1.0, 1.0]);
        let is_clear = sim.actors().all(|actor| !actor.observation().overlaps(&block));
        if cell.row < SIDE - 1 && is_clear && is_connected(&level) {
            return Ok((cell, tile));
        }
    }
}

fn is_open(level: &Level, cell: Cell) -> bool {
    level.contains(cell) && level.tile(cell) != Tile::Solid
}

fn stands(level: &Level, cell: Cell) -> bool {
    is_open(level, cell) && level.tile([cell.column, cell.row + 1]) != Tile::Empty
}

/// Where easy hops end: up to three cells up, up to two across, and straight down.
fn hops(level: &Level, from: Cell) -> impl Iterator<Item = Cell> {
    let open = move |cell: &Cell| is_open(level, *cell);
    let peaks = (0..=3).map(move |rise| Cell::new(from.column, from.row - rise)).take_while(open);
    let across = move |peak: Cell, way: i32| {
        (0..=2).map(move |step| Cell::new(peak.column + way * step, peak.row)).take_while(open)
    };
    let fall = |from: Cell| {
        (from.row..SIDE).map(|row| Cell::new(from.column, row)).find(|&cell| stands(level, cell))
    };
    peaks.flat_map(move |peak| across(peak, -1).chain(across(peak, 1))).filter_map(fall)
}

/// Whether easy hops lead to the player from everywhere that a body can stand.
fn is_connected(level: &Level) -> bool {
    let mut left = Vec::from_iter(level.tiles().map(|(cell, _)| cell).filter(|&cell| stands(level, cell)));
    let mut connected = BTreeSet::from([PLAYER]);
    loop {
        let before = left.len();
        left.retain(|&cell| {
            let leads = hops(level, cell).any(|end| connected.contains(&end));
            connected.extend(leads.then_some(cell));
            !leads
        });
        if left.len() == before {
            return left.is_empty();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wall_or_a_deep_pit_cuts_the_player_off() {
        let room = level().unwrap();
        assert!(is_connected(&room));
        let mut walled = room.clone();
        (0..SIDE).for_each(|row| walled.set([16, row], Tile::Solid).unwrap());
        assert!(!is_connected(&walled));
        let mut pitted = room;
        for row in SIDE - 5..SIDE - 1 {
            pitted.set([0, row], Tile::Empty).unwrap();
            pitted.set([1, row], Tile::Solid).unwrap();
        }
        assert!(!is_connected(&pitted));
    }
}
