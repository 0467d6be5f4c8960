//! The ticks of a flight on which a body enters no new cell, and so can meet nothing.
//!
//! They are most of a bake. For a body with no inertia the motor's result on them is plain arithmetic, so
//! it is run only where the box crosses a tile line or the buttons change.

use super::script::{Buttons, Script};
use crate::fixed::{Fixed, cell_of};
use crate::level::Planes;
use crate::platformer::physics::Physics;
use crate::platformer::{BodyState, Motor};
use crate::{Footing, Level};

/// Whether [`glide`] gives what the motor would. A floor can be met within a cell.
pub(super) fn can_glide(level: &Level, motor: &Motor) -> bool {
    let physics = &motor.physics;
    motor.custom.is_none()
        && !(physics.has_inertia || physics.keep_momentum || physics.is_loose() || level.uses(Planes::SHAPED))
}

/// Moves a body that the motor has just moved, for as long as it can. Returns the ticks then done.
#[inline(always)]
pub(super) fn glide(
    (level, motor): (&Level, &Motor),
    script: &Script<'_>,
    body: &mut BodyState,
    mut done: u32,
    visit: &mut impl FnMut(&BodyState),
) -> u32 {
    let ahead = script.ahead(done);
    let held = Buttons::NONE.with(Buttons::JUMP, body.jump_held);
    let Some(phase) = ahead.first().filter(|phase| phase.buttons == held && body.footing == Footing::Air)
    else {
        return done;
    };
    let Physics { half_width, height, air_speed, air_acceleration, .. } = motor.physics;
    let (aim, collider) = (script.aim_within(ahead), motor.collider(level));
    let crosses = |from: Fixed, to: Fixed| cell_of(from) != cell_of(to);
    while done < phase.until.into() {
        let BodyState { x, feet, vx, vy, .. } = *body;
        let vx = (aim - x).clamp(-air_speed, air_speed).clamp(vx - air_acceleration, vx + air_acceleration);
        let vy = motor.physics.fall(vy, false);
        let side = if vx > 0 { x + half_width - 1 } else { x - half_width };
        // Feet that come exactly to a line can land on it.
        let (from, to) = if vy < 0 { (feet - height, feet - height + vy) } else { (feet - 1, feet + vy) };
        if crosses(side, side + vx) | crosses(from, to) | collider.in_pit(feet + vy) {
            break;
        }
        *body = BodyState { x: x + vx, feet: feet + vy, vx, vy, ..*body };
        visit(body);
        done += 1;
    }
    done
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platformer::Body;
    use crate::platformer::graph::script::Phase;
    use crate::{Rng, Tile};

    #[test]
    fn every_tick_of_a_glide_is_what_the_motor_gives() {
        let (mut rng, mut glided) = (Rng::new(1), 0);
        for _ in 0..400 {
            let mut level = Level::new(12, 12).unwrap();
            for _ in 0..16 {
                let tile = [Tile::Solid, Tile::OneWay, Tile::Hazard, Tile::Ladder][rng.below(4) as usize];
                level.set([rng.below(12) as i32, rng.below(12) as i32], tile).unwrap();
            }
            let [width, height, run_speed] = [2.0, 2.0, 40.0].map(|most| 0.25 + most * rng.unit());
            let body =
                Body { width, height, run_speed, air_jumps: 2, variable_jump: true, ..Body::default() };
            let motor = Motor::new(&body, [20, 60, 240][rng.below(3) as usize]).unwrap();
            let Ok(mut body) = motor.place(&level, [6, 5]) else { continue };
            let phases = [1, 2, 3, 4].map(|index| Phase {
                buttons: Buttons { bits: [0, 1, 1, 2, 4][rng.below(5) as usize] },
                ..Phase::toward(index * 20, rng.below(12 << 16) as Fixed)
            });
            let (script, mut done) = (Script { phases: &phases, aim: 0, grabs: false }, 0);
            let step = |body: &mut BodyState, done| {
                motor.step(&level, body, script.intent(&motor.physics, body, done))
            };
            assert!(can_glide(&level, &motor));
            while done < 80 && step(&mut body, done).is_none() {
                let (mut slow, mut tick) = (body, done + 1);
                done = glide((&level, &motor), &script, &mut body, done + 1, &mut |quick| {
                    assert_eq!((step(&mut slow, tick), slow), (None, *quick));
                    (tick, glided) = (tick + 1, glided + 1);
                });
            }
        }
        assert!(glided > 3000, "{glided}");
    }
}
