//! A navigator's grid as [`NavGraph`].

use super::{Errand, planning};
use crate::base::fixed::TILE;
use crate::base::rect::Rect;
use crate::brain::nav_graph::{
    Cost, Direction, Edge, End, Estimate, NavGraph, Place, STRIDE, Scratch, Unfinished, straight,
};
use crate::topdown::navigator::{Goal, Map};
use crate::topdown::paths::{Grid, STRAIGHT, Search};
use crate::topdown::timing::{Guide, doors, is_exposed};
use crate::topdown::{HunterParams, Motor, Navigator};
use crate::{Cell, Level, Observation, Target};

/// A route that is longer than a tick's search is taken to cost this much more than a straight line.
const FAR: Cost = 1 << 24;

pub(in crate::topdown) struct GridRoads<'a> {
    pub level: &'a Level,
    pub me: &'a Observation,
    pub team: &'a str,
    pub motor: &'a Motor,
    pub params: &'a HunterParams,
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

impl GridRoads<'_> {
    fn map(&mut self) -> &mut Map {
        self.navigator.map(self.level, self.motor, self.params.diagonal).0
    }

    /// The open cell that a body with this centre is most nearly in.
    fn open_cell(&mut self, centre: [i32; 2]) -> Option<Cell> {
        let level = self.level;
        let lattice = self.motor.lattice(1);
        let near = lattice.cell_near(centre);
        let grid = &self.map().grid;
        if grid.is_open(near) {
            return grid.wrapped(near);
        }
        let round = crate::base::area::Area::of(near).grown(1, 1).cells().filter(|&cell| grid.is_open(cell));
        let cell = round.min_by_key(|&cell| straight(level, centre, lattice.centre_at(cell)))?;
        grid.wrapped(cell)
    }

    /// In a level with links, where it is and the search that has found a route from there, if there is one.
    fn linked_route(&mut self, end: &End) -> Option<(Cell, &Grid, &mut Guide)> {
        let level = self.level;
        let who = (self.motor, self.team);
        let budget = self.params.search_budget;
        level.links().first()?;
        let from = self.open_cell(self.me.centre())?;
        let target = target_of(end);
        let Goal::Reach(area) = planning::goal_of(level, self.motor, Errand::Seek(target))? else {
            return None;
        };
        let (grid, guide) = self.map().guide(level, who, (area, matches!(target, Target::Body(_))));
        (guide.search(grid, from, budget) == Search::Found).then_some((from, grid, guide))
    }

    /// Where it is, the goal that it can go to, and whether that is the end itself.
    fn route(&mut self, end: &End) -> Option<(Cell, Goal, bool)> {
        let level = self.level;
        let from = self.open_cell(self.me.centre())?;
        let wanted = planning::goal_of(level, self.motor, Errand::Seek(target_of(end)))?;
        let goal = self.map().within_reach(level, from, wanted)?;
        Some((from, goal, goal == wanted))
    }
}

impl NavGraph for GridRoads<'_> {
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
        let place = Place::new(self.map().grid.nearest(from, body.cell())?, false);
        Some((place, straight(self.level, centre, place.centre())))
    }

    fn estimate(&mut self, end: &End, _: bool) -> Result<Estimate, Unfinished> {
        let level = self.level;
        let budget = self.params.search_budget;
        if let Some(cost) =
            self.linked_route(end).and_then(|(from, grid, guide)| guide.least(grid, from, budget))
        {
            return Ok(Estimate { reaches: true, cost: scaled(cost).min(FAR) });
        }
        let Some((from, goal, reaches)) = self.route(end) else { return Ok(Estimate::default()) };
        let map = self.map();
        if reaches && map.search(level, goal, from, budget) {
            return Ok(Estimate {
                reaches,
                cost: scaled(map.slope(level, Some(goal)).1.cost(from)).min(FAR),
            });
        }
        let Goal::Reach(area) = goal else { return Ok(Estimate::default()) };
        let corner = Place::new(Cell::new(area.left.max(0), area.top.max(0)), false);
        Ok(Estimate { reaches, cost: FAR + straight(level, self.me.centre(), corner.centre()) })
    }

    fn trace(&mut self, end: &End, most: usize, path: &mut Vec<(Place, Cost)>) {
        path.clear();
        let level = self.level;
        let budget = self.params.search_budget;
        if let Some((from, grid, guide)) = self.linked_route(end) {
            let cells = guide.route(grid, from).take(most);
            return path.extend(cells.map(|(cell, cost)| (Place::new(cell, false), scaled(cost))));
        }
        let Some((from, goal, _)) = self.route(end) else { return };
        let map = self.map();
        if map.search(level, goal, from, budget) {
            let (grid, slope) = map.slope(level, Some(goal));
            let cells = [from].into_iter().chain(slope.route(grid, from, [0; 2]).map(|step| step.to));
            path.extend(cells.take(most).map(|cell| (Place::new(cell, false), scaled(slope.cost(cell)))));
        }
    }

    fn survey(&mut self) -> Result<(), Unfinished> {
        Ok(())
    }

    fn edges(&mut self, place: Place, direction: Direction, edges: &mut Vec<Edge>) -> Result<(), Unfinished> {
        let steps = self.map().grid.moves(place.cell());
        edges.extend(steps.map(|step| Edge {
            place: Place::new(step.to, false),
            cost: scaled(step.cost),
            is_link: false,
        }));
        for door in doors(self.level, self.motor, self.team) {
            let [near, far] =
                if direction == Direction::Forward { [door.from, door.to] } else { [door.to, door.from] };
            if near == place.cell() && self.map().grid.is_open(far) {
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

    fn spend(&mut self, _: u32) {}

    fn scratch(&mut self) -> &mut Scratch {
        &mut self.navigator.scratch
    }
}
