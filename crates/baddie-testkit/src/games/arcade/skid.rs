//! `skid`: thrust and friction, with the speed changed after the move.

use baddie::platformer::{Controller, Motion};
use baddie::{Footing, Intent, Level, Vec2};

use super::{Hull, Rules, Tuning, approach, direction};

const HULL: Hull = Hull::new(0.95, 0.95);

pub struct Skid {
    thrust: f32,
    top_speed: f32,
    friction: f32,
    gravity: f32,
    fastest_fall: f32,
    jump_speed: f32,
}

impl Rules for Skid {
    const TICK_RATE: u32 = 60;

    fn new(tuning: Tuning) -> Self {
        let mut vary = tuning.varier();
        Self {
            thrust: vary(30.0) * tuning.strength,
            top_speed: vary(15.0) * tuning.strength,
            friction: vary(90.0),
            gravity: vary(58.8),
            fastest_fall: vary(60.0),
            jump_speed: vary(24.0) * tuning.strength.sqrt(),
        }
    }

    fn hull(&self) -> Hull {
        HULL
    }
}

impl Controller for Skid {
    fn memory_size(&self) -> usize {
        0
    }

    fn step(&self, level: &Level, body: &mut Motion, _: &mut [u8], intent: Intent) {
        let by = Vec2::new(body.velocity.x * Self::SECONDS, body.velocity.y * Self::SECONDS);
        HULL.slide(level, body, by, !intent.drop);

        let stands = body.footing == Footing::Ground;
        let grip = if stands { Self::SECONDS } else { Self::SECONDS / 2.0 };
        let way = direction(intent);
        let speed = &mut body.velocity;
        if way * speed.x <= 0.0 {
            speed.x = approach(speed.x, 0.0, self.friction * grip);
        }
        speed.x = (speed.x + way * self.thrust * grip).clamp(-self.top_speed, self.top_speed);
        if !stands {
            speed.y = (speed.y + self.gravity * Self::SECONDS).min(self.fastest_fall);
        } else if intent.jump {
            speed.y = -self.jump_speed;
        }
    }
}
