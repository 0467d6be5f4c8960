//! A navigator's grid as [`NavGraph`].

use super::{Errand, planning};
use crate::base::area::Area;
use crate::base::fixed::TILE;
use crate::base::rect::Rect;
use crate::brain::cell_budget::CellBudget;
use crate::brain::nav_graph::{
    Cost, Direction, Edge, End, Estimate, NavGraph, Place, STRIDE, Scratch, Unfinished, straight,
};
use crate::topdown::navigator::{Answer, Goal, Route, Searches};
use crate::topdown::paths::{Grid, STRAIGHT, Search};
use crate::topdown::timing::{Guide, doors, is_exposed};
use crate::topdown::{HunterParams, Motor, Navigator};
use crate::{Cell, Level, Observation, Target};

/// A route that is longer than a tick's search is taken to cost this much more than a straight line.
const FAR: Cost = 1 << 24;
/// An edge of a search round the body costs as much as so many cells of a field.
const EDGE_COST: u32 = 5;

pub(in crate::topdown) struct GridView<'a> {
    pub level: &'a Level,
    pub me: &'a Observation,
    pub team: &'a str,
    pub motor: &'a Motor,
    pub params: &'a HunterParams,
    pub route: &'a Route,
    pub navigator: &'a mut Navigator,
}

fn scaled(cost: u32) -> Cost {
    (u64::from(cost) * u64::from(STRIDE) / u64::from(STRAIGHT)) as Cost
}

pub(super) fn target_of(end: &End) -> Target {
    match *end {
        End::Target(target) => target,
        End::Place(place) => Target::Cell(place.cell()),
    }
}

impl GridView<'_> {
    fn searches(&mut self) -> Result<Searches<'_>, Unfinished> {
        self.navigator.searches(self.level, (self.motor, self.me.id), self.params.diagonal).ok_or(Unfinished)
    }

    /// For one who has a place, and so has paid for it.
    fn grid(&mut self) -> &Grid {
        &self.navigator.map(self.level, self.motor, self.params.diagonal).grid
    }

    /// The open cell that a body with this centre is most nearly in.
    fn open_cell(&mut self, centre: [i32; 2]) -> Option<Cell> {
        let level = self.level;
        let lattice = self.motor.lattice(1);
        let near = lattice.cell_near(centre);
        let grid = &self.searches().ok()?.map.grid;
        if grid.is_open(near) {
            return grid.wrapped(near);
        }
        let round = Area::of(near).grown(1, 1).cells().filter(|&cell| grid.is_open(cell));
        let cell = round.min_by_key(|&cell| straight(level, centre, lattice.centre_at(cell)))?;
        grid.wrapped(cell)
    }

    /// In a level with links, shows `read` where it is and the search that has found a route from there, if there is one.
    fn linked_route<T>(
        &mut self,
        end: &End,
        read: impl FnOnce(Cell, &Grid, &Guide) -> T,
    ) -> Result<Option<T>, Unfinished> {
        if self.level.links().is_empty() {
            return Ok(None);
        }
        let who = (self.motor, self.team);
        let budget = self.params.search_budget;
        let target = target_of(end);
        let wanted = planning::goal_of(self.level, self.motor, Errand::Seek(target));
        let (Some(from), Some(Goal::Reach(area))) = (self.open_cell(self.me.centre()), wanted) else {
            return Ok(None);
        };
        let goal = (area, matches!(target, Target::Body(_)));
        let found = self.searches()?.with_guide(who, goal, budget, |grid, (guide, steps), _| {
            match guide.search(grid, from, steps) {
                Search::Found => Ok(Some(read(from, grid, guide))),
                Search::OutOfSteps if steps < budget => Err(Unfinished),
                _ => Ok(None),
            }
        });
        found.unwrap_or(Err(Unfinished))
    }

    /// Where it is, the cells that it can go to, and whether those are the end itself.
    fn goal(&mut self, end: &End) -> Option<(Cell, Area, bool)> {
        let from = self.open_cell(self.me.centre())?;
        let wanted = planning::goal_of(self.level, self.motor, Errand::Seek(target_of(end)))?;
        let goal = self.searches().ok()?.map.within_reach(from, wanted)?;
        let Goal::Reach(area) = goal else { return None };
        Some((from, area, goal == wanted))
    }

    /// Whether its written route is all that is left of a search, which is then not worth making again.
    fn has_only_route(&mut self, goal: Area) -> bool {
        self.route.leads_to(goal)
            && self.route.is_fresh(self.level)
            && self.searches().is_ok_and(|searches| !searches.has_field(goal))
    }
}

impl NavGraph for GridView<'_> {
    fn tick_rate(&self) -> u32 {
        self.motor.tick_rate()
    }

    fn cost_per_second(&self) -> Cost {
        (i64::from(self.motor.speed) * i64::from(self.tick_rate() * STRIDE) / i64::from(TILE)) as Cost
    }

    fn bodies_overlap(&self) -> bool {
        false
    }

    fn stamp(&self) -> u64 {
        self.level.fingerprint()
    }

    fn here(&mut self) -> Option<Place> {
        Some(Place::new(self.open_cell(self.me.centre())?, false))
    }

    fn place_of(&mut self, body: &Observation) -> Option<(Place, Cost)> {
        let centre = self.level.wrapped_point(body.centre());
        if let Some(cell) = self.open_cell(centre) {
            return Some((Place::new(cell, false), 0));
        }
        let from = self.open_cell(self.me.centre())?;
        let place = Place::new(self.grid().nearest(from, body.cell())?, false);
        Some((place, straight(self.level, centre, place.centre())))
    }

    fn estimate(&mut self, end: &End, is_eager: bool) -> Result<Estimate, Unfinished> {
        let budget = self.params.search_budget;
        let estimate = |cost: u32| Estimate { reaches: true, cost: scaled(cost).min(FAR) };
        self.searches()?;
        if let Some(first) =
            self.linked_route(end, |from, grid, guide| guide.route(grid, from).next())?.flatten()
        {
            return Ok(estimate(first.1));
        }
        let Some((from, area, reaches)) = self.goal(end) else { return Ok(Estimate::default()) };
        if reaches && self.has_only_route(area) {
            // A route at any angle is in other units than the estimates that this would be compared with.
            return if self.params.any_angle { Err(Unfinished) } else { Ok(estimate(self.route.cost())) };
        } else if reaches {
            let mut searches = self.searches()?;
            match searches.search(area, from, budget, !is_eager) {
                Answer::Found => {
                    return Ok(estimate(searches.map.slope(Some(Goal::Reach(area))).1.cost(from)));
                }
                Answer::TooFar => {}
                Answer::Short | Answer::Refused => return Err(Unfinished),
            }
        }
        let corner = Place::new(Cell::new(area.left.max(0), area.top.max(0)), false);
        Ok(Estimate { reaches, cost: FAR + straight(self.level, self.me.centre(), corner.centre()) })
    }

    fn trace(&mut self, end: &End, most: usize, path: &mut Vec<(Place, Cost)>) {
        path.clear();
        let budget = self.params.search_budget;
        let step = |(cell, cost): (Cell, u32)| (Place::new(cell, false), scaled(cost));
        let list =
            |from, grid: &Grid, guide: &Guide| path.extend(guide.route(grid, from).take(most).map(step));
        if self.linked_route(end, list) != Ok(None) {
            return;
        }
        let Some((from, area, _)) = self.goal(end) else { return };
        if self.has_only_route(area) {
            let route = self.route;
            let cells = route.cells(self.grid()).skip_while(|&(cell, _)| cell != from);
            return path.extend(cells.take(most).map(step));
        }
        let Ok(mut searches) = self.searches() else { return };
        if searches.search(area, from, budget, false) == Answer::Found {
            let (grid, slope) = searches.map.slope(Some(Goal::Reach(area)));
            let cells = [from].into_iter().chain(slope.route(grid, from, [0; 2]).map(|step| step.to));
            path.extend(cells.take(most).map(|cell| step((cell, slope.cost(cell)))));
        }
    }

    fn survey(&mut self) -> Result<(), Unfinished> {
        self.admit()
    }

    fn edges(&mut self, place: Place, direction: Direction, edges: &mut Vec<Edge>) -> Result<(), Unfinished> {
        let steps = self.grid().moves(place.cell());
        edges.extend(steps.map(|step| Edge {
            place: Place::new(step.to, false),
            cost: scaled(step.cost),
            is_link: false,
        }));
        for door in doors(self.level, self.motor, self.team) {
            let [near, far] =
                if direction == Direction::Forward { [door.from, door.to] } else { [door.to, door.from] };
            if near == place.cell() && self.grid().is_open(far) {
                edges.push(Edge {
                    place: Place::new(far, false),
                    cost: scaled(door.cost).clamp(1, FAR),
                    is_link: true,
                });
            }
        }
        Ok(())
    }

    fn holds(&mut self, _: Place, _: Place) -> Result<bool, Unfinished> {
        Ok(true)
    }

    #[inline]
    fn least(&self, from: Place, to: Place) -> Cost {
        let [across, down] =
            self.level.offset(from.centre(), to.centre()).map(|part| (part / TILE).unsigned_abs());
        let corner = if self.params.diagonal { STRIDE * 2 / 5 } else { STRIDE };
        across.max(down) * STRIDE + across.min(down) * corner
    }

    fn is_restful(&self, place: Place) -> bool {
        !is_exposed(self.level, Rect::block(place.cell(), self.motor.lattice(1).block))
    }

    fn spend(&mut self, edges: u32) {
        self.navigator.budget_for(self.me.id).spend(edges.saturating_mul(EDGE_COST));
    }

    fn cell_budget(&mut self) -> Option<&mut CellBudget> {
        Some(self.navigator.budget_for(self.me.id))
    }

    fn scratch(&mut self) -> &mut Scratch {
        &mut self.navigator.scratch
    }
}
