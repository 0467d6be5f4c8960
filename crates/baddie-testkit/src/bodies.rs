//! Bodies to test with.

use baddie::Rng;
use baddie::platformer::{Body, Motor, Steering};

use crate::rooms::pick;

/// The default body with some changes.
pub fn body(change: impl FnOnce(&mut Body)) -> Body {
    let mut body = Body::default();
    change(&mut body);
    body
}

/// A body's motor at 60 ticks a second.
///
/// # Panics
/// If the body is invalid.
pub fn motor(body: &Body) -> Motor {
    Motor::new(body, 60).expect("a valid body")
}

/// The bodies that the hunter is measured with, by name.
pub fn standard() -> Vec<(&'static str, Body)> {
    vec![
        ("default", Body::default()),
        ("large", body(|body| (body.width, body.height) = (1.25, 2.0))),
        ("slow", body(|body| body.acceleration = Some(4.0))),
        ("double", body(|body| (body.variable_jump, body.air_jumps) = (true, 1))),
        ("weighty", body(|body| (body.acceleration, body.air_acceleration) = (Some(40.0), Some(20.0)))),
        ("modern", modern()),
        ("acrobat", acrobat()),
    ]
}

/// Acceleration, a variable jump and a double jump.
pub fn modern() -> Body {
    body(|body| {
        (body.acceleration, body.air_acceleration) = (Some(60.0), Some(40.0));
        (body.variable_jump, body.air_jumps) = (true, 1);
    })
}

/// A wall slide, a wall jump and a dash.
pub fn acrobat() -> Body {
    body(|body| {
        body.wall_slide_speed = Some(3.0);
        (body.wall_jump_height, body.wall_jump_speed, body.wall_jump_lock) = (2.25, 6.0, 0.2);
        (body.dash_speed, body.dash_time, body.dash_cooldown) = (18.0, 0.15, 0.2);
    })
}

/// A body that runs, climbs, accelerates, brakes, jumps and dashes `factor` times as well.
pub fn scaled(body: &Body, factor: f32) -> Body {
    let mut scaled = body.clone();
    let optional = [
        &mut scaled.air_speed,
        &mut scaled.acceleration,
        &mut scaled.air_acceleration,
        &mut scaled.braking,
        &mut scaled.air_braking,
        &mut scaled.turn_acceleration,
        &mut scaled.air_turn_acceleration,
        &mut scaled.air_jump_height,
    ];
    let always = [
        &mut scaled.run_speed,
        &mut scaled.jump_height,
        &mut scaled.climb_speed,
        &mut scaled.wall_jump_height,
        &mut scaled.wall_jump_speed,
        &mut scaled.dash_speed,
    ];
    optional.into_iter().flatten().chain(always).for_each(|value| *value *= factor);
    scaled
}

/// A body with its size, running, jumping and climbing drawn from what games use.
pub fn random(rng: &mut Rng) -> Body {
    body(|body| {
        body.width = pick(rng, &[0.4, 0.75, 0.75, 0.9, 1.0, 1.5]);
        body.height = pick(rng, &[0.5, 0.875, 1.0, 1.6, 2.0]);
        body.run_speed = 3.0 + 9.0 * rng.unit();
        body.air_speed = pick(rng, &[None, None, Some(0.6 * body.run_speed), Some(1.2 * body.run_speed)]);
        body.acceleration = pick(rng, &[None, None, Some(10.0), Some(30.0), Some(90.0)]);
        body.air_acceleration = pick(rng, &[None, None, None, Some(0.0), Some(8.0), Some(50.0)]);
        body.keep_momentum = rng.below(4) == 0;
        body.jump_height = pick(rng, &[0.0, 1.2, 2.3, 3.0, 3.25, 4.5]);
        body.variable_jump = rng.below(3) == 0;
        body.air_jumps = pick(rng, &[0, 0, 0, 1, 2]);
        body.gravity = 25.0 + 75.0 * rng.unit();
        body.max_fall_speed = pick(rng, &[8.0, 20.0, 45.0]);
        body.max_slope = pick(rng, &[50.0, 50.0, 30.0]);
        body.climb_speed = pick(rng, &[0.0, 2.5, 4.0, 7.0]);
        body.drop_through = rng.below(4) > 0;
    })
}

/// As [`random`], with finer handling, shaped jumps, walls and dashes drawn too.
pub fn random_with_moves(rng: &mut Rng) -> Body {
    let mut body = random(rng);
    body.steering = pick(rng, &[Steering::Analog, Steering::Digital]);
    body.braking = pick(rng, &[None, None, Some(20.0), Some(90.0)]);
    body.air_braking = pick(rng, &[None, None, Some(0.0), Some(45.0)]);
    body.turn_acceleration = pick(rng, &[None, None, None, Some(120.0)]);
    body.air_turn_acceleration = pick(rng, &[None, None, None, Some(60.0)]);
    (body.drag, body.air_drag) = pick(rng, &[(0.0, 0.0), (0.0, 0.0), (3.0, 3.0), (4.0, 0.5)]);
    body.vertical_drag = pick(rng, &[0.0, 0.0, 0.0, 2.0]);
    body.fall_gravity = pick(rng, &[None, None, Some(1.6 * body.gravity)]);
    body.apex_gravity = pick(rng, &[None, None, None, Some(0.5 * body.gravity)]);
    body.jump_hold = pick(rng, &[0.0, 0.0, 0.2, 0.35]);
    body.jump_curve = pick(rng, &[&[][..], &[], &[0.15], &[0.5, 0.3, 0.1]]).to_vec();
    body.jump_cut = pick(rng, &[0.5, 0.5, 0.0, 0.8]);
    body.jump_cut_speed = pick(rng, &[None, None, None, Some(5.0)]);
    body.coyote_time = pick(rng, &[0.0, 0.0, 0.1]);
    body.air_jump_height = pick(rng, &[None, None, Some(1.3)]);
    body.wall_slide_speed = pick(rng, &[None, None, Some(2.0), Some(5.0)]);
    body.wall_grab_delay = pick(rng, &[None, None, None, Some(0.25)]);
    body.wall_jump_height = pick(rng, &[0.0, 0.0, 1.5, 3.25]);
    body.wall_jump_speed = pick(rng, &[3.0, 6.0, 10.0]);
    body.wall_jump_lock = pick(rng, &[0.0, 0.15, 0.4]);
    body.dash_speed = pick(rng, &[0.0, 0.0, 16.0, 30.0]);
    body.dash_time = pick(rng, &[0.1, 0.15, 0.25]);
    body.dash_cooldown = pick(rng, &[0.0, 0.2, 0.6]);
    body.air_dashes = pick(rng, &[0, 1, 1, 2]);
    body
}
