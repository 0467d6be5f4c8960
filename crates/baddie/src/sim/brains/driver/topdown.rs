//! The top-down brains in a simulation.

use super::{Driver, Turn, companion, guard, hunter, runner};
use crate::draw::{Layer, Shape};
use crate::sim::brains::Locomotion;
use crate::topdown::{
    Alma, Body, ChaserState, Companion, DonMedusa, Ghost, Guard, Hunter, Leeper, Medusa, Motor, Navigator,
    Runner, Skull,
};
use crate::{Error, Intent, Observation, Presence, Situation};

impl<'a> Turn<'a> {
    fn on_foot<T: Default>(self, run: impl FnOnce(Situation<'a>, &Motor, &mut Navigator) -> T) -> T {
        let Locomotion::Topdown(motor, navigator) = self.legs.0 else { return T::default() };
        run(self.situation, motor, navigator)
    }
}

macro_rules! own_motor {
    () => {
        fn topdown_motor(&self, body: &Body, tick_rate: u32) -> Result<Motor, Error> {
            self.motor(body, tick_rate)
        }
    };
}

macro_rules! chaser {
    () => {
        own_motor!();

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

macro_rules! gazer {
    () => {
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

macro_rules! pathfinder {
    () => {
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

impl Driver for Hunter {
    pathfinder!();

    hunter!();
}

impl Driver for Guard {
    pathfinder!();

    guard!();
}

impl Driver for Runner {
    pathfinder!();
    runner!();
}

impl Driver for Companion {
    pathfinder!();
    companion!();
}

impl Driver for Alma {
    chaser!();

    fn is_harmful(&self) -> bool {
        true
    }
}

impl Driver for Skull {
    chaser!();

    fn is_harmful(&self) -> bool {
        self.state() != ChaserState::Waiting
    }
}

impl Driver for Leeper {
    chaser!();

    fn presence(&self) -> Presence {
        Presence::Obstacle
    }
}

impl Driver for Medusa {
    gazer!();

    fn drive(&mut self, _: Turn<'_>) -> Intent {
        Intent::default()
    }
}

impl Driver for DonMedusa {
    gazer!();
    own_motor!();

    fn drive(&mut self, turn: Turn<'_>) -> Intent {
        turn.on_foot(|situation, motor, _| self.think(situation, motor))
    }
}

impl Driver for Ghost {
    own_motor!();

    fn drive(&mut self, turn: Turn<'_>) -> Intent {
        turn.on_foot(|situation, motor, navigator| self.think(situation, motor, navigator))
    }

    fn draw(&self, turn: Turn<'_>, layer: Layer, shapes: &mut Vec<Shape>) {
        self.draw(turn.situation, layer, shapes);
    }

    fn is_harmful(&self) -> bool {
        self.is_harmful()
    }

    fn seed(&mut self, seed: u64) {
        self.seed(seed);
    }

    fn presence(&self) -> Presence {
        Presence::Ghost
    }
}
