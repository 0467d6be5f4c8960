//! The further numbers, bent along with the rest of a body's.

use super::{Apex, Dash, Moves, Timers, WallJump};
use crate::base::fixed::{Fixed, TILE};
use crate::platformer::motor::margin::{FASTEST, scale, stretched_rate};
use crate::platformer::motor::physics::{INSTANT, Physics};

/// No jump of any body, however bent, rises further.
const HIGHEST: Fixed = 256 * TILE;

impl Moves {
    /// Slower to stop and to turn. Drag stays, so that a top speed which it sets shrinks as the acceleration does.
    pub fn slackened(self, less: f32) -> Self {
        let gentler = |rates: [Option<Fixed>; 2]| rates.map(|rate| rate.map(|rate| scale(rate, less)));
        Self { braking: gentler(self.braking), turning: gentler(self.turning), ..self }
    }

    /// Quicker to fall.
    pub fn heavier(self, more: f32) -> Self {
        let heavier = |gravity: Fixed| scale(gravity, more).min(INSTANT);
        Self {
            fall_gravity: self.fall_gravity.map(heavier),
            release_gravity: self.release_gravity.map(heavier),
            apex: self.apex.map(|apex| Apex { gravity: heavier(apex.gravity), ..apex }),
            wall_slide_speed: self.wall_slide_speed.map(|speed| scale(speed, more).min(FASTEST)),
            ..self
        }
    }

    /// With its sideways speeds scaled.
    pub fn with_speeds(self, factor: f32) -> Self {
        let scaled = |speed: Fixed| scale(speed, factor).min(FASTEST);
        Self {
            wall_jump: self.wall_jump.map(|jump| WallJump { away: scaled(jump.away), ..jump }),
            dash: self.dash.map(|dash| Dash { speed: scaled(dash.speed), ..dash }),
            ..self
        }
    }

    /// In steps that last this many ticks, but for the sideways speeds and the launches.
    pub fn stretched(self, ticks: f32) -> Self {
        let rate = |rate: Fixed| stretched_rate(rate, ticks);
        let speed = |speed: Fixed| scale(speed, ticks).min(FASTEST);
        let share = |share: Fixed| scale(share, ticks).min(TILE);
        let steps = |time: u8| (f32::from(time) / ticks).round() as u8;
        Self {
            braking: self.braking.map(|braking| braking.map(rate)),
            turning: self.turning.map(|turning| turning.map(rate)),
            drag: self.drag.map(share),
            vertical_drag: share(self.vertical_drag),
            fall_gravity: self.fall_gravity.map(rate),
            release_gravity: self.release_gravity.map(rate),
            apex: self.apex.map(|apex| Apex { gravity: rate(apex.gravity), speed: speed(apex.speed) }),
            hold: steps(self.hold),
            cut_speed: self.cut_speed.map(speed),
            coyote: steps(self.coyote),
            wall_slide_speed: self.wall_slide_speed.map(speed),
            wall_grab_delay: self.wall_grab_delay.map(steps),
            wall_jump: self.wall_jump.map(|jump| WallJump { lock: steps(jump.lock), ..jump }),
            dash: self.dash.map(|dash| Dash {
                ticks: steps(dash.ticks).max(1),
                cooldown: ((f32::from(dash.cooldown) / ticks).round() as u16).min(Timers::LONGEST_COOLDOWN),
                ..dash
            }),
            ..self
        }
    }
}

impl Physics {
    /// Sets every launch speed so that the jump rises `factor` times as far as it did for `old`. A
    /// shaped jump has no formula for that.
    pub(in crate::platformer) fn relaunched(self, old: &Self, factor: f32) -> Self {
        let Some(was) = &old.moves else { return self };
        let Some(now) = &self.moves else { return self };
        let launch = |speed: Fixed| now.launch_speed(&self, scale(was.rise(old, speed, HIGHEST), factor));
        let moves = Moves {
            air_jump_speed: now.air_jump_speed.map(launch),
            wall_jump: now.wall_jump.map(|jump| WallJump { upward: launch(jump.upward), ..jump }),
            ..*now
        };
        Self { jump_speed: launch(old.jump_speed), moves: Some(moves), ..self }
    }
}

#[cfg(test)]
mod tests {
    use crate::platformer::motor::physics::Physics;
    use crate::platformer::{Body, Motor};
    use crate::{Intent, Level};

    fn physics() -> Physics {
        let body = Body {
            margin: 0.1,
            jump_hold: 0.2,
            fall_gravity: Some(90.0),
            wall_jump_height: 2.0,
            dash_speed: 20.0,
            dash_time: 0.2,
            ..Body::default()
        };
        Physics::new(&body, 60).unwrap()
    }

    /// The rise of a jump, the rise of a wall jump and the length of a dash.
    fn feats(physics: Physics) -> [f32; 3] {
        let level = "#...............\n################".parse::<Level>().unwrap();
        let motor = Motor::of(physics);
        let feat = |feet, footing, intent| {
            let start = motor.still(crate::base::fixed::TILE + physics.half_width, feet, footing);
            let mut body = start;
            let moved = (0..60).map(|_| {
                motor.step(&level, &mut body, intent);
                (start.feet - body.feet).max(body.x - start.x)
            });
            crate::base::fixed::to_tiles(moved.max().unwrap())
        };
        let floor = crate::base::fixed::TILE;
        let still = Intent::default();
        [
            feat(floor, crate::Footing::Ground, still.with_jump(true)),
            feat(floor / 2, crate::Footing::Air, still.with_jump(true)),
            feat(floor, crate::Footing::Ground, still.with_dash(true)),
        ]
    }

    #[test]
    fn a_bent_body_has_its_new_moves_bent_too() {
        let cases = [
            (physics(), [3.25, 2.0, 4.0]),
            (physics().weakest(), [2.925, 1.8, 3.6]),
            (physics().weakest().loftiest(), [3.575, 2.2, 3.6]),
            (physics().with_speeds(0.5), [3.25, 2.0, 2.0]),
            (physics().stretched(2.0), [3.25, 2.0, 4.0]),
        ];
        for (physics, wanted) in cases {
            let feats = feats(physics);
            assert!(feats.iter().zip(wanted).all(|(a, b)| (a - b).abs() < 0.01), "{feats:?} for {wanted:?}");
        }
    }
}
