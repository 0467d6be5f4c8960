//! Runs a hunter ahead on the motor, to show or check the way that it will go.

use super::follower::Leg;
use super::{Hunter, HunterParams};
use crate::draw::{Layer, Shape};
use crate::platformer::goal::Goal;
use crate::platformer::graph::gaits::TICK;

use crate::platformer::{BodyState, Move, Navigator};
use crate::{Cell, Error, Footing, HunterState, Intent, Level, Observation, Situation, Vec2};

/// No trip is run for longer, in seconds.
const LONGEST_TRIP: u32 = 4 * 3600;
/// How many seconds of a hunter's route are drawn.
const DRAWN_SECONDS: u32 = 120;

/// One tick of a [`Trip`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TripStep {
    /// The body after the tick.
    pub body: Observation,
    /// What was pressed.
    pub intent: Intent,
    /// The move that the tick was part of.
    pub current_move: Option<Move>,
    /// The traveller's state.
    pub state: HunterState,
}

/// A journey that was planned and then really made.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trip {
    /// Whether the graph has a route. If not, the trip goes to the nearest place instead.
    pub reachable: bool,
    /// Whether the body got there.
    pub arrived: bool,
    /// The start, then every tick.
    pub steps: Vec<TripStep>,
}

impl Trip {
    /// How long it took.
    pub fn ticks(&self) -> usize {
        self.steps.len().saturating_sub(1)
    }

    /// The path of the body's centre, as one [`Layer::Route`] shape for each move.
    pub fn shapes(&self) -> Vec<Shape> {
        let (mut shapes, mut start) = (Vec::new(), 0);
        let same_move = |a: &TripStep, b: &TripStep| {
            a.current_move == b.current_move
                && (a.body.footing() == Footing::Air || b.body.footing() != Footing::Air || !b.intent.jump)
        };
        for run in self.steps.get(1..).unwrap_or_default().chunk_by(same_move) {
            let points = self.steps[start..=start + run.len()].iter().map(|step| step.body.position());
            shapes.extend(
                run[0].current_move.map(|kind| Shape::line(Layer::Route, kind.name(), points.collect())),
            );
            start += run.len();
        }
        shapes
    }
}

impl Navigator {
    /// Plans the quickest trip between two cells, and makes it with the motor.
    ///
    /// It ends on the first tick that the body stands with its centre in the goal's cell, at
    /// whatever speed. A goal in mid-air is the ground below it, and one on a ladder is a rung.
    ///
    /// # Errors
    /// If either cell is outside the level or in a wall.
    pub fn trip(&mut self, level: &Level, from: impl Into<Cell>, to: impl Into<Cell>) -> Result<Trip, Error> {
        self.follow_edits(level);
        let (body, goal) = self.graph.trip_ends(from.into(), to.into())?;
        let params = HunterParams { search_budget: u32::MAX, ..HunterParams::default() };
        let mut hunter = Hunter { params, ..Hunter::default() };
        hunter.anticipation.believed = Some(goal.into());
        Ok(hunter.run_ahead(self, body, LONGEST_TRIP))
    }
}

impl Hunter {
    /// Adds the shapes of [`Layer::Route`], [`Layer::Target`] or [`Layer::Field`], as of its last
    /// tick. The route is found by running a copy of the hunter, so it costs as much as the trip.
    pub fn draw(
        &self,
        situation: Situation<'_>,
        navigator: &mut Navigator,
        layer: Layer,
        shapes: &mut Vec<Shape>,
    ) {
        navigator.follow_edits(situation.level);
        let (Some(body), Some(goal)) = (self.tracker.expected(&navigator.graph), self.follower.goal) else {
            return;
        };
        if goal == Goal::ANY_REST || self.graph_stamp != navigator.graph.stamp() {
            return;
        }
        match layer {
            Layer::Route => shapes.extend(self.clone().run_ahead(navigator, body, DRAWN_SECONDS).shapes()),
            Layer::Target => {
                let size = navigator.graph.motor().observe(&body).size();
                let feet = Vec2::from_fixed(goal.centre.0, goal.centre.1);
                shapes.push(Shape::outline(layer, Vec2::new(feet.x, feet.y - size.y / 2.0), size));
            }
            Layer::Field => {
                let graph = &navigator.graph;
                let field = navigator.fields.get(graph, &goal);
                let at_rest = field.touched().iter().filter(|&&node| {
                    let cell = || graph.spots[graph.gaits.spot(node)].cell();
                    graph.gaits.speed(node) == 0 && navigator.drawn.is_none_or(|area| area.contains(cell()))
                });
                shapes.extend(
                    at_rest.filter_map(|&node| field.next(node)).map(|link| graph.link_shape(&link, layer)),
                );
            }
            _ => {}
        }
    }

    fn run_ahead(mut self, navigator: &mut Navigator, mut body: BodyState, seconds: u32) -> Trip {
        let motor = navigator.graph.motor().clone();
        self.care.iter_mut().for_each(|care| care.forget_the_game());
        let start = TripStep {
            body: motor.observe(&body),
            intent: Intent::default(),
            current_move: None,
            state: self.state(),
        };
        let mut trip = Trip { reachable: true, arrived: false, steps: vec![start] };
        let Some(quarry) = self.anticipation.believed else { return trip };
        let mut limit = seconds * motor.tick_rate();
        while trip.steps.len() <= limit as usize {
            trip.arrived = quarry.goal.holds(&body);
            if trip.arrived {
                break;
            }
            let intent = self.steer(navigator, &motor.observe(&body), None);
            if trip.steps.len() == 1 {
                trip.reachable = self.state() != HunterState::Unreachable;
                // A trip that takes far longer than planned is going round in circles.
                limit =
                    limit.min((self.follower.planned_cost / TICK * 4).saturating_add(30 * motor.tick_rate()));
            }
            let waits = matches!(self.follower.leg, Leg::Done | Leg::Unplanned) && self.searching().is_none();
            let stopped = body.footing != Footing::Air && (body.vx == 0 || self.follower.leg == Leg::Done);
            if waits && stopped && intent == Intent::default() {
                break;
            }
            let death = motor.step(navigator.graph.level(), &mut body, intent);
            trip.steps.push(TripStep {
                body: motor.observe(&body),
                intent,
                current_move: self.current_move(),
                state: self.state(),
            });
            if death.is_some() {
                break;
            }
        }
        trip
    }
}
