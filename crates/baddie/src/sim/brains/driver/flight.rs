//! The pilots in a simulation.

use super::{Driver, Turn};
use crate::draw::{Layer, Shape};
use crate::flight::{Ace, AutoPilot, Body, ManualPilot, Motor};
use crate::sim::brains::Locomotion;
use crate::{Error, Intent, Situation};

impl<'a> Turn<'a> {
    fn in_flight<T: Default>(self, run: impl FnOnce(Situation<'a>, &Motor) -> T) -> T {
        let Locomotion::Flight(motor) = self.legs.0 else { return T::default() };
        run(self.situation, motor)
    }
}

macro_rules! pilots {
    ($($pilot:ty),+) => {$(
        impl Driver for $pilot {
            fn drive(&mut self, turn: Turn<'_>) -> Intent {
                turn.in_flight(|situation, motor| self.think(situation, motor))
            }

            fn draw(&self, turn: Turn<'_>, layer: Layer, shapes: &mut Vec<Shape>) {
                turn.in_flight(|situation, motor| self.draw(situation, motor, layer, shapes));
            }

            fn seed(&mut self, seed: u64) {
                self.seed(seed);
            }

            fn flight_motor(&self, body: &Body, tick_rate: u32) -> Result<Motor, Error> {
                self.motor(body, tick_rate)
            }
        }
    )+};
}

pilots!(ManualPilot, AutoPilot, Ace);
