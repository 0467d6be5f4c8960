//! The pilots in a simulation.

use super::Turn;
use crate::Situation;
use crate::flight::Motor;
use crate::sim::brains::Locomotion;

impl<'a> Turn<'a> {
    #[inline(always)]
    pub(in crate::sim::brains) fn in_flight<T: Default>(
        self,
        run: impl FnOnce(Situation<'a>, &Motor) -> T,
    ) -> T {
        let Locomotion::Flight(motor) = self.legs.0 else { return T::default() };
        run(self.situation, motor)
    }
}

macro_rules! pilot {
    () => {
        #[inline(always)]
        fn drive(&mut self, turn: Turn<'_>) -> Intent {
            turn.in_flight(|situation, motor| self.think(situation, motor))
        }

        fn draw(&self, turn: Turn<'_>, layer: Layer, shapes: &mut Vec<Shape>) {
            turn.in_flight(|situation, motor| self.draw(situation, motor, layer, shapes));
        }

        fn seed(&mut self, seed: u64) {
            self.seed(seed);
        }

        fn threat(&self) -> Threat {
            Threat::of(Range::Anywhere).shooting()
        }

        fn flight_motor(&self, body: &flight::Body, tick_rate: u32) -> Result<flight::Motor, Error> {
            self.motor(body, tick_rate)
        }
    };
}

pub(in crate::sim::brains) use pilot;
