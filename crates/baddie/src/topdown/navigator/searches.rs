//! The searches that hunters share, each paid for before its answer is given.

use super::ledger::{Accounts, Book, Order};
use super::{Goal, Map, Route};
use crate::base::area::Area;
use crate::base::random::{StateHash, scramble};
use crate::brain::cell_budget::{CellBudget, Priority};
use crate::topdown::Motor;
use crate::topdown::hunter::Scout;
use crate::topdown::paths::{Grid, Search};
use crate::topdown::timing::{Door, Guide, Timetable, doors};
use crate::{Cell, Level};

/// In cells of a plain field: what one costs at any angle or in a guide, one move of a written route, and a whole flee field.
const ANY_ANGLE_COST: u32 = 32;
const GUIDE_COST: u32 = 12;
const WRITING_COST: u32 = 6;
const FLEE_COST: u32 = 24_000;
/// The memory for a new field costs as much as searching one in so many of its cells.
const MEMORY_SHARE: usize = 4;
/// A goal within so many cells is [local](Priority::Local).
const LOCAL: i32 = 16;

/// One body's map, with the means to pay for searching it.
pub(in crate::topdown) struct Searches<'a> {
    pub map: &'a mut Map,
    pub budget: &'a mut CellBudget,
    pub scout: &'a mut Scout,
    pub timetable: &'a mut Timetable,
    pub(super) level: &'a Level,
    /// With none, searches are free.
    pub(super) book: Option<&'a mut Book>,
    pub(super) tick: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::topdown) enum Answer {
    Found,
    /// The body's own allowance is too little.
    TooFar,
    /// The budget ran out in the search.
    Short,
    /// It had none to begin with.
    Refused,
}

/// A body that wants its way to a goal.
#[derive(Clone, Copy)]
pub(in crate::topdown) struct Request {
    pub goal: Goal,
    /// The most cells that it would search, counted from the search's start.
    pub allowance: u32,
    pub heading: [i32; 2],
    /// Whether the goal stays where it is, and so is worth a written route.
    pub is_fixed: bool,
}

fn key_of(Area { left, right, top, bottom }: Area) -> u64 {
    let pair = |high: i32, low: i32| u64::from(high as u32) << 32 | u64::from(low as u32);
    scramble(pair(left, right)) ^ pair(top, bottom)
}

fn priority_of(area: Area, from: Cell) -> Priority {
    let gap = from.column.abs_diff(area.left).saturating_add(from.row.abs_diff(area.top));
    if gap <= LOCAL as u32 { Priority::Local } else { Priority::Normal }
}

impl Searches<'_> {
    /// Finds the way from all of some cells in one region, by a field or else by the body's route. [`Route::slope`] then gives it.
    pub fn find_way(
        &mut self,
        request: Request,
        cells: impl Iterator<Item = Cell> + Clone,
        route: &mut Route,
    ) -> Answer {
        let level = self.level;
        let Goal::Reach(area) = request.goal else { return self.flee(request.goal) };
        let has_route = route.leads_to(area) && self.book.is_some();
        if has_route && route.is_fresh(level) && !self.has_field(area) {
            if route.follow(level, self.map, cells.clone()) {
                return Answer::Found;
            }
            *route = Route::default();
            return self.find_way(request, cells, route);
        }
        let answers = cells.clone().map(|cell| self.search(area, cell, request.allowance, has_route));
        let Some(failure) = answers.into_iter().find(|&answer| answer != Answer::Found) else {
            route.leave();
            let is_current =
                has_route && route.is_fresh(level) && route.keep_up(&self.map.grid, cells.clone());
            if let Some(from) = cells.clone().next().filter(|_| !is_current) {
                self.write(route, (area, request), from);
            }
            return Answer::Found;
        };
        if has_route && route.follow(level, self.map, cells) {
            return Answer::Found;
        } else if has_route {
            *route = Route::default();
        }
        failure
    }

    /// Whether a field toward a goal has been begun in the level as it is, or costs nothing.
    pub fn has_field(&self, goal: Area) -> bool {
        self.book.as_ref().is_none_or(|book| book.fields.holds(key_of(goal), self.map.grid.stamp()))
    }

    /// Searches a field until it has a cell's way, or has covered `allowance` cells since its start.
    pub fn search(&mut self, goal: Area, from: Cell, allowance: u32, is_patient: bool) -> Answer {
        let priority = if is_patient { Priority::Patient } else { priority_of(goal, from) };
        let Some(limit) = self.limit(|book| &mut book.fields, (key_of(goal), priority), 1) else {
            return Answer::Refused;
        };
        let Map { grid, fields, searched, .. } = &mut *self.map;
        let field = fields.get(goal, |field| field.restart(grid, goal.cells()));
        let cost = if grid.mover().is_any_angle() { ANY_ANGLE_COST } else { 1 };
        let most = allowance.min(limit);
        let before = field.spent();
        let search = field.search_within(grid, from, most.div_ceil(cost));
        *searched += u64::from(field.spent() - before);
        let is_short = search == Search::OutOfSteps && limit < allowance;
        if let Some(book) = &mut self.book {
            let needed = match search {
                Search::Found => field.steps_for(from).saturating_mul(cost).min(most),
                Search::OutOfSteps => most,
                Search::NoRoute => 0,
            };
            book.fields.settle(self.budget, self.tick, (needed, is_short));
        }
        match search {
            Search::Found => Answer::Found,
            _ if is_short => Answer::Short,
            _ => Answer::TooFar,
        }
    }

    /// Lends the way to some cells through the links that a team may take, with the steps of it that may be used: `allowance`,
    /// or fewer if the budget is low. It `dares` to enter a link for a goal there. It is `None` if the budget is spent.
    pub fn with_guide<T>(
        &mut self,
        (motor, team): (&Motor, &str),
        (area, dares): (Area, bool),
        allowance: u32,
        run: impl FnOnce(&Grid, (&mut Guide, u32), &mut Timetable) -> T,
    ) -> Option<T> {
        let level = self.level;
        let mut hash = StateHash::default();
        for Door { from, to, ticks, cost, .. } in doors(level, motor, team) {
            [from.column, from.row, to.column, to.row, ticks as i32, cost as i32]
                .into_iter()
                .for_each(|part| hash.add(part));
        }
        let links = hash.finish();
        let key = scramble(key_of(area) ^ u64::from(dares)) ^ links;
        let limit = match allowance {
            0 => 0,
            _ => self.limit(|book| &mut book.guides, (key, Priority::Normal), 2)? / GUIDE_COST,
        };
        let steps = if self.book.is_some() { allowance.min(limit) } else { allowance };
        let Map { grid, guides, .. } = &mut *self.map;
        let restart = |guide: &mut Guide| guide.restart(grid, (area, dares), doors(level, motor, team));
        let guide = guides.get((area, dares, links), restart);
        let result = run(grid, (guide, steps), self.timetable);
        let used = guide.take_used();
        if let Some(book) = self.book.as_mut().filter(|_| allowance > 0) {
            let is_short = used == steps && steps < allowance;
            book.guides.settle(self.budget, self.tick, (used.saturating_mul(GUIDE_COST), is_short));
        }
        Some(result)
    }

    /// A flee field is made whole, when its slope is asked for.
    fn flee(&mut self, goal: Goal) -> Answer {
        let Goal::Flee(threat) = goal else { return Answer::Refused };
        let limit = self.limit(|book| &mut book.escapes, (key_of(Area::of(threat)), Priority::Normal), 2);
        let cost = FLEE_COST.min(GUIDE_COST.saturating_mul(self.map.grid.cell_count() as u32));
        if let Some((book, limit)) = self.book.as_mut().zip(limit) {
            book.escapes.settle(self.budget, self.tick, (if limit > 0 { cost } else { 0 }, limit == 0));
        }
        if limit.is_some_and(|limit| limit > 0) { Answer::Found } else { Answer::Refused }
    }

    /// One that has paid for a field is likely to be the only one with a use for it.
    fn write(&mut self, route: &mut Route, (area, request): (Area, Request), from: Cell) {
        let is_worthwhile = self.book.is_some()
            && (self.budget.has_spent() || request.is_fixed && self.budget.allowance(Priority::Local) > 0);
        if is_worthwhile {
            let (grid, slope) = self.map.slope(Some(request.goal));
            let moves = route.write((self.level, grid), (area, slope), (from, request.heading));
            self.budget.defer(moves * WRITING_COST);
        } else {
            *route = Route::default();
        }
    }

    /// How far a search may go. Each cell of it takes the memory of `size` cells of a field.
    #[inline]
    fn limit(
        &mut self,
        accounts: impl FnOnce(&mut Book) -> &mut Accounts,
        (key, priority): (u64, Priority),
        size: usize,
    ) -> Option<u32> {
        let Some(book) = &mut self.book else { return Some(u32::MAX) };
        let order = Order {
            key,
            stamp: self.map.grid.stamp(),
            priority,
            capacity: super::map::capacity(self.level, true) / size,
            memory: (self.map.grid.cell_count() * size / MEMORY_SHARE) as u32,
        };
        accounts(book).limit(self.budget, self.tick, order)
    }
}
