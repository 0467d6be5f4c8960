//! How the further numbers change a body's speeds, with no terrain.

use super::{Moves, Share};
use crate::Intent;
use crate::base::fixed::{Fixed, HALF, TILE};
use crate::platformer::motor::collider::last_where;
use crate::platformer::motor::physics::{Physics, SWIFTEST};

/// Rounds toward zero, so that drag alone brings a body to rest.
fn part(speed: Fixed, share: Share) -> Fixed {
    (i64::from(speed) * i64::from(share) / i64::from(TILE)) as Fixed
}

impl Moves {
    /// The sideways speed after one tick of this input.
    #[inline]
    pub fn steer(&self, physics: &Physics, vx: Fixed, axis: f32, grounded: bool) -> Fixed {
        let footing = usize::from(grounded);
        let (top_speed, acceleration) = physics.control(grounded);
        let vx = part(vx, TILE - self.drag[footing]);
        let wanted = Intent::speed(axis, top_speed);
        let turns = wanted.signum() * vx.signum() < 0;
        if physics.keep_momentum && !grounded && !turns && wanted.abs() < vx.abs() {
            return vx;
        }
        let rate = match (self.braking[footing], self.turning[footing]) {
            (Some(braking), _) if wanted == 0 => braking,
            // A sharp turn stops the body, and gives it no flying start the other way.
            (_, Some(turning)) if turns => turning.min(vx.abs() + acceleration),
            _ => acceleration,
        };
        wanted.clamp(vx - rate, vx + rate)
    }

    /// The vertical speed that letting go of the button leaves.
    #[inline]
    pub fn cut(&self, physics: &Physics, vy: Fixed, released_jump: bool) -> Fixed {
        if released_jump && physics.variable_jump && vy < 0 {
            part(vy, self.cut.unwrap_or(HALF)).max(self.cut_speed.map_or(Fixed::MIN, |speed| -speed))
        } else {
            vy
        }
    }

    /// The vertical speed after one tick in which nothing powers the body.
    #[inline]
    pub fn fall(&self, physics: &Physics, vy: Fixed, jump_held: bool) -> Fixed {
        let gravity = match (self.apex, self.fall_gravity) {
            (Some(apex), _) if jump_held && vy.abs() < apex.speed => apex.gravity,
            (_, Some(gravity)) if vy >= 0 => gravity,
            _ => self.release_gravity.filter(|_| vy < 0 && !jump_held).unwrap_or(physics.gravity),
        };
        (part(vy, TILE - self.vertical_drag) + gravity).min(physics.max_fall_speed)
    }

    /// The upward speed on one tick of a powered jump.
    #[inline]
    pub(super) fn powered(&self, launch: Fixed, tick: u8) -> Fixed {
        self.curve.speed(launch, tick, self.hold.saturating_sub(1))
    }

    /// How far a fully held jump rises. It stops counting at `enough`.
    pub(super) fn rise(&self, physics: &Physics, launch: Fixed, enough: Fixed) -> Fixed {
        let mut risen = 0;
        let mut speed = launch;
        let mut powered = 1..self.hold;
        while speed > 0 && risen < enough {
            risen += speed;
            speed = match powered.next() {
                Some(tick) => self.powered(launch, tick),
                None => -self.fall(physics, -speed, true),
            };
        }
        risen
    }

    /// The least speed at which a fully held jump rises to `height`.
    pub fn launch_speed(&self, physics: &Physics, height: Fixed) -> Fixed {
        last_where(height.min(SWIFTEST), -1, |speed| self.rise(physics, speed, height) >= height)
    }
}
