//! `alma`: a chaser that rolls at a player who is in its row or has just crossed it, and goes on until something stops it.

use super::{BLOCKED, Bearings, Cause, ChaserState, PAST_THE_WALL, chaser_basics};
use crate::base::params::params;
use crate::base::stored::stored;
use crate::brain::brain_basics;
use crate::machine::{Chart, Machine, Transition};
use crate::topdown::body::TOP_SPEED;
use crate::topdown::{Body, Motor};
use crate::{Error, Intent, Situation};

const CHART: Chart<'static, ChaserState, Cause> = Chart::new(
    ChaserState::Charge,
    &[
        Transition::new(ChaserState::Charge, Cause::InRow, ChaserState::Roll),
        BLOCKED,
        Transition::new(ChaserState::Patrol, Cause::InRow, ChaserState::Roll),
        PAST_THE_WALL,
        Transition::new(ChaserState::Roll, Cause::Stopped, ChaserState::Charge),
    ],
);

params! {
    /// The tuning of an [`Alma`].
    pub struct AlmaParams {
        /// Its speed in a roll. Unset, it is the body's `dash_speed`, or else twice its `speed`.
        roll_speed: Option<f32> = None, 0.1..=200 "tiles a second";
    }
}

/// A chaser that rolls along its row at the player. It holds `dash` while it rolls.
#[derive(Clone, Debug)]
pub struct Alma {
    pub(crate) params: AlmaParams,
    machine: Machine<ChaserState, Cause>,
    bearings: Bearings,
}
stored!(Alma { params, machine, bearings });

impl Default for Alma {
    fn default() -> Self {
        Self { params: AlmaParams::default(), machine: Machine::new(&CHART), bearings: Bearings::default() }
    }
}

impl Alma {
    brain_basics!(ChaserState, AlmaParams, CHART);
    chaser_basics!();

    /// Its motor for a body: half steps unless the body has a `step`, and its rolling speed.
    ///
    /// # Errors
    /// As [`Motor::new`].
    pub fn motor(&self, body: &Body, tick_rate: u32) -> Result<Motor, Error> {
        let dash_speed =
            self.params.roll_speed.or(body.dash_speed).or(Some((2.0 * body.speed).min(TOP_SPEED)));
        Motor::new(&Body { dash_speed, ..body.stepping(0.5) }, tick_rate)
    }

    /// Decides one tick.
    pub fn think(&mut self, situation: Situation<'_>, motor: &Motor) -> Intent {
        self.bearings.think((&mut self.machine, &CHART), situation, motor)
    }
}
