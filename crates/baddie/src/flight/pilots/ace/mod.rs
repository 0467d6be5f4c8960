//! `ace`: the pilot for auto flight that does not crash where survival is possible.
//!
//! It works backward from its horizon to the heights from which a way through remains, and no move
//! of any state leaves them. With no way through, it takes the one that goes furthest.
//!
//! - `cruise` meanders and intercepts among the heights that stay safe for a while.
//! - `evacuate` begins when its own height stops being safe within `scan_length`. It makes the
//!   shortest climb or dive that is safe, upward on a tie, as early as it can.
//! - `dodge` moves out of the way of a missile or a ship, to a safe height.

mod bands;
mod heights;
mod survey;

use super::{CLEAR, Cause, Cockpit, PilotChart, PilotState, THREATENED, forward, pilot_basics};
use crate::base::fixed::{Fixed, from_tiles};
use crate::base::params::params;
use crate::base::reuse::clone_in_place;
use crate::base::stored::stored;
use crate::brain::brain_basics;
use crate::draw::{Layer, Shape};
use crate::flight::course::{Course, Goal};
use crate::flight::{Motor, PilotParams};
use crate::machine::{Chart, Machine, Transition};
use crate::{Intent, Situation};
use survey::Survey;

const CHART: PilotChart = Chart::new(
    PilotState::Cruise,
    &[
        THREATENED,
        Transition::new(PilotState::Cruise, Cause::DeadEndAhead, PilotState::Evacuate),
        Transition::new(PilotState::Evacuate, Cause::Threatened, PilotState::Dodge),
        Transition::new(PilotState::Evacuate, Cause::Safe, PilotState::Cruise),
        CLEAR,
    ],
);

params! {
    /// The tuning of an [`Ace`].
    pub struct AceParams {
        /// How far ahead it knows the field. It can fly into a dead end that is longer.
        horizon: u32 = 64, 1..=1024 "tiles";
        /// How long before it must that it starts to steer. At 0 it shaves every corner.
        scan_length: f32 = 4.0, 0..=1024 "tiles";
        /// The gap that it leaves above and below itself, where there is room.
        clearance: f32 = 0.25, 0..=16 "tiles";
    }
    include {
        /// How it roams and fights.
        pilot: PilotParams;
    }
}

/// A pilot for auto flight that finds a way through wherever there is one within its horizon.
#[derive(Debug)]
pub struct Ace {
    pub(crate) params: AceParams,
    machine: Machine<PilotState, Cause>,
    cockpit: Cockpit,
    /// Where it is evacuating to.
    goal: Option<Goal>,
    survey: Survey,
}
clone_in_place!(Ace { params, machine, cockpit, goal, survey });
stored!(Ace { params, machine, cockpit, goal } skip { survey });

impl Default for Ace {
    fn default() -> Self {
        Self {
            params: Default::default(),
            machine: Machine::new(&CHART),
            cockpit: Cockpit::default(),
            goal: None,
            survey: Survey::default(),
        }
    }
}

impl Ace {
    brain_basics!(PilotState, AceParams, CHART);
    pilot_basics!(Auto);

    /// Decides one tick.
    pub fn think(&mut self, situation: Situation<'_>, motor: &Motor) -> Intent {
        let params = &self.params;
        let cockpit = &mut self.cockpit;
        let survey = &mut self.survey;
        let course = Course::new(&situation, motor, forward(&situation));
        let opponent = cockpit.look(&situation, &course, &params.pilot);
        survey.update(&course, params.horizon);
        let lead = i64::from(from_tiles(params.scan_length) / course.per_tick.abs().max(1));
        let room = survey.room(lead);
        let clearance = from_tiles(params.clearance);
        let has_room = |offset| (room.0..=room.1).contains(&offset);
        let dodge = cockpit.dodge.plan(&course, &cockpit.lookout, &params.pilot.dodging, has_room);
        let escape = survey.escape(lead, clearance);
        let unfinished = self.goal.map(|goal| keep_clear(goal.offset(&course), room, clearance));
        let evacuation = escape.or(unfinished.filter(|offset| offset.abs() > motor.speed[1] / 2));
        let mut holds = |cause| match cause {
            Cause::DeadEndAhead => escape.is_some(),
            Cause::Safe => evacuation.is_none(),
            Cause::Threatened => dodge.is_some(),
            _ => dodge.is_none(),
        };
        self.machine.tick();
        while self.machine.decide(&CHART, &mut holds).is_some() {}

        self.goal = evacuation.filter(|_| dodge.is_none()).map(|offset| Goal::new(&course, offset));
        let climb = match self.machine.state() {
            PilotState::Dodge => dodge.unwrap_or(0),
            PilotState::Evacuate => evacuate(
                cockpit,
                &course,
                keep_clear(evacuation.unwrap_or(0), room, clearance),
                &params.pilot,
            ),
            // It looks twice as far for a move of its own accord, which it might else have to undo.
            _ => keep_clear(
                cockpit.cruise(&situation.me, &course, opponent, &params.pilot),
                survey.room(2 * lead),
                clearance,
            ),
        };
        let climb = survey.nearest_safe_move(course.limited(climb)).unwrap_or(0);
        cockpit.finish(
            &situation,
            motor,
            Intent::new(forward(&situation), motor.axis_for(climb)),
            &params.pilot,
        )
    }

    /// Adds the shapes of [`Layer::Corridors`] (the safe heights), [`Layer::Scan`], [`Layer::Attack`]
    /// (its lane of fire) or [`Layer::Choices`] (its dodge).
    pub fn draw(&self, situation: Situation<'_>, motor: &Motor, layer: Layer, shapes: &mut Vec<Shape>) {
        let course = Course::new(&situation, motor, forward(&situation));
        match layer {
            Layer::Corridors => {
                let mut survey = Survey::default();
                survey.update(&course, self.params.horizon);
                survey.draw(&course, shapes);
                shapes.extend(self.goal.map(|goal| course.arrow(layer, "evacuate", goal)));
            }
            Layer::Scan => course.draw_scan(from_tiles(self.params.scan_length), shapes),
            _ => self.cockpit.draw(&situation, &course, layer, shapes),
        }
    }
}

/// It has time in hand, so it waits for a missile to pass, and before it turns round.
fn evacuate(cockpit: &Cockpit, course: &Course<'_>, offset: Fixed, params: &PilotParams) -> Fixed {
    let climb = course.limited(offset);
    if cockpit.is_in_harms_way(course, climb, params) || cockpit.is_too_soon(course, climb, params) {
        0
    } else {
        climb
    }
}

/// As much of a move as leaves `clearance` to the end of the room.
fn keep_clear(offset: Fixed, (up, down): (Fixed, Fixed), clearance: Fixed) -> Fixed {
    let clearance = clearance.min((down - up) / 2);
    offset.clamp((up + clearance).min(0), (down - clearance).max(0))
}
