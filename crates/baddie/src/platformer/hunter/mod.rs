//! The `hunter`: it reaches any place that its body can reach, with no hints in the level.
//!
//! - It takes the quickest route, and among near-equal links the one with most room for error.
//! - It steers by what it observes, and plans again when it is off course, even in mid-air.
//! - Against a target in the air it heads for where that will land. It does not fall for
//!   feints: see `anticipation`.
//! - It finishes a flight before turning to a new goal.
//! - With no route it goes to the nearest place that it can reach, clear of the edge, and waits.
//! - It comes at a target no faster than it can brake, so a dodge does not send it into a pit.

mod anticipation;
mod careful;
mod cruise;
mod follower;
mod params;
mod phases;
mod planning;
mod preview;
mod tracker;

pub use careful::FailedLink;
pub use params::HunterParams;
pub use preview::{Trip, TripStep};

use super::goal::{Ending, Goal};
use super::graph::ground::{climb_intent, run_intent};
use super::graph::spots::{Spot, SpotId};
use super::navigator::Quarry;
use super::{BodyState, Graph, Move, Navigator};
use crate::brain::brain_basics;
use crate::brain::hunting::{HUNTER_CHART, Hunt, HunterCause};
use crate::machine::Machine;
use crate::stored::stored;
use crate::{Focus, Footing, HunterState, Intent, Observation, Situation, Target, Vec2};
use anticipation::Anticipation;
use careful::{Care, View};
use cruise::Cruise;
use follower::{Follower, Leg};
use planning::Backlog;
use tracker::{Course, Tracker};

/// One enemy's brain. Each tick it is shown where it is and what it is after, and says which
/// buttons to press. It never moves the body itself.
///
/// ```
/// use baddie::platformer::{Body, Hunter, Motor, Navigator};
/// use baddie::{Cell, HunterState, Level, Situation};
///
/// let level: Level = "........\n###..###".parse()?;
/// let motor = Motor::new(&Body::default(), 60)?;
/// let mut navigator = Navigator::new(&level, &motor);
/// let (mut hunter, mut body) = (Hunter::default(), motor.place(&level, [0, 0])?);
/// for _ in 0..120 {
///     let intent = hunter.pursue(Situation::new(&level, motor.observe(&body)), &mut navigator, Cell::new(7, 0));
///     motor.step(&level, &mut body, intent);
/// }
/// assert_eq!((hunter.state(), body.cell()), (HunterState::Arrived, Cell::new(7, 0)));
/// # Ok::<(), baddie::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Hunter {
    pub(crate) params: HunterParams,
    machine: Machine<HunterState, HunterCause>,
    focus: Focus,
    tracker: Tracker,
    follower: Follower,
    anticipation: Anticipation,
    /// The goal that the follower's was chosen for. They differ if there was no route.
    planned_for: Option<Goal>,
    /// Only once a search has run out of steps.
    backlog: Option<Box<Backlog>>,
    ticks_since_plan: u32,
    /// Identifies the graph that the follower's nodes belong to.
    graph_stamp: u64,
    /// Only in physics that it cannot predict.
    care: Option<Box<Care>>,
    cruise: Option<Cruise>,
}
stored!(Hunter {
    params,
    machine,
    focus,
    tracker,
    follower,
    anticipation,
    planned_for,
    backlog,
    ticks_since_plan,
    graph_stamp,
    care,
} skip { cruise });

impl Hunter {
    brain_basics!(HunterState, HunterParams, HUNTER_CHART);

    /// Decides one tick of going after the nearest opponent. Call it on every tick of the navigator's
    /// motor. Edits to the level are rebaked here.
    pub fn think(&mut self, situation: Situation<'_>, navigator: &mut Navigator) -> Intent {
        let mut room = None;
        match self.focus.pick_in(&situation, &mut room) {
            Some(prey) => self.go_after(&situation, navigator, prey),
            None => self.pursue(situation, navigator, Target::None),
        }
    }

    /// As [`Hunter::think`], with a target of your choice.
    pub fn pursue(
        &mut self,
        situation: Situation<'_>,
        navigator: &mut Navigator,
        target: impl Into<Target>,
    ) -> Intent {
        let target = target.into();
        if let Target::Body(prey) = &target {
            return self.go_after(&situation, navigator, prey);
        }
        navigator.follow_edits(situation.level);
        self.anticipation = Anticipation::of(navigator.quarry(&target));
        self.steer(navigator, &situation.me, None)
    }

    #[inline(always)]
    fn go_after(
        &mut self,
        situation: &Situation<'_>,
        navigator: &mut Navigator,
        prey: &Observation,
    ) -> Intent {
        navigator.follow_edits(situation.level);
        self.anticipation.update(navigator, prey, &self.params);
        self.steer(navigator, &situation.me, Some(prey))
    }

    /// As [`Hunter::pursue`], to rest at a spot of a graph that is up to date.
    pub(super) fn go_to(&mut self, me: &Observation, navigator: &mut Navigator, spot: SpotId) -> Intent {
        self.anticipation = Anticipation::of(Some(Goal::rest_at(&navigator.graph, spot).into()));
        self.steer(navigator, me, None)
    }

    /// Whether it has got as near to its last target as it can.
    pub(super) fn is_resting(&self, me: &Observation) -> bool {
        self.current_move().is_none()
            && me.footing != Footing::Air
            && !matches!(self.state(), HunterState::Planning | HunterState::Idle)
    }

    /// The move that it is making, if any: a cue for animation.
    pub fn current_move(&self) -> Option<Move> {
        self.follower.current_move()
    }

    /// The point, under its feet, that its jump or fall is bound for.
    pub fn landing(&self) -> Option<Vec2> {
        let Leg::Fly(flight) = self.follower.leg else { return None };
        Some(Vec2::from_fixed(flight.lands_at[0], flight.lands_at[1]))
    }

    #[inline(always)]
    fn steer(&mut self, navigator: &mut Navigator, me: &Observation, prey: Option<&Observation>) -> Intent {
        match self.cruise(navigator, me, prey) {
            Some(intent) => intent,
            None => self.steer_in_full(navigator, me, prey),
        }
    }

    #[inline(never)]
    fn steer_in_full(
        &mut self,
        navigator: &mut Navigator,
        me: &Observation,
        prey: Option<&Observation>,
    ) -> Intent {
        self.cruise = None;
        if self.care.is_some() || navigator.graph.motor().physics.is_loose() {
            return self.steer_carefully(navigator, me, prey);
        }
        let (body, mut course, expected_x) = self.tracker.read(&navigator.graph, me);
        if std::mem::replace(&mut self.graph_stamp, navigator.graph.stamp()) != self.graph_stamp {
            course = Course::Lost;
            self.plan_afresh();
        }
        self.follower.review(navigator, &body, course);
        let (quarry, waits) = self.choose(navigator, &body, prey);
        let steered = self.follower.steer(navigator, &body, expected_x);
        self.update_state(&navigator.graph, (me, prey), &quarry, waits);
        let intent = steered.unwrap_or_else(|| self.linger(&navigator.graph, &body, &quarry, None));
        self.tracker.predict(&navigator.graph, body, intent);
        if !waits {
            self.cruise = self.plot_cruise(&navigator.graph, intent.jump);
        }
        intent
    }

    /// Plans if it is time to. Returns what it is after, and whether it is standing its ground.
    #[inline(always)]
    fn choose(
        &mut self,
        navigator: &mut Navigator,
        body: &BodyState,
        prey: Option<&Observation>,
    ) -> (Quarry, bool) {
        let waits = self.anticipation.can_wait(&navigator.graph, body, prey);
        let quarry = *self.anticipation.believed.as_ref().filter(|_| !waits).unwrap_or(&Quarry::NONE);
        self.ticks_since_plan = self.ticks_since_plan.saturating_add(1);
        let outdated = self.planned_for != Some(quarry.goal) && !matches!(self.follower.leg, Leg::Fly(_));
        let resumes = self.searching().is_some() && !matches!(self.follower.leg, Leg::Fly(_));
        if self.follower.leg == Leg::Unplanned
            || resumes
            || outdated && self.may_plan(&navigator.graph, self.ticks_since_plan)
        {
            self.plan(navigator, body, quarry.goal);
        }
        (quarry, waits)
    }

    #[inline(always)]
    fn may_plan(&self, graph: &Graph, ticks_since_plan: u32) -> bool {
        ticks_since_plan as f32 + 0.5 >= self.params.plan_interval * graph.motor().tick_rate() as f32
    }

    #[inline(always)]
    fn update_state(
        &mut self,
        graph: &Graph,
        (me, prey): (&Observation, Option<&Observation>),
        quarry: &Quarry,
        waits: bool,
    ) {
        let hunt = if waits { Hunt::default() } else { self.judge(&quarry.goal, graph.motor().tick_rate()) };
        let touching = prey.is_some_and(|prey| prey.overlaps(me));
        self.machine.step(&HUNTER_CHART, &mut Hunt { touching, ..hunt });
    }

    #[inline(always)]
    fn judge(&self, wanted: &Goal, tick_rate: u32) -> Hunt {
        // A short search does not interrupt the last verdict, or the state would flicker.
        let has_verdict = self.planned_for.is_some_and(|goal| goal != Goal::ANY_REST);
        let stalled = self.searching().is_some_and(|(_, ticks)| !has_verdict || ticks >= tick_rate);
        Hunt {
            no_target: *wanted == Goal::ANY_REST,
            searching: stalled && self.current_move().is_none(),
            no_route: has_verdict && self.planned_for != self.follower.goal,
            at_goal: self.planned_for == Some(*wanted)
                && wanted.ending != Ending::Safe
                && self.follower.leg == Leg::Done,
            touching: false,
        }
    }

    /// With no leg to follow: closes the last of the gap to a target, or brakes.
    fn linger(&self, graph: &Graph, body: &BodyState, quarry: &Quarry, view: Option<&View>) -> Intent {
        let (physics, Quarry { goal, at: (x, feet), .. }) = (&graph.motor().physics, *quarry);
        if self.follower.leg != Leg::Done || self.follower.goal != Some(goal) || goal.ending == Ending::AtRest
        {
            return Intent::default();
        }
        let intent = match (body.footing, graph.spots.under(body.x, body.feet)) {
            (Footing::Ground, Some(spot)) => {
                let x = x.clamp(graph.spots.end(spot, -1).x, graph.spots.end(spot, 1).x);
                view.map_or_else(|| run_intent(physics, body, x, 0), |view| view.run_intent(x, 0))
            }
            (Footing::Ladder, _) => {
                let rung = Spot::rung(x, feet);
                view.map_or_else(|| climb_intent(physics, body, &rung), |view| view.climb_intent(&rung))
            }
            _ => Intent::default(),
        };
        // Closing in must not carry it off its ladder, or down a slope and out of reach.
        let mut next = *body;
        let stays =
            graph.motor().step(graph.level(), &mut next, intent).is_none() && next.footing == body.footing;
        let in_reach = goal.ending == Ending::Flying || goal.is_level_with(&next);
        if stays && in_reach { intent } else { Intent::default() }
    }
}
