//! `medusa`: a gazer that never moves.

use super::{CHART, Cause, GazerState};
use crate::base::params::params;
use crate::base::stored::stored;
use crate::brain::brain_basics;
use crate::draw::{Layer, Shape};
use crate::machine::Machine;
use crate::topdown::Motor;
use crate::{Observation, Situation};

params! {
    /// The tuning of a gaze.
    pub struct MedusaParams {
        /// It is `alert` to a player who is out of line by this much or less.
        alert_distance: f32 = 0.5, 0..=16 "tiles";
    }
}

/// A statue that catches a player who is exactly in its row or column, with no cover between.
#[derive(Clone, Debug)]
pub struct Medusa {
    pub(crate) params: MedusaParams,
    machine: Machine<GazerState, Cause>,
}
stored!(Medusa { params, machine });

impl Default for Medusa {
    fn default() -> Self {
        Self { params: MedusaParams::default(), machine: Machine::new(&CHART) }
    }
}

impl Medusa {
    brain_basics!(GazerState, MedusaParams, CHART);

    /// Returns the opponent that it catches. Call it on every tick, after the bodies have moved,
    /// and with their velocities, so that nobody slips across its line between two ticks.
    pub fn gaze(&mut self, situation: Situation<'_>, motor: &Motor) -> Option<Observation> {
        super::gaze(&mut self.machine, &self.params, &situation, motor.tick_rate())
    }

    /// Adds the shapes of [`Layer::Sight`]: its four lines, as far as they reach.
    pub fn draw(&self, situation: Situation<'_>, layer: Layer, shapes: &mut Vec<Shape>) {
        super::draw(self.state(), &situation, layer, shapes);
    }
}
