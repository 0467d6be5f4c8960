//! `ease`: a stick, speed that eases toward it, a double jump and a remembered press, at 50 Hz.

use baddie::platformer::{Controller, Motion};
use baddie::{Footing, Intent, Level, Vec2};

use super::{Hull, Rules, Tuning, is_pressed};

const HULL: Hull = Hull::new(0.6, 0.9);

pub struct Ease {
    speed: f32,
    /// The share of the way to the wanted speed that a step goes, in the air and on the ground.
    easing: [f32; 2],
    /// On the way up, and on the way down.
    gravity: [f32; 2],
    /// From the ground, and in the air.
    jump_speeds: [f32; 2],
    cut: f32,
    buffer: u8,
}

impl Rules for Ease {
    const TICK_RATE: u32 = 50;

    fn new(tuning: Tuning) -> Self {
        let mut vary = tuning.varier();
        Self {
            speed: vary(8.0) * tuning.strength,
            easing: [vary(0.1), vary(0.25)],
            gravity: [vary(38.0), vary(65.0)],
            jump_speeds: [vary(14.0), vary(11.0)].map(|speed| speed * tuning.strength.sqrt()),
            cut: vary(0.4),
            buffer: Self::ticks(vary(0.1)),
        }
    }

    fn hull(&self) -> Hull {
        HULL
    }
}

impl Controller for Ease {
    fn memory_size(&self) -> usize {
        3
    }

    fn step(&self, level: &Level, body: &mut Motion, memory: &mut [u8], intent: Intent) {
        let [jump_held, buffered, jumped_in_air] = memory else { panic!("memory of the wrong size") };
        let stands = body.footing == Footing::Ground;
        let was_held = *jump_held != 0;
        let speed = &mut body.velocity;
        speed.x += (intent.x * self.speed - speed.x) * self.easing[usize::from(stands)];
        if intent.x == 0.0 && speed.x.abs() < 0.2 {
            speed.x = 0.0;
        }
        speed.y = (speed.y + self.gravity[usize::from(speed.y >= 0.0)] * Self::SECONDS).min(25.0);
        *buffered = if is_pressed(intent.jump, jump_held) { self.buffer } else { buffered.saturating_sub(1) };
        *jumped_in_air *= u8::from(!stands);
        if *buffered > 0 && (stands || *jumped_in_air == 0) {
            (speed.y, *buffered, *jumped_in_air) =
                (-self.jump_speeds[usize::from(!stands)], 0, u8::from(!stands));
        } else if was_held && !intent.jump && speed.y < 0.0 {
            speed.y *= self.cut;
        }
        let by = Vec2::new(speed.x * Self::SECONDS, speed.y * Self::SECONDS);
        HULL.slide(level, body, by, !intent.drop);
    }
}
