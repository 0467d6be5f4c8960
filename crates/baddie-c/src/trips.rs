//! Makes a trip with an imagined body, or finds why it cannot be made.

use baddie::platformer::Move;
use baddie::topdown::paths::{Grid, Mover};
use baddie::{AnyBody, Cell, Observation, topdown};

use crate::api::{Body, Intent, Route, Waypoint};
use crate::boundary::{Failure, Result};
use crate::game::Game;
use crate::navigators::Walker;
use crate::options::RouteOptions;

/// The body after one tick, what it pressed, and its move.
pub type Step = (Observation, baddie::Intent, Option<Move>);

/// A reason, with the ends of the move that fails.
type Refusal = (&'static str, [Cell; 2]);

/// For a route that exists, and that the body failed to follow.
const NOT_FOLLOWED: &str = "the trip does not arrive";

impl Game {
    pub fn find_route(&mut self, ends: [Cell; 2], options: RouteOptions) -> Result<Route> {
        let (steps, refusal) = match options.body(self.sim.world(), &self.fitters)? {
            AnyBody::Platformer(body) => self.trip_from_the_side((body, options.controller), ends)?,
            AnyBody::Topdown(body) => self.trip_from_above(&body, options.diagonal, ends)?,
            _ => return Err(Failure::invalid("ships plan no routes; set `world` to another")),
        };
        self.trip = steps;
        let (reason, cells) = refusal.unwrap_or(("", [Cell::new(0, 0); 2]));
        let [fails_from, fails_to] = cells.map(|cell| [cell.column, cell.row]);
        Ok(Route {
            arrives: refusal.is_none().into(),
            seconds: self.trip.len().saturating_sub(1) as f32 / self.sim.tick_rate() as f32,
            reason: self.lend(reason),
            fails_from,
            fails_to,
        })
    }

    pub fn waypoints(&self) -> impl Iterator<Item = Waypoint> {
        self.trip.iter().map(|(seen, intent, made)| Waypoint {
            body: Body::of(seen, &self.units),
            intent: Intent::of(*intent, &self.units),
            current_move: self.lend(made.map_or("", Move::name)),
        })
    }

    fn trip_from_the_side(
        &mut self,
        walker: Walker,
        [from, to]: [Cell; 2],
    ) -> Result<(Vec<Step>, Option<Refusal>)> {
        let (navigator, level) = (self.navigators.platformer(&self.sim, walker)?, self.sim.level());
        let trip = navigator.trip(level, from, to)?;
        let steps = trip.steps.iter().map(|step| (step.body, step.intent, step.current_move)).collect();
        if trip.arrived {
            return Ok((steps, None));
        }
        // The reason needs the whole graph, and the next question can use it too.
        navigator.update(level);
        let why = navigator.graph().why_no_route(from, to)?;
        Ok((
            steps,
            Some(why.map_or((NOT_FOLLOWED, [from, to]), |why| (why.reason.name(), [why.from, why.to]))),
        ))
    }

    fn trip_from_above(
        &mut self,
        body: &topdown::Body,
        diagonal: bool,
        [from, to]: [Cell; 2],
    ) -> Result<(Vec<Step>, Option<Refusal>)> {
        let (motor, level) = (topdown::Motor::new(body, self.sim.tick_rate())?, self.sim.level());
        motor.place(level, to)?;
        let trip = self.navigators.topdown.trip(level, &motor, from, to, diagonal)?;
        let reason = if trip.reachable {
            (!trip.arrived).then_some(NOT_FOLLOWED)
        } else if Grid::new(level, Mover::default()).is_connected(from, to) {
            Some("too narrow")
        } else {
            Some("cut off")
        };
        let steps = trip.steps.iter().map(|step| (step.body, step.intent, None)).collect();
        Ok((steps, reason.map(|reason| (reason, [from, to]))))
    }
}
