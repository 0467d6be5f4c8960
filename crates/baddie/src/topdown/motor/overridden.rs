//! A step as a state of a brain would have it, and what such a brain asks of its motor.

use super::inertia::Inertia;
use super::{BodyState, Motor, Throttle, free_move, turn};
use crate::base::fixed::{FAR, Fixed, TILE, from_tiles, resized};
use crate::brain::overrides::Movement;
use crate::{Crowd, Death, Facing, Intent, Level, Observation, Overrides};

impl Motor {
    pub(crate) fn with_movement(&self, movement: &Movement) -> Self {
        let mut motor = self.clone();
        if let Some(speed) = movement.speed {
            motor.speed = from_tiles(f64::from(speed) / f64::from(self.tick_rate));
            // A body with no dash of its own has none at the new speed either.
            motor.dash_speed = if self.dash_speed == self.speed { motor.speed } else { self.dash_speed };
        }
        if movement.floats {
            (motor.steps_a_tile, motor.inertia) = (0, Inertia::default());
        }
        motor
    }

    /// As [`Motor::step_among`], with a brain's overrides. A body that passes through terrain leaves the crowd.
    pub fn step_overridden(
        &self,
        level: &Level,
        (crowd, id): (&mut Crowd, u64),
        body: &mut BodyState,
        intent: Intent,
        overrides: &Overrides,
    ) -> Option<Death> {
        let motor =
            overrides.movement().map_or_else(|| self.clone(), |movement| self.with_movement(&movement));
        if overrides.floats() {
            (body.stride, body.carried, body.heading, body.pace) = (None, 0, [0; 2], 0);
        }
        if !overrides.through {
            return motor.step_among(level, crowd, id, body, intent);
        }
        crowd.remove(id);
        (body.moved, body.thrown) = (free_move(intent, motor.speed), [0; 2]);
        body.facing = intent.look.unwrap_or(turn(body.facing, intent));
        body.centre =
            level.wrapped_point([0, 1].map(|axis| (body.centre[axis] + body.moved[axis]).clamp(-FAR, FAR)));
        None
    }

    /// Whether terrain, a hazard or another body keeps it from going on that way.
    pub(crate) fn is_stopped(
        &self,
        level: &Level,
        crowd: Option<&Crowd>,
        body: &Observation,
        way: Facing,
    ) -> bool {
        let collider = self.collider(level, crowd, body.id).wary();
        if self.steps_a_tile > 0 {
            return !self.is_mid_step(body) && self.next_step(&collider, body.centre(), way.into()).is_none();
        }
        // Other people's physics may leave it a hair inside the wall that it follows.
        let hair = self.half[0].min(self.half[1]).min(TILE / 16) / 2;
        !collider.is_free(self.rect(body.centre()).grown(-hair), way.times(hair + TILE / 16))
    }

    /// The input for a move that ends on a mark.
    pub(crate) fn walk_by(&self, by: [Fixed; 2]) -> Intent {
        self.steer(by, Throttle::WALK)
    }

    pub(crate) fn top_speed(&self) -> Fixed {
        self.speed
    }

    /// The same for a body so many times as large, and that body at rest round a point, whether or not it fits.
    pub(crate) fn resized_at(&self, size: f32, centre: [Fixed; 2]) -> (Self, BodyState) {
        (Self { half: self.half.map(|half| resized(half, size)), ..self.clone() }, BodyState::still(centre))
    }
}
