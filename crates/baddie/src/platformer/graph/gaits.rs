//! The speeds at which the graph knows a body, and the sums for changing between them on the ground.
//!
//! A node of the graph is a spot and one of these speeds. A body that turns instantly has only one,
//! rest. One with inertia has a ladder of them each way, spaced so that a run from one spot to the
//! next gains a whole number of steps.

use super::spots::SpotId;
use crate::fixed::{Fixed, TILE};
use crate::platformer::collider::last_where;
use crate::platformer::physics::Physics;

pub(crate) type NodeId = u32;

/// Time, in fractions of a tick.
pub(crate) type Cost = u32;
pub(crate) const TICK: Cost = 16;

/// More speeds find quicker routes, and make the graph larger.
const MOST_SPEEDS: i64 = 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Gaits {
    /// Rest, then each speed rightward and leftward, from the slowest.
    pub speeds: Vec<Fixed>,
    /// The ground covered in going from one speed to the next.
    pub step_length: Fixed,
    /// Whether it takes tiles to get up to speed, and has no choice of jumps to make up for that.
    pub sluggish: bool,
    top_speed: Fixed,
    acceleration: Fixed,
}

impl Gaits {
    pub fn new(physics: &Physics) -> Self {
        let (top_speed, acceleration) = physics.control(true);
        let mut gaits = Self { speeds: vec![0], step_length: 0, sluggish: false, top_speed, acceleration };
        if !physics.has_inertia {
            return gaits;
        }
        let quarter = i64::from(TILE / 4);
        // A choice of jumps does some of the work of a choice of speeds, and multiplies its cost.
        let choices = 2 + i64::from(physics.variable_jump) + 2 * i64::from(physics.air_jumps);
        let most_speeds = (2 * MOST_SPEEDS / choices).max(3);
        let quarters = (gaits.ramp(0, top_speed) / (quarter * most_speeds) + 1).min(2048);
        gaits.sluggish = choices == 2 && gaits.ramp(0, top_speed) > 10 * quarter;
        gaits.step_length = (quarters * quarter) as Fixed;
        // What steering in the air cannot make up within a quarter of a tile needs its own speed.
        let widest_step = ((2 * i64::from(physics.air_acceleration) * quarter).isqrt() as Fixed)
            .max(top_speed / (most_speeds.min(6) as Fixed) + 1);
        let mut speed = 0;
        while speed < top_speed {
            let limit = (speed + widest_step).min(top_speed) + 1;
            let within_a_step =
                |next: Fixed| gaits.ramp(speed, next) * 100 <= i64::from(gaits.step_length) * 99;
            speed = last_where(speed + 1, limit.max(speed + 2), within_a_step);
            gaits.speeds.extend([speed, -speed]);
            if gaits.speeds.len() as i64 > 2 * MOST_SPEEDS + 4 {
                break;
            }
        }
        gaits
    }

    /// The number of nodes at each spot.
    pub fn count(&self) -> u32 {
        self.speeds.len() as u32 + u32::from(self.has_inertia())
    }

    pub fn has_inertia(&self) -> bool {
        self.speeds.len() > 1
    }

    pub fn at_rest(&self, spot: SpotId) -> NodeId {
        spot * self.count()
    }

    /// A spot's node for each speed.
    pub fn nodes(&self, spot: SpotId) -> std::ops::Range<NodeId> {
        self.at_rest(spot)..self.at_rest(spot) + self.speeds.len() as u32
    }

    /// The node for having landed in a spot's cell at any speed. With inertia it has no way out,
    /// and serves only as the end of a race.
    pub fn touch_down(&self, spot: SpotId) -> NodeId {
        self.at_rest(spot + 1) - 1
    }

    pub fn spot(&self, node: NodeId) -> SpotId {
        if self.has_inertia() { node / self.count() } else { node }
    }

    pub fn speed(&self, node: NodeId) -> Fixed {
        if self.has_inertia() {
            self.speeds.get((node % self.count()) as usize).copied().unwrap_or(0)
        } else {
            0
        }
    }

    /// How far a body's speed may be from a node's when it takes off there.
    pub fn tolerance(&self) -> Fixed {
        self.acceleration.min(self.top_speed / 48)
    }

    /// The ground covered in changing between two speeds of the same direction, given as sizes.
    pub fn ramp(&self, from: Fixed, to: Fixed) -> i64 {
        let (from, to) = (i64::from(from), i64::from(to));
        if to == 0 {
            // Exact, because stopping a hair too late is falling off.
            let (rate, ticks) = (i64::from(self.acceleration), from / i64::from(self.acceleration));
            return ticks * from - rate * ticks * (ticks + 1) / 2;
        }
        // A tick moves at its new speed, which is half a tick ahead of smooth motion.
        ((to * to - from * from).abs() / (2 * i64::from(self.acceleration)) + (to - from) / 2).max(0)
    }

    /// Where a body comes to rest if it brakes now.
    pub fn stopping_point(&self, x: Fixed, vx: Fixed) -> Fixed {
        x + vx.signum() * self.ramp(vx.abs(), 0).min(4096 * i64::from(TILE)) as Fixed
    }

    /// The time to cover a distance at top speed.
    pub fn stroll(&self, distance: Fixed) -> Cost {
        (distance.unsigned_abs() as u64 * u64::from(TICK)).div_ceil(self.top_speed as u64) as Cost
    }

    /// The time to reach top speed from rest.
    pub fn wind_up(&self) -> Cost {
        (i64::from(self.top_speed) * i64::from(TICK) / i64::from(self.acceleration)) as Cost
    }

    /// The least time to go `distance` forward, from speed `from` (negative if moving away) to
    /// `to`, or to any speed. The caller has checked that there is room.
    pub fn run(&self, distance: Fixed, from: Fixed, to: Option<Fixed>) -> Cost {
        let [distance, from, rate, top] = [distance, from, self.acceleration, self.top_speed].map(f64::from);
        let to = to.map_or_else(|| (from * from + 2.0 * rate * distance).max(0.0).sqrt().min(top), f64::from);
        let peak =
            (rate * distance + (from * from + to * to) / 2.0).max(0.0).sqrt().min(top).max(to).max(1.0);
        let (up, down) = ((peak - from).abs() / rate, (peak - to) / rate);
        let cruise = (distance - up * (peak + from) / 2.0 - down * (peak + to) / 2.0) / peak;
        ((up + down + cruise).max(0.0) * f64::from(TICK)) as Cost + 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platformer::Body;

    #[test]
    fn the_stopping_point_is_where_the_motor_stops() {
        for (acceleration, tick_rate) in [(4.0, 60), (30.0, 10), (500.0, 144)] {
            let physics =
                Physics::new(&Body { acceleration: Some(acceleration), ..Body::default() }, tick_rate)
                    .unwrap();
            for speed in (-physics.run_speed..physics.run_speed).step_by(97) {
                let speeds =
                    std::iter::successors(Some(speed), |&speed| Some(physics.steer(speed, 0.0, true)));
                let travelled: Fixed = speeds.skip(1).take_while(|&speed| speed != 0).sum();
                assert_eq!(Gaits::new(&physics).stopping_point(0, speed), travelled);
            }
        }
    }
}
