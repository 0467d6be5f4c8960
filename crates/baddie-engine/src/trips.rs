//! Makes a trip with an imagined body, or finds why it cannot be made.

use baddie::platformer::Move;
use baddie::topdown::paths::{Grid, Mover};
use baddie::{AnyBody, Cell, Intent, Observation, topdown};

use crate::navigators::Walker;
use crate::{Body, Error, Game, Result, RouteOptions};

/// Whether a body can get from one cell to another, and if not, why.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// If not, the route leads as near as it can.
    pub arrives: bool,
    /// How long the route takes.
    pub seconds: f32,
    /// Why it does not arrive, such as `too high` or `cut off`, or nothing.
    pub reason: &'static str,
    /// Where the move that fails starts and should end, if there is a reason.
    pub fails: Option<[Cell; 2]>,
}

/// One tick of a route.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Waypoint {
    /// The body after the tick.
    pub body: Body,
    /// What was pressed during the tick.
    pub intent: Intent,
    /// As an actor's.
    pub current_move: Option<Move>,
}

/// The body after one tick, what it pressed, and its move.
type Step = (Observation, Intent, Option<Move>);

/// A reason, with the ends of the move that fails.
type Refusal = (&'static str, [Cell; 2]);

/// For a route that exists, and that the body failed to follow.
const NOT_FOLLOWED: &str = "the trip does not arrive";

impl Game {
    /// Plans the quickest trip between two cells, and makes it with an imagined body. No actor is affected. Having no
    /// route is not an error.
    pub fn find_route(
        &mut self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
        options: RouteOptions,
    ) -> Result<Route> {
        let ends = [from.into(), to.into()];
        let (steps, refusal) = match options.body(self)? {
            AnyBody::Platformer(body) => self.trip_from_the_side((body, options.controller), ends)?,
            AnyBody::Topdown(body) => self.trip_from_above(&body, options.diagonal, ends)?,
            _ => return Err(Error::invalid("ships plan no routes; set `world` to another")),
        };
        let waypoints = steps.into_iter().map(|(seen, intent, current_move)| Waypoint {
            body: Body::imagined(&seen, &self.units),
            intent: self.units.intent(intent),
            current_move,
        });
        self.trip = waypoints.collect();
        Ok(Route {
            arrives: refusal.is_none(),
            seconds: self.trip.len().saturating_sub(1) as f32 / self.sim.tick_rate() as f32,
            reason: refusal.map_or("", |(reason, _)| reason),
            fails: refusal.map(|(_, ends)| ends),
        })
    }

    /// The last route that was found: its start, and then every tick.
    pub fn waypoints(&self) -> &[Waypoint] {
        &self.trip
    }

    fn trip_from_the_side(
        &mut self,
        walker: Walker,
        [from, to]: [Cell; 2],
    ) -> Result<(Vec<Step>, Option<Refusal>)> {
        let navigator = self.navigators.platformer(&self.sim, walker)?;
        let level = self.sim.level();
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
        let motor = topdown::Motor::new(body, self.sim.tick_rate())?;
        let level = self.sim.level();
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
