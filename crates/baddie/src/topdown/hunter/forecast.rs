//! What a hunter has last found of its way among moving parts, and when it looks again.

use super::HunterParams;
use super::leg::{Footwork, Nearby};
use crate::base::area::Area;
use crate::base::stored::stored;
use crate::brain::cell_budget::Priority;
use crate::topdown::navigator::{Goal, Searches};
use crate::topdown::paths::{Grid, Search};
use crate::topdown::timing::{Fenced, Guide, Itinerary, Query, Run, Timetable};
use crate::topdown::{Motor, Navigator};
use crate::{Cell, Situation};

/// The fewest and the most nodes in one search. Between them, its budget decides.
const NODES: (u32, u32) = (1 << 11, 1 << 15);
/// A node costs as much as so many cells of a field.
const NODE_COST: u32 = 64;
/// It keeps clear of parts by this part of a second.
const MARGIN: u32 = 30;
/// How far from an exposed cell it looks for a haven, if that cell is as near as it can get to its target.
const NEARBY: i32 = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Aim {
    /// To be in a haven.
    #[default]
    Shelter,
    /// To stay where it is for as long as it can.
    Stay,
    /// To get to some cells, and whether there is prey in them.
    Reach(Area, bool),
}
stored!(enum Aim { 0 => Shelter, 1 => Stay, 2 => Reach(area, is_prey) });

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Forecast {
    /// What it was found for, and the level's fingerprint then.
    asked: (Aim, u64),
    pub was_exposed: bool,
    pub itinerary: Option<Itinerary>,
    pub has_no_route: bool,
    /// Whether it is where it wants to be, and exposed, with time to spare.
    pub lingers: bool,
    /// The ticks until it looks again.
    fresh_for: u32,
    /// How often it has been too late for a run since it last made one.
    misses: u8,
    /// The steps of a guide that it has paid for on earlier ticks, and whether they have yet to be enough. That search is
    /// finished before another is begun.
    paid: (Aim, u32, bool),
    /// Whether it is waiting for its turn at the budget.
    is_put_off: bool,
}
stored!(Forecast {
    asked,
    was_exposed,
    itinerary,
    has_no_route,
    lingers,
    fresh_for,
    misses,
    paid,
    is_put_off
});

impl Forecast {
    pub fn run(&self) -> Option<Run> {
        self.itinerary?.run
    }

    pub fn is_stalled(&self) -> bool {
        (self.paid.2 || self.is_put_off) && self.itinerary.is_none()
    }

    pub fn tick(&mut self) {
        self.fresh_for = self.fresh_for.saturating_sub(1);
        if let Some(Itinerary { run: Some(run), .. }) = &mut self.itinerary {
            run.wait = run.wait.saturating_sub(1);
        }
    }

    pub fn review(&mut self) {
        self.fresh_for = 0;
    }

    pub fn review_within(&mut self, ticks: u32) {
        self.fresh_for = self.fresh_for.min(ticks);
    }

    pub fn set_off(&mut self) {
        self.misses = 0;
    }

    /// Searches again if it is time to. `on` is the cell that the body stands still on.
    pub fn update(
        &mut self,
        situation: &Situation<'_>,
        (motor, params): (&Motor, &HunterParams),
        (navigator, fenced): (&mut Navigator, &mut Fenced),
        aim: Aim,
        (on, is_exposed): (Option<Cell>, bool),
    ) {
        let level = situation.level;
        let second = motor.tick_rate();
        let Some(machinery) = level.machinery() else { return };
        if self.fresh_for > 0 && self.asked == (aim, level.fingerprint()) {
            return;
        }
        let who = (motor, situation.me.id);
        let directions = params.directions();
        let has_havens = navigator.within_fence(&mut fenced.navigator, |within| {
            within.searches(&fenced.level, who, directions).is_some()
        });
        let Some(mut searches) = navigator.searches(level, who, directions).filter(|_| has_havens) else {
            return self.put_off();
        };
        // Where a part comes, it cannot wait for its turn.
        if !is_exposed && searches.budget.admit(Priority::Local).is_err() {
            return self.put_off();
        }
        self.is_put_off = false;
        let is_late =
            self.fresh_for == 0 && on.is_none() && !is_exposed && self.run().is_some_and(|run| run.wait == 0);
        self.misses = self.misses.saturating_add(is_late.into()).min(4);
        let footwork = Footwork::new(situation, motor);
        let havens = &fenced.navigator.map(&fenced.level, motor, directions).grid;
        let map = &*searches.map;
        let starts = match on.filter(|&cell| map.grid.is_open(cell)) {
            Some(cell) => [Some((cell, [0; 2])), None, None, None],
            None => footwork.cells_in_reach(if is_exposed { &map.grid } else { havens }),
        };
        let goal = self.goal(situation, (motor, params.search_budget), (&mut searches, havens), aim, starts);
        (self.was_exposed, self.lingers) = (is_exposed, false);
        if goal.is_none() && !is_exposed {
            self.itinerary =
                self.itinerary.filter(|it| self.paid.2 && Some(it.via) != on && self.fresh_for > 0);
            self.fresh_for = if self.paid.2 { self.fresh_for } else { second };
            return;
        }
        let look = |grid: &Grid, (guide, steps): (&mut Guide, u32), timetable: &mut Timetable| {
            let allowance = (steps > 0).then_some(steps);
            let query = Query {
                machinery,
                motor,
                is_blocked: &|cell, by| footwork.is_run_blocked(cell, by),
                is_exposed,
                grid,
                havens,
                starts,
                allowance,
                stays: 0,
                lateness: u32::from(self.misses) * second / 4,
                margin: Some(second.div_ceil(MARGIN)),
                is_desperate: false,
                most_nodes: params.search_budget.clamp(NODES.0, NODES.1),
            };
            let is_there =
                |cell| allowance.map_or(aim == Aim::Stay, |steps| guide.least(grid, cell, steps) == Some(0));
            let lingering = starts.iter().flatten().find(|it| footwork.is_within(it.1)).copied();
            let may_linger = is_exposed && lingering.map(|it| it.0).is_some_and(is_there);
            let staying = Query { stays: second / 2, starts: [lingering, None, None, None], ..query };
            let stay = may_linger.then(|| timetable.search(&staying, guide)).flatten();
            let hasty = Query { margin: None, allowance: None, ..query };
            let queries =
                [query, Query { allowance: None, ..query }, hasty, Query { is_desperate: true, ..hasty }];
            (stay.or_else(|| queries.iter().find_map(|query| timetable.search(query, guide))), stay.is_some())
        };
        let (area, dares, allowance) = goal.unwrap_or_default();
        let before = searches.timetable.searched;
        let found = searches.with_guide((motor, situation.team), (area, dares), allowance, look);
        searches.budget.spend(((searches.timetable.searched - before) as u32).saturating_mul(NODE_COST));
        (self.itinerary, self.lingers) = found.unwrap_or_default();
        self.has_no_route |= self.itinerary.is_some_and(|it| !it.arrives && it.run.is_none());
        self.fresh_for = match self.itinerary {
            _ if is_exposed => second / 4,
            Some(Itinerary { run: Some(run), via, .. }) if Some(via) == on && run.is_blocked => second / 8,
            Some(Itinerary { run: Some(run), .. }) => run.wait + second / 4,
            Some(Itinerary { arrives: true, .. }) => u32::MAX,
            _ => second,
        };
    }

    /// Looks again on the next tick. Until then it goes on to the start of its run, but does not make it.
    fn put_off(&mut self) {
        self.fresh_for = 0;
        self.is_put_off = true;
        if let Some(itinerary) = self.itinerary.as_mut().filter(|it| it.run.is_some()) {
            itinerary.run = None;
            itinerary.arrives = false;
        }
    }

    /// The cells to go to, whether there is prey in them, and the steps of their guide that it may use.
    fn goal(
        &mut self,
        situation: &Situation<'_>,
        (motor, budget): (&Motor, u32),
        (searches, havens): (&mut Searches<'_>, &Grid),
        aim: Aim,
        starts: Nearby,
    ) -> Option<(Area, bool, u32)> {
        let level = situation.level;
        let (earlier, steps, is_unfinished) = std::mem::take(&mut self.paid);
        let aim = if is_unfinished && matches!(aim, Aim::Reach(..)) { earlier } else { aim };
        (self.asked, self.has_no_route) = ((aim, level.fingerprint()), false);
        let (Aim::Reach(mut area, mut dares), Some(&(from, _))) = (aim, starts.iter().flatten().next())
        else {
            return None;
        };
        let steps = if aim == earlier { steps } else { 0 };
        let allowance = steps.saturating_add(budget);
        let search = |searches: &mut Searches<'_>, goal| {
            let found =
                searches.with_guide((motor, situation.team), goal, allowance, |grid, (guide, steps), _| {
                    guide.search(grid, from, steps)
                });
            found.unwrap_or(Search::OutOfSteps)
        };
        let mut found = search(searches, (area, dares));
        if found == Search::NoRoute {
            self.has_no_route = true;
            let Goal::Reach(nearest) = searches.map.within_reach(from, Goal::Reach(area))? else {
                return None;
            };
            let middle = Cell::new(nearest.left, nearest.top);
            let round = Area::of(middle).grown(NEARBY, NEARBY).cells();
            let haven = round
                .filter(|&cell| havens.is_open(cell) && searches.map.grid.is_connected(cell, from))
                .min_by_key(|cell| (cell.column - middle.column).pow(2) + (cell.row - middle.row).pow(2))?;
            (area, dares) = (Area::of(haven), false);
            found = search(searches, (area, dares));
        }
        let is_unfinished = found == Search::OutOfSteps;
        self.paid = (aim, if is_unfinished { allowance } else { steps }, is_unfinished);
        if is_unfinished {
            self.asked.0 = Aim::Shelter;
        }
        (found == Search::Found).then_some((area, dares, allowance))
    }
}
