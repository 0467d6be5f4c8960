//! The cost to a goal by way of links, if nothing ever had to be waited for. Hunters with one goal share it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::base::area::Area;
use crate::base::fixed::TILE;
use crate::topdown::Motor;
use crate::topdown::paths::{Cost, DIAGONAL, Grid, STRAIGHT, Search};
use crate::{Cell, Level};

/// One way through a link, for one body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::topdown) struct Door {
    /// Where its block is when its centre is in the entrance.
    pub from: Cell,
    /// Of two links with one entrance, the first is taken.
    link: usize,
    pub to: Cell,
    pub ticks: u32,
    /// What walking for as long would cost, less the half cell that is never walked.
    pub cost: Cost,
}

/// The links that a team may take.
pub(in crate::topdown) fn doors<'a>(
    level: &'a Level,
    motor: &Motor,
    team: &'a str,
) -> impl Iterator<Item = Door> + use<'a> {
    let back = motor.lattice(1).block.map(|side| -(side / 2));
    let speed = motor.speed as u64;
    level.machinery().into_iter().flat_map(move |machinery| {
        machinery.ways(team).map(move |(link, from, to)| {
            let ticks = machinery.ticks_through(link);
            let cost = (u64::from(ticks) * speed * u64::from(STRAIGHT) / TILE as u64).min(1 << 28) as Cost;
            Door { from: from.plus(back), link, to, ticks, cost: cost.saturating_sub(STRAIGHT / 2) }
        })
    })
}

/// Dijkstra's search, run backward and only as far as asked. Each answer is for a search of so many steps from its
/// start, so it is the same however far the search has really gone.
#[derive(Clone, Default)]
pub(in crate::topdown) struct Guide {
    /// By entrance, and by exit.
    doors: [Vec<Door>; 2],
    /// Whether a goal in an entrance may be walked into, as it must be to touch someone there.
    dares: bool,
    /// For each cell, its cost and its place in `settled`.
    cells: Vec<(Cost, u32)>,
    settled: Vec<u32>,
    open: BinaryHeap<Reverse<(Cost, u32, Cell)>>,
    /// The most steps that an answer has needed since that was last asked.
    used: u32,
}

const UNSEEN: (Cost, u32) = (Cost::MAX, u32::MAX);

impl Guide {
    pub fn restart(&mut self, grid: &Grid, (goal, dares): (Area, bool), doors: impl Iterator<Item = Door>) {
        let waiting = self.open.iter().map(|entry| entry.0.1);
        waiting.chain(self.settled.iter().copied()).for_each(|index| self.cells[index as usize] = UNSEEN);
        self.cells.resize(grid.cell_count(), UNSEEN);
        self.open.clear();
        self.settled.clear();
        self.dares = dares;
        let [by_entrance, by_exit] = &mut self.doors;
        by_entrance.clear();
        by_entrance.extend(doors.filter_map(|door| Some(Door { from: grid.wrapped(door.from)?, ..door })));
        by_entrance.sort_unstable();
        by_entrance.dedup_by_key(|door| door.from);
        by_exit.clone_from(by_entrance);
        by_exit.sort_unstable_by_key(|door| (door.to, door.from));
        for cell in goal.cells().filter_map(|cell| grid.wrapped(cell)).filter(|&cell| grid.is_open(cell)) {
            self.offer(grid, cell, 0);
        }
    }

    /// The link that a body takes if it comes into a cell.
    pub fn door_at(&self, cell: Cell) -> Option<Door> {
        self.doors[0].binary_search_by_key(&cell, |door| door.from).ok().map(|index| self.doors[0][index])
    }

    /// Whether a move would take a body past the corner of an entrance, and so perhaps into it.
    pub fn clips_door(&self, grid: &Grid, from: Cell, [dx, dy]: [i32; 2]) -> bool {
        let is_door = |by| grid.wrapped(from.plus(by)).is_some_and(|cell| self.door_at(cell).is_some());
        dx != 0 && dy != 0 && !self.doors[0].is_empty() && (is_door([dx, 0]) || is_door([0, dy]))
    }

    pub fn dares(&self) -> bool {
        self.dares
    }

    pub fn search(&mut self, grid: &Grid, cell: Cell, allowance: u32) -> Search {
        let index = grid.number_of(cell);
        while self.cells[index].1 == u32::MAX
            && self.settled.len() <= allowance as usize
            && self.advance(grid)
        {}
        let needed = self.cells[index].1.saturating_add(1).min(self.settled.len() as u32);
        self.used = self.used.max(needed.min(allowance));
        if self.cells[index].1 < allowance {
            Search::Found
        } else if self.settled.len() > allowance as usize {
            Search::OutOfSteps
        } else {
            Search::NoRoute
        }
    }

    pub fn take_used(&mut self) -> u32 {
        std::mem::take(&mut self.used)
    }

    /// No route from a cell costs less. It is `None` if there is known to be none.
    pub fn least(&mut self, grid: &Grid, cell: Cell, allowance: u32) -> Option<Cost> {
        match self.search(grid, cell, allowance) {
            Search::Found => Some(self.cells[grid.number_of(cell)].0),
            Search::OutOfSteps => Some(self.cells[self.settled[allowance as usize] as usize].0),
            Search::NoRoute => None,
        }
    }

    /// The cells of a best route from one that has been found, each with the cost that is left. Entrances are left out.
    pub fn route<'a>(&'a self, grid: &'a Grid, from: Cell) -> impl Iterator<Item = (Cell, Cost)> + 'a {
        let cost_of = |cell: Cell| self.cells[grid.number_of(cell)].0;
        std::iter::successors(Some((from, cost_of(from))), move |&(cell, cost)| {
            let steps = grid.moves(cell).filter(|step| !self.clips_door(grid, cell, step.by));
            let mut ends =
                steps.map(|step| match self.door_at(step.to).filter(|_| !self.is_dared(grid, step.to)) {
                    Some(door) => (door.to, step.cost + door.cost),
                    None => (step.to, step.cost),
                });
            let next =
                ends.find(|&(to, by)| grid.is_open(to) && cost_of(to).checked_add(by) == Some(cost))?;
            Some((next.0, cost_of(next.0)))
        })
    }

    fn is_dared(&self, grid: &Grid, cell: Cell) -> bool {
        self.dares && self.cells[grid.number_of(cell)].0 == 0
    }

    /// Settles one more cell, if there is one.
    fn advance(&mut self, grid: &Grid) -> bool {
        while let Some(Reverse((cost, index, cell))) = self.open.pop() {
            let index = index as usize;
            if self.cells[index].1 != u32::MAX {
                continue;
            }
            self.cells[index].1 = self.settled.len() as u32;
            self.settled.push(index as u32);
            if self.door_at(cell).is_none() || self.is_dared(grid, cell) {
                self.offer_round(grid, cell, cost);
            }
            let mut next = self.doors[1].partition_point(|door| door.to < cell);
            while let Some(&door) = self.doors[1].get(next).filter(|door| door.to == cell) {
                self.offer_round(grid, door.from, cost.saturating_add(door.cost));
                next += 1;
            }
            return true;
        }
        false
    }

    fn offer_round(&mut self, grid: &Grid, cell: Cell, cost: Cost) {
        let rate = Cost::from(grid.rate(cell).unwrap_or(1));
        for step in grid.moves(cell) {
            if !self.clips_door(grid, cell, step.by) {
                let length = if step.by.contains(&0) { STRAIGHT } else { DIAGONAL };
                self.offer(grid, step.to, cost.saturating_add(length * rate));
            }
        }
    }

    fn offer(&mut self, grid: &Grid, cell: Cell, cost: Cost) {
        let known = &mut self.cells[grid.number_of(cell)].0;
        if cost < *known {
            *known = cost;
            self.open.push(Reverse((cost, grid.number_of(cell) as u32, cell)));
        }
    }
}
