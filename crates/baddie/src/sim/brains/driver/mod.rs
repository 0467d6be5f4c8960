//! How a simulation runs each brain, and what the brain's body does to players.

mod flight;
mod platformer;
mod tactics;
mod topdown;

pub(super) use flight::pilot;
pub(super) use platformer::{hint_follower, on_graph};
pub(super) use tactics::{companion, guard, hunter, runner};
pub(super) use topdown::{chaser, gazer, on_grid, own_motor};

use super::{Legs, Range, Threat};
use crate::draw::{Layer, Shape};
use crate::{AttackParams, Cell, Error, Intent, Level, Observation, Presence, Situation};

/// What brains share, so that a crowd costs one search.
#[derive(Clone, Debug)]
pub(in crate::sim) struct Navigators {
    pub platformer: super::planner::Planner,
    pub topdown: crate::topdown::Navigator,
}

impl Default for Navigators {
    fn default() -> Self {
        Self { platformer: Default::default(), topdown: crate::topdown::Navigator::on_demand() }
    }
}

/// Everything that any brain needs for one tick.
pub(in crate::sim) struct Turn<'a> {
    pub situation: Situation<'a>,
    pub legs: Legs<'a>,
}

impl Turn<'_> {
    #[inline(always)]
    pub fn reborrow(&mut self) -> Turn<'_> {
        Turn { situation: self.situation.reborrow(), legs: self.legs.reborrow() }
    }
}

/// With the legs of another world, a brain presses and draws nothing.
pub(in crate::sim) trait Driver {
    fn drive(&mut self, turn: Turn<'_>) -> Intent;

    fn draw(&self, turn: Turn<'_>, layer: Layer, shapes: &mut Vec<Shape>);

    /// Whether its touch catches a player now.
    fn is_harmful(&self) -> bool {
        false
    }

    /// If it chooses when its touch is harmful, the states in which that never is. Contact damage does not overrule it.
    fn harmless_states(&self) -> Option<&'static [&'static str]> {
        None
    }

    /// How far it takes its body, and whether it shoots. Its `attack` need not be counted.
    fn threat(&self) -> Threat {
        Threat::of(Range::Anywhere)
    }

    /// The cells that it has been told to go to, which must be in the level.
    fn route(&self) -> &[Cell] {
        &[]
    }

    /// Whether it goes to health, and would stand on it for ever if that were left for the players.
    fn seeks_health(&self) -> bool {
        false
    }

    /// Whether its actor starts on the team `players`, unless it is given another.
    fn is_friendly(&self) -> bool {
        false
    }

    /// Its own strike, in place of the placement's.
    fn attack(&self) -> Option<&AttackParams> {
        None
    }

    /// Whether its states only report on one thing that it does, so that it cannot be held in one.
    fn states_only_report(&self) -> bool {
        false
    }

    /// Whether it is done, if it knows better than its machine.
    fn is_finished(&self) -> Option<bool> {
        None
    }

    /// Whether it cannot go on, if it knows better than its velocity.
    fn is_blocked(&self) -> Option<bool> {
        None
    }

    /// Whether it has a [`Driver::gaze`] to judge after the bodies have moved.
    fn gazes(&self) -> bool {
        false
    }

    /// Whom it catches from afar.
    fn gaze(&mut self, _turn: Turn<'_>) -> Option<Observation> {
        None
    }

    /// Its body has been stunned, thrown or moved, and it may miss some ticks. It drops its wind-up and the move
    /// that it was making, and blames neither on its own physics.
    fn interrupt(&mut self, _tick_rate: u32) {}

    /// The level has been swapped for another. One that keeps no plan, or checks it before each use, need do nothing.
    fn adapt(&mut self, _level: &Level) {}

    /// Takes what its body's controller remembers, if it plans with that.
    fn set_memory(&mut self, _bytes: &[u8]) {}

    /// Whether terrain lets its body by now, so that it can start in a wall.
    fn passes_through(&self) -> bool {
        false
    }

    /// Takes its share of the simulation's randomness, if it uses any.
    fn seed(&mut self, _seed: u64) {}

    /// Whether a platformer brain plans on a baked graph.
    fn needs_graph(&self) -> bool {
        false
    }

    fn current_move(&self) -> Option<crate::platformer::Move> {
        None
    }

    fn topdown_motor(
        &self,
        body: &crate::topdown::Body,
        tick_rate: u32,
    ) -> Result<crate::topdown::Motor, Error> {
        crate::topdown::Motor::new(body, tick_rate)
    }

    fn flight_motor(
        &self,
        body: &crate::flight::Body,
        tick_rate: u32,
    ) -> Result<crate::flight::Motor, Error> {
        crate::flight::Motor::new(body, tick_rate)
    }

    fn presence(&self) -> Presence {
        Presence::Enemy
    }
}
