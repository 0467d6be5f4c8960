//! How a body speeds up and stops on one footing, and the stick that takes it to a place.

use crate::Intent;
use crate::base::fixed::{Fixed, TILE, to_tiles};
use crate::base::stored::stored;

/// An overshoot this small is not worth turning the stick round for, in tiles.
const OVERSHOOT: f32 = 0.2;

/// The distance to stop from a speed `v` is `linear·v + square·v²`, which covers friction, drag and lag.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Stopping {
    pub linear: f32,
    pub square: f32,
}
stored!(Stopping { linear, square });

impl Stopping {
    #[inline]
    pub fn distance(self, speed: f32) -> f32 {
        (speed * (self.linear + self.square * speed)).max(0.0)
    }

    /// The fastest that this tick can be if the body is to stop within a distance.
    #[inline]
    fn speed_within(self, distance: f32) -> f32 {
        let linear = (self.linear + 1.0).max(0.25);
        let root = (linear * linear + 4.0 * self.square * distance).max(0.0).sqrt();
        (2.0 * distance / (linear + root)).min(distance)
    }
}

/// In tiles and ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Handling {
    pub top_speed: Fixed,
    /// The mean rate from rest, and what the first tick gives.
    pub acceleration: f32,
    pub first_tick: f32,
    /// With no input, and with the stick at `counter` the other way.
    pub coasting: Stopping,
    pub braking: Stopping,
    pub counter: f32,
    /// Whether a fraction of the stick brings it to that fraction of its top speed.
    pub is_proportional: bool,
    pub is_instant: bool,
}
stored!(Handling {
    top_speed, acceleration, first_tick, coasting, braking, counter, is_proportional, is_instant,
} if |handling| (0..32 * TILE).contains(&handling.top_speed) && (0.0..=1.0).contains(&handling.counter));

impl Handling {
    #[inline]
    pub fn speed(&self) -> f32 {
        to_tiles(self.top_speed)
    }

    /// The distance in which it stops from a speed, as [`Handling::toward`] does it.
    #[inline]
    pub fn stopping_distance(&self, speed: f32) -> f32 {
        let coasts = !self.is_proportional
            && self.coasting.distance(self.speed()) <= 2.0 * self.braking.distance(self.speed()) + 1.0;
        if coasts { self.coasting } else { self.braking }.distance(speed)
    }

    /// The distance in which it reaches its top speed.
    pub fn run_up(&self) -> f32 {
        if self.is_instant {
            0.0
        } else {
            (self.speed() * self.speed() / (2.0 * self.acceleration)).min(32.0)
        }
    }

    /// The time to go a distance, from a speed that is negative if it is the other way.
    #[inline]
    pub fn ticks(&self, distance: f32, speed: f32) -> f32 {
        let top = self.speed().max(speed).max(1e-4);
        if self.is_instant {
            return distance / top;
        }
        let speeding = (top - speed) / self.acceleration;
        let covered = (top + speed) / 2.0 * speeding;
        if distance >= covered {
            speeding + (distance - covered) / top
        } else {
            ((speed * speed + 2.0 * self.acceleration * distance).sqrt() - speed) / self.acceleration
        }
    }

    /// The same if it has to stop there, which may mean overshooting and coming back.
    #[inline]
    pub fn ticks_to_rest(&self, distance: f32, speed: f32) -> f32 {
        let top = self.speed().max(speed).max(1e-4);
        if self.is_instant {
            return distance / top;
        }
        let up = self.acceleration;
        let down = top * top / (2.0 * self.stopping_distance(top)).max(1e-3);
        let beyond = speed * speed.abs() / (2.0 * down) - distance;
        if beyond > 0.0 || speed < 0.0 {
            return speed.abs() / down + self.ticks_to_rest(beyond.abs(), 0.0);
        }
        let peak = ((2.0 * distance * up + speed * speed) * down / (up + down)).sqrt().min(top);
        let cruise = distance - (peak * peak - speed * speed) / (2.0 * up) - peak * peak / (2.0 * down);
        (peak - speed) / up + peak / down + cruise.max(0.0) / top
    }

    /// The stick that brings a body to rest `dx` away, soonest and with no shaking.
    #[inline(always)]
    pub fn toward(&self, dx: Fixed, vx: Fixed) -> f32 {
        if self.is_proportional && self.is_instant {
            Intent::axis(dx, self.top_speed)
        } else {
            self.ease_toward(dx, vx)
        }
    }

    /// The same for a body with inertia or keys.
    fn ease_toward(&self, dx: Fixed, vx: Fixed) -> f32 {
        let way = if dx == 0 { vx } else { dx }.signum() as f32;
        let distance = to_tiles(dx).abs();
        if self.is_proportional {
            let speed = self.braking.speed_within(distance);
            let is_last = distance <= self.acceleration;
            return if is_last {
                Intent::axis(dx, self.top_speed)
            } else {
                way * (speed / self.speed()).min(1.0)
            };
        }
        let speed = if self.is_instant { 0.0 } else { to_tiles(vx) * way };
        let stop_after = |pushes: f32| {
            let faster = (speed + pushes * self.first_tick).min(self.speed().max(speed));
            pushes * faster + self.stopping_distance(faster.abs()).copysign(faster)
        };
        // Keys move it by no less than a tap, and going back for less than that would look like a twitch.
        let near =
            ((self.first_tick + self.coasting.distance(self.first_tick)) / 2.0).clamp(0.05, 1.5 * OVERSHOOT);
        let is_near = speed.abs() <= self.first_tick && distance <= near;
        // Between pushing and braking it coasts, or it would do each by turns.
        let falls_short = self.coasting.distance(speed.max(0.0)) < distance;
        let has_room = stop_after(0.0) + stop_after(if falls_short { 1.0 } else { 2.0 }) < 2.0 * distance;
        if is_near {
            0.0
        } else if has_room && (falls_short || stop_after(2.0) < distance) {
            way
        } else if self.coasting.distance(speed.max(0.0)) > distance + OVERSHOOT
            && speed + stop_after(0.0) > distance
        {
            self.halt(vx)
        } else {
            0.0
        }
    }

    /// The stick that stops a body soonest.
    #[inline]
    pub fn halt(&self, vx: Fixed) -> f32 {
        let speed = to_tiles(vx).abs();
        let stops_soon = !self.is_proportional && self.coasting.distance(self.speed()) < OVERSHOOT;
        let helps = !stops_soon && self.braking.distance(speed) + 0.01 < 0.9 * self.coasting.distance(speed);
        let would_reverse = speed <= self.first_tick * self.counter / 2.0;
        if helps && !would_reverse { -self.counter * vx.signum() as f32 } else { 0.0 }
    }
}
