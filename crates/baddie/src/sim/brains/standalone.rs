//! Running any brain with no simulation.

use super::driver::Turn;
use super::{Brain, Legs};
use crate::draw::{Layer, Shape};
use crate::machine::Change;
use crate::{AttackParams, Error, Intent, Observation, Presence, Situation, flight, platformer, topdown};

impl Brain {
    /// Decides one tick, whichever brain it is. With the legs of another world it presses nothing.
    /// Call [`Brain::gaze`] too, once the bodies have moved.
    pub fn think(&mut self, situation: Situation<'_>, legs: Legs<'_>) -> Intent {
        self.driver_mut().drive(Turn { situation, legs })
    }

    /// Whom it catches from afar. Only gazers do, and this is where they change state.
    pub fn gaze(&mut self, situation: Situation<'_>, legs: Legs<'_>) -> Option<Observation> {
        self.driver_mut().gaze(Turn { situation, legs })
    }

    /// Whether its touch catches a player now.
    pub fn is_harmful(&self) -> bool {
        self.driver().is_harmful()
    }

    /// Whether an enemy with this brain starts on the team `players`, unless it is given another.
    pub fn is_friendly(&self) -> bool {
        self.driver().is_friendly()
    }

    /// Tells it that the game has stunned or thrown its body. It drops its wind-up and the move that it was making,
    /// and blames no link. Do not have it think again until it has its body back. A [`Sim`](crate::Sim) does all this itself.
    pub fn interrupt(&mut self, tick_rate: u32) {
        self.driver_mut().interrupt(tick_rate);
    }

    /// The strike that it makes when it presses `attack`, if it has one of its own.
    pub fn attack(&self) -> Option<&AttackParams> {
        self.driver().attack()
    }

    /// Its changes of state on its last tick.
    pub fn changes(&self) -> impl Iterator<Item = Change<&'static str, &'static str>> + use<> {
        let mut changes = Vec::new();
        self.for_each_change(|change| changes.push(change));
        changes.into_iter()
    }

    /// The platformer move that it is making, if any: a cue for animation.
    pub fn current_move(&self) -> Option<platformer::Move> {
        self.driver().current_move()
    }

    /// Hands over what its body's real [`Controller`](platformer::Controller) remembers, as of the coming
    /// tick. Only a brain that plans its way has any use for it.
    pub fn set_memory(&mut self, bytes: &[u8]) {
        self.driver_mut().set_memory(bytes);
    }

    /// Adds its debug shapes of one layer.
    pub fn draw(&self, situation: Situation<'_>, legs: Legs<'_>, layer: Layer, shapes: &mut Vec<Shape>) {
        self.driver().draw(Turn { situation, legs }, layer, shapes);
    }

    /// Starts its randomness, if it uses any. Give each brain its own seed, as a [`Sim`](crate::Sim) does.
    pub fn seed(&mut self, seed: u64) {
        self.driver_mut().seed(seed);
    }

    /// The motor that it needs for a top-down body. Some brains step on a lattice, or roll.
    ///
    /// # Errors
    /// As [`topdown::Motor::new`].
    pub fn topdown_motor(&self, body: &topdown::Body, tick_rate: u32) -> Result<topdown::Motor, Error> {
        self.driver().topdown_motor(body, tick_rate)
    }

    /// The motor that it needs for a ship. Some pilots fly forward by themselves.
    ///
    /// # Errors
    /// As [`flight::Motor::new`].
    pub fn flight_motor(&self, body: &flight::Body, tick_rate: u32) -> Result<flight::Motor, Error> {
        self.driver().flight_motor(body, tick_rate)
    }

    /// How its top-down body counts in a [`Crowd`](crate::Crowd).
    pub fn presence(&self) -> Presence {
        self.driver().presence()
    }
}
