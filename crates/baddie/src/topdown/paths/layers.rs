//! A whole field in four directions, breadth first and with no branch for clutter to upset.

use super::cost_table::CostTable;
use super::direction::{Directions, LEFT, RIGHT};
use super::{Grid, STRAIGHT};

/// Memory for the search, kept between uses.
#[derive(Clone, Debug, Default)]
pub(super) struct Layers {
    /// The exits of the cells that it has yet to reach, between two empty rows.
    unreached: Vec<Directions>,
    /// The cells at one distance, and those at the next.
    fronts: [Vec<u32>; 2],
}

impl Layers {
    /// The ground must be plain, with no joined edges.
    pub(super) fn fill(&mut self, grid: &Grid, goals: impl Iterator<Item = usize>, table: &mut CostTable) {
        let width = grid.frame().width as usize;
        let Self { unreached, fronts: [front, next] } = self;
        unreached.clear();
        unreached.resize(width, 0);
        unreached.extend_from_slice(grid.exits());
        unreached.resize(unreached.len() + width, 0);
        front.clear();
        front.extend(goals.map(|goal| goal as u32));
        front.iter().for_each(|&goal| unreached[goal as usize + width] = 0);
        let mut count = front.len();
        let mut cost = 0;
        while count > 0 {
            next.resize(next.len().max(4 * count), 0);
            table.note(front[..count].iter().map(|&index| index as usize));
            front[..count].iter().for_each(|&index| table.costs[index as usize] = cost);
            count = expand(&front[..count], width, unreached, next);
            std::mem::swap(front, next);
            cost += STRAIGHT;
        }
    }
}

/// Lists the front's unreached neighbours at the start of `next`, and says how many there are.
fn expand(front: &[u32], width: usize, unreached: &mut [Directions], next: &mut [u32]) -> usize {
    let mut count = 0;
    for &index in front {
        let at = index as usize + width;
        let places = &mut next[count..count + 4];
        let mut found = 0;
        // Every neighbour is written, and only those that count are kept.
        let mut offer = |neighbour: usize, is_new: bool| {
            places[found % 4] = neighbour.wrapping_sub(width) as u32;
            found += usize::from(is_new);
        };
        for neighbour in [at + width, at - width] {
            offer(neighbour, std::mem::take(&mut unreached[neighbour]) != 0);
        }
        // At the end of a row, the next cell is no neighbour, and has no exit back.
        for (neighbour, back) in [(at + 1, LEFT), (at - 1, RIGHT)] {
            let is_new = unreached[neighbour] >> back & 1;
            unreached[neighbour] &= is_new.wrapping_sub(1);
            offer(neighbour, is_new != 0);
        }
        count += found;
    }
    count
}
