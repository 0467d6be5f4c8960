//! A whole field in four directions, written a run of cells at a time.
//!
//! A walk up or down a column sends a run along each row, and a run starts a new walk just past each
//! corner. A better route may overwrite a cell, but where there is room that is much quicker than a
//! queue of cells.

use super::buckets::{Buckets, Entry};
use super::cost_table::CostTable;
use super::direction::{DOWN, Direction, Directions, LEFT, RIGHT, STRAIGHTS, UP};
use super::{Cost, Grid, STRAIGHT};

/// Walks are put in order up to this many tiles ahead. Their order affects only the time taken.
const LOOKAHEAD: Cost = 40;
/// With fewer cells than this for each that is at a corner, runs are too short to pay.
const CELLS_A_CORNER: usize = 8;
/// It gives up after this many writes for each cell, as it may with many goals.
const MOST_WRITES: usize = 3;
/// As many cells as there are exits in a `u32`.
const LEAP: usize = 4;

pub(super) fn suits(grid: &Grid) -> bool {
    grid.corners() * CELLS_A_CORNER <= grid.frame().cell_count()
}

/// Whether a cell has two exits at right angles and a wall between them.
pub(super) fn is_at_corner(exits: Directions) -> bool {
    let sides = exits & STRAIGHTS;
    sides & (sides >> 1 | sides << 3) & !(exits >> 4) != 0
}

/// Fills a table in which only the goals are written, unless it gives up. The ground must be plain, with
/// no joined edges.
pub(super) fn fill(
    grid: &Grid,
    goals: impl Iterator<Item = usize>,
    table: &mut CostTable,
    walks: &mut Buckets,
) -> bool {
    walks.reset(LOOKAHEAD);
    goals.for_each(|goal| [UP, DOWN].into_iter().for_each(|way| walks.push(Entry::new(goal, 0, way))));
    let exits = grid.exits();
    let width = grid.frame().width as usize;
    let mut writes = 0;
    let most = MOST_WRITES * exits.len();
    while !walks.is_empty() && writes <= most {
        walks.advance(usize::MAX, |entries, walks| {
            for entry in entries {
                let mut index = entry.index();
                let way = entry.arrival();
                while writes <= most {
                    let costs = &mut table.costs[..exits.len()];
                    let mut row = Row { exits, costs, width, walks, latest: entry.cost };
                    let first = row.run::<LEFT>(index);
                    let last = row.run::<RIGHT>(index);
                    let next = row.step(index, way);
                    table.note(first..last + 1);
                    writes += last + 1 - first;
                    let Some(next) = next else { break };
                    index = next;
                }
            }
        });
    }
    writes <= most
}

struct Row<'a> {
    exits: &'a [Directions],
    costs: &'a mut [Cost],
    width: usize,
    walks: &'a mut Buckets,
    /// The place in the queue of the walk in hand.
    latest: Cost,
}

impl Row<'_> {
    /// Returns the last cell that it improves.
    #[inline(always)]
    fn run<const WAY: Direction>(&mut self, mut index: usize) -> usize {
        let (up_and_back, down_and_back) =
            if WAY == RIGHT { (4 + LEFT, 4 + DOWN) } else { (4 + UP, 4 + RIGHT) };
        let mut cost = self.costs[index];
        let mut exits = self.exits[index];
        // Each of these cells has an exit onward, so `exits` stays true of that.
        while exits >> WAY & 1 != 0 && self.leap::<WAY>(index, cost, [up_and_back, down_and_back]) {
            index = if WAY == RIGHT { index + LEAP } else { index - LEAP };
            cost += LEAP as Cost * STRAIGHT;
        }
        while exits >> WAY & 1 != 0 {
            let next = if WAY == RIGHT { index + 1 } else { index - 1 };
            cost += STRAIGHT;
            if self.costs[next] <= cost {
                break;
            }
            (index, self.costs[next], exits) = (next, cost, self.exits[next]);
            let open = 1 << up_and_back | 1 << down_and_back;
            if exits & open != open {
                for (way, back) in [(UP, up_and_back), (DOWN, down_and_back)] {
                    if exits >> back & 1 == 0
                        && let Some(start) = self.step(index, way)
                    {
                        let place = cost.max(self.latest).min(self.latest + LOOKAHEAD * STRAIGHT) + STRAIGHT;
                        self.walks.push(Entry::new(start, place, way));
                    }
                }
            }
        }
        index
    }

    /// Writes the next few cells at once, if it improves them all and none has a corner or ends the run.
    #[inline(always)]
    fn leap<const WAY: Direction>(
        &mut self,
        index: usize,
        cost: Cost,
        [up_and_back, down_and_back]: [Direction; 2],
    ) -> bool {
        let first = if WAY == RIGHT { index + 1 } else { index.wrapping_sub(LEAP) };
        let exits = self.exits.get(first..).and_then(<[_]>::first_chunk::<LEAP>);
        let known = self.costs.get_mut(first..).and_then(<[_]>::first_chunk_mut::<LEAP>);
        let Some(&exits) = exits else { return false };
        let Some(known) = known else { return false };
        let exits = u32::from_le_bytes(exits);
        let stops = !(exits >> WAY)
            | exits >> UP & !(exits >> up_and_back)
            | exits >> DOWN & !(exits >> down_and_back);
        let offers: [Cost; LEAP] =
            std::array::from_fn(|at| cost + STRAIGHT * if WAY == RIGHT { at + 1 } else { LEAP - at } as Cost);
        let gains =
            stops & 0x0101_0101 == 0 && (0..LEAP).fold(true, |all, at| all & (offers[at] < known[at]));
        if gains {
            *known = offers;
        }
        gains
    }

    /// The cell above or below, if a move there improves it.
    #[inline(always)]
    fn step(&mut self, index: usize, way: Direction) -> Option<usize> {
        if self.exits[index] >> way & 1 == 0 {
            return None;
        }
        let next = if way == UP { index - self.width } else { index + self.width };
        let cost = self.costs[index] + STRAIGHT;
        (cost < self.costs[next]).then(|| {
            self.costs[next] = cost;
            next
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::{DistanceField, Mover};
    use super::*;
    use crate::{Cell, Level, Rng, Tile};

    #[test]
    fn runs_and_layers_give_the_field_that_a_search_does() {
        let mut rng = Rng::new(1);
        let mut by_runs = DistanceField::default();
        let mut suited = 0;
        for round in 0..300 {
            let [width, height] = [150, 60].map(|most| 1 + rng.below(most));
            let mut level = Level::new(width as usize, height as usize).unwrap();
            let mut cell = || Cell::new(rng.below(width) as i32, rng.below(height) as i32);
            for wall in 0..width * height / if round % 30 < 3 { 6 } else { 100 } {
                let start = cell();
                let by = [[1, 0], [0, 1]][wall as usize % 2];
                (0..round % 30)
                    .for_each(|along| _ = level.set(start.plus(by.map(|part| part * along)), Tile::Solid));
            }
            let mut goals = Vec::from_iter((0..[1, 1, 3, 60][round as usize % 4]).map(|_| cell()));
            goals.sort_unstable();
            let grid = Grid::new(&level, Mover::default());
            let mut by_cells = DistanceField::new(&grid, goals.clone());
            by_runs.restart(&grid, goals);
            by_runs.fill(&grid);
            for (cell, _) in level.tiles() {
                by_cells.search(&grid, cell, &mut { u32::MAX });
                assert_eq!(by_runs.distance(cell), by_cells.distance(cell), "round {round}, {cell}");
            }
            suited += u32::from(suits(&grid));
        }
        assert!((200..295).contains(&suited), "{suited}");
    }
}
