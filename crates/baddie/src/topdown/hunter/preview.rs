//! Shows or checks the way that a hunter will go.

use super::leg::Footwork;
use super::{Hunter, HunterParams};
use crate::base::fixed::{Fixed, TILE, cell_of};
use crate::base::rect::Rect;
use crate::draw::{Layer, Shape};
use crate::topdown::navigator::{Goal, Slope};
use crate::topdown::paths::{Bend, Grid, PathFinder};
use crate::topdown::sweep::{minus, plus};
use crate::topdown::timing::{Fenced, has_obstacles};
use crate::topdown::{BodyState, Motor, Navigator};
use crate::{Cell, Error, HunterState, Intent, Level, Observation, Situation, Vec2};

/// No trip is run for more ticks.
const LONGEST_TRIP: usize = 4_000_000;

/// One tick of a [`Trip`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TripStep {
    /// The body after the tick.
    pub body: Observation,
    /// What was pressed.
    pub intent: Intent,
    /// The traveller's state.
    pub state: HunterState,
}

/// A journey that was planned and then really made.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trip {
    /// Whether there is a route. If not, the trip goes to the nearest cell instead.
    pub reachable: bool,
    /// Whether the body got there.
    pub arrived: bool,
    /// The length in tiles of the best path from cell to cell or at any angle, if there is one without links.
    pub length: Option<f64>,
    /// The start, then every tick.
    pub steps: Vec<TripStep>,
}

impl Trip {
    /// How long it took.
    pub fn ticks(&self) -> usize {
        self.steps.len().saturating_sub(1)
    }
}

impl Navigator {
    /// Plans the shortest trip between two cells, and makes it with the motor. It ends with the body
    /// placed at the goal. `diagonal` allows eight directions to a body that moves freely. Among
    /// [moving parts](crate::machinery) it sets off on the level's tick, and takes the links that enemies may.
    ///
    /// # Errors
    /// If either cell is outside the level, or the body does not fit at the start.
    pub fn trip(
        &mut self,
        level: &Level,
        motor: &Motor,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
        diagonal: bool,
    ) -> Result<Trip, Error> {
        self.trip_with(level, motor, from, to, &HunterParams { diagonal, ..HunterParams::default() })
    }

    /// As [`Navigator::trip`], in the directions that a hunter with these parameters takes: four, eight or
    /// [any](HunterParams::any_angle).
    ///
    /// # Errors
    /// As [`Navigator::trip`].
    pub fn trip_with(
        &mut self,
        level: &Level,
        motor: &Motor,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
        params: &HunterParams,
    ) -> Result<Trip, Error> {
        self.unmetered(|navigator| navigator.travel(level, motor, [from.into(), to.into()], params))
    }

    fn travel(
        &mut self,
        level: &Level,
        motor: &Motor,
        [from, to]: [Cell; 2],
        params: &HunterParams,
    ) -> Result<Trip, Error> {
        let HunterParams { diagonal, any_angle, .. } = *params;
        let mut body = motor.place(level, from)?;
        level.check_contains(to)?;
        let length = PathFinder::default()
            .find(&self.map(level, motor, params.directions()).grid, from, to)
            .map(|path| path.length());
        let mut hunter = Hunter {
            params: HunterParams { diagonal, any_angle, search_budget: u32::MAX, ..HunterParams::default() },
            ..Hunter::default()
        };
        let mut steps =
            vec![TripStep { body: motor.observe(&body), intent: Intent::default(), state: hunter.state() }];
        let start = level.tick();
        let mut moving = level.machinery().map(|_| level.clone());
        let mut is_alive = true;
        while steps.len() <= LONGEST_TRIP && is_alive {
            if let Some(level) = &mut moving {
                level.set_clock(start + steps.len() as u64 - 1, motor.tick_rate())?;
            }
            let level = moving.as_ref().unwrap_or(level);
            let intent = hunter.pursue(Situation::new(level, motor.observe(&body)), motor, self, to);
            if !hunter.is_under_way() {
                break;
            }
            let before = body;
            is_alive = motor.step(level, &mut body, intent).is_none();
            if body == before && hunter.leg.is_some() {
                break;
            }
            steps.push(TripStep { body: motor.observe(&body), intent, state: hunter.state() });
            if let Some((ticks, out)) = through_link(level, motor, [&before, &body]) {
                let inside =
                    TripStep { body: motor.observe(&body), intent: Intent::default(), state: hunter.state() };
                steps.extend(std::iter::repeat_n(inside, ticks as usize - 1));
                steps.push(TripStep { body: motor.observe(&out), ..inside });
                body = out;
                hunter.interrupt();
            }
        }
        let arrived = hunter.state() == HunterState::Arrived;
        let reachable =
            if has_obstacles(level) { hunter.state() != HunterState::Unreachable } else { length.is_some() };
        Ok(Trip { reachable, arrived, length, steps })
    }
}

/// The ticks that a body is away for if a step has taken it into a link, and how it comes out.
fn through_link(level: &Level, motor: &Motor, step: [&BodyState; 2]) -> Option<(u32, BodyState)> {
    let machinery = level.machinery()?;
    let [before, after] = step.map(|body| motor.observe(body));
    let [from, to] = [before, after].map(|body| Cell::from(body.centre().map(cell_of)));
    let (link, exit) = level.link_from(to, Situation::new(level, after).team).filter(|_| from != to)?;
    Some((machinery.ticks_through(link), motor.place(level, exit).ok()?.with_facing(after.facing)))
}

impl Hunter {
    /// Adds the shapes of [`Layer::Route`], [`Layer::Target`], [`Layer::Field`] or [`Layer::Choices`],
    /// as of its last tick.
    pub fn draw(
        &self,
        situation: Situation<'_>,
        motor: &Motor,
        navigator: &mut Navigator,
        layer: Layer,
        shapes: &mut Vec<Shape>,
    ) {
        if has_obstacles(situation.level) {
            let mut fenced = Fenced::follow(navigator.fenced.take(), situation.level);
            self.draw_run(motor, layer, shapes);
            let situation = Situation { level: &fenced.level, ..situation };
            navigator.within_fence(&mut fenced.navigator, |within| {
                self.draw(situation, motor, within, layer, shapes)
            });
            navigator.fenced = Some(fenced);
            return;
        }
        self.judgement.draw(&situation, layer, shapes);
        let level = situation.level;
        let me = situation.me;
        let lattice = motor.lattice(1);
        let end = self.leg.map_or(me.centre(), |leg| [leg.from[0] + leg.left[0], leg.from[1] + leg.left[1]]);
        let drawn = navigator.drawn;
        let map = navigator.map(level, motor, self.params.directions());
        self.plan.route.recall(level, map);
        let (grid, slope) = self.plan.route.slope(map, self.plan.goal());
        if let (Layer::Route, Slope::Toward(field), true) = (layer, slope, self.any_angle.is_active()) {
            let cells = Footwork::new(&situation, motor).cells_in_reach(grid).into_iter().flatten();
            let at = minus(me.centre(), lattice.centre_at(Cell::default()));
            if let Some(bends) = field.bends_from(grid, (at, cells.map(|(cell, _)| cell)), u64::MAX) {
                return draw_lines(grid, at, bends, shapes);
            }
        }
        match (layer, self.plan.goal(), grid.wrapped(lattice.cell_near(end))) {
            (Layer::Field, ..) => slope.draw(grid, drawn, shapes),
            (Layer::Target, Some(Goal::Reach(area)), _)
                if grid.wrapped(Cell::new(area.right, area.bottom)).is_some() =>
            {
                let size =
                    [area.right - area.left + lattice.block[0], area.bottom - area.top + lattice.block[1]];
                shapes.push(Shape::line(
                    layer,
                    "",
                    Rect::block(Cell::new(area.left, area.top), size).outline(),
                ));
            }
            (Layer::Route, Some(_), Some(cell)) => {
                let point = |[x, y]: [i32; 2]| Vec2::from_fixed(x, y);
                let aside = self.traffic.path();
                let (from, heading) =
                    aside.clone().last().map_or((cell, self.heading), |step| (step.to, step.by));
                let mut points = vec![me.position(), point(lattice.centre_at(cell))];
                let mut at = cell;
                for step in aside.chain(slope.route(grid, from, heading)) {
                    let [x, y] = lattice.centre_at(at);
                    points.push(point([x + step.by[0] * TILE, y + step.by[1] * TILE]));
                    // Across a joined edge, the line starts again on the other side.
                    if at.plus(step.by) != step.to {
                        shapes.push(Shape::line(
                            layer,
                            "walk",
                            std::mem::replace(&mut points, vec![point(lattice.centre_at(step.to))]),
                        ));
                    }
                    at = step.to;
                }
                shapes.extend((points.len() > 1).then(|| Shape::line(layer, "walk", points)));
            }
            (Layer::Choices, ..) if self.leg.is_some() => {
                shapes.push(Shape::line(
                    layer,
                    "claim",
                    me.rect().swept(level.offset(me.centre(), end)).outline(),
                ));
            }
            _ => {}
        }
    }
}

impl Hunter {
    /// Its next run among moving parts.
    fn draw_run(&self, motor: &Motor, layer: Layer, shapes: &mut Vec<Shape>) {
        if let (Layer::Route, Some(way)) = (layer, self.crossing.forecast.itinerary)
            && let Some(run) = way.run
        {
            let ends = [way.via, way.via.plus(run.by)].map(|cell| motor.lattice(1).centre_at(cell));
            shapes.push(Shape::line(layer, "walk", ends.map(|[x, y]| Vec2::from_fixed(x, y)).to_vec()));
        }
    }
}

/// A line that crosses a joined edge is drawn from each side.
fn draw_lines(grid: &Grid, mut at: [Fixed; 2], bends: impl Iterator<Item = Bend>, shapes: &mut Vec<Shape>) {
    let centre = |point| grid.mover().centre_at(point);
    let mut points = vec![centre(at)];
    for bend in bends {
        let by = grid.offset(at, bend.at);
        points.push(centre(plus(at, by)));
        if plus(at, by) != bend.at {
            let rest = vec![centre(minus(bend.at, by)), centre(bend.at)];
            shapes.push(Shape::line(Layer::Route, "walk", std::mem::replace(&mut points, rest)));
        }
        at = bend.at;
    }
    shapes.push(Shape::line(Layer::Route, "walk", points));
}
