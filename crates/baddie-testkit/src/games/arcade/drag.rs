//! `drag`: a share of the speed is lost on every step, and a counter powers the jump.

use baddie::platformer::{Controller, Motion};
use baddie::{Footing, Intent, Level, Vec2};

use super::{Hull, Rules, Tuning, direction, is_pressed};

const HULL: Hull = Hull::new(0.5625, 0.8125);
const JUMP_COUNT: u8 = 7;

/// Its numbers are for one step.
pub struct Drag {
    push: f32,
    least_speed: f32,
    kept_across: f32,
    kept_down: f32,
    gravity: f32,
    lift: f32,
}

impl Rules for Drag {
    const TICK_RATE: u32 = 30;

    fn new(tuning: Tuning) -> Self {
        let mut vary = tuning.varier();
        Self {
            push: vary(2.25) * tuning.strength,
            least_speed: vary(0.94),
            kept_across: 1.0 - vary(0.11),
            kept_down: 1.0 - vary(0.15),
            gravity: vary(5.6),
            lift: vary(3.56) * tuning.strength,
        }
    }

    fn hull(&self) -> Hull {
        HULL
    }
}

impl Controller for Drag {
    fn memory_size(&self) -> usize {
        2
    }

    fn step(&self, level: &Level, body: &mut Motion, memory: &mut [u8], intent: Intent) {
        let [jump_held, counter] = memory else { panic!("memory of the wrong size") };
        body.velocity.x += direction(intent) * self.push;
        if body.velocity.x.abs() < self.least_speed {
            body.velocity.x = 0.0;
        }
        if is_pressed(intent.jump, jump_held) && body.footing == Footing::Ground {
            // The count starts on the next step, which is what takes a full jump past four tiles.
            *counter = JUMP_COUNT;
            body.velocity.y = -self.lift * f32::from(JUMP_COUNT);
        } else if intent.jump && *counter > 0 {
            body.velocity.y = -self.lift * f32::from(*counter);
            *counter -= 1;
        } else {
            *counter = 0;
        }

        let by = Vec2::new(body.velocity.x * Self::SECONDS, body.velocity.y * Self::SECONDS);
        if HULL.slide(level, body, by, true) {
            *counter = 0;
        }
        body.velocity.x *= self.kept_across;
        if body.footing == Footing::Air {
            body.velocity.y = body.velocity.y * self.kept_down + self.gravity;
        }
    }
}
