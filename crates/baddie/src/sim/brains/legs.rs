//! What a brain of any world moves with.

use std::sync::Arc;

use super::planner::Planner;
use crate::brain::cell_budget::CellBudget;
use crate::brain::overrides::Movement;
use crate::{Level, flight, platformer, topdown};

/// A motor of any world, with what its brains share. [`Brain::think`](crate::Brain::think) takes one.
#[derive(Debug)]
pub struct Legs<'a>(pub(in crate::sim) Locomotion<'a>);

#[derive(Debug)]
pub(in crate::sim) enum Locomotion<'a> {
    Platformer(&'a mut platformer::Navigator),
    /// A motor that is given a navigator only if a brain asks for one.
    InSim(&'a Arc<platformer::Motor>, &'a mut Planner, Option<&'a Movement>),
    Topdown(&'a topdown::Motor, &'a mut topdown::Navigator),
    Flight(&'a flight::Motor),
}

#[derive(Clone, Copy)]
pub(in crate::sim) enum AnyMotor<'a> {
    Platformer(&'a platformer::Motor),
    Topdown(&'a topdown::Motor),
    Flight(&'a flight::Motor),
}

impl<'a> Legs<'a> {
    /// The navigator's body.
    #[inline]
    pub fn platformer(navigator: &'a mut platformer::Navigator) -> Self {
        Self(Locomotion::Platformer(navigator))
    }

    /// A top-down body.
    #[inline]
    pub fn topdown(motor: &'a topdown::Motor, navigator: &'a mut topdown::Navigator) -> Self {
        Self(Locomotion::Topdown(motor, navigator))
    }

    /// A ship.
    #[inline]
    pub fn flight(motor: &'a flight::Motor) -> Self {
        Self(Locomotion::Flight(motor))
    }

    /// The same legs, to lend to a brain that runs inside another.
    #[inline(always)]
    pub fn reborrow(&mut self) -> Legs<'_> {
        Legs(match &mut self.0 {
            Locomotion::Platformer(navigator) => Locomotion::Platformer(navigator),
            Locomotion::InSim(motor, planner, movement) => Locomotion::InSim(motor, planner, *movement),
            Locomotion::Topdown(motor, navigator) => Locomotion::Topdown(motor, navigator),
            Locomotion::Flight(motor) => Locomotion::Flight(motor),
        })
    }

    /// Lends them as a state has changed them. A game's own navigator stays as it is.
    pub(in crate::sim) fn with_movement<T>(
        self,
        movement: Option<&Movement>,
        run: impl FnOnce(Legs<'_>) -> T,
    ) -> T {
        match (self.0, movement) {
            (Locomotion::InSim(motor, planner, _), _) => {
                run(Legs(Locomotion::InSim(motor, planner, movement)))
            }
            (Locomotion::Topdown(motor, navigator), Some(movement)) => {
                run(Legs::topdown(&motor.with_movement(movement), navigator))
            }
            (Locomotion::Flight(motor), Some(movement)) => run(Legs::flight(&motor.with_movement(movement))),
            (locomotion, _) => run(Legs(locomotion)),
        }
    }

    pub(in crate::sim) fn motor(&self) -> AnyMotor<'_> {
        match &self.0 {
            Locomotion::Platformer(navigator) => AnyMotor::Platformer(navigator.graph().motor()),
            Locomotion::InSim(motor, ..) => AnyMotor::Platformer(motor),
            Locomotion::Topdown(motor, _) => AnyMotor::Topdown(motor),
            Locomotion::Flight(motor) => AnyMotor::Flight(motor),
        }
    }

    /// A platformer body's navigator.
    #[inline(always)]
    pub(in crate::sim) fn navigator(self, level: &Level) -> Option<&'a mut platformer::Navigator> {
        match self.0 {
            Locomotion::Platformer(navigator) => Some(navigator),
            Locomotion::InSim(motor, planner, movement) => Some(planner.lend(motor, movement, level)),
            _ => None,
        }
    }

    /// A top-down body's budget, in the turn of its brain.
    #[inline]
    pub(in crate::sim) fn cell_budget(self, id: u64) -> Option<&'a mut CellBudget> {
        let Locomotion::Topdown(_, navigator) = self.0 else { return None };
        Some(navigator.budget_for(id))
    }

    #[inline]
    pub(in crate::sim) fn tick_rate(&self) -> u32 {
        match &self.0 {
            Locomotion::Platformer(navigator) => navigator.graph().motor().tick_rate(),
            Locomotion::InSim(motor, ..) => motor.tick_rate(),
            Locomotion::Topdown(motor, _) => motor.tick_rate(),
            Locomotion::Flight(motor) => motor.tick_rate(),
        }
    }
}
