//! A step as a state of a brain would have it: faster, heavier, floating, or through terrain.

use super::{BodyState, Motor, Timers, move_across};
use crate::base::fixed::{FAR, Fixed};
use crate::brain::overrides::Movement;
use crate::{Death, Footing, Intent, Level, Overrides};

impl Motor {
    /// The built-in motor of its body, with these speeds and this gravity. A brain that finds its way in such a state
    /// needs a navigator of this one.
    #[must_use]
    pub fn overridden(&self, overrides: &Overrides) -> Self {
        overrides.movement().map_or_else(|| self.clone(), |movement| self.with_movement(&movement))
    }

    pub(crate) fn with_movement(&self, movement: &Movement) -> Self {
        Self::of(self.physics.overridden(movement))
    }

    /// As [`Motor::step`], with a brain's overrides. A body that floats or passes through terrain meets no hazards,
    /// one-way platforms or moving parts.
    pub fn step_overridden(
        &self,
        level: &Level,
        body: &mut BodyState,
        intent: Intent,
        overrides: &Overrides,
    ) -> Option<Death> {
        let motor = self.overridden(overrides);
        let floats = overrides.floats();
        if !floats && !overrides.through {
            return motor.step(level, body, intent);
        }
        let physics = &motor.physics;
        body.vx = Intent::speed(intent.x, physics.run_speed);
        body.vy = match (floats, intent.jump && !body.jump_held) {
            (true, _) => Intent::speed(intent.y, physics.run_speed),
            (false, true) => -physics.jump_speed,
            (false, false) => physics.fall_plain(body.vy, false),
        };
        (body.jump_held, body.footing, body.timers) = (intent.jump, Footing::Air, Timers::REST);
        if overrides.through {
            [body.x, body.feet] = [body.x + body.vx, body.feet + body.vy].map(|at| at.clamp(-FAR, FAR));
        } else {
            // A hazard ends a long move early, and does no more.
            let collider = motor.collider(level);
            move_across(&collider, body);
            motor.move_vertically(&collider, body, false);
        }
        None
    }

    /// The same for a body so many times as large.
    pub(crate) fn resized(&self, size: f32) -> Self {
        let mut motor = self.clone();
        let scaled = |half: Fixed| crate::base::fixed::resized(half, size);
        (motor.physics.half_width, motor.physics.height) =
            (scaled(self.physics.half_width), 2 * scaled(self.physics.height / 2));
        motor
    }
}
