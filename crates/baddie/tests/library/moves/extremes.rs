use baddie::platformer::Motor;
use baddie::{Footing, Level, ParamKind, ParamValue, Params, Rng, Tile};
use baddie_testkit::bodies::{self, motor};
use baddie_testkit::levels::{random_cell, random_tile};
use baddie_testkit::overlap::overlapped;
use baddie_testkit::rooms::pick;

use super::*;

pub fn mash(rng: &mut Rng) -> Intent {
    let mut axis = || [-1.0, 0.0, 1.0, rng.unit() - 0.5][rng.below(4) as usize];
    let intent = Intent::new(axis(), axis()).with_jump(rng.below(2) == 0);
    intent.with_drop(rng.below(6) == 0).with_dash(rng.below(4) == 0)
}

/// A random body with about half its numbers at an end of their ranges.
fn extreme(rng: &mut Rng) -> Body {
    let mut body = bodies::random_with_moves(rng);
    for param in body.list().into_iter().filter(|param| !["width", "height"].contains(&param.key)) {
        let value = match param.kind {
            ParamKind::Number { min, max, .. } => ParamValue::Number(pick(rng, &[min, max])),
            ParamKind::Numbers { min, max, .. } => {
                ParamValue::Numbers((0..16).map(|_| pick(rng, &[min, max])).collect())
            }
            _ => continue,
        };
        if rng.below(2) == 0 {
            // Some pairs are refused, such as the highest jump in the lowest gravity.
            body.set(param.key, value).ok();
        }
    }
    body
}

#[test]
fn no_numbers_and_no_input_get_a_body_into_terrain_or_out_of_a_sealed_room() {
    let mut steps = 0;
    for seed in 0..600 {
        let mut rng = Rng::new(seed);
        let mut level = Level::new(20, 20).unwrap();
        (0..40).for_each(|_| level.set(random_cell(&mut rng, &level), random_tile(&mut rng)).unwrap());
        for cell in (0..20).flat_map(|at| [[at, 2], [at, 17], [2, at], [17, at]]) {
            level.set(cell, Tile::Solid).unwrap();
        }
        let is_inside = |cell: baddie::Cell| (3..17).contains(&cell.column) && (3..17).contains(&cell.row);
        let wild = if seed % 3 == 0 { bodies::random_with_moves(&mut rng) } else { extreme(&mut rng) };
        let motor = Motor::new(&wild, pick(&mut rng, &[10, 60, 240])).unwrap();
        let mut state = None;
        let mut intent = WAIT;
        for _ in 0..600 {
            let placed = || motor.place(&level, random_cell(&mut rng, &level)).ok();
            state = state.or_else(|| { placed }().filter(|body| is_inside(body.cell())));
            let Some(body) = &mut state else { continue };
            intent = if rng.below(5) == 0 { mash(&mut rng) } else { intent };
            if motor.step(&level, body, intent).is_some() {
                state = None;
                continue;
            }
            assert_eq!(overlapped(&level, &motor.observe(body)), None, "seed {seed}");
            assert!(is_inside(body.cell()), "seed {seed}");
            steps += 1;
        }
    }
    assert!(steps > 300_000, "{steps}");
}

#[test]
fn every_timer_comes_to_rest() {
    let level: Level = "#.....#\n#.....#\n#.....#\n#######".parse().unwrap();
    for seed in 0..200 {
        let mut rng = Rng::new(seed);
        let motor = motor(&bodies::random_with_moves(&mut rng));
        let placed = motor.place(&level, [3, 2]).unwrap();
        let mut body = placed;
        motor.step(&level, &mut body, WAIT);
        assert_eq!(body, placed, "seed {seed}");
        (0..20).for_each(|_| _ = motor.step(&level, &mut body, mash(&mut rng)));
        (0..600).for_each(|_| _ = motor.step(&level, &mut body, WAIT));
        assert_eq!((body.footing(), body.timers() >> 1), (Footing::Ground, 0), "seed {seed}");
    }
    assert!(size_of::<baddie::platformer::BodyState>() <= 28);
}

#[test]
fn the_extended_step_moves_a_body_as_the_plain_one_does() {
    for seed in 0..100 {
        let mut rng = Rng::new(seed);
        let level = baddie_testkit::levels::random(seed, 16, 10);
        let plain = bodies::random(&mut rng);
        let mut extended = plain.clone();
        extended.fall_gravity = Some(plain.gravity);
        let motors = [motor(&plain), motor(&extended)];
        let Some(&start) = baddie_testkit::levels::starts(&level, &motors[0]).first() else { continue };
        let mut pair = motors.each_ref().map(|motor| motor.place(&level, start).unwrap());
        let mut intent = WAIT;
        for _ in 0..500 {
            intent = if rng.below(8) == 0 { mash(&mut rng) } else { intent };
            let deaths = [0, 1].map(|which| motors[which].step(&level, &mut pair[which], intent));
            assert_eq!((pair[0], deaths[0]), (pair[1], deaths[1]), "seed {seed}");
        }
    }
}

#[test]
fn jumps_that_would_never_land_and_long_curves_are_refused_by_name() {
    for (key, body) in [
        ("jump_curve", body(|body| body.jump_curve = vec![1.0; 17])),
        ("jump_curve", body(|body| body.jump_curve = vec![f32::NAN])),
        ("wall_jump_height", body(|body| (body.wall_jump_height, body.gravity) = (30.0, 1.0))),
        ("air_jump_height", body(|body| (body.air_jump_height, body.fall_gravity) = (Some(30.0), Some(1.0)))),
        ("jump_height", body(|body| body.vertical_drag = 200.0)),
    ] {
        assert_eq!(Motor::new(&body, 60).unwrap_err().key(), Some(key));
    }
}
