//! `wall`: instant speed, wall slides and wall jumps, on floors that are off the grid.

use baddie::platformer::{Controller, Motion};
use baddie::{Footing, Intent, Level, Vec2};

use super::{Floors, Hull, Rules, Tuning, direction, is_pressed};

pub struct Wall {
    hull: Hull,
    speed: f32,
    gravity: f32,
    jump_speed: f32,
    slide_speed: f32,
    /// From a jump until a wall can hold it.
    slide_delay: u8,
    steering_lock: u8,
    drop_ticks: u8,
    can_wall_jump: bool,
}

impl Rules for Wall {
    const TICK_RATE: u32 = 60;

    fn new(tuning: Tuning) -> Self {
        let mut vary = tuning.varier();
        Self {
            hull: Hull { floors: Floors::Uneven(tuning.seed.unwrap_or(0)), ..Hull::new(0.53, 0.94) },
            speed: vary(3.125) * tuning.strength,
            gravity: vary(20.3),
            jump_speed: vary(14.06) * tuning.strength.sqrt(),
            slide_speed: vary(2.0),
            slide_delay: Self::ticks(vary(0.25)),
            steering_lock: Self::ticks(vary(0.4)),
            drop_ticks: Self::ticks(vary(0.1)),
            can_wall_jump: tuning.ability,
        }
    }

    fn hull(&self) -> Hull {
        self.hull
    }
}

impl Controller for Wall {
    fn memory_size(&self) -> usize {
        4
    }

    fn step(&self, level: &Level, body: &mut Motion, memory: &mut [u8], intent: Intent) {
        let [jump_held, slide_delay, lock, dropping] = memory else { panic!("memory of the wrong size") };
        for timer in [&mut *slide_delay, &mut *lock, &mut *dropping] {
            *timer = timer.saturating_sub(1);
        }
        if intent.drop {
            *dropping = self.drop_ticks;
        }
        if *lock == 0 {
            body.velocity.x = direction(intent) * self.speed;
        }
        let stands = body.footing == Footing::Ground;
        let wall = if stands || *slide_delay > 0 { None } else { self.hull.wall(level, body.position) };
        if is_pressed(intent.jump, jump_held) && (stands || wall.is_some() && self.can_wall_jump) {
            body.velocity.y = -self.jump_speed;
            *slide_delay = self.slide_delay;
            if let Some(side) = wall {
                body.velocity.x = -side * self.speed;
                *lock = self.steering_lock;
            }
        } else if wall.is_some() {
            body.velocity.y = self.slide_speed;
        } else {
            body.velocity.y += self.gravity * Self::SECONDS;
        }
        let by = Vec2::new(body.velocity.x * Self::SECONDS, body.velocity.y * Self::SECONDS);
        self.hull.slide(level, body, by, *dropping == 0);
    }
}
