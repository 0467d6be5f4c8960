//! Flying in legs, each a direction held for a random time.

use crate::base::fixed::{Fixed, TILE, from_tiles, ticks};
use crate::base::stored::stored;
use crate::flight::PilotParams;
use crate::{Observation, Rng};

/// Each tick closes this part of the gap at most, so two who line up with each other never overshoot.
const EASING: Fixed = 3;
/// A gap smaller than this is in line.
const IN_LINE: Fixed = TILE / 16;

#[derive(Clone, Debug)]
pub(super) struct Legs {
    pub rng: Rng,
    /// Each axis is -1, 0 or 1. It is `None` until the leg's direction is picked.
    pub direction: Option<[i8; 2]>,
    pub intercepts: bool,
    ticks_left: u32,
    legs_left: u32,
    /// How far below its opponent it aims.
    aim: Fixed,
}
stored!(Legs { rng, direction, intercepts, ticks_left, legs_left, aim });

impl Default for Legs {
    fn default() -> Self {
        Self { rng: Rng::new(0), direction: None, intercepts: false, ticks_left: 0, legs_left: 0, aim: 0 }
    }
}

impl Legs {
    pub fn tick(&mut self, params: &PilotParams, tick_rate: u32) {
        self.ticks_left = self.ticks_left.saturating_sub(1);
        if self.ticks_left > 0 {
            return;
        }
        self.legs_left = self.legs_left.saturating_sub(1);
        if self.legs_left == 0 {
            let skill = params.skill();
            self.legs_left = params.legs;
            self.intercepts = self.rng.unit() < skill.aggression;
            self.aim = from_tiles(skill.aim_error * self.either_way());
        }
        self.begin(params, tick_rate);
    }

    /// Starts a leg, whose direction is yet to be picked.
    pub fn begin(&mut self, params: &PilotParams, tick_rate: u32) {
        self.ticks_left = ticks(params.leg_time * (1.0 + params.leg_spread * self.either_way()), tick_rate);
        self.direction = None;
    }

    /// The direction of a leg in auto flight: -1, 0 or 1.
    pub fn up_or_down(&mut self) -> i32 {
        self.direction.get_or_insert_with(|| [0, self.rng.below(3) as i8 - 1])[1].into()
    }

    /// The move down that lines it up with its opponent.
    pub fn line_up(&self, me: &Observation, opponent: &Observation) -> Fixed {
        let gap = opponent.y + self.aim - me.y;
        if gap.abs() < IN_LINE { 0 } else { gap / EASING }
    }

    /// From -1 to 1.
    fn either_way(&mut self) -> f32 {
        2.0 * self.rng.unit() - 1.0
    }
}
