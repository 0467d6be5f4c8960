//! A short search round other bodies, which the shared fields know nothing of.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::detour::Detour;
use crate::Cell;
use crate::brain::cell_budget::{CellBudget, Priority};
use crate::brain::nav_graph::Unfinished;
use crate::topdown::paths::{Grid, Step};

/// A cell of it costs as much as so many of a field.
const CELL_COST: u32 = 32;

/// Memory for the search, kept between uses.
#[derive(Clone, Default)]
pub(in crate::topdown) struct Scout {
    pub searched: u64,
    /// One bit for each cell of the level. They are clear between searches.
    visited: Vec<u64>,
    /// Each move offered, with the index of the one before it.
    moves: Vec<(Step, u32)>,
    open: BinaryHeap<Reverse<(u32, u32)>>,
}

/// A scout, and the budget that it is paid from.
pub(super) struct Scouting<'a> {
    pub scout: &'a mut Scout,
    pub budget: &'a mut CellBudget,
}

impl Scouting<'_> {
    /// Finds the cheapest way to a cell that passes `is_end`, among at most `limit` cells, and puts
    /// its moves in `path`. `toll` gives a move's cost in multiples of its
    /// usual one, or forbids it.
    pub fn search(
        &mut self,
        grid: &Grid,
        (from, limit): (Cell, u32),
        mut toll: impl FnMut(Cell, &Step) -> Option<u32>,
        mut is_end: impl FnMut(Cell) -> bool,
        path: &mut Detour,
    ) -> Result<bool, Unfinished> {
        self.budget.admit(Priority::Local)?;
        let scout = &mut *self.scout;
        let bit = |cell: Cell| {
            let index = grid.number_of(cell);
            (index / 64, 1_u64 << (index % 64))
        };
        scout.visited.resize(grid.cell_count() / 64 + 1, 0);
        scout.moves.push((Step { to: from, by: [0; 2], cost: 0 }, 0));
        scout.open.push(Reverse((0, 0)));
        path.clear();
        let mut count = 0;
        while let Some(Reverse((cost, mut index))) = scout.open.pop().filter(|_| count < limit) {
            let cell = scout.moves[index as usize].0.to;
            let (word, mask) = bit(cell);
            if scout.visited[word] & mask != 0 {
                continue;
            }
            scout.visited[word] |= mask;
            count += 1;
            if index != 0 && is_end(cell) {
                while index != 0 {
                    let (step, before) = scout.moves[index as usize];
                    path.prepend(step);
                    index = before;
                }
                break;
            }
            for step in grid.moves(cell).filter(|step| scout.visited[bit(step.to).0] & bit(step.to).1 == 0) {
                if let Some(toll) = toll(cell, &step) {
                    scout.open.push(Reverse((
                        cost.saturating_add(toll.saturating_mul(step.cost)),
                        scout.moves.len() as u32,
                    )));
                    scout.moves.push((step, index));
                }
            }
        }
        scout.searched += u64::from(count);
        scout.open.clear();
        scout.moves.drain(..).for_each(|(step, _)| scout.visited[bit(step.to).0] = 0);
        self.budget.spend(count.saturating_mul(CELL_COST));
        Ok(!path.is_empty())
    }
}
