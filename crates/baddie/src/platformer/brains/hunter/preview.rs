//! Runs a hunter ahead on the motor, to show or check the way that it will go.

use std::borrow::Cow;

use super::Hunter;
use crate::draw::{Layer, Shape};
use crate::platformer::graph::TICK;
use crate::platformer::motor::State;
use crate::platformer::navigator::Budget;
use crate::platformer::{Move, Navigator};
use crate::{Cell, Error, Footing, HunterState, Intent, Level, Observation, Situation, Vec2};

/// No trip is run for longer, in seconds.
const LONGEST_TRIP: u32 = 4 * 3600;
/// The seconds that a trip may spend waiting for moving parts.
const LONGEST_WAIT: u32 = 600;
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
    /// Whether it needed a move that lacks the room for error of the body's `margin`.
    pub is_tight: bool,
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
        let mut shapes = Vec::new();
        let mut start = 0;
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
    /// whatever speed. A goal in mid-air is the ground below it, and one on a ladder is a rung. It sets off on the level's
    /// [tick](Level::tick), and takes the links that are open to `enemies`.
    ///
    /// # Errors
    /// If either cell is outside the level or in a wall.
    pub fn trip(&mut self, level: &Level, from: impl Into<Cell>, to: impl Into<Cell>) -> Result<Trip, Error> {
        self.take_level(level);
        let (body, goal) = self.graph.trip_ends(from.into(), to.into())?;
        let mut hunter = Hunter::default();
        let start = self.graph.motor().at_rest(level, [body.x, body.feet], body.footing);
        hunter.anticipation.believed = Some(goal.into());
        let budget = std::mem::replace(&mut self.budget, Budget::UNLIMITED);
        let team = Situation::new(level, self.graph.motor().observe(&body)).team;
        let trip = hunter.run_ahead(self, (level, team), start, LONGEST_TRIP);
        self.budget = budget;
        Ok(trip)
    }
}

impl Hunter {
    /// Adds the shapes of [`Layer::Route`], [`Layer::Target`], [`Layer::Field`], [`Layer::Choices`] or [`Layer::Pack`], as of its last
    /// tick. The route is found by running a copy of the hunter, so it costs as much as the trip.
    pub fn draw(
        &self,
        situation: Situation<'_>,
        navigator: &mut Navigator,
        layer: Layer,
        shapes: &mut Vec<Shape>,
    ) {
        self.judgement.draw(&situation, layer, shapes);
        if !matches!(layer, Layer::Route | Layer::Target | Layer::Field) {
            return;
        }
        let mut copy = self.clone();
        let level = situation.level;
        let Some(state) = copy.follower.leave_the_game() else { return };
        let Some(plan) = self.follower.plan else { return };
        if plan.goal.is_any_rest() {
            return;
        }
        match layer {
            Layer::Route => {
                // Looking must not change what a budget has paid for.
                let budget = navigator.budget;
                navigator.budget.is_frozen = budget.is_limited();
                shapes.extend(
                    copy.run_ahead(navigator, (level, situation.team), state, DRAWN_SECONDS).shapes(),
                );
                navigator.budget = budget;
            }
            Layer::Target => {
                let size = situation.me.size();
                let end = plan.end.centre();
                let feet = if plan.reaches {
                    Vec2::from_fixed(plan.goal.centre.0, plan.goal.centre.1)
                } else {
                    Vec2::new(end.x, end.y + 0.5)
                };
                shapes.push(Shape::outline(layer, Vec2::new(feet.x, feet.y - size.y / 2.0), size));
            }
            Layer::Field => navigator.draw_field(&plan.goal, self.follower.avoided(), shapes),
            _ => {}
        }
    }

    fn run_ahead(
        mut self,
        navigator: &mut Navigator,
        (level, team): (&Level, &str),
        mut state: State,
        seconds: u32,
    ) -> Trip {
        let motor = navigator.graph.motor().clone();
        let start = TripStep {
            body: motor.observe(&state.body),
            intent: Intent::default(),
            current_move: None,
            state: self.state(),
        };
        let mut trip = Trip { reachable: true, arrived: false, is_tight: false, steps: vec![start] };
        let Some(destination) = self.anticipation.believed else { return trip };
        let mut limit = seconds * motor.tick_rate();
        let rate = motor.tick_rate();
        // Its moving parts go on from where they are now.
        let began = level.tick();
        let mut level = Cow::Borrowed(level);
        let longest_wait = if level.machinery().is_some() { LONGEST_WAIT * rate } else { 0 };
        while trip.steps.len() <= limit as usize {
            trip.arrived = destination.goal.holds(&state.body);
            if trip.arrived {
                break;
            }
            let tick = began + trip.ticks() as u64;
            if level.machinery().is_some() {
                _ = level.to_mut().set_clock(tick, rate);
            }
            let situation = Situation::new(&level, motor.observe(&state.body)).with_team(team);
            let intent = self.steer(navigator, &situation, None, false);
            let [is_timing, has_plan] = self.follower.is_timing();
            let is_waiting = has_plan || is_timing && !navigator.budget.is_frozen;
            trip.reachable &= longest_wait == 0 || self.state() != HunterState::Unreachable;
            trip.is_tight |= self.follower.is_on_tight_link(&navigator.graph);
            if trip.steps.len() == 1 {
                trip.reachable = self.state() != HunterState::Unreachable;
                // A trip that takes far longer than planned is going round in circles.
                let planned = self.follower.plan.map_or(0, |plan| plan.cost).min(1 << 28) / TICK;
                limit = limit.min(planned * 4 + 30 * rate + longest_wait);
            }
            let is_stopped = state.body.footing != Footing::Air && state.body.vx == 0;
            if self.current_move().is_none() && is_stopped && intent == Intent::default() && !is_waiting {
                break;
            }
            let link = level
                .link_from(state.body.cell(), team)
                .filter(|_| state.body.footing == Footing::Ground && intent.y < 0.0);
            let exit = link.and_then(|(link, exit)| {
                Some((level.machinery()?.ticks_through(link), motor.place(&level, exit).ok()?))
            });
            let mut death = None;
            if let Some((ticks, body)) = exit {
                let inside = TripStep { intent, current_move: None, ..trip.steps[trip.ticks()] };
                trip.steps.extend((1..ticks).map(|_| inside));
                state = motor.at_rest(&level, [body.x, body.feet], body.footing);
            } else {
                death = motor.advance_at(&level, tick, &mut state, intent);
            }
            let body = motor.observe(&state.body);
            trip.steps.push(TripStep {
                body,
                intent,
                current_move: self.current_move(),
                state: self.state(),
            });
            let earlier = trip
                .steps
                .len()
                .checked_sub(2 * motor.tick_rate() as usize)
                .map(|index| &trip.steps[index..]);
            let is_stuck = earlier
                .is_some_and(|steps| steps.iter().rev().all(|step| step.body.position() == body.position()));
            if death.is_some() || is_stuck && !is_waiting {
                break;
            }
        }
        trip
    }
}
