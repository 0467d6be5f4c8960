//! The inner loops of a distance field.

use super::buckets::{Buckets, Entry};
use super::direction::{self, START};
use super::{Cost, Grid, STRAIGHT};
use crate::Wrap;

/// How many entries are expanded between copies to the queue.
const BATCH: usize = 16;

/// Offers each entry's route to its neighbours, and queues those that it improves.
pub(super) fn expand(grid: &Grid, entries: &[Entry], costs: &mut [Cost], queue: &mut Buckets) {
    if !grid.is_plain() || grid.frame().wrap != Wrap::None {
        any_ground(grid, entries, costs, queue);
    } else if grid.mover().diagonal() {
        plain_ground::<true>(grid, entries, costs, queue);
    } else {
        plain_ground::<false>(grid, entries, costs, queue);
    }
}

fn any_ground(grid: &Grid, entries: &[Entry], costs: &mut [Cost], queue: &mut Buckets) {
    let frame = grid.frame();
    let exits = grid.exits();
    let onward = grid.onward();
    for entry in entries {
        let index = entry.index();
        if costs[index] != entry.cost {
            continue;
        }
        // With terrain costs, the order of two moves matters, so every exit has to be tried.
        let arrival = if grid.is_plain() { entry.arrival() } else { START };
        for direction in direction::each(onward[arrival][usize::from(exits[index])]) {
            let from = frame.neighbour(index, direction);
            let cost = entry.cost.saturating_add(direction::length(direction) * grid.terrain(index));
            if cost < costs[from] {
                costs[from] = cost;
                queue.push(Entry::new(from, cost, direction));
            }
        }
    }
}

/// The same for plain ground with no joined edges, about twice as fast. No sum can overflow here.
fn plain_ground<const EIGHT_WAY: bool>(
    grid: &Grid,
    entries: &[Entry],
    costs: &mut [Cost],
    queue: &mut Buckets,
) {
    let exits = &grid.exits()[..costs.len()];
    let onward = grid.onward();
    let strides: [isize; 8] = std::array::from_fn(|direction| grid.frame().stride(direction));
    let mut improved = [Entry::default(); 8 * BATCH];
    queue.fill_next_two(|next, after_next, boundary| {
        for batch in entries.chunks(BATCH) {
            let mut count = 0;
            for entry in batch {
                let index = entry.index();
                // With four directions, the first route to a cell is the best.
                if EIGHT_WAY && costs[index] != entry.cost {
                    continue;
                }
                for direction in direction::each(onward[entry.arrival()][usize::from(exits[index])]) {
                    let from = index.wrapping_add_signed(strides[direction]);
                    let cost = entry.cost + if EIGHT_WAY { direction::length(direction) } else { STRAIGHT };
                    let offer = Entry::new(from, cost, direction);
                    let known = costs[from];
                    costs[from] = known.min(cost);
                    if !EIGHT_WAY || cost < boundary {
                        // Always writing, and counting only gains, saves a branch that is hard to predict.
                        improved[count % (8 * BATCH)] = offer;
                        count += usize::from(cost < known);
                    } else if cost < known {
                        after_next.push(offer);
                    }
                }
            }
            next.extend_from_slice(&improved[..count]);
        }
    });
}
