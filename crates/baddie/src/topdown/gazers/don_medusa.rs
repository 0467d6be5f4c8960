//! `don-medusa`: a gazer that shuttles along one axis, and turns when it is blocked.

use super::{CHART, Cause, GazerState, MedusaParams};
use crate::base::names::named_enum;
use crate::base::params::{choice_field, params};
use crate::base::stored::stored;
use crate::brain::brain_basics;
use crate::draw::{Layer, Shape};
use crate::machine::Machine;
use crate::topdown::motor::Throttle;
use crate::topdown::stride::{Stride, arrow};
use crate::topdown::{Body, Motor};
use crate::{Error, Facing, Intent, Observation, Situation};

named_enum! {
    /// The line that a [`DonMedusa`] moves along.
    pub enum Axis {
        /// Left and right.
        X = "x",
        /// Up and down.
        Y = "y",
    }
}
choice_field!(Axis);

params! {
    /// The tuning of a [`DonMedusa`].
    pub struct DonMedusaParams {
        /// The line that it moves along. Unset, it is the one that it starts out facing along.
        axis: Option<Axis> = None;
    }
    include {
        /// Its gaze.
        gaze: MedusaParams;
    }
}

/// A [`Medusa`](super::Medusa) that walks to and fro.
#[derive(Clone, Debug)]
pub struct DonMedusa {
    pub(crate) params: DonMedusaParams,
    machine: Machine<GazerState, Cause>,
    heading: Option<Facing>,
}
stored!(DonMedusa { params, machine, heading });

impl Default for DonMedusa {
    fn default() -> Self {
        Self { params: DonMedusaParams::default(), machine: Machine::new(&CHART), heading: None }
    }
}

impl DonMedusa {
    brain_basics!(GazerState, DonMedusaParams, CHART);

    /// Its motor for a body: half steps unless the body has a `step`.
    ///
    /// # Errors
    /// As [`Motor::new`].
    pub fn motor(&self, body: &Body, tick_rate: u32) -> Result<Motor, Error> {
        Motor::new(&body.stepping(0.5), tick_rate)
    }

    /// Decides one tick of walking.
    pub fn think(&mut self, mut situation: Situation<'_>, motor: &Motor) -> Intent {
        let facing = self.heading.unwrap_or(situation.me.facing);
        let heading =
            Facing::along(self.params.axis.map_or(facing.axis(), |axis| axis as usize), facing.sign());
        let mut stride = Stride::of_motor(&mut situation, motor).indoors();
        if let Some(intent) = stride.finish(Throttle::WALK) {
            return intent;
        }
        let step = [heading, heading.turned(2)].into_iter().find(|&way| stride.is_free(way));
        self.heading = step.or(Some(heading));
        match step {
            Some(way) => stride.take(way, Throttle::WALK),
            None => stride.stand(),
        }
    }

    /// As [`Medusa::gaze`](super::Medusa::gaze).
    pub fn gaze(&mut self, situation: Situation<'_>, motor: &Motor) -> Option<Observation> {
        super::gaze(&mut self.machine, &self.params.gaze, &situation, motor.tick_rate())
    }

    /// Adds the shapes of [`Layer::Sight`] or [`Layer::Choices`].
    pub fn draw(&self, situation: Situation<'_>, layer: Layer, shapes: &mut Vec<Shape>) {
        super::draw(self.state(), &situation, layer, shapes);
        shapes.extend(
            self.heading.filter(|_| layer == Layer::Choices).map(|way| arrow(&situation.me, way, "shuttle")),
        );
    }
}
