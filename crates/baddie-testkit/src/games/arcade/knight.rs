//! `knight`: a jump cannot be steered once it has begun, and a step off a ledge drops straight down.

use baddie::platformer::{Controller, Motion};
use baddie::{Footing, Intent, Level, Vec2};

use super::{Hull, Rules, Tuning, direction, is_pressed};

const HULL: Hull = Hull::new(0.75, 1.75);

pub struct Knight {
    speed: f32,
    gravity: f32,
    jump_speed: f32,
}

impl Rules for Knight {
    const TICK_RATE: u32 = 60;

    fn new(tuning: Tuning) -> Self {
        let mut vary = tuning.varier();
        Self {
            speed: vary(5.0) * tuning.strength,
            gravity: vary(45.0),
            jump_speed: vary(16.5) * tuning.strength.sqrt(),
        }
    }

    fn hull(&self) -> Hull {
        HULL
    }
}

impl Controller for Knight {
    fn memory_size(&self) -> usize {
        2
    }

    fn step(&self, level: &Level, body: &mut Motion, memory: &mut [u8], intent: Intent) {
        let [jump_held, course] = memory else { panic!("memory of the wrong size") };
        let stands = body.footing == Footing::Ground;
        let jumps = is_pressed(intent.jump, jump_held);
        body.velocity.y = (body.velocity.y + self.gravity * Self::SECONDS).min(22.0);
        if stands {
            *course = if jumps { direction(intent) as i8 as u8 } else { 0 };
            body.velocity.y = if jumps { -self.jump_speed } else { body.velocity.y };
        }
        body.velocity.x = self.speed * if stands { direction(intent) } else { f32::from(*course as i8) };
        let by = Vec2::new(body.velocity.x * Self::SECONDS, body.velocity.y * Self::SECONDS);
        HULL.slide(level, body, by, !intent.drop);
    }
}
