//! A route that one body has written down.
//!
//! A field takes memory for the whole level, so only a few are kept. Hundreds of guards with a goal each would have to
//! search again at every cell. Each walks its written route instead, once its field has gone.

use super::{Goal, Map, Slope};
use crate::base::area::Area;
use crate::base::stored::stored;
use crate::topdown::paths::{Cost, Grid, STRAIGHT, Step};
use crate::{Cell, Level};

const MOST_RUNS: usize = 40;
const LONGEST_RUN: u8 = 31;
const HEADINGS: [[i32; 2]; 8] = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];
/// How many cells of it a body minds at once, and how many of those are behind it.
const WINDOW: usize = 16;
const BEHIND: usize = 2;
/// A body that is further from it than this has left it.
const ASIDE: i16 = 2;

/// The start of the way to a goal. The default is none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::topdown) struct Route {
    goal: Option<Area>,
    /// That of the level when it was written.
    fingerprint: u64,
    from: Cell,
    /// From there to the goal.
    cost: Cost,
    /// Each is a count of moves, over a heading in three bits. Those of no moves are at the end.
    runs: [u8; MOST_RUNS],
    /// Whether its body goes by it, and not by a field.
    is_followed: bool,
}
stored!(Route { goal, fingerprint, from, cost, runs, is_followed } if |route| {
    route.from.column.unsigned_abs().max(route.from.row.unsigned_abs()) <= Level::MAX_SIDE as u32
});

impl Default for Route {
    fn default() -> Self {
        Self {
            goal: None,
            fingerprint: 0,
            from: Cell::default(),
            cost: 0,
            runs: [0; MOST_RUNS],
            is_followed: false,
        }
    }
}

/// The next cells of a route, each with the cost that is left from it.
#[derive(Clone, Debug, Default)]
pub(in crate::topdown) struct Window {
    /// Columns and rows, narrow so that the processor compares them all at once. The last cell fills any room that is left.
    places: [[i16; WINDOW]; 2],
    costs: [Cost; WINDOW],
    /// The length of each axis that is joined, or else 0.
    periods: [i16; 2],
}

impl Route {
    pub fn leads_to(&self, goal: Area) -> bool {
        self.goal == Some(goal)
    }

    /// Whether it is still the best way, as no edit has come since.
    pub fn is_fresh(&self, level: &Level) -> bool {
        self.fingerprint == level.fingerprint()
    }

    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// What its body goes down to get to the goal that it has just found a way to.
    #[inline]
    pub fn slope<'a>(&self, map: &'a mut Map, goal: Option<Goal>) -> (&'a Grid, Slope<'a>) {
        if self.is_followed && goal == self.goal.map(Goal::Reach) {
            return (&map.grid, Slope::Along(&map.window));
        }
        map.slope(goal)
    }

    /// Readies [`Route::slope`] for a way that was found earlier.
    pub fn recall(&self, level: &Level, map: &mut Map) {
        map.window.fill(level, &map.grid, self);
    }

    /// Its cells, each with the cost that is left, as far as no edit has cut it.
    pub fn cells<'a>(&'a self, grid: &'a Grid) -> impl Iterator<Item = (Cell, Cost)> + 'a {
        let mut moves = self.moves().peekable();
        std::iter::successors(Some((self.from, self.cost)), move |&(cell, cost)| {
            let by = moves.next()?;
            let step = grid.moves(cell).find(|step| step.by == by)?;
            // An edit may have made the ground dearer, but only the goal costs nothing.
            let left = cost.checked_sub(step.cost).filter(|&left| left > 0 || moves.peek().is_none())?;
            Some((step.to, left))
        })
    }

    /// Writes down the way down a field, and returns the number of its moves.
    pub(super) fn write(
        &mut self,
        (level, grid): (&Level, &Grid),
        (goal, slope): (Area, Slope<'_>),
        (from, heading): (Cell, [i32; 2]),
    ) -> u32 {
        *self = Self { goal: Some(goal), fingerprint: level.fingerprint(), from, ..Self::default() };
        let mut run = 0;
        let mut end = from;
        let mut count = 0;
        for Step { to, by, cost } in slope.route(grid, from, heading) {
            let heading = HEADINGS.iter().position(|&other| other == by).unwrap_or(0) as u8;
            let last = self.runs[run];
            run += usize::from(last != 0 && (last & 7 != heading || last >> 3 == LONGEST_RUN));
            let Some(bits) = self.runs.get_mut(run) else { break };
            *bits = (*bits | heading) + 8;
            self.cost = self.cost.saturating_add(cost);
            end = to;
            count += 1;
        }
        self.cost = self.cost.saturating_add(slope.cost(end));
        count
    }

    /// For a body that goes by a field. Drops what it has passed, and says whether it is still on the route.
    pub(super) fn keep_up(&mut self, grid: &Grid, cells: impl Iterator<Item = Cell> + Clone) -> bool {
        let mut next = self.cells(grid).take(2 * BEHIND + 1);
        let passed = next.position(|(cell, _)| cells.clone().any(|own| own == cell));
        drop(next);
        passed.inspect(|&count| self.advance(grid, count)).is_some()
    }

    /// Takes to it, if it leads on from each of some cells.
    pub(super) fn follow(
        &mut self,
        level: &Level,
        map: &mut Map,
        cells: impl Iterator<Item = Cell> + Clone,
    ) -> bool {
        let Map { grid, window, .. } = map;
        window.fill(level, grid, self);
        let passed = cells.clone().filter_map(|cell| window.nearest(cell)).min();
        if let Some(count @ 1..) = passed.map(|index| index.saturating_sub(BEHIND)) {
            self.advance(grid, count);
            if count > BEHIND {
                window.fill(level, grid, self);
            }
        }
        let slope = Slope::Along(window);
        let leads_on = |cell: Cell| match slope.cost(cell) {
            0 => true,
            Cost::MAX => false,
            _ => slope.downhill(grid, cell).next().is_some(),
        };
        self.is_followed = cells.clone().all(leads_on);
        self.is_followed
    }

    pub(super) fn leave(&mut self) {
        self.is_followed = false;
    }

    fn moves(&self) -> impl Iterator<Item = [i32; 2]> + '_ {
        self.runs
            .iter()
            .flat_map(|&run| std::iter::repeat_n(HEADINGS[usize::from(run & 7)], (run >> 3).into()))
    }

    fn advance(&mut self, grid: &Grid, count: usize) {
        let Some((from, cost)) = self.cells(grid).nth(count) else { return };
        self.from = from;
        self.cost = cost;
        for _ in 0..count {
            self.runs[0] = self.runs[0].saturating_sub(8);
            if self.runs[0] < 8 {
                self.runs[0] = 0;
                self.runs.rotate_left(1);
            }
        }
    }
}

impl Window {
    /// A cell beside the route costs more than those of it that are nearest, so a body that has stepped aside comes back.
    pub fn cost(&self, cell: Cell) -> Cost {
        self.nearest(cell).map_or(Cost::MAX, |index| {
            let gaps = self.gap(0, index, cell.column) + self.gap(1, index, cell.row);
            self.costs[index].saturating_add(2 * STRAIGHT * gaps as Cost)
        })
    }

    fn fill(&mut self, level: &Level, grid: &Grid, route: &Route) {
        let mut cells = route.cells(grid).fuse();
        let mut last = (route.from, route.cost);
        for index in 0..WINDOW {
            last = cells.next().unwrap_or(last);
            self.places[0][index] = last.0.column as i16;
            self.places[1][index] = last.0.row as i16;
            self.costs[index] = last.1;
        }
        self.periods = [0, 1].map(|axis| level.sides()[axis] as i16 * i16::from(level.wrap().joins(axis)));
    }

    /// The index of the first of the nearest cells, if it is near enough.
    #[inline]
    fn nearest(&self, cell: Cell) -> Option<usize> {
        let mut best = i16::MAX;
        for index in 0..WINDOW {
            let distance = self.gap(0, index, cell.column).max(self.gap(1, index, cell.row));
            best = best.min(distance.min(ASIDE + 1) * WINDOW as i16 + index as i16);
        }
        (best / WINDOW as i16 <= ASIDE).then_some(best as usize % WINDOW)
    }

    #[inline(always)]
    fn gap(&self, axis: usize, index: usize, at: i32) -> i16 {
        let direct = (self.places[axis][index] - at as i16).abs();
        direct.min((self.periods[axis] - direct).abs())
    }
}
