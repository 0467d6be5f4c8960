//! How far a threat has to walk to each cell near it, and what lies there.

use super::buckets::{Buckets, Entry};
use super::cost_table::CostTable;
use super::direction::{self, START, STRAIGHTS};
use super::{Cost, Grid, STRAIGHT};
use crate::Cell;
use crate::base::area::Area;

/// The threat is taken to move as the mover does. Terrain costs slow nobody, so they do not count.
#[derive(Clone, Debug, Default)]
pub(super) struct Threat {
    table: CostTable,
    queue: Buckets,
    /// The cells within range, and those just past it.
    cells: Vec<u32>,
}

impl Threat {
    pub(super) fn flood(&mut self, grid: &Grid, at: Cell, range: Cost) {
        self.table.reset(grid.frame());
        self.queue.reset(1);
        self.queue.reserve(grid.frame().perimeter());
        self.cells.clear();
        self.cells.reserve(cells_within(grid, range));
        // The queue counts from the cells beside the threat, however far off they are.
        let Some(head_start) = self.seed(grid, at, range) else { return };
        while !self.queue.is_empty() {
            self.queue.advance(usize::MAX, |entries, queue| {
                let costs = &mut self.table.costs;
                for entry in entries {
                    if costs[entry.index()] != entry.cost {
                        continue;
                    }
                    self.cells.push(entry.index() as u32);
                    if entry.cost + head_start >= range {
                        continue;
                    }
                    for (index, length) in neighbours(grid, entry.index()) {
                        if entry.cost + length < costs[index] {
                            costs[index] = entry.cost + length;
                            queue.push(Entry::new(index, costs[index], START));
                        }
                    }
                }
            });
        }
        self.cells.iter().for_each(|&index| self.table.costs[index as usize] += head_start);
        self.table.note(self.cells.iter().map(|&index| index as usize));
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = usize> + '_ {
        self.cells.iter().map(|&index| index as usize)
    }

    /// `Cost::MAX` if the flood did not come here.
    pub(super) fn distance(&self, index: usize) -> Cost {
        self.table.costs[index]
    }

    /// Whether the flood's two arms meet here after passing an obstacle on opposite sides. From such
    /// a cell there is a way out whichever side the threat takes.
    pub(super) fn closes_loop(&self, grid: &Grid, index: usize) -> bool {
        let rank = |index: usize| (self.distance(index), index);
        let earlier = direction::each(grid.exits()[index])
            .filter(|&direction| rank(grid.frame().neighbour(index, direction)) < rank(index))
            .fold(0u8, |set, direction| set | 1 << direction);
        let sides = earlier & STRAIGHTS;
        let joined_pairs = sides & (sides >> 1 | sides << 3) & earlier >> 4;
        sides.count_ones() >= joined_pairs.count_ones() + 2
    }

    /// Queues the open cells whose blocks come nearest the threat, and gives their distance from it.
    fn seed(&mut self, grid: &Grid, at: Cell, range: Cost) -> Option<Cost> {
        let frame = grid.frame();
        let at = [(0, at.column), (1, at.row)].map(|(axis, at)| frame.within(axis, at).unwrap_or(at));
        let block = grid.mover().block();
        let most = (range / STRAIGHT) as i32;
        let span = |axis: usize, reach: i32| {
            let side = frame.side(axis);
            let (low, high) = if frame.wrap.joins(axis) {
                (at[axis] - side / 2 - block[axis], at[axis] + side / 2)
            } else {
                let sky = [0, frame.sky][axis];
                (-sky, side - 1 - sky)
            };
            (
                at[axis].saturating_sub(reach + block[axis] - 1).max(low),
                at[axis].saturating_add(reach).min(high),
            )
        };
        let open_within =
            |reach: i32| Area::new(span(0, reach), span(1, reach)).cells().filter(|&cell| grid.is_open(cell));
        let gaps = |cell: Cell| {
            let gap =
                |axis: usize, first: i32| (first - at[axis]).max(at[axis] - (first + block[axis] - 1)).max(0);
            [gap(0, cell.column), gap(1, cell.row)]
        };
        let mut reaches =
            std::iter::successors(Some(0), |&reach| (reach < most).then(|| most.min(2 * reach + 1)));
        let nearest = reaches
            .find_map(|reach| open_within(reach).map(gaps).map(|[across, down]| across.max(down)).min())?;
        // The whole ring counts as equally near, as the threat's way to it is not known.
        for index in open_within(nearest).filter_map(|cell| frame.index(cell)) {
            if std::mem::replace(&mut self.table.costs[index], 0) != 0 {
                self.queue.push(Entry::new(index, 0, START));
            }
        }
        Some(nearest as Cost * STRAIGHT)
    }
}

/// About the most cells that a flood of some range covers.
pub(super) fn cells_within(grid: &Grid, range: Cost) -> usize {
    let side = 2 * (range / STRAIGHT) as usize + 3;
    side.saturating_mul(side).min(grid.frame().cell_count())
}

/// The cells one move away, each with the length of that move.
pub(super) fn neighbours(grid: &Grid, index: usize) -> impl Iterator<Item = (usize, Cost)> + '_ {
    direction::each(grid.usable_exits(index))
        .map(move |direction| (grid.frame().neighbour(index, direction), direction::length(direction)))
}
