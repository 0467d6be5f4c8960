//! Character controllers such as games have: floats throughout, and no code shared with the motor.

pub mod aimless;
pub mod arcade;
mod boxes;
mod trial;

pub use boxes::Boxes;
pub use trial::{Frame, Game, Score, coverage};

use baddie::platformer::{Body, Motion, Motor};
use baddie::{Footing, Intent, Level, Tile, Vec2};

/// A box asked to move.
pub struct Push {
    /// Where it is.
    pub centre: Vec2,
    /// Its width and height.
    pub size: Vec2,
    /// How far to go.
    pub by: Vec2,
    /// Whether it should keep to the ground down a slope.
    pub walking: bool,
    /// Whether one-way platforms hold it.
    pub one_ways: bool,
}

/// A game's collision code.
pub trait Solids {
    /// Where the box ends up, and whether it stands there.
    fn slide(&self, level: &Level, push: &Push) -> (Vec2, bool);
}

/// A game's movement code.
#[derive(Clone, Debug, Default)]
pub struct Controller {
    /// Its true numbers.
    pub body: Body,
    /// The share that is added to gravity on the way down.
    pub extra_fall_gravity: f32,
    /// The share of its speed that the air takes in a second, on both axes.
    pub drag: f32,
}

impl Controller {
    /// One whose speed, gravity and jump height are each off a body's by a share. The low three bits
    /// of `corner` say which are too high.
    pub fn off(declared: &Body, share: f32, corner: u32) -> Self {
        let mut body = declared.clone();
        for (bit, value) in
            [&mut body.run_speed, &mut body.gravity, &mut body.jump_height].into_iter().enumerate()
        {
            *value *= if corner >> bit & 1 == 1 { 1.0 + share } else { 1.0 - share };
        }
        Self { body, ..Self::default() }
    }

    /// One that no body describes: it falls 80% harder than it rises, and the air slows it.
    pub fn heavy_and_draggy() -> Self {
        Self { body: crate::bodies::body(|body| body.jump_height = 3.9), extra_fall_gravity: 0.8, drag: 0.6 }
    }

    /// Its code as a custom motor, at 60 ticks a second.
    ///
    /// # Panics
    /// If its numbers are out of range.
    pub fn motor(&self) -> Motor {
        let own = self.clone();
        let step = move |level: &Level, motion: &mut Motion, intent| {
            own.step(level, &Boxes, motion, intent, 1.0 / 60.0)
        };
        let body = Body::measure(self.size(), 60, &step).expect("numbers in range");
        Motor::custom(&body, 60, step).expect("a valid body")
    }

    /// The size of its box.
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.body.width, self.body.height)
    }

    /// Moves a body for some seconds.
    pub fn step(
        &self,
        level: &Level,
        solids: &dyn Solids,
        motion: &mut Motion,
        intent: Intent,
        seconds: f32,
    ) {
        self.press(level, motion, intent);
        if motion.footing == Footing::Ladder {
            self.climb(level, solids, motion, intent, seconds);
        } else {
            self.run(level, solids, motion, intent, seconds);
        }
        if motion.footing != Footing::Air {
            motion.air_jumps_used = 0;
        }
        motion.jump_held = intent.jump;
    }

    fn press(&self, level: &Level, motion: &mut Motion, intent: Intent) {
        let body = &self.body;
        let airborne = motion.footing == Footing::Air;
        let jumps = intent.jump && !motion.jump_held && (!airborne || motion.air_jumps_used < body.air_jumps);
        let in_reach = match motion.footing {
            Footing::Ground if intent.y > 0.0 => self.over_ladder(level, motion.position),
            _ => self.on_ladder(level, motion.position),
        };
        if motion.footing == Footing::Ladder && (jumps || intent.drop) {
            (motion.velocity, motion.footing) = (Vec2::default(), Footing::Air);
        }
        if jumps {
            motion.air_jumps_used += u32::from(airborne);
            (motion.velocity.y, motion.footing) =
                (-(2.0 * body.gravity * body.jump_height).sqrt(), Footing::Air);
        } else if intent.y.abs() >= 0.5 && !intent.drop && in_reach && body.climb_speed > 0.0 {
            motion.footing = Footing::Ladder;
        } else if body.variable_jump && motion.jump_held && !intent.jump && motion.velocity.y < 0.0 {
            motion.velocity.y /= 2.0;
        }
    }

    fn run(&self, level: &Level, solids: &dyn Solids, motion: &mut Motion, intent: Intent, seconds: f32) {
        let body = &self.body;
        let walking = motion.footing == Footing::Ground;
        let before = motion.velocity;
        let (top_speed, rate, drag) = match walking {
            true => (body.run_speed, body.acceleration, 0.0),
            false => (
                body.air_speed.unwrap_or(body.run_speed),
                body.air_acceleration.or(body.acceleration),
                self.drag,
            ),
        };
        let change = rate.unwrap_or(f32::INFINITY) * seconds;
        let kept = 1.0 - drag * seconds;
        let gravity = body.gravity * if before.y >= 0.0 { 1.0 + self.extra_fall_gravity } else { 1.0 };
        let vx = (intent.x * top_speed).clamp(before.x - change, before.x + change) * kept;
        let vy = ((before.y + gravity * seconds) * kept).min(body.max_fall_speed);
        // The mean of the two speeds makes a jump the same height at any frame rate.
        let centre = motion.position;
        let by = Vec2::new(vx * seconds, (before.y + vy) / 2.0 * seconds);
        let one_ways = !(intent.drop && body.drop_through);
        let (moved, stands) = solids.slide(level, &Push { centre, size: self.size(), by, walking, one_ways });
        let stands = stands && by.y >= 0.0;
        let blocked = (moved.x - centre.x).abs() < by.x.abs() / 4.0 - 1e-4;
        let bumped = by.y < 0.0 && moved.y - centre.y > by.y / 2.0 + 1e-3;
        motion.velocity = Vec2::new(if blocked { 0.0 } else { vx }, if stands || bumped { 0.0 } else { vy });
        (motion.position, motion.footing) = (moved, if stands { Footing::Ground } else { Footing::Air });
    }

    fn climb(&self, level: &Level, solids: &dyn Solids, motion: &mut Motion, intent: Intent, seconds: f32) {
        let centre = motion.position;
        let speed = self.body.climb_speed;
        motion.velocity = Vec2::new(intent.x * speed, intent.y * speed);
        let by = Vec2::new(motion.velocity.x * seconds, motion.velocity.y * seconds);
        let one_ways = !self.over_ladder(level, Vec2::new(centre.x, centre.y + by.y));
        let (moved, stands) =
            solids.slide(level, &Push { centre, size: self.size(), by, walking: false, one_ways });
        motion.position = moved;
        let holds = self.on_ladder(level, moved);
        let feet = moved.y + self.body.height / 2.0;
        if !holds && by.y < 0.0 && self.over_ladder(level, Vec2::new(moved.x, moved.y - by.y)) {
            // It steps onto the top, a hair above it for controllers that keep a skin.
            motion.position.y += feet.round() - feet - 0.01;
            (motion.velocity, motion.footing) = (Vec2::default(), Footing::Ground);
        } else if !holds || stands && by.y >= 0.0 {
            (motion.velocity, motion.footing) =
                (Vec2::default(), if stands { Footing::Ground } else { Footing::Air });
        }
    }

    fn on_ladder(&self, level: &Level, centre: Vec2) -> bool {
        let half = self.body.height / 2.0 - 1e-3;
        let mut rows = (centre.y - half).floor() as i32..=(centre.y + half).floor() as i32;
        rows.any(|row| level.tile([centre.x.floor() as i32, row]) == Tile::Ladder)
    }

    fn over_ladder(&self, level: &Level, centre: Vec2) -> bool {
        let below = centre.y + self.body.height / 2.0 + 0.04;
        level.tile([centre.x.floor() as i32, below.floor() as i32]) == Tile::Ladder
    }
}
