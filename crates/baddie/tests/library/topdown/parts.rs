//! Saws, solid movers, timed tiles and links, from above.

mod bodies;
mod company;
mod routes;

use baddie::Rng;
use baddie::machinery::{Link, Mover, Timed};
use baddie_testkit::rooms::{self, pick};

use super::*;

fn mover(tile: Tile, at: [f32; 2], to: [f32; 2], speed: f32) -> Mover {
    let mut mover = Mover::new(at, [1.0, 1.0], [to]);
    (mover.tile, mover.speed) = (tile, speed);
    mover
}

fn level(rows: &str) -> Level {
    rows.split_whitespace().collect::<Vec<_>>().join("\n").parse().unwrap()
}

/// A room with a few walls, and some parts between its first and last columns.
fn workshop(rng: &mut Rng, links: u32) -> Level {
    let mut level = rooms::scattered(rng, [14, 7], 0.15, &[Tile::Solid]);
    for _ in 0..2 + rng.below(3) {
        let column = 2 + rng.below(9) as i32;
        let row = rng.below(7) as i32;
        let tile = pick(rng, &[Tile::Hazard, Tile::Hazard, Tile::Solid]);
        let speed = 1.5 + 4.0 * rng.unit();
        let [x, y] = [column as f32, row as f32];
        match rng.below(4) {
            0 => level.add_mover(mover(tile, [x, 0.0], [x, 6.0], speed)),
            1 => level.add_mover(mover(tile, [x, y], [2.0 + 9.0 * rng.unit(), 6.0 * rng.unit()], speed)),
            _ => {
                let to = [column + rng.below(2) as i32, 6];
                let off = pick(rng, &[1.0, 1.5, 2.5]);
                let mut timed =
                    Timed::new([column, pick(rng, &[0, 0, 1])], to, tile, 0.3 + 2.0 * rng.unit(), off);
                timed.offset = 3.0 * rng.unit();
                level.add_timed(timed)
            }
        }
        .unwrap();
    }
    let cells = rooms::open_cells(&level, [1, 1]);
    let cells = Vec::from_iter(cells.into_iter().filter(|cell| (2..12).contains(&cell.column)));
    for _ in 0..links {
        let mut link = Link::new(pick(rng, &cells), pick(rng, &cells));
        (link.time, link.both_ways) = (pick(rng, &[0.0, 0.5]), rng.below(2) == 0);
        link.team = pick(rng, &[None, None, Some("players")]).map(String::from);
        _ = level.add_link(link);
    }
    for (column, row) in [0, 1, 12, 13].into_iter().flat_map(|column| (0..7).map(move |row| (column, row))) {
        level.set([column, row], Tile::Empty).unwrap();
    }
    level
}

impl Room {
    fn deaths(&self) -> usize {
        self.count(|event| matches!(event, Event::Died { .. }))
    }

    fn entries(&self) -> usize {
        self.count(|event| matches!(event, Event::EnteredLink { .. }))
    }

    /// Spikes over whole columns, as they were written.
    fn spikes(&mut self, [left, right]: [i32; 2], on: f32, off: f32) {
        let at = self.cell(left, 0);
        let to = self.cell(right, self.sim.level().height() - 1);
        self.sim.add_timed(Timed::new(at, to, Tile::Hazard, on, off)).unwrap();
    }
}
