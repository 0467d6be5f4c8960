//! Takes one body along its route, from where it is seen to be.
//!
//! `planning` asks the navigator for the next leg. `walking` steers along a surface or ladder. `take_off` has the
//! prover find each link's buttons from the body's real state, by `searching`. `moves` presses them, and mends them when
//! `tracker` sees the body off course. `recovery` takes over when they fail. `leaping` jumps at a target that no route leads to.
//! In a game's own physics, `drift` learns how that differs from ours, with `floors`, `ledges` and `stick`.
//! Near moving parts, `handover` gives the body to a `timetable` in place of all that.

mod drift;
mod floors;
mod handover;
mod leaping;
mod ledges;
mod leg;
mod migration;
mod moves;
mod planning;
mod recovery;
mod searching;
mod setbacks;
mod shortcuts;
mod stick;
mod take_off;
mod timetable;
mod tracker;
mod walking;

pub use setbacks::FailedLink;

use super::graph::{Cost, Goal, Graph};
use super::navigator::{Avoid, Destination, Scope};
use super::terrain::SpotId;
use super::{BodyState, Move, Navigator};
use crate::base::fixed::Fixed;
use crate::base::stored::stored;
use crate::brain::pack::Berth;
use crate::{Cell, Footing, Intent, Level, Observation, Vec2};
use leg::Leg;
use setbacks::Setbacks;
use timetable::Timetable;
use tracker::{Course, Tracker};

/// What every tick reads lies together, as a crowd's ticks are mostly waits for memory.
#[derive(Clone, Debug, Default)]
#[repr(C)]
pub(crate) struct Follower {
    pub plan: Option<Plan>,
    setbacks: Option<Box<Setbacks>>,
    timetable: Option<Box<Timetable>>,
    /// The ticks since it last had a proven route, and since it last asked for one.
    pub ticks_waited: u32,
    ticks_since_plan: u32,
    /// What it is doing, as of its last tick.
    pub doing: Option<Move>,
    /// The moves running that it gave up before they left the ground.
    false_starts: u8,
    /// The ticks that mending has added to the flight.
    overrun: u16,
    tracker: Tracker,
    leg: Leg,
    /// A goal whose search ran out of steps. It is finished before another is begun.
    searching: Option<Goal>,
    /// The link that it last set out on, until the body has footing again.
    link: Option<FailedLink>,
    /// The one before, while the goal is the same.
    last_link: Option<FailedLink>,
    /// The tick from which it looks along its route for moving parts again.
    looks_again: u64,
    /// The level's tick when it last looked, and how many times running that has been the same.
    clock: (u64, u8),
}
stored!(Follower {
    tracker,
    leg,
    doing,
    plan,
    searching,
    ticks_waited,
    ticks_since_plan,
    link,
    last_link,
    setbacks,
    false_starts,
    overrun,
    timetable,
    looks_again,
    clock
});

/// The last answer that it took from the navigator.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    pub goal: Goal,
    /// Whether the route gets there, and where it ends.
    pub reaches: bool,
    pub end: Cell,
    pub cost: Cost,
    is_proven: bool,
    stamp: u64,
}
stored!(Plan { goal, reaches, end, cost, is_proven, stamp });

/// What one tick's steering has to hand.
pub(crate) struct Scene<'a> {
    pub navigator: &'a mut Navigator,
    pub level: &'a Level,
    pub destination: &'a Destination,
    /// The least ticks between changes of goal.
    pub plan_interval: f32,
    /// Where it is to stop, if not at the end of its route.
    pub berth: Option<Berth>,
}

impl Follower {
    /// Looks at the body. Call it once a tick, before [`Follower::steer`].
    #[inline(always)]
    pub fn observe(
        &mut self,
        navigator: &Navigator,
        level: &Level,
        me: &Observation,
    ) -> (Sighting, BodyState) {
        (Sighting(self.tracker.read(&navigator.graph, level, me)), self.tracker.state.body)
    }

    #[inline(always)]
    pub fn steer(&mut self, scene: &mut Scene<'_>, Sighting(course): Sighting) -> Intent {
        self.ticks_since_plan = self.ticks_since_plan.saturating_add(1);
        if self.setbacks.is_some() {
            self.review_setbacks(scene);
        }
        let quiet = match &self.leg {
            Leg::Move(_) => self.go_on_moving(scene, course),
            Leg::Walk(walk) if course == Course::Exact => self.go_on_walking(scene, walk),
            _ => None,
        };
        let intent = quiet.unwrap_or_else(|| self.decide(scene, course));
        self.tracker.send(&scene.navigator.graph, scene.level, intent)
    }

    #[inline(never)]
    fn decide(&mut self, scene: &mut Scene<'_>, course: Course) -> Intent {
        let body = self.tracker.state.body;
        let terrain = &scene.navigator.graph.terrain;
        // A game's own body may skip down a slope.
        let is_skipping = body.footing == Footing::Air
            && body.vy >= 0
            && matches!(self.leg, Leg::Walk(walk) if !walk.is_ladder);
        let spot =
            if is_skipping { terrain.under(body.x, body.feet) } else { terrain.spot_of(&body) }.copied();
        if let Leg::Walk(walk) = self.leg
            && (course == Course::Lost && !is_skipping
                || spot.is_none_or(|spot| spot.id.is_ladder() != walk.is_ladder))
        {
            self.leg = Leg::None;
            if course == Course::Drifted && spot.is_none() {
                self.blame_last_link(scene.navigator);
            }
        }
        if !matches!(self.leg, Leg::Move(_)) {
            self.judge_link(scene, spot.as_ref());
        }
        match &spot {
            Some(spot) => self.plan_from(scene, spot),
            None if matches!(self.leg, Leg::None) => self.recover(scene),
            None => {}
        }
        let walked =
            spot.filter(|_| !matches!(self.leg, Leg::Move(_))).and_then(|spot| self.walk(scene, &spot));
        walked.or_else(|| self.play(scene)).unwrap_or_else(|| self.drift_down(scene))
    }

    /// With no way down that it knows of, it heads for its target.
    fn drift_down(&mut self, scene: &Scene<'_>) -> Intent {
        let body = &self.tracker.state.body;
        let table = &scene.navigator.graph.table;
        self.doing = None;
        let has_goal = scene.destination.goal != Goal::ANY_REST && body.footing == Footing::Air;
        Intent::new(
            if has_goal { table.air.toward(scene.destination.at.0 - body.x, body.vx) } else { 0.0 },
            0.0,
        )
    }

    /// Whether the body is moved by something that it cannot predict to the bit.
    fn is_loose(&self, navigator: &Navigator) -> bool {
        self.tracker.drift.is_some() || navigator.graph.motor().custom.is_some()
    }

    /// Whether it knows how its body moves only roughly.
    fn is_unsure(&self, graph: &Graph) -> bool {
        self.tracker.drift.is_some() && graph.motor().custom.is_none()
    }

    #[inline]
    pub fn avoided(&self) -> &[Avoid] {
        self.setbacks.as_ref().map_or(&[], |setbacks| &setbacks.avoided)
    }

    #[cold]
    fn review_setbacks(&mut self, scene: &Scene<'_>) {
        let is_edited = self.plan.is_some_and(|plan| plan.stamp != scene.navigator.stamp());
        let elapsed = self.tracker.elapsed();
        if is_edited || self.setbacks.as_mut().is_some_and(|setbacks| setbacks.wait(elapsed)) {
            if let Some(old) = self.setbacks.take_if(|_| is_edited) {
                self.setbacks = Setbacks::only(old.closed);
            }
            self.plan_afresh();
        }
    }

    fn fail(&mut self, navigator: &Navigator, link: FailedLink, scope: Scope) {
        self.setbacks.get_or_insert_default().fail(link, scope, navigator.graph.motor().tick_rate());
        self.plan_afresh();
        (self.leg, self.overrun) = (Leg::None, 0);
    }

    fn plan_afresh(&mut self) {
        self.plan.iter_mut().for_each(|plan| plan.is_proven = false);
    }

    pub fn failed_links(&self) -> impl Iterator<Item = FailedLink> + '_ {
        self.setbacks.iter().flat_map(|setbacks| setbacks.report())
    }

    pub fn forget_failed_links(&mut self) {
        (self.setbacks, self.link) = (None, None);
        self.plan_afresh();
    }

    pub fn set_time_step(&mut self, seconds: Option<f32>) {
        self.tracker.drift.get_or_insert_default().seconds = seconds;
    }

    pub fn set_memory(&mut self, bytes: &[u8]) {
        self.tracker.set_memory(bytes);
        self.timetable
            .iter_mut()
            .for_each(|timetable| timetable.state.memory.get_or_insert_default().set(bytes));
    }

    /// The point, under its feet, that its move is bound for.
    pub fn landing(&self) -> Option<Vec2> {
        let Leg::Move(attempt) = &self.leg else {
            return self.timetable.as_ref()?.landing.map(|[x, feet]| Vec2::from_fixed(x, feet));
        };
        attempt.kind.is_flight().then(|| Vec2::from_fixed(attempt.lands_at[0], attempt.lands_at[1]))
    }

    /// The spot that its move is bound for.
    pub fn bound_for(&self) -> Option<SpotId> {
        if let Leg::Move(attempt) = &self.leg { Some(attempt.landing) } else { None }
    }

    /// The x and feet where its route ends, if that is a walk or a climb away.
    pub fn last_mark(&self) -> Option<[Fixed; 2]> {
        let Leg::Walk(walk) = &self.leg else { return None };
        walk.hop.is_none().then_some(walk.to)
    }

    /// Whether it is on the last leg of its route.
    #[inline]
    pub fn has_arrived(&self) -> bool {
        matches!(&self.leg, Leg::Walk(walk) if walk.hop.is_none()) && self.ticks_waited == 0
            || self.timetable.as_ref().is_some_and(|timetable| timetable.has_arrived())
    }

    /// Whether moving parts have it on its way, though it may be standing, and whether it has a plan for that yet.
    pub fn is_timing(&self) -> [bool; 2] {
        self.timetable
            .as_ref()
            .map_or([false; 2], |timetable| [timetable.is_on_its_way(), timetable.has_plan()])
    }

    /// Whether it has yet to see its body.
    pub fn is_new(&self) -> bool {
        !self.tracker.has_seen && self.tracker.drift.is_none() && self.tracker.state.memory.is_none()
    }

    /// For a copy that the navigator's own motor is about to move: the body as it expects it next.
    pub fn leave_the_game(&mut self) -> Option<super::motor::State> {
        self.tracker.drift = None;
        let state = self.timetable.as_ref().map_or(&self.tracker.state, |timetable| &timetable.state);
        self.tracker.has_seen.then(|| state.clone())
    }
}

/// What [`Follower::observe`] saw.
#[derive(Clone, Copy)]
pub(crate) struct Sighting(Course);
