//! The top-down brains in a simulation.

use super::Turn;
use crate::Situation;
use crate::sim::brains::Locomotion;
use crate::topdown::{Motor, Navigator};

impl<'a> Turn<'a> {
    #[inline(always)]
    pub(in crate::sim::brains) fn on_foot<T: Default>(
        self,
        run: impl FnOnce(Situation<'a>, &Motor, &mut Navigator) -> T,
    ) -> T {
        let Locomotion::Topdown(motor, navigator) = self.legs.0 else { return T::default() };
        run(self.situation, motor, navigator)
    }
}

/// A brain that has a `motor` of its own.
macro_rules! own_motor {
    () => {
        fn topdown_motor(&self, body: &topdown::Body, tick_rate: u32) -> Result<topdown::Motor, Error> {
            self.motor(body, tick_rate)
        }
    };
}

/// A brain that needs no navigator.
macro_rules! chaser {
    () => {
        own_motor!();

        #[inline(always)]
        fn drive(&mut self, turn: Turn<'_>) -> Intent {
            turn.on_foot(|situation, motor, _| self.think(situation, motor))
        }

        fn draw(&self, turn: Turn<'_>, layer: Layer, shapes: &mut Vec<Shape>) {
            self.draw(turn.situation, layer, shapes);
        }

        fn is_blocked(&self) -> Option<bool> {
            Some(self.is_blocked())
        }
    };
}

/// A brain that catches from afar.
macro_rules! gazer {
    ($range:expr) => {
        fn threat(&self) -> Threat {
            Threat::of($range).shooting()
        }

        fn states_only_report(&self) -> bool {
            true
        }

        fn gazes(&self) -> bool {
            true
        }

        fn gaze(&mut self, turn: Turn<'_>) -> Option<Observation> {
            turn.on_foot(|situation, motor, _| self.gaze(situation, motor))
        }

        fn draw(&self, turn: Turn<'_>, layer: Layer, shapes: &mut Vec<Shape>) {
            self.draw(turn.situation, layer, shapes);
        }
    };
}

/// A brain that finds paths.
macro_rules! on_grid {
    () => {
        #[inline(always)]
        fn drive(&mut self, turn: Turn<'_>) -> Intent {
            turn.on_foot(|situation, motor, navigator| self.think(situation, motor, navigator))
        }

        fn draw(&self, turn: Turn<'_>, layer: Layer, shapes: &mut Vec<Shape>) {
            turn.on_foot(|situation, motor, navigator| self.draw(situation, motor, navigator, layer, shapes));
        }

        fn seed(&mut self, seed: u64) {
            self.seed(seed);
        }
    };
}

pub(in crate::sim::brains) use {chaser, gazer, on_grid, own_motor};
