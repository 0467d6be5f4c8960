//! `manual-pilot`: flies in legs, and after a few picks its mode again.
//!
//! - `meander` picks any of the eight directions for each leg, among those with room.
//! - `intercept` moves up or down to line up with its opponent.
//! - `dodge` moves up or down out of a missile's way.
//!
//! Its bumpers keep it off terrain and other ships. When they cancel all of its motion it meanders
//! in a new direction at once. It faces its opponent, whichever way it moves.

use super::{Cause, Cockpit, PilotChart, PilotState, pilot_basics};
use crate::base::fixed::{Fixed, TILE, from_tiles, ticks};
use crate::base::params::params;
use crate::base::reuse::clone_in_place;
use crate::base::stored::stored;
use crate::brain::bins::Bins;
use crate::brain::brain_basics;
use crate::draw::{Layer, Shape};
use crate::flight::combat::for_each_ship;
use crate::flight::course::Course;
use crate::flight::scan::{bump, draw_bumpers, guard};
use crate::flight::{Motor, PilotParams};
use crate::machine::{Chart, Machine, Transition};
use crate::{Facing, Intent, Observation, Situation};

const DIRECTIONS: [[i32; 2]; 8] = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];

const CHART: PilotChart = Chart::new(
    PilotState::Meander,
    &[
        Transition::from_any(Cause::Threatened, PilotState::Dodge),
        Transition::new(PilotState::Meander, Cause::PickedIntercept, PilotState::Intercept),
        Transition::new(PilotState::Intercept, Cause::Blocked, PilotState::Meander),
        Transition::new(PilotState::Intercept, Cause::Restless, PilotState::Meander),
        Transition::new(PilotState::Intercept, Cause::PickedMeander, PilotState::Meander),
        Transition::new(PilotState::Dodge, Cause::PickedIntercept, PilotState::Intercept),
        Transition::new(PilotState::Dodge, Cause::Clear, PilotState::Meander),
    ],
);

params! {
    /// The tuning of a [`ManualPilot`].
    pub struct ManualPilotParams {
        /// It stops intercepting once it has hovered for this long.
        patience: f32 = 0.75, 0..=600 "seconds";
        /// While `dodge` is on, it flies no nearer than this to another ship.
        ship_gap: f32 = 0.5, 0..=16 "tiles";
    }
    include {
        /// How it roams and fights.
        pilot: PilotParams;
    }
}

/// A pilot for manual flight, which never touches terrain.
#[derive(Debug)]
pub struct ManualPilot {
    pub(crate) params: ManualPilotParams,
    machine: Machine<PilotState, Cause>,
    cockpit: Cockpit,
    /// The ticks since it last moved.
    still_for: u32,
}
clone_in_place!(ManualPilot { params, machine, cockpit, still_for });
stored!(ManualPilot { params, machine, cockpit, still_for });

impl Default for ManualPilot {
    fn default() -> Self {
        Self {
            params: Default::default(),
            machine: Machine::new(&CHART),
            cockpit: Cockpit::default(),
            still_for: 0,
        }
    }
}

impl ManualPilot {
    brain_basics!(PilotState, ManualPilotParams, CHART);
    pilot_basics!(Manual);

    /// Decides one tick.
    pub fn think(&mut self, situation: Situation<'_>, motor: &Motor) -> Intent {
        let params = &self.params;
        let cockpit = &mut self.cockpit;
        let me = situation.me;
        let course = Course::new(&situation, motor, 0.0);
        let opponent = cockpit.look(&situation, &course, &params.pilot);
        let helm = Helm { situation: &situation, course, params };
        let has_room = |offset| !bump(course.level, course.rect, [0, offset]).y;
        let dodge = cockpit.dodge.plan(&course, &cockpit.lookout, &params.pilot.dodging, has_room);

        let lining_up =
            opponent.filter(|_| cockpit.legs.intercepts).map(|other| cockpit.legs.line_up(&me, &other));
        let is_blocked = lining_up.is_some_and(|climb| climb != 0 && helm.vertical(climb).y == 0.0);
        let is_restless = self.still_for >= ticks(params.patience, motor.tick_rate()).max(1);
        self.machine.step(&CHART, &mut |cause| match cause {
            Cause::Threatened => dodge.is_some(),
            Cause::PickedIntercept => lining_up.is_some() && !is_blocked && !is_restless,
            Cause::PickedMeander => lining_up.is_none(),
            Cause::Blocked => is_blocked,
            Cause::Restless => is_restless,
            _ => true,
        });

        let mut intent = match self.machine.state() {
            PilotState::Dodge => helm.vertical(dodge.unwrap_or(0)),
            PilotState::Intercept => intercept(cockpit, &helm, lining_up.unwrap_or(0)),
            _ => meander(cockpit, &helm, self.still_for),
        };
        self.still_for = if helm.is_still(intent) { self.still_for.saturating_add(1) } else { 0 };
        intent.look = opponent.map(|other| toward(&me, &other));
        cockpit.finish(&situation, motor, intent, &params.pilot)
    }

    /// Adds the shapes of [`Layer::Bumpers`], [`Layer::Attack`] (its lane of fire) or
    /// [`Layer::Choices`] (its dodge).
    pub fn draw(&self, situation: Situation<'_>, motor: &Motor, layer: Layer, shapes: &mut Vec<Shape>) {
        let course = Course::new(&situation, motor, 0.0);
        match layer {
            Layer::Bumpers => draw_bumpers(course.level, course.rect, 0, true, shapes),
            _ => self.cockpit.draw(&situation, &course, layer, shapes),
        }
    }
}

/// Turns wishes into safe intents.
struct Helm<'a, 'b> {
    situation: &'a Situation<'b>,
    course: Course<'a>,
    params: &'a ManualPilotParams,
}

impl Helm<'_, '_> {
    fn vertical(&self, climb: Fixed) -> Intent {
        self.safe(Intent::new(0.0, self.course.motor.axis_for(climb)))
    }

    /// An intent less what would take the ship too near to another, or into terrain.
    fn safe(&self, mut intent: Intent) -> Intent {
        let Course { level, motor, .. } = self.course;
        let me = &self.situation.me;
        let [dx, dy] = motor.travel(me.facing, intent);
        let moved = me.rect().shifted([dx - motor.drift, dy]).grown(from_tiles(self.params.ship_gap));
        let reach = |ships: &Bins| {
            [0, 1].map(|axis| i64::from(moved.span(axis).1 - moved.span(axis).0) / 2 + 1 + ships.half[axis])
        };
        let keep_off = |other: &Observation| {
            let other = other.nearest_to(level, me);
            if moved.overlaps(other.rect()) {
                let [across, down] = me.rect().gaps(other.rect());
                let (axis, toward) = if across > down {
                    (&mut intent.x, other.x - me.x)
                } else {
                    (&mut intent.y, other.y - me.y)
                };
                if *axis * toward as f32 > 0.0 {
                    *axis = 0.0;
                }
            }
        };
        if self.params.pilot.dodge {
            for_each_ship(self.situation, moved.centre(), reach, keep_off);
        }
        guard(level, motor, me, intent)
    }

    /// Where the field scrolls, it can be still in the view or held against a wall.
    fn is_still(&self, intent: Intent) -> bool {
        let motor = self.course.motor;
        [[0, 0], [motor.drift, 0]].contains(&motor.travel(self.situation.me.facing, intent))
    }

    /// What is left of a direction, unless that is nothing.
    fn along(&self, cockpit: &Cockpit, [x, y]: [i32; 2]) -> Option<Intent> {
        let is_forbidden =
            cockpit.is_in_harms_way(&self.course, y * self.course.motor.speed[1], &self.params.pilot);
        let intent = self.safe(Intent::new(x as f32, if is_forbidden { 0.0 } else { y as f32 }));
        (!self.is_still(intent)).then_some(intent)
    }
}

fn intercept(cockpit: &mut Cockpit, helm: &Helm<'_, '_>, climb: Fixed) -> Intent {
    let course = &helm.course;
    let params = &helm.params.pilot;
    let climb = course.limited(climb);
    let waits = cockpit.is_too_soon(course, climb, params) || cockpit.is_in_harms_way(course, climb, params);
    cockpit.legs.direction = None;
    helm.vertical(if waits { 0 } else { climb })
}

fn meander(cockpit: &mut Cockpit, helm: &Helm<'_, '_>, still_for: u32) -> Intent {
    let course = &helm.course;
    // It does not go back to intercepting until it next picks its mode.
    cockpit.legs.intercepts = false;
    if let Some(direction) = cockpit.legs.direction {
        if let Some(intent) = helm.along(cockpit, direction.map(i32::from)) {
            return intent;
        }
        cockpit.legs.begin(&helm.params.pilot, course.motor.tick_rate());
    }
    // A way with a tile of room comes first, or it would rattle in a corner.
    let ranks = DIRECTIONS.map(|direction| {
        let far = bump(course.level, course.rect, direction.map(|sign| sign * TILE));
        let is_sudden = cockpit.is_too_soon(course, direction[1], &helm.params.pilot);
        helm.along(cockpit, direction).map(|_| (!far.x && !far.y, !is_sudden))
    });
    let best = ranks.into_iter().max().flatten();
    // Where there is none it would rattle whichever it took, so it pauses between moves.
    let pause = ticks(helm.params.pilot.turn_pause, course.motor.tick_rate());
    let best = best.filter(|&(has_room, _)| has_room || still_for >= pause);
    let mut choices = DIRECTIONS.into_iter().zip(ranks).filter(|&(_, rank)| rank.is_some() && rank == best);
    let pick = cockpit.legs.rng.below(choices.clone().count() as u32);
    cockpit.legs.direction =
        choices.nth(pick as usize).map(|(direction, _)| direction.map(|sign| sign as i8));
    cockpit
        .legs
        .direction
        .and_then(|direction| helm.along(cockpit, direction.map(i32::from)))
        .unwrap_or_else(|| helm.vertical(0))
}

/// It does not turn for one who is straight above or below.
fn toward(me: &Observation, other: &Observation) -> Facing {
    if (other.x - me.x).abs() < me.half_width { me.facing } else { Facing::along(0, other.x - me.x) }
}
