//! What all the top-down enemies of a level share: where each size of body fits, and the searches.

mod ledger;
mod map;
mod route;
mod searches;
mod slope;

use std::fmt;

pub(crate) use ledger::Ledger;
pub(super) use map::Map;
pub(super) use route::Route;
pub(super) use searches::{Answer, Request, Searches};
pub(super) use slope::Slope;

use super::Motor;
use super::hunter::Scout;
use super::paths::{Draft, Grid, Mover};
use super::timing::{Fenced, Timetable};
use crate::base::area::Area;
use crate::base::stored::stored;
use crate::brain::budget::Budget;
use crate::brain::cell_budget::{CellBudget, Priority};
use crate::level::Planes;
use crate::{Cell, Level, Role};

/// A cell of a new grid costs as much as so many of a field, and an edit as much as one in so many.
const GRID_COST: u32 = 2;
const EDIT_SHARE: u32 = 8;

/// The searches over one level. Keep one, and lend it to every top-down brain that asks for it:
/// those of the same size with the same target then cost one search. It follows edits by itself.
#[derive(Clone, Default)]
pub struct Navigator {
    ledger: Ledger,
    maps: Vec<Map>,
    drafts: Vec<Draft>,
    scout: Scout,
    timetable: Timetable,
    /// For a level with moving parts.
    pub(super) fenced: Option<Box<Fenced>>,
    /// Whether it is the one within that, and so has books of its own in the ledger that it is lent.
    is_fenced: bool,
    pub(super) scratch: crate::brain::nav_graph::Scratch,
    /// The part of a field that a simulation wants drawn, if not all.
    pub(crate) drawn: Option<Area>,
}

/// The ways that a body may move, if it moves freely.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Directions {
    Four,
    Eight,
    Any,
}

impl From<bool> for Directions {
    fn from(diagonal: bool) -> Self {
        if diagonal { Self::Eight } else { Self::Four }
    }
}

/// Where a body is going.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    /// To put the top left of its block in one of these cells.
    Reach(Area),
    /// Away from a threat in this cell.
    Flee(Cell),
}
stored!(enum Goal { 0 => Reach(value), 1 => Flee(value) });

impl Navigator {
    /// A navigator with no budget but each hunter's own `search_budget`. What a brain does depends on nothing that it holds.
    pub fn new() -> Self {
        Self::default()
    }

    /// A navigator whose brains share a budget for each tick, and take turns when that runs out. Give each body its own
    /// [id](crate::Observation::with_id), and call [`Navigator::begin_tick`] before they think. What they have paid for is part
    /// of the game's state, so to roll back, keep a clone.
    ///
    /// ```
    /// use baddie::topdown::{Body, Hunter, Motor, Navigator};
    /// use baddie::{Cell, HunterState, Level, Situation};
    ///
    /// let level = Level::new(400, 400)?;
    /// let motor = Motor::new(&Body::default(), 60)?;
    /// let me = motor.observe(&motor.place(&level, [0, 0])?);
    /// let mut navigator = Navigator::on_demand();
    /// let mut hunter = Hunter::default();
    /// let states = [(); 10].map(|()| {
    ///     navigator.begin_tick();
    ///     hunter.pursue(Situation::new(&level, me), &motor, &mut navigator, Cell::new(399, 399));
    ///     hunter.state()
    /// });
    /// assert_eq!([states[0], states[9]], [HunterState::Planning, HunterState::Chase]);
    /// # Ok::<(), baddie::Error>(())
    /// ```
    pub fn on_demand() -> Self {
        let mut navigator = Self::default();
        navigator.set_budget(Budget::DEFAULT_STEPS);
        navigator
    }

    /// Makes it search [on demand](Navigator::on_demand), for so many steps a tick, 100 or more. A step is 24 cells of a
    /// distance field, or other work of about that size. The default is 6,000. Too low, and enemies are slow to set off. Too
    /// high, and a crowd with many goals costs a long frame.
    pub fn set_budget(&mut self, steps: u32) {
        if !self.ledger.budget.is_limited() {
            // Its caches are of another size.
            *self = Self::default();
        }
        self.ledger.budget.set_steps(steps);
    }

    /// Renews the budget. Call it once a tick.
    pub fn begin_tick(&mut self) {
        self.ledger.budget.begin_tick();
        self.ledger.tick = self.ledger.tick.wrapping_add((!self.ledger.books.is_empty()).into());
    }

    /// How many cells its searches toward targets have covered in all, to find what costs time.
    pub fn cells_searched(&self) -> u64 {
        let fenced = self.fenced.as_ref().map_or(0, |fenced| fenced.navigator.cells_searched());
        self.maps.iter().map(|map| map.searched).sum::<u64>()
            + self.scout.searched
            + self.timetable.searched
            + fenced
    }

    pub(crate) fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    /// A snapshot from before there were budgets gets the default one.
    pub(crate) fn restore(&mut self, ledger: Ledger) {
        self.ledger = if ledger.budget.is_limited() { ledger } else { Self::on_demand().ledger };
    }

    /// The budget, in the turn of the brain with this id.
    #[inline]
    pub(crate) fn budget_for(&mut self, id: u64) -> &mut CellBudget {
        self.ledger.budget.open(id);
        &mut self.ledger.budget
    }

    /// Runs something whose searches are free, and make no difference to anyone.
    pub(crate) fn unmetered<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        let was_frozen = self.ledger.budget.freeze(true);
        let result = run(self);
        self.ledger.budget.freeze(was_frozen);
        result
    }

    /// Runs something on the navigator within the fence, which pays from this one's budget.
    pub(super) fn within_fence<T>(&mut self, fenced: &mut Self, run: impl FnOnce(&mut Self) -> T) -> T {
        fenced.is_fenced = true;
        fenced.drawn = self.drawn;
        std::mem::swap(&mut self.ledger, &mut fenced.ledger);
        let result = run(fenced);
        std::mem::swap(&mut self.ledger, &mut fenced.ledger);
        result
    }

    /// The searches for a body in the level as it is now, once its grid has been paid for.
    #[inline]
    pub(super) fn searches<'a>(
        &'a mut self,
        level: &'a Level,
        (motor, id): (&Motor, u64),
        directions: impl Into<Directions>,
    ) -> Option<Searches<'a>> {
        let mover = mover_of(motor, directions.into());
        let book =
            if self.budget_for(id).is_metered() { Some(self.pay_for_grid(level, mover)?) } else { None };
        let index = self.update(level, mover);
        let Ledger { budget, tick, books } = &mut self.ledger;
        Some(Searches {
            map: &mut self.maps[index],
            budget,
            scout: &mut self.scout,
            timetable: &mut self.timetable,
            level,
            book: book.map(|index| &mut books[index]),
            tick: *tick,
        })
    }

    /// The map for a body, for one who has paid for it or does not have to.
    #[inline]
    pub(super) fn map(
        &mut self,
        level: &Level,
        motor: &Motor,
        directions: impl Into<Directions>,
    ) -> &mut Map {
        let index = self.update(level, mover_of(motor, directions.into()));
        &mut self.maps[index]
    }

    /// Returns the index of the mover's book, unless its grid is unfinished.
    #[inline]
    fn pay_for_grid(&mut self, level: &Level, mover: Mover) -> Option<usize> {
        let index = self.ledger.index_of(key_of(mover) << 1 | u64::from(self.is_fenced));
        let is_paid = self.ledger.books[index].fingerprint == Some(level.fingerprint());
        (is_paid || self.measure(level, mover, index)).then_some(index)
    }

    #[inline(never)]
    fn measure(&mut self, level: &Level, mover: Mover, index: usize) -> bool {
        let Ledger { budget, books, .. } = &mut self.ledger;
        let book = &mut books[index];
        let cells = (level.width() * level.height()) as u32;
        let bought = cells.saturating_sub(book.measured).min(budget.allowance(Priority::Normal) / GRID_COST);
        budget.spend(bought * GRID_COST);
        book.measured += bought;
        if book.measured >= cells {
            budget.defer(if book.fingerprint.is_some() { cells / EDIT_SHARE } else { 0 });
            book.fingerprint = Some(level.fingerprint());
            return true;
        }
        if bought == 0 {
            budget.note_refusal();
            return false;
        }
        budget.note_short();
        let measured = book.measured;
        if self.maps.iter().all(|map| map.grid.mover() != mover) {
            let index = self.drafts.iter().position(|draft| draft.mover() == mover).unwrap_or_else(|| {
                self.drafts.push(Draft::new(level, mover));
                self.drafts.len() - 1
            });
            self.drafts[index].advance_to(measured);
        }
        false
    }

    /// Brings a mover's map up to date, or makes it, and returns its index.
    #[inline]
    fn update(&mut self, level: &Level, mover: Mover) -> usize {
        let known = self.maps.iter().position(|map| map.grid.mover() == mover);
        let index = known.unwrap_or_else(|| self.add_map(level, mover));
        self.maps[index].update(level);
        index
    }

    #[inline(never)]
    fn add_map(&mut self, level: &Level, mover: Mover) -> usize {
        let draft = self.drafts.extract_if(.., |draft| draft.mover() == mover).next();
        let grid = draft.map_or_else(|| Grid::new(level, mover), Draft::finish);
        self.maps.push(Map::new(grid, map::capacity(level, self.ledger.budget.is_limited())));
        self.maps.len() - 1
    }
}

#[inline]
fn mover_of(motor: &Motor, directions: Directions) -> Mover {
    match directions {
        Directions::Eight if motor.steps_a_tile == 0 => motor.mover().with_diagonal(true),
        Directions::Any if motor.steps_a_tile == 0 => motor.mover().at_any_angle(motor.half),
        _ => motor.mover(),
    }
}

/// A number that is the same on every machine, and differs for movers with different grids.
#[inline]
fn key_of(mover: Mover) -> u64 {
    let stopped_by = mover.stopped_by();
    let flags = [
        mover.diagonal(),
        mover.is_any_angle(),
        mover.sky() > 0,
        stopped_by == Planes::TALL,
        stopped_by == Planes::stopping(Role::Enemy),
    ];
    let key = mover.slack().into_iter().fold(0, |key, slack| key << 16 | slack as u64);
    let key = mover.block().into_iter().fold(key, |key, side| key << 8 | side as u64);
    flags.into_iter().fold(key, |key, flag| key << 1 | u64::from(flag))
}

impl fmt::Debug for Navigator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Navigator").field("cells_searched", &self.cells_searched()).finish_non_exhaustive()
    }
}
