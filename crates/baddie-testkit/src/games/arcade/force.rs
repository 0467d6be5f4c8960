//! `force`: a rigid body that is pushed, at 120 Hz. Presses come two steps late, and letting go makes it heavier.

use baddie::platformer::{Controller, Motion};
use baddie::{Footing, Intent, Level, Vec2};

use super::{Hull, Rules, Tuning, approach, direction, is_pressed};

const HULL: Hull = Hull::new(0.8, 0.8);

pub struct Force {
    /// In the air, and on the ground.
    push: [f32; 2],
    top_speed: f32,
    friction: f32,
    /// It slows the body by the square of its speed.
    air_resistance: f32,
    gravity: f32,
    low_jump_gravity: f32,
    impulse: f32,
}

impl Rules for Force {
    const TICK_RATE: u32 = 120;

    fn new(tuning: Tuning) -> Self {
        let mut vary = tuning.varier();
        Self {
            push: [vary(25.0), vary(70.0)],
            top_speed: vary(9.0) * tuning.strength,
            friction: vary(25.0),
            air_resistance: vary(0.05),
            gravity: vary(36.0),
            low_jump_gravity: vary(80.0),
            impulse: vary(18.5) * tuning.strength.sqrt(),
        }
    }

    fn hull(&self) -> Hull {
        HULL
    }
}

impl Controller for Force {
    fn memory_size(&self) -> usize {
        5
    }

    fn step(&self, level: &Level, body: &mut Motion, memory: &mut [u8], intent: Intent) {
        let [jump_held, ways @ .., newer_jump, older_jump] = memory else {
            panic!("memory of the wrong size")
        };
        let way = f32::from(ways[1] as i8);
        let jump = std::mem::replace(older_jump, std::mem::replace(newer_jump, intent.jump.into())) != 0;
        (ways[0], ways[1]) = (direction(intent) as i8 as u8, ways[0]);
        let stands = body.footing == Footing::Ground;
        let speed = &mut body.velocity;
        if way * speed.x < self.top_speed {
            speed.x += way * self.push[usize::from(stands)] * Self::SECONDS;
        }
        if stands {
            speed.x = approach(speed.x, 0.0, self.friction * Self::SECONDS);
        }
        speed.y += if speed.y < 0.0 && !jump { self.low_jump_gravity } else { self.gravity } * Self::SECONDS;
        let kept = 1.0 - self.air_resistance * (speed.x * speed.x + speed.y * speed.y).sqrt() * Self::SECONDS;
        *speed = Vec2::new(speed.x * kept, speed.y * kept);
        if is_pressed(jump, jump_held) && stands {
            speed.y = -self.impulse;
        }
        let by = Vec2::new(speed.x * Self::SECONDS, speed.y * Self::SECONDS);
        HULL.slide(level, body, by, !intent.drop);
    }
}
