//! The top-down `hunter`: it takes a shortest route, and always arrives if there is one.
//!
//! - It goes from cell to cell down a field that it shares with others, and decides at each cell.
//!   Among equal moves it keeps straight on.
//! - With no route it goes to the nearest cell and waits, which costs no search.
//! - In a crowd it claims each move before it begins. See `traffic` for what it does when blocked.
//! - With `any_angle` it does all that only when it must. See `any_angle`.
//! - Among moving parts it does so only where none comes. See `crossing`.

mod ageing;
mod any_angle;
mod avoidance;
mod chase;
mod course;
mod crossing;
mod detour;
mod forecast;
mod leg;
mod nav_graph;
mod planning;
mod preview;
mod reserving;
mod scout;
mod steering;
mod traffic;

pub use preview::{Trip, TripStep};
pub(super) use scout::Scout;

use super::Motor;
use super::motor::Throttle;
use super::navigator::{Directions, Goal, Navigator, Searches};
use super::sweep::cross;
use super::timing::has_obstacles;
use crate::base::fixed::{Fixed, hypotenuse};
use crate::base::params::params;
use crate::base::reuse::clone_in_place;
use crate::base::stored::stored;
use crate::brain::brain_basics;
use crate::brain::hunting::{HUNTER_CHART, Hunt, HunterCause};
use crate::level::Planes;
use crate::machine::Machine;
use crate::tactics::judgement::Judgement;
use crate::{Cell, Focus, HunterState, Intent, Level, Observation, Situation, Target};
use any_angle::AnyAngle;
use crossing::Crossing;
use leg::{Footwork, Leg};
use planning::Plan;
use scout::Scouting;
use traffic::{Road, Traffic};

params! {
    /// How a top-down [`Hunter`] finds its way.
    pub struct HunterParams {
        /// Whether it moves in eight directions and not four. It never cuts a corner. A stepping body
        /// keeps to four.
        diagonal: bool = false;
        /// The most cells that it adds to a search in one tick. Too low, and it is slow to react in a
        /// large level. Too high, and a new target there costs a long frame. With `any_angle`, a cell counts as 32.
        search_budget: u32 = 100_000, 1..=100_000_000 "cells a tick";
        /// How well it plays. Below 1 it reacts late, hesitates, predicts less and takes wrong turns.
        skill: f32 as added = 1.0, 0..=1 "of the best";
        /// Whether it works with the hunters and guards of its team.
        pack: bool as added = true;
        /// Whether it goes in straight lines at any angle, and steers round other bodies. It overrides `diagonal`. A
        /// stepping body keeps to four directions.
        any_angle: bool as added = false;
    }
}

impl HunterParams {
    pub(super) fn directions(&self) -> Directions {
        if self.any_angle { Directions::Any } else { self.diagonal.into() }
    }
}

/// One top-down enemy's brain.
///
/// ```
/// use baddie::topdown::{Body, Hunter, Motor, Navigator};
/// use baddie::{Cell, HunterState, Level, Situation};
///
/// let level: Level = "..#.\n....".parse()?;
/// let (motor, mut navigator) = (Motor::new(&Body::default(), 60)?, Navigator::new());
/// let (mut hunter, mut body) = (Hunter::default(), motor.place(&level, [0, 0])?);
/// while hunter.state() != HunterState::Arrived {
///     let situation = Situation::new(&level, motor.observe(&body));
///     motor.step(&level, &mut body, hunter.pursue(situation, &motor, &mut navigator, Cell::new(3, 0)));
/// }
/// assert_eq!(motor.observe(&body).position(), Cell::new(3, 0).centre());
/// # Ok::<(), baddie::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Hunter {
    pub(crate) params: HunterParams,
    machine: Machine<HunterState, HunterCause>,
    focus: Focus,
    plan: Plan,
    leg: Option<Leg>,
    /// The direction of its last move between cells.
    heading: [i32; 2],
    /// Whether it has tried to get exactly onto this cell. Other people's physics may never quite.
    settled: bool,
    traffic: Traffic,
    pub(super) judgement: Judgement,
    any_angle: AnyAngle,
    /// The ticks for which it has waited to come to a stop.
    coasted: u32,
    is_holding: bool,
    crossing: Crossing,
}
clone_in_place!(Hunter {
    params,
    machine,
    focus,
    plan,
    leg,
    heading,
    settled,
    traffic,
    judgement,
    any_angle,
    coasted,
    is_holding,
    crossing
});
stored!(Hunter { params, machine, focus, plan, leg, heading, settled, traffic } added "top-down hunter" { judgement, any_angle, coasted, is_holding, crossing });

/// What a hunter can be told to do.
#[derive(Clone, Copy)]
pub(super) enum Errand {
    Seek(Target),
    /// To keep its place beside a body, as one that touches it would.
    Hold(Observation),
    Flee(Cell),
}

impl Errand {
    #[inline]
    fn prey(self, level: &Level, me: &Observation) -> Option<Observation> {
        match self {
            Self::Seek(Target::Body(body)) | Self::Hold(body) => Some(body.nearest_to(level, me)),
            _ => None,
        }
    }
}

impl Hunter {
    brain_basics!(HunterState, HunterParams, HUNTER_CHART);

    /// Drops all that rests on the terrain.
    pub(crate) fn forget_level(&mut self) {
        (self.plan, self.leg, self.settled, self.traffic, self.any_angle, self.crossing) = Default::default();
        self.judgement.forget_level();
    }

    /// For a body that has been stunned or thrown.
    pub(crate) fn interrupt(&mut self) {
        self.forget_level();
    }

    /// Whether it has stopped because it is as near as it can get.
    pub(crate) fn is_resting(&self) -> bool {
        self.leg.is_none() && self.traffic.is_resting() && !self.plan.is_searching() && !self.crossing.is_busy
    }

    fn run(
        &mut self,
        situation: Situation<'_>,
        motor: &Motor,
        navigator: &mut Navigator,
        errand: Errand,
    ) -> Intent {
        let (intent, hunt) = if has_obstacles(situation.level) {
            self.cross(situation, (motor, navigator), errand)
        } else {
            self.walk(situation, (motor, navigator), errand)
        };
        self.machine.step(&HUNTER_CHART, &mut self.judgement.amend(hunt));
        intent
    }

    /// One tick in a level where nothing moves.
    #[inline]
    fn walk(
        &mut self,
        mut situation: Situation<'_>,
        (motor, navigator): (&Motor, &mut Navigator),
        errand: Errand,
    ) -> (Intent, Hunt) {
        let level = situation.level;
        let me = situation.me;
        let prey = errand.prey(level, &me);
        let wanted = planning::goal_of(level, motor, errand);
        let touching = prey.is_some_and(|prey| prey.overlaps(&me));
        let mut steps = self.params.search_budget;
        self.traffic.tick();
        self.plan.is_fixed = prey.is_none();
        self.leg = self.leg.and_then(|leg| leg.continued(level, motor, &me));
        let was_holding = std::mem::replace(&mut self.is_holding, matches!(errand, Errand::Hold(_)));
        let halts = wanted.is_none() && self.plan.goal().is_some() || self.is_holding && !was_holding;
        if halts && motor.steps_a_tile == 0 {
            self.leg = None;
        }
        let glided = if self.params.any_angle && motor.steps_a_tile == 0 {
            let (wanted, prey) = if self.is_holding { (None, None) } else { (wanted, prey) };
            self.any_angle(&mut situation, (motor, navigator), (wanted, prey), steps)
        } else {
            None
        };
        let decides =
            glided.is_none() && self.leg.is_none() && !motor.is_mid_step(&me) && !self.coasts(motor, &me);
        let mut at_goal = false;
        if decides {
            at_goal = self.decide(&mut situation, (motor, navigator), (wanted, prey), &mut steps);
        }
        if motor.steps_a_tile == 0 && !self.is_holding {
            self.run_on(&mut situation, (motor, navigator), wanted, &mut steps);
        }
        let hunt = Hunt {
            touching,
            no_target: wanted.is_none(),
            searching: self.plan.is_stalled(),
            no_route: self.plan.has_no_route() || self.traffic.is_walled_in(),
            at_goal,
        };
        let by = self.leg.map_or([0; 2], |leg| leg.left);
        if decides || self.leg.is_some() {
            situation.claim(by);
        }
        (if by == [0; 2] { glided.unwrap_or_default() } else { motor.steer(by, Throttle::WALK) }, hunt)
    }

    /// A leg is straight only if it begins from rest. It waits no longer than braking takes, since a game's own physics
    /// may never let a body be quite still.
    #[inline]
    fn coasts(&mut self, motor: &Motor, me: &Observation) -> bool {
        if !motor.inertia.is_some() || motor.steps_a_tile > 0 {
            return false;
        }
        let coasts = me.velocity != [0; 2] && self.coasted <= motor.inertia.ticks_to(motor.speed) + 1;
        self.coasted = if coasts { self.coasted + 1 } else { 0 };
        coasts
    }

    /// Whether it is moving, or about to.
    fn is_under_way(&self) -> bool {
        self.leg.is_some() || self.any_angle.is_active() || self.coasted > 0 || self.crossing.is_busy
    }

    /// Begins the next leg, if there is one to make. Returns whether it is at the goal that it wants.
    fn decide(
        &mut self,
        situation: &mut Situation<'_>,
        (motor, navigator): (&Motor, &mut Navigator),
        (wanted, prey): (Option<Goal>, Option<Observation>),
        steps: &mut u32,
    ) -> bool {
        let level = situation.level;
        let me = situation.me;
        let Some(mut searches) = navigator.searches(level, (motor, me.id), self.params.directions()) else {
            self.plan.stall(wanted);
            return false;
        };
        let footwork = Footwork::new(situation, motor);
        let cells = footwork.cells_in_reach(&searches.map.grid);
        let near = cells.into_iter().flatten().map(|(cell, _)| cell);
        let goal = self.plan.update(&mut searches, (near, self.heading), wanted, steps);
        let Searches { map, scout, budget, .. } = searches;
        let (grid, slope) = self.plan.route.slope(map, goal);
        let Some((here, to_here)) = footwork.best_cell(cells, slope) else { return false };
        let is_there = goal.is_some() && goal == wanted && slope.best(grid, here, self.heading).is_none();
        let touching = self.is_holding || prey.is_some_and(|prey| prey.overlaps(&me));

        let road =
            Road { footwork, grid, slope: if touching { super::navigator::Slope::Flat } else { slope } };
        self.traffic.set_goal(me.id, planning::key_of(goal, grid), road.slope.cost(here));
        let must_move = self.traffic.must_give_way(&road);
        let closer = prey
            .filter(|_| is_there && !touching && !must_move)
            .map(|prey| footwork.close_in(to_here, &prey));
        let residue = motor.lattice(1).residue(me.centre());
        let (by, lane) = match closer {
            Some(by) if footwork.is_within(to_here) => (by, None),
            _ if to_here != [0; 2] && (must_move || goal.is_some() && !touching) => {
                // Bodies that steered into a huddle can each be in the way of another's best cell.
                let mut others = cells.into_iter().flatten().filter(|_| self.params.any_angle);
                (
                    footwork
                        .step_toward(to_here)
                        .or_else(|| others.find_map(|(_, by)| footwork.step_toward(by))),
                    None,
                )
            }
            _ if to_here != [0; 2] => (None, None),
            _ if motor.steps_a_tile == 0 && residue != [0; 2] && !self.settled => {
                // Setting off a hair out of line could graze a hazard, so it waits for the room.
                let is_risky =
                    level.uses(Planes::HAZARD) && (motor.inertia.is_some() || self.params.any_angle);
                (if is_risky { footwork.step_toward(residue) } else { Some(residue) }, None)
            }
            _ => {
                let (step, lane) =
                    self.traffic.choose(&road, &mut Scouting { scout, budget }, (here, self.heading), *steps);
                self.heading = step.unwrap_or(self.heading);
                (step.map(|by| by.map(|part| part * crate::base::fixed::TILE)), lane)
            }
        };
        if by.is_none() && (is_there || touching || goal.is_none()) {
            self.traffic.rest();
        }
        if let Some(crowd) = &mut situation.crowd {
            crowd.announce(self.traffic.rank(), lane);
        }
        self.settled = by.map_or(self.settled, |by| by == residue);
        self.leg = by.map(|by| Leg::new(&me, by));
        is_there && by.is_none()
    }

    /// Lengthens a leg that would end within this tick, if the way goes straight on. Stopping on each
    /// cell would lose part of a tick there. With inertia, it looks as far ahead as it takes to stop.
    fn run_on(
        &mut self,
        situation: &mut Situation<'_>,
        (motor, navigator): (&Motor, &mut Navigator),
        wanted: Option<Goal>,
        steps: &mut u32,
    ) {
        let mut room = i64::from(motor.speed);
        if motor.inertia.is_some() {
            let [dx, dy] = motor.last_move(&situation.me);
            room += motor.inertia.room_to_stop(hypotenuse(dx, dy) as f64) as i64;
        }
        let is_short = |left: [Fixed; 2]| hypotenuse(left[0], left[1]) < room;
        while let Some(leg) = self.leg.filter(|leg| is_short(leg.left) && self.traffic.is_plain()) {
            let level = situation.level;
            let footwork = Footwork::new(situation, motor);
            let who = (motor, footwork.id);
            let Some(mut searches) = navigator.searches(level, who, self.params.directions()) else { return };
            // With inertia, the least speed to one side would take it off its line.
            let is_in_line = |by: [Fixed; 2]| cross(by, self.heading) == 0;
            if motor.inertia.is_some()
                && !(is_in_line(leg.left) && is_in_line(motor.last_move(&situation.me)))
            {
                return;
            }
            let Some(end) = footwork.cell_after(&searches.map.grid, leg.left, self.heading) else { return };
            let goal = self.plan.update(&mut searches, ([end].into_iter(), self.heading), wanted, steps);
            let (grid, slope) = self.plan.route.slope(searches.map, goal);
            let road = Road { footwork, grid, slope };
            self.traffic.set_goal(situation.me.id, planning::key_of(goal, grid), slope.cost(end));
            let longer = leg.lengthened(level, self.heading).filter(|longer| {
                slope.best(grid, end, self.heading).is_some_and(|step| step.by == self.heading)
                    // A motor goes across and then down, which bulges off a diagonal.
                    && !footwork.collider.hits_terrain(footwork.rect().swept(longer.left))
                    && self.traffic.may_move(&road, longer.left)
            });
            if let Some(crowd) = &mut situation.crowd {
                crowd.announce(self.traffic.rank(), None);
            }
            self.leg = Some(if let Some(longer) = longer { longer } else { return });
            self.settled = false;
        }
    }
}
