//! How long a body takes over a straight move from rest to rest.

use crate::base::fixed::{Fixed, HALF, TILE};
use crate::topdown::Motor;
use crate::topdown::paths::{Cost, STRAIGHT};

/// Lengths are in the motor's units, and times in ticks.
#[derive(Clone, Copy)]
pub(super) struct TravelTime {
    top: f64,
    /// The ticks that it takes to gain and to lose one unit of speed.
    gaining: f64,
    losing: f64,
    /// The most that it may stand turning before it sets off.
    pub turning: f64,
    /// The ticks that it takes to be sure that it has stopped, and to get exactly in line.
    pub settling: f64,
    /// How far its box can move within its block, as a share of a cell. A step has none, as all of it must be free.
    slack: [f64; 2],
}

impl TravelTime {
    pub fn new(motor: &Motor) -> Self {
        let inertia = motor.inertia;
        let block = motor.lattice(1).block;
        let (gaining, losing) = inertia.ticks_per_speed();
        let step = TILE.checked_div(motor.steps_a_tile);
        let slack = |axis: usize| f64::from(block[axis] * HALF - motor.half[axis]) / f64::from(TILE);
        Self {
            top: motor.speed.min(step.unwrap_or(Fixed::MAX)).into(),
            gaining,
            losing: if step.is_some() { 0.0 } else { losing },
            turning: inertia.ticks_to_turn().into(),
            settling: if inertia.is_some() && step.is_none() { 4.0 } else { 0.0 },
            slack: if step.is_some() { [0.0; 2] } else { [0, 1].map(slack) },
        }
    }

    /// The time of a cost, at top speed.
    pub fn ticks_for(&self, cost: Cost) -> f64 {
        f64::from(cost) * f64::from(TILE) / (f64::from(STRAIGHT) * self.top)
    }

    pub fn ticks_over(&self, length: f64) -> f64 {
        length / self.top
    }

    /// The time that it loses by coming to a stop.
    pub fn halt(&self) -> f64 {
        self.top * self.losing / 2.0 + self.settling
    }

    /// The cells that it needs to get up to speed, within reason.
    pub fn run_up(&self) -> usize {
        (self.top * self.top * self.gaining / 2.0 / f64::from(TILE)).round().min(3.0) as usize
    }

    pub fn slack(&self, way: [i32; 2]) -> f64 {
        (0..2).filter(|&axis| way[axis] != 0).map(|axis| self.slack[axis]).fold(1.0, f64::min)
    }

    /// When it has gone so far, on a move of some length.
    pub fn time_at(&self, gone: f64, length: f64) -> f64 {
        let ramps = self.gaining + self.losing;
        if ramps == 0.0 || length == 0.0 {
            return gone / self.top;
        }
        let peak = self.top.min((2.0 * length / ramps).sqrt());
        if gone <= peak * peak * self.gaining / 2.0 {
            (2.0 * gone * self.gaining).sqrt()
        } else if length - gone >= peak * peak * self.losing / 2.0 {
            gone / peak + peak * self.gaining / 2.0
        } else {
            length / peak + peak * ramps / 2.0 - (2.0 * (length - gone).max(0.0) * self.losing).sqrt()
        }
    }
}
