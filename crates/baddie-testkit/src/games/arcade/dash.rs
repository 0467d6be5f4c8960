//! `dash`: a held jump with a floaty apex, coyote time, and a level dash.

use baddie::platformer::{Controller, Motion};
use baddie::{Footing, Intent, Level, Vec2};

use super::{Hull, Rules, Tuning, approach, direction, is_pressed};

const HULL: Hull = Hull::new(0.75, 1.375);

pub struct Dash {
    run_speed: f32,
    ground_acceleration: f32,
    air_acceleration: f32,
    gravity: f32,
    /// Under this vertical speed, holding the button halves gravity.
    apex_speed: f32,
    fastest_fall: f32,
    jump_speed: f32,
    jump_ticks: u8,
    coyote_ticks: u8,
    dash_speed: f32,
    dash_ticks: u8,
    cooldown_ticks: u8,
    can_dash: bool,
}

impl Rules for Dash {
    const TICK_RATE: u32 = 60;

    fn new(tuning: Tuning) -> Self {
        let mut vary = tuning.varier();
        Self {
            run_speed: vary(11.25) * tuning.strength,
            ground_acceleration: vary(125.0),
            air_acceleration: vary(81.0),
            gravity: vary(112.0),
            apex_speed: vary(5.0),
            fastest_fall: vary(20.0),
            jump_speed: vary(13.1) * tuning.strength,
            jump_ticks: Self::ticks(vary(0.2)),
            coyote_ticks: Self::ticks(vary(0.1)),
            dash_speed: vary(30.0) * tuning.strength,
            dash_ticks: Self::ticks(vary(0.15)),
            cooldown_ticks: Self::ticks(vary(0.2)),
            can_dash: tuning.ability,
        }
    }

    fn hull(&self) -> Hull {
        HULL
    }
}

impl Controller for Dash {
    fn memory_size(&self) -> usize {
        8
    }

    fn step(&self, level: &Level, body: &mut Motion, memory: &mut [u8], intent: Intent) {
        let [jump_held, rising, airborne, dash_held, dashing, leftward, cooldown, spent] = memory else {
            panic!("memory of the wrong size")
        };
        let stands = body.footing == Footing::Ground;
        let too_late = self.coyote_ticks + 1;
        let jumps = is_pressed(intent.jump, jump_held) && *airborne < too_late;
        // It remembers no facing, so a dash needs a direction to be held.
        let way = direction(intent);
        *cooldown = cooldown.saturating_sub(1);
        let is_ready = self.can_dash && *spent == 0 && *dashing == 0 && *cooldown == 0;
        if is_pressed(intent.dash, dash_held) && is_ready && way != 0.0 {
            *dashing = self.dash_ticks;
            *leftward = u8::from(way < 0.0);
            *spent = 1;
            *rising = 0;
        }

        let dash_way = if *leftward == 0 { 1.0 } else { -1.0 };
        if *dashing > 0 {
            body.velocity = Vec2::new(dash_way * self.dash_speed, 0.0);
        } else {
            if jumps {
                *rising = self.jump_ticks;
                *airborne = too_late;
            }
            let acceleration = if stands { self.ground_acceleration } else { self.air_acceleration };
            body.velocity.x = approach(body.velocity.x, way * self.run_speed, acceleration * Self::SECONDS);
            body.velocity.y = self.vertical_speed(body.velocity.y, rising, intent.jump);
        }
        let by = Vec2::new(body.velocity.x * Self::SECONDS, body.velocity.y * Self::SECONDS);
        if HULL.slide(level, body, by, !intent.drop) {
            *rising = 0;
        }

        if *dashing == 1 {
            body.velocity.x = body.velocity.x.clamp(-self.run_speed, self.run_speed);
            *cooldown = self.cooldown_ticks;
            *leftward = 0;
        }
        *dashing = dashing.saturating_sub(1);
        if body.footing == Footing::Ground {
            *airborne = 0;
            *spent = 0;
        } else {
            *airborne = airborne.saturating_add(1).min(too_late);
        }
    }
}

impl Dash {
    fn vertical_speed(&self, before: f32, rising: &mut u8, held: bool) -> f32 {
        if held && *rising > 0 {
            *rising -= 1;
            return -self.jump_speed;
        }
        *rising = 0;
        let share = if held && before.abs() < self.apex_speed { 0.5 } else { 1.0 };
        (before + share * self.gravity * Self::SECONDS).min(self.fastest_fall)
    }
}
