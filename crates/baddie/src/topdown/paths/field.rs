//! Distances to a set of goals: Dijkstra's search, run backward and only as far as asked.

use super::buckets::{Buckets, Entry};
use super::cost_table::CostTable;
use super::direction::START;
use super::layers::Layers;
use super::taut::{Taut, Way};
use super::{Bend, Cost, Grid, STRAIGHT, Step, flood, runs};
use crate::base::fixed::Fixed;
use crate::draw::Shape;
use crate::topdown::sweep::point_of;
use crate::{Cell, Vec2, Wrap};

/// Why a search stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Search {
    /// The cell's distance is known, and so is that of every cell nearer a goal.
    Found,
    /// No goal can be reached from the cell.
    NoRoute,
    /// The steps ran out. Ask again to carry on.
    OutOfSteps,
}

/// The way to the nearest of some goals, from everywhere. A crowd with one target needs only one.
///
/// ```
/// use baddie::topdown::paths::{DistanceField, Grid, Mover, Search};
/// use baddie::{Cell, Level};
///
/// let level: Level = "....\n###.\n....".parse()?;
/// let grid = Grid::new(&level, Mover::default());
/// let mut field = DistanceField::new(&grid, [Cell::new(0, 0)]);
/// assert_eq!(field.search(&grid, [0, 2], &mut 5), Search::OutOfSteps);
/// assert_eq!(field.search(&grid, [0, 2], &mut 5), Search::Found);
/// assert_eq!(field.distance([0, 2]), Some(8.0));
/// assert_eq!(field.next(&grid, [0, 2]), Some(Cell::new(1, 2)));
/// # Ok::<(), baddie::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct DistanceField {
    stamp: u64,
    goals: Vec<Cell>,
    /// Sorted.
    goal_regions: Vec<u32>,
    table: CostTable,
    queue: Buckets,
    /// The queue of a fill by runs.
    walks: Buckets,
    layers: Layers,
    taut: Taut,
    /// For each whole bucket that `search_within` has expanded: the horizon and the steps before it.
    milestones: Vec<(Cost, u32)>,
    spent: u32,
}

impl DistanceField {
    /// A field toward these goals that has yet to search.
    pub fn new(grid: &Grid, goals: impl IntoIterator<Item = Cell>) -> Self {
        let mut field = Self::default();
        field.restart(grid, goals);
        field
    }

    /// Starts again toward other goals, ignoring any that are not open. It takes time in proportion
    /// to what the last search covered, and reuses the memory.
    pub fn restart(&mut self, grid: &Grid, goals: impl IntoIterator<Item = Cell>) {
        self.goals.clear();
        self.goals.extend(goals);
        self.start(grid);
    }

    /// Searches until the cell's distance is known, taking one from `steps` for each cell expanded.
    /// [`Search::NoRoute`] takes none. If the grid has changed, it first starts again with the same
    /// goals.
    pub fn search(&mut self, grid: &Grid, cell: impl Into<Cell>, steps: &mut u32) -> Search {
        let cell = cell.into();
        self.follow(grid);
        if self.is_final(cell) {
            return Search::Found;
        }
        if !self.leads_from(grid, cell) {
            return Search::NoRoute;
        }
        while !self.is_final(cell) {
            // The route costs more than can be counted.
            if self.queue.is_empty() {
                return Search::NoRoute;
            }
            if *steps == 0 {
                return Search::OutOfSteps;
            }
            *steps -= self.advance(grid, *steps as usize) as u32;
        }
        Search::Found
    }

    /// As [`DistanceField::search`], but allowing this many steps since the start, whoever took them.
    /// The answer is thus the same however far the search had already gone.
    pub(crate) fn search_within(&mut self, grid: &Grid, cell: Cell, allowance: u32) -> Search {
        self.follow(grid);
        if !self.is_final(cell) && !self.leads_from(grid, cell) {
            return Search::NoRoute;
        }
        while !self.is_final(cell) && !self.queue.is_empty() && self.spent < allowance {
            self.milestones.push((self.queue.horizon(), self.spent));
            self.spent += self.advance(grid, usize::MAX) as u32;
        }
        let needed = || self.milestones.partition_point(|&(horizon, _)| horizon <= self.cost(cell));
        if self.spent > allowance
            && self.milestones[..needed()].last().is_some_and(|last| last.1 >= allowance)
        {
            Search::OutOfSteps
        } else if self.is_final(cell) {
            Search::Found
        } else if self.queue.is_empty() {
            Search::NoRoute
        } else {
            Search::OutOfSteps
        }
    }

    /// The least allowance with which [`DistanceField::search_within`] finds a cell that it has found.
    pub(crate) fn steps_for(&self, cell: Cell) -> u32 {
        let cost = self.cost(cell);
        let needed = self.milestones.partition_point(|&(horizon, _)| horizon <= cost);
        self.milestones[..needed].last().map_or(0, |last| last.1 + 1)
    }

    /// The steps that [`DistanceField::search_within`] has taken since the start.
    pub(crate) fn spent(&self) -> u32 {
        self.spent
    }

    /// Moves on to the grid after an update, if the search has reached nothing that changed: it is then
    /// just what a new search would be after as many steps. Returns whether it did.
    pub(crate) fn carry_over(&mut self, grid: &Grid) -> bool {
        // A line that was tried may have crossed cells that the search has not come to, but none so far from every goal.
        let frame = grid.frame();
        let radius = self.queue.horizon() / STRAIGHT + 8;
        let is_in_range = |index: u32| {
            let cell = frame.cell(index as usize);
            let mut goals = self.goals.iter().filter_map(|&goal| frame.wrapped(goal));
            goals.any(|goal| {
                frame.gap(0, cell.column, goal.column).max(frame.gap(1, cell.row, goal.row)) <= radius
            })
        };
        let is_reached = |&index: &u32| {
            self.table.costs[index as usize] != Cost::MAX || grid.mover().is_any_angle() && is_in_range(index)
        };
        let is_untouched = grid.edited_since(self.stamp).is_some_and(|cells| !cells.iter().any(is_reached))
            // A goal that is walled in has no exits to change.
            && self.goals.iter().all(|&goal| grid.is_open(goal) == (self.cost(goal) == 0));
        if is_untouched {
            self.stamp = grid.stamp();
            self.goal_regions.clear();
            self.goal_regions.extend(self.goals.iter().filter_map(|&goal| grid.region(goal)));
            self.goal_regions.sort_unstable();
        }
        is_untouched
    }

    /// Searches every cell that can reach a goal.
    pub fn fill(&mut self, grid: &Grid) {
        self.follow(grid);
        let is_simple = grid.is_plain() && grid.frame().wrap == Wrap::None && !grid.mover().diagonal();
        if is_simple && self.table.is_unused() && !self.queue.is_empty() {
            let goals = || self.queue.entries().map(Entry::index);
            if !(runs::suits(grid) && runs::fill(grid, goals(), &mut self.table, &mut self.walks)) {
                self.layers.fill(grid, goals(), &mut self.table);
            }
            self.queue.reset(1);
        }
        while !self.queue.is_empty() {
            self.advance(grid, usize::MAX);
        }
    }

    /// The [cost](super::Path::cost) of the cheapest route to a goal, in tiles, to one part in
    /// 100,000, or at any angle to within a third of a tile. `None` if there is no route or the search has not come this far.
    pub fn distance(&self, cell: impl Into<Cell>) -> Option<f32> {
        let cell = cell.into();
        self.is_final(cell).then(|| (f64::from(self.cost(cell)) / f64::from(STRAIGHT)) as f32)
    }

    /// The next cell of a cheapest route. Ties go right, down, left, up, then to the diagonals.
    /// `None` at a goal, and wherever there is no [distance](Self::distance).
    pub fn next(&self, grid: &Grid, cell: impl Into<Cell>) -> Option<Cell> {
        self.best_move(grid, cell.into()).map(|step| step.to)
    }

    /// Where the body's centre goes from a cell, in straight lines, ending on the goal: each corner of the route if
    /// the mover goes at [any angle](super::Mover::any_angle), or else each cell. There are none wherever there is
    /// no [distance](Self::distance).
    pub fn waypoints<'a>(&'a self, grid: &'a Grid, cell: impl Into<Cell>) -> impl Iterator<Item = Vec2> + 'a {
        let cell = cell.into();
        let mover = grid.mover();
        let first = self.next(grid, cell);
        let cells =
            std::iter::successors(first.filter(|_| !mover.is_any_angle()), |&cell| self.next(grid, cell));
        let bends = self.bends(grid, cell).filter(move |_| first.is_some());
        cells.map(point_of).chain(bends.map(|bend| bend.at)).map(move |point| mover.centre_at(point))
    }

    /// The bends of a cell's route at any angle.
    pub(crate) fn bends(&self, grid: &Grid, cell: Cell) -> impl Iterator<Item = Bend> + '_ {
        let way = self.taut_index(grid, cell).map(|index| self.taut.way_of(grid, index));
        way.into_iter().flat_map(|way| self.taut.bends(way))
    }

    /// The cheapest route at any angle from a point, by way of any of the cells round it, if that costs less than
    /// `limit`.
    pub(crate) fn bends_from(
        &self,
        grid: &Grid,
        (from, cells): ([Fixed; 2], impl Iterator<Item = Cell> + Clone),
        limit: u64,
    ) -> Option<impl Iterator<Item = Bend> + '_> {
        // The route of a dear cell does not count what it costs to get onto it.
        let cheapest = cells.clone().filter_map(|cell| grid.rate(cell)).min();
        let cells = cells.filter(|&cell| grid.rate(cell) == cheapest);
        let best =
            cells.filter_map(|cell| self.taut_index(grid, cell)).fold(None, |best: Option<Way>, index| {
                self.taut.pull(grid, index, from, best.map_or(limit, |way| way.cost)).or(best)
            });
        best.map(|way| self.taut.bends(way))
    }

    fn taut_index(&self, grid: &Grid, cell: Cell) -> Option<usize> {
        grid.frame()
            .index(cell)
            .filter(|_| grid.mover().is_any_angle() && self.stamp == grid.stamp() && self.is_final(cell))
    }

    /// Adds a short line from each searched cell toward its next.
    pub fn draw(&self, grid: &Grid, shapes: &mut Vec<Shape>) {
        self.draw_within(grid, None, shapes);
    }

    pub(crate) fn draw_within(
        &self,
        grid: &Grid,
        area: Option<crate::base::area::Area>,
        shapes: &mut Vec<Shape>,
    ) {
        self.table.draw(area, |cell| self.best_move(grid, cell), shapes);
    }

    /// `Cost::MAX` where the search has not come. At its edge, a cost may still be too high.
    #[inline]
    pub(crate) fn cost(&self, cell: impl Into<Cell>) -> Cost {
        self.table.get(cell.into())
    }

    fn is_final(&self, cell: Cell) -> bool {
        self.cost(cell) < self.queue.horizon()
    }

    fn leads_from(&self, grid: &Grid, cell: Cell) -> bool {
        grid.region(cell).is_some_and(|region| self.goal_regions.binary_search(&region).is_ok())
    }

    fn best_move(&self, grid: &Grid, cell: Cell) -> Option<Step> {
        let here = self.is_final(cell).then(|| self.cost(cell))?;
        if grid.mover().is_any_angle() {
            let downhill = grid.moves(cell).filter(|step| self.cost(step.to) < here);
            return downhill.min_by_key(|step| self.cost(step.to).saturating_add(step.cost));
        }
        grid.moves(cell).find(|step| self.cost(step.to).checked_add(step.cost) == Some(here))
    }

    fn follow(&mut self, grid: &Grid) {
        if self.stamp != grid.stamp() {
            self.start(grid);
        }
    }

    fn start(&mut self, grid: &Grid) {
        self.stamp = grid.stamp();
        self.table.note(self.queue.entries().map(Entry::index));
        self.table.reset(grid.frame());
        self.queue.reset(if grid.is_plain() { 1 } else { u8::MAX.into() });
        self.goal_regions.clear();
        self.milestones.clear();
        self.milestones.reserve(grid.frame().perimeter());
        self.queue.reserve(if grid.is_plain() { grid.frame().perimeter() } else { 0 });
        self.spent = 0;
        let is_any_angle = grid.mover().is_any_angle();
        if is_any_angle {
            self.taut.reset(grid);
        }
        for &goal in &self.goals {
            if let Some((index, region)) = grid.frame().index(goal).zip(grid.region(goal))
                && std::mem::replace(&mut self.table.costs[index], 0) != 0
            {
                self.queue.push(Entry::new(index, 0, START));
                self.goal_regions.push(region);
                if is_any_angle {
                    self.taut.add_goal(grid, index);
                }
            }
        }
        self.goal_regions.sort_unstable();
    }

    /// Expands up to `most` cells, and says how many.
    fn advance(&mut self, grid: &Grid, most: usize) -> usize {
        self.queue.advance(most, |entries, queue| {
            self.table.note(entries.iter().map(|entry| entry.index()));
            if grid.mover().is_any_angle() {
                self.taut.expand(grid, entries, &mut self.table.costs, queue);
            } else {
                flood::expand(grid, entries, &mut self.table.costs, queue);
            }
        })
    }
}
