//! When to fire.

use super::traffic::for_each_bystander;
use crate::base::fixed::{Fixed, TILE};
use crate::base::rect::Rect;
use crate::base::stored::stored;
use crate::brain::bins::Bins;
use crate::draw::{Layer, Shape};
use crate::flight::Motor;
use crate::flight::missile::SHIELD;
use crate::flight::motor::nose;
use crate::flight::scan::distance_ahead;
use crate::{Observation, Situation};

/// A pilot's own count of its cooldown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::flight) struct Gun {
    cooling: u32,
}
stored!(Gun { cooling });

impl Gun {
    /// Whether to fire from where the ship is about to be: an opponent is ahead, in range and in line
    /// to within `aim_error`, no terrain or other ship is in the lane, and the cooldown is over.
    pub fn fires(
        &mut self,
        situation: &Situation<'_>,
        motor: &Motor,
        ship: &Observation,
        aim_error: Fixed,
    ) -> bool {
        self.cooling = self.cooling.saturating_sub(1);
        let gaps = situation
            .opponents
            .iter()
            .filter_map(|other| gap_in_lane(situation, motor, ship, other, aim_error));
        let fires = self.cooling == 0
            && gaps.min().is_some_and(|gap| {
                gap < lane_length(situation, motor, ship) && !is_screened(situation, motor, ship, gap)
            });
        if fires {
            self.cooling = motor.launcher.cooldown;
        }
        fires
    }

    pub fn draw(&self, situation: &Situation<'_>, motor: &Motor, shapes: &mut Vec<Shape>) {
        let ship = &situation.me;
        let lane = muzzle(motor, ship).swept([nose(ship.facing) * lane_length(situation, motor, ship), 0]);
        shapes.push(Shape::line(
            Layer::Attack,
            if self.cooling > 1 { "cooling" } else { "ready" },
            lane.outline(),
        ));
    }
}

/// Whether a ship that is not an opponent is in the lane, no further ahead than `gap`.
fn is_screened(situation: &Situation<'_>, motor: &Motor, ship: &Observation, gap: Fixed) -> bool {
    let reach = |ships: &Bins| {
        let ahead = i64::from(gap) + i64::from(ship.half_width);
        [ahead + ships.half[0], i64::from(motor.launcher.half[1]) + ships.half[1]]
    };
    let mut is_screened = false;
    for_each_bystander(situation, ship.centre(), reach, |other| {
        is_screened |= gap_in_lane(situation, motor, ship, other, 0).is_some_and(|other| other <= gap);
    });
    is_screened
}

/// A line at the ship's nose, as tall as a missile.
fn muzzle(motor: &Motor, ship: &Observation) -> Rect {
    Rect::around([ship.x + nose(ship.facing) * ship.half_width, ship.y], [0, motor.launcher.half[1]])
}

/// How far a missile would fly.
fn lane_length(situation: &Situation<'_>, motor: &Motor, ship: &Observation) -> Fixed {
    let range = motor.launcher.range;
    distance_ahead(situation.level, SHIELD, muzzle(motor, ship), nose(ship.facing), range).unwrap_or(range)
}

/// How far ahead of the nose another body is, if it is within `slack` of a missile's path.
fn gap_in_lane(
    situation: &Situation<'_>,
    motor: &Motor,
    ship: &Observation,
    other: &Observation,
    slack: Fixed,
) -> Option<Fixed> {
    let level = situation.level;
    let [across, below] = level.offset(ship.centre(), other.centre());
    let mut ahead = across * nose(ship.facing);
    if ahead <= 0 && level.wrap().joins(0) {
        ahead += level.width() * TILE;
    }
    let is_in_line = below.abs() < other.half_height + motor.launcher.half[1] + slack;
    (ahead > 0 && is_in_line).then(|| ahead - ship.half_width - other.half_width)
}
