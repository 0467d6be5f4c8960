//! `plain`: keys, acceleration and a fixed jump, which a developer could describe by hand.

use baddie::platformer::{Body, Controller, Motion};
use baddie::{Footing, Intent, Level, Rng, Vec2};

use super::{Floors, Game, Hull, Rules, Tuning, approach, direction, is_pressed};

pub struct Plain {
    hull: Hull,
    speed: f32,
    /// In the air, then on the ground.
    accelerations: [f32; 2],
    gravity: f32,
    fastest_fall: f32,
    jump_height: f32,
}

impl Rules for Plain {
    const TICK_RATE: u32 = 60;

    fn new(tuning: Tuning) -> Self {
        let mut vary = tuning.varier();
        Self {
            hull: Hull::new(0.75, 0.875),
            speed: vary(7.0) * tuning.strength,
            accelerations: [vary(45.0), vary(70.0)],
            gravity: vary(50.0),
            fastest_fall: vary(20.0),
            jump_height: vary(3.6) * tuning.strength,
        }
    }

    fn hull(&self) -> Hull {
        self.hull
    }
}

impl Plain {
    /// The same with every floor a fifth of a tile above or below the grid, by the seed.
    pub fn off_grid(tuning: Tuning) -> Self {
        let plain = Self::new(tuning);
        let way = if tuning.seed.unwrap_or(0) & 1 == 0 { 1.0 } else { -1.0 };
        Self { hull: Hull { floors: Floors::Sunk(way / 5.0), ..plain.hull }, ..plain }
    }
}

impl Controller for Plain {
    fn memory_size(&self) -> usize {
        1
    }

    fn step(&self, level: &Level, body: &mut Motion, memory: &mut [u8], intent: Intent) {
        let stands = body.footing == Footing::Ground;
        let gain = self.accelerations[usize::from(stands)] * Self::SECONDS;
        body.velocity.x = approach(body.velocity.x, direction(intent) * self.speed, gain);
        if is_pressed(intent.jump, &mut memory[0]) && stands {
            body.velocity.y = -(2.0 * self.gravity * self.jump_height).sqrt();
        }
        let before = body.velocity.y;
        body.velocity.y = (before + self.gravity * Self::SECONDS).min(self.fastest_fall);
        let down = (before + body.velocity.y) / 2.0 * Self::SECONDS;
        self.hull.slide(level, body, Vec2::new(body.velocity.x * Self::SECONDS, down), !intent.drop);
    }
}

impl Game {
    /// For a plain game: its numbers, each up to 5% off, with no `steering` and no `margin`.
    pub fn typed_body(&self) -> Body {
        let truth = Plain::new(self.tuning);
        let mut rng = Rng::new(!self.tuning.seed.unwrap_or(0));
        let mut off = |number: f32| number * (0.95 + 0.1 * rng.unit());
        crate::bodies::body(|body| {
            (body.run_speed, body.jump_height) = (off(truth.speed), off(truth.jump_height));
            [body.air_acceleration, body.acceleration] = truth.accelerations.map(|rate| Some(off(rate)));
            (body.gravity, body.max_fall_speed) = (off(truth.gravity), off(truth.fastest_fall));
            body.climb_speed = 0.0;
        })
    }
}
