//! What a brain of any world moves with.

use std::sync::Arc;

use super::planner::Planner;
use crate::{Level, flight, platformer, topdown};

/// A motor of any world, with what its brains share. [`Brain::think`](super::Brain::think) takes one.
#[derive(Debug)]
pub struct Legs<'a>(pub(super) Means<'a>);

#[derive(Debug)]
pub(super) enum Means<'a> {
    Platformer(&'a mut platformer::Navigator),
    /// A motor that is given a navigator only if a brain asks for one.
    InSim(&'a Arc<platformer::Motor>, &'a mut Planner),
    Topdown(&'a topdown::Motor, &'a mut topdown::Navigator),
    Flight(&'a flight::Motor),
}

impl<'a> Legs<'a> {
    /// The navigator's body.
    #[inline]
    pub fn platformer(navigator: &'a mut platformer::Navigator) -> Self {
        Self(Means::Platformer(navigator))
    }

    /// A top-down body.
    #[inline]
    pub fn topdown(motor: &'a topdown::Motor, navigator: &'a mut topdown::Navigator) -> Self {
        Self(Means::Topdown(motor, navigator))
    }

    /// A ship.
    #[inline]
    pub fn flight(motor: &'a flight::Motor) -> Self {
        Self(Means::Flight(motor))
    }

    /// A platformer body's navigator.
    #[inline]
    pub(super) fn navigator(self, level: &Level) -> Option<&'a mut platformer::Navigator> {
        match self.0 {
            Means::Platformer(navigator) => Some(navigator),
            Means::InSim(motor, planner) => Some(planner.lend(motor, level)),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn tick_rate(&self) -> u32 {
        match &self.0 {
            Means::Platformer(navigator) => navigator.graph().motor().tick_rate(),
            Means::InSim(motor, _) => motor.tick_rate(),
            Means::Topdown(motor, _) => motor.tick_rate(),
            Means::Flight(motor) => motor.tick_rate(),
        }
    }
}
