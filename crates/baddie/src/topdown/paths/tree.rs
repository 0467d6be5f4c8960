//! The routes that a best-first search has tried, and the order in which to extend them.

use super::Grid;
use super::direction::{self, Direction, START};
use super::frame::Frame;
use crate::Cell;

/// Finer than a field's units, so that of two long routes the shorter always wins.
pub(super) type FineCost = u64;

const STRAIGHT: FineCost = 1_136_689;
const DIAGONAL: FineCost = 1_607_521;
/// A bucket spans a quarter of a tile or so.
const BUCKET_SHIFT: u32 = 18;
/// The most that one move over the dearest terrain can add to an estimate, in tiles.
const DEAREST_MOVE: i32 = 363;
const NONE: u32 = u32::MAX;

pub(super) const fn length(direction: Direction) -> FineCost {
    if direction::is_diagonal(direction) { DIAGONAL } else { STRAIGHT }
}

/// The end of a route.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub cost: FineCost,
    column: u16,
    row: u16,
    arrival: u8,
    parent: u32,
    next_in_bucket: u32,
}

impl Node {
    #[inline]
    pub(super) fn cell(&self) -> Cell {
        Cell::new(self.column.into(), self.row.into())
    }

    #[inline]
    pub(super) fn arrival(&self) -> Direction {
        self.arrival.into()
    }
}

/// Nodes wait in a ring of buckets by their estimated total cost, newest first within a bucket. That
/// is cheaper than a heap but not quite in order, so a cell may be extended twice, and the search
/// ends only when no bucket is left that could beat the best route to the goal.
#[derive(Clone, Default)]
pub(super) struct Tree {
    frame: Frame,
    diagonal: bool,
    goal: Cell,
    nodes: Vec<Node>,
    /// The least cost found for each cell.
    least: Vec<FineCost>,
    /// The first node in each bucket. The length is a power of two.
    buckets: Vec<u32>,
    current: u64,
    last: u64,
    /// The cost and node of the best route to the goal.
    best: (FineCost, u32),
}

impl Tree {
    pub(super) fn restart(&mut self, grid: &Grid, from: Cell, goal: Cell) {
        self.forget();
        (self.frame, self.diagonal, self.goal) = (grid.frame(), grid.mover().diagonal(), goal);
        self.least.resize(self.frame.cell_count(), FineCost::MAX);
        let widest_leap = DEAREST_MOVE.max(2 * (self.frame.width + self.frame.height));
        let ring = ((widest_leap as u64 * STRAIGHT) >> BUCKET_SHIFT) + 2;
        self.buckets.resize(ring.next_power_of_two() as usize, NONE);
        self.current = self.estimate(from) >> BUCKET_SHIFT;
        (self.last, self.best) = (self.current, (FineCost::MAX, NONE));
        self.offer(from, 0, START, NONE);
    }

    #[inline]
    pub(super) fn goal(&self) -> Cell {
        self.goal
    }

    /// Adds a route, unless one as good is known.
    #[inline(always)]
    pub(super) fn offer(&mut self, cell: Cell, cost: FineCost, arrival: Direction, parent: u32) {
        let least = &mut self.least[self.frame.index_within(cell)];
        if cost >= *least {
            return;
        }
        *least = cost;
        let id = self.nodes.len() as u32;
        let bucket = (cost + self.estimate(cell)) >> BUCKET_SHIFT;
        if cell == self.goal {
            self.best = (cost, id);
        }
        self.last = self.last.max(bucket);
        let next_in_bucket = std::mem::replace(self.bucket(bucket), id);
        let column = cell.column as u16;
        let row = cell.row as u16;
        self.nodes.push(Node { cost, column, row, arrival: arrival as u8, parent, next_in_bucket });
    }

    /// The next node to extend, with its id.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<(u32, Node)> {
        loop {
            let id = *self.bucket(self.current);
            if id == NONE {
                self.current += 1;
                if self.current > self.last || self.current << BUCKET_SHIFT >= self.best.0 {
                    return None;
                }
                continue;
            }
            let node = self.nodes[id as usize];
            *self.bucket(self.current) = node.next_in_bucket;
            let is_current = node.cost == self.least[self.frame.index_within(node.cell())];
            if is_current && (self.best.1 == NONE || node.cost + self.estimate(node.cell()) < self.best.0) {
                return Some((id, node));
            }
        }
    }

    /// The best route's nodes, from the goal back to the start.
    pub(super) fn route_back(&self) -> impl Iterator<Item = &Node> + Clone {
        std::iter::successors(self.nodes.get(self.best.1 as usize), |node| {
            self.nodes.get(node.parent as usize)
        })
    }

    /// The cost to the goal if nothing were in the way.
    #[inline(always)]
    fn estimate(&self, cell: Cell) -> FineCost {
        let across = FineCost::from(self.frame.gap(0, cell.column, self.goal.column));
        let down = FineCost::from(self.frame.gap(1, cell.row, self.goal.row));
        let saving = if self.diagonal { 2 * STRAIGHT - DIAGONAL } else { 0 };
        (across + down) * STRAIGHT - across.min(down) * saving
    }

    #[inline(always)]
    fn bucket(&mut self, number: u64) -> &mut u32 {
        let place = number as usize & (self.buckets.len() - 1);
        &mut self.buckets[place]
    }

    /// Clears only what the last search touched.
    fn forget(&mut self) {
        if self.nodes.is_empty() {
            return;
        }
        for number in self.current..=self.last {
            *self.bucket(number) = NONE;
        }
        for node in self.nodes.drain(..) {
            self.least[self.frame.index_within(node.cell())] = FineCost::MAX;
        }
    }
}
