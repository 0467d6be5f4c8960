use baddie::platformer::{Body, Graph, HintChaser, HintChaserParams, HintSource, Navigator};
use baddie::{Cell, Footing, Hint, Intent, Level, Rng, Situation, Tile};
use baddie_testkit::bodies::{self, body, motor};
use baddie_testkit::levels;

use super::stage::mirrored;
use crate::support::Case;

/// Also checks that the mirrored level gives the mirrored hints.
fn derived(rows: &str, body: &Body) -> Vec<([i32; 2], Hint)> {
    let [hints, flipped] = Case::both_ways(rows).map(|case| {
        let hints = Graph::bake(&case.level, &motor(body)).derive_hints();
        let unmirror = |(cell, hint): (Cell, Hint)| {
            if case.sign > 0.0 {
                (cell.into(), hint)
            } else {
                ([case.level.width() - 1 - cell.column, cell.row], mirrored(hint))
            }
        };
        let mut hints: Vec<_> = hints.iter().map(unmirror).collect();
        hints.sort_unstable();
        hints
    });
    assert_eq!(hints, flipped);
    hints
}

#[test]
fn a_gap_has_jump_hints_only_for_a_body_that_clears_it() {
    let hints = |body: &Body, right, left| {
        let expected =
            [([0, 1], Hint::EdgeLeft), ([3, 1], right), ([7, 1], left), ([10, 1], Hint::EdgeRight)];
        assert_eq!(derived("E.........P ####...####", body), expected);
    };
    hints(&Body::default(), Hint::JumpRight, Hint::JumpLeft);
    hints(&body(|body| body.run_speed = 3.0), Hint::EdgeRight, Hint::EdgeLeft);
    hints(&body(|body| body.jump_height = 0.0), Hint::EdgeRight, Hint::EdgeLeft);
}

#[test]
fn a_jump_that_needs_steering_or_meets_a_ceiling_is_no_hint() {
    for rows in ["E.........P ####.#....#", "########### ########### E.........P ####...####"] {
        assert!(
            derived(rows, &Body::default())
                .iter()
                .any(|&([column, _], hint)| (column, hint) == (3, Hint::EdgeRight))
        );
    }
}

#[test]
fn a_step_has_up_and_jump_hints_and_a_safe_drop_has_none() {
    let hints = derived("...........P ........#### E.......#### ############", &Body::default());
    let ups = (5..8).map(|column| ([column, 3], Hint::UpRight));
    let mut expected: Vec<_> = ups
        .chain([([0, 3], Hint::EdgeLeft), ([7, 3], Hint::JumpRight), ([11, 1], Hint::EdgeRight)])
        .collect();
    expected.sort_unstable();
    assert_eq!(hints, expected);
}

#[test]
fn a_navigator_keeps_its_hints_current() {
    let mut rng = Rng::new(1);
    let mut level = levels::random(1, 24, 12);
    let motor = motor(&Body::default());
    let mut navigator = Navigator::new(&level, &motor);
    let mut changes = 0;
    for edit in 0..30 {
        let before = navigator.hints(&level).clone();
        let tile = if edit % 5 == 0 { Tile::Health } else { levels::random_tile(&mut rng) };
        level.set(levels::random_cell(&mut rng, &level), tile).unwrap();
        assert_eq!(*navigator.hints(&level), Graph::bake(&level, &motor).derive_hints());
        changes += usize::from(*navigator.hints(&level) != before);
    }
    assert!(changes > 5);
}

/// Shares no code with the brains: it is what a game would write to read exported hints.
#[test]
fn a_plain_reader_survives_every_derived_jump() {
    let motor = motor(&Body::default());
    let mut jumps = 0;
    for seed in 0..40 {
        let level = levels::random(seed, 30, 12);
        for (cell, hint) in Graph::bake(&level, &motor).derive_hints().iter() {
            let way = match hint {
                Hint::JumpLeft | Hint::UpLeft => -1.0,
                Hint::JumpRight | Hint::UpRight => 1.0,
                _ => continue,
            };
            let Ok(mut body) = motor.place(&level, [cell.column, cell.row - 1]) else { continue };
            if body.footing() != Footing::Ground || motor.step(&level, &mut body, Intent::default()).is_some()
            {
                continue;
            }
            let leap = Intent::new(way, 0.0).with_jump(true);
            while {
                assert_eq!(motor.step(&level, &mut body, leap), None, "seed {seed}: {hint} at {cell}");
                body.footing() == Footing::Air
            } {}
            jumps += 1;
        }
    }
    assert!(jumps > 500, "{jumps}");
}

/// Whether it catches a player who stands still, or `None` if it dies.
fn chase(
    level: &Level,
    navigator: &mut Navigator,
    [enemy, player]: [Cell; 2],
    hints: HintSource,
) -> Option<bool> {
    let motor = navigator.graph().motor().clone();
    let mut body = motor.place(level, enemy).unwrap();
    let players = [motor.observe(&motor.place(level, player).unwrap())];
    let mut params = HintChaserParams::default();
    (params.hints, params.chase_distance) = (Some(hints), 20.0);
    let mut chaser = HintChaser::new(params).unwrap();
    for _ in 0..1200 {
        let intent = chaser
            .think(Situation::new(level, motor.observe(&body)).with_opponents(&players), &mut *navigator);
        if motor.step(level, &mut body, intent).is_some() {
            return None;
        }
        if motor.observe(&body).overlaps(&players[0]) {
            return Some(true);
        }
    }
    Some(false)
}

#[test]
fn derived_hints_catch_far_more_than_none() {
    let mut rng = Rng::new(2);
    let motor = motor(&Body::default());
    let mut caught = [0, 0];
    for seed in 0..30 {
        let level = levels::random(seed, 30, 12);
        let mut navigator = Navigator::new(&level, &motor);
        let starts = levels::starts(&level, &motor);
        for _ in 0..10 {
            let pair = [(); 2].map(|()| starts[rng.below(starts.len() as u32) as usize]);
            for (count, hints) in caught.iter_mut().zip([HintSource::Derived, HintSource::None]) {
                *count += u32::from(chase(&level, &mut navigator, pair, hints) == Some(true));
            }
        }
    }
    assert!(2 * caught[0] > 3 * caught[1] && caught[1] > 10, "{caught:?}");
}

#[test]
fn no_body_dies_of_its_derived_hints() {
    let mut rng = Rng::new(3);
    for seed in 0..30 {
        let level = levels::random(seed, 16, 9);
        let mut body = bodies::random(&mut rng);
        // A hint asks for no air jump, and those and inertia slow the bake.
        body.air_jumps = 0;
        if seed % 10 > 0 {
            (body.acceleration, body.air_acceleration, body.keep_momentum) = (None, None, false);
        } else {
            body = bodies::body(|body| body.acceleration = Some([8.0, 30.0][seed as usize / 10 % 2]));
        }
        let motor = motor(&body);
        let mut navigator = Navigator::new(&level, &motor);
        let starts = levels::starts(&level, &motor);
        for _ in 0..8 {
            let pair = [(); 2].map(|()| starts[rng.below(starts.len() as u32) as usize]);
            assert!(
                chase(&level, &mut navigator, pair, HintSource::Derived).is_some(),
                "seed {seed}, {pair:?}, {body:?}\n{level}"
            );
        }
    }
}
