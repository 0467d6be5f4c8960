//! `auto-pilot`: steers up and down by its front scan and the corridors.
//!
//! - `cruise` meanders and intercepts. Its vertical bumpers reach as far ahead as the scan, and it
//!   does not stray to a height from which it could not evacuate in time.
//! - `evacuate` begins when the front scan finds a solid. It picks the nearest corridor that it has a
//!   clear way to, upward on a tie, or else the band that stays clear longest, and keeps that choice
//!   until it is fully inside.
//! - `dodge` moves out of the way of a missile or a ship, to a height that it could cruise at.

use super::{CLEAR, Cause, Cockpit, PilotChart, PilotState, THREATENED, forward, pilot_basics};
use crate::base::fixed::{Fixed, from_tiles};
use crate::base::params::params;
use crate::base::reuse::clone_in_place;
use crate::base::stored::stored;
use crate::brain::brain_basics;
use crate::draw::{Layer, Shape};
use crate::flight::combat::Dodge;
use crate::flight::course::Course;
use crate::flight::evacuation::{Evacuation, has_escape};
use crate::flight::scan::draw_bumpers;
use crate::flight::{Motor, PilotParams, ScanParams};
use crate::machine::{Chart, Machine, Transition};
use crate::{Intent, Situation};

const CHART: PilotChart = Chart::new(
    PilotState::Cruise,
    &[
        Transition::new(PilotState::Cruise, Cause::SolidAhead, PilotState::Evacuate),
        Transition::new(PilotState::Evacuate, Cause::Inside, PilotState::Cruise),
        THREATENED,
        CLEAR,
    ],
);

params! {
    /// The tuning of an [`AutoPilot`].
    pub struct AutoPilotParams {}
    include {
        /// How it scans.
        scan: ScanParams;
        /// How it roams and fights.
        pilot: PilotParams;
    }
}

/// A pilot for auto flight that looks a few tiles ahead. [`Ace`](super::Ace) looks further.
#[derive(Debug)]
pub struct AutoPilot {
    pub(crate) params: AutoPilotParams,
    machine: Machine<PilotState, Cause>,
    cockpit: Cockpit,
    evacuation: Evacuation,
}
clone_in_place!(AutoPilot { params, machine, cockpit, evacuation });
stored!(AutoPilot { params, machine, cockpit, evacuation });

impl Default for AutoPilot {
    fn default() -> Self {
        Self {
            params: Default::default(),
            machine: Machine::new(&CHART),
            cockpit: Cockpit::default(),
            evacuation: Evacuation::default(),
        }
    }
}

impl AutoPilot {
    brain_basics!(PilotState, AutoPilotParams, CHART);
    pilot_basics!(Auto);

    /// Decides one tick.
    pub fn think(&mut self, situation: Situation<'_>, motor: &Motor) -> Intent {
        let AutoPilotParams { scan, pilot } = &self.params;
        let cockpit = &mut self.cockpit;
        let course = Course::new(&situation, motor, forward(&situation));
        let opponent = cockpit.look(&situation, &course, pilot);
        let dodge = cockpit.dodge.plan(&course, &cockpit.lookout, &pilot.dodging, |offset| {
            let there = course.after_climbing(offset);
            there.is_some_and(|there| {
                there.front(scan.reach()).is_none() && is_no_worse(&course, &there, scan)
            })
        });
        let is_solid_ahead = course.front(scan.reach()).is_some();
        let mut holds = |cause| match cause {
            Cause::SolidAhead => is_solid_ahead,
            Cause::Inside => !is_solid_ahead && !self.evacuation.is_under_way(&course),
            Cause::Threatened => dodge.is_some(),
            _ => dodge.is_none(),
        };
        self.machine.tick();
        while self.machine.decide(&CHART, &mut holds).is_some() {}

        let climb = if self.machine.state() == PilotState::Evacuate {
            cockpit.dodge = Dodge::default();
            self.evacuation.steer(&course, scan)
        } else {
            self.evacuation = Evacuation::default();
            match dodge {
                Some(offset) => course.slide(offset),
                None => cruise(&course, cockpit.cruise(&situation.me, &course, opponent, pilot), scan),
            }
        };
        cockpit.finish(&situation, motor, Intent::new(forward(&situation), motor.axis_for(climb)), pilot)
    }

    /// Adds the shapes of [`Layer::Bumpers`], [`Layer::Scan`], [`Layer::Corridors`], [`Layer::Attack`]
    /// (its lane of fire) or [`Layer::Choices`] (its dodge).
    pub fn draw(&self, situation: Situation<'_>, motor: &Motor, layer: Layer, shapes: &mut Vec<Shape>) {
        let course = Course::new(&situation, motor, forward(&situation));
        let scan = &self.params.scan;
        let reach =
            if self.state() == PilotState::Cruise { course.way() * scan.reach() } else { course.per_tick };
        match layer {
            Layer::Bumpers => draw_bumpers(course.level, course.rect, reach, false, shapes),
            Layer::Scan => course.draw_scan(scan.reach(), shapes),
            Layer::Corridors => self.evacuation.draw(&course, scan, shapes),
            _ => self.cockpit.draw(&situation, &course, layer, shapes),
        }
    }
}

/// The move that it would like, if the terrain allows it.
fn cruise(course: &Course<'_>, climb: Fixed, scan: &ScanParams) -> Fixed {
    let is_allowed = climb != 0
        && !course.is_bumped(
            climb + climb.signum() * from_tiles(scan.clearance),
            scan.reach() + course.per_tick.abs(),
        )
        && is_no_worse(course, &course.shifted([course.per_tick, climb]), scan);
    if is_allowed { climb } else { 0 }
}

fn is_no_worse(here: &Course<'_>, there: &Course<'_>, scan: &ScanParams) -> bool {
    has_escape(there, scan) || !has_escape(here, scan)
}
