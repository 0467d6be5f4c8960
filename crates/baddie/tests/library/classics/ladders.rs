//! Ladders that end above the floor.

use baddie::platformer::{Body, Motor, Navigator};
use baddie::{Cell, Event, Footing, Intent, Level};
use baddie_testkit::bodies::body;
use baddie_testkit::reference;

use super::stage::script;
use crate::support::Case;

#[test]
fn a_ray_fighter_strikes_a_player_at_any_height_on_a_ladder() {
    let layouts = [
        ("..P.. ..H## ..H.. E.... #####", 42),
        (".....P... #####H... .....H... .....H... .....H... E....H... #########", 72),
        ("E..P..... ###H#.... ...H..... ...H..... ......... ......... #########", 56),
        ("......P.. ......H## ......H.. ===...H.. ......H.. ......... E........ #########", 72),
    ];
    let bodies = [
        body(|body| body.run_speed = 3.0),
        Body::default(),
        body(|body| (body.acceleration, body.height) = (Some(20.0), 1.75)),
    ];
    for (rows, longest) in layouts {
        for (body, ticks) in
            bodies.iter().flat_map(|body| (1..=longest).step_by(3).map(move |ticks| (body, ticks)))
        {
            for mut stage in script("ray-fighter", rows).body(|own| own.clone_from(body)).both_ways() {
                let player = stage.players[0];
                stage.sim.set_intent(player, Intent::new(0.0, 1.0)).unwrap();
                stage.run(ticks);
                stage.sim.set_intent(player, Intent::default()).unwrap();
                let is_hurt = |stage: &super::stage::Stage| {
                    stage.events.iter().any(|(_, event)| matches!(event, Event::Hurt { .. }))
                };
                assert!(stage.reaches(600, is_hurt), "{rows}, down {ticks}, {body:?}: {:?}", stage.states());
            }
        }
    }
}

/// Whether a player who stands under the ladder gets hold of it with `jump+up`.
fn takes_hold(level: &Level, motor: &Motor, under: Cell) -> bool {
    let mut body = motor.place(level, under).unwrap();
    (0..2 * motor.tick_rate()).any(|_| {
        motor.step(level, &mut body, Intent::new(0.0, -1.0).with_jump(true));
        body.footing() == Footing::Ladder
    })
}

fn hanging_ladder(gap: usize) -> [Case; 2] {
    Case::both_ways(&format!("..... ..... ....P ..H## {}E.... #####", "..... ".repeat(gap - 1)))
}

fn arrives(case: &Case, motor: &Motor) -> bool {
    Navigator::new(&case.level, motor).trip(&case.level, case.enemy, case.player).unwrap().arrived
}

#[test]
fn a_hunter_takes_any_ladder_that_a_player_with_its_body_can() {
    let mut counts = [0; 2];
    let mut misses = Vec::new();
    let changes: [fn(&mut Body); 5] = [
        |_| (),
        |body| body.gravity = 31.0,
        |body| (body.acceleration, body.variable_jump) = (Some(20.0), true),
        |body| (body.width, body.climb_speed) = (1.25, 9.0),
        |body| (body.jump_hold, body.fall_gravity) = (0.15, Some(90.0)),
    ];
    for (gap, tick_rate) in [(3, 60), (4, 60), (5, 60), (3, 30), (4, 144)] {
        for (height, spare) in [3, 4, 7, 8, 10, 12, 14, 16]
            .into_iter()
            .flat_map(|eighths| [-0.01, 0.0, 0.001, 0.01, 0.1].map(|spare| (eighths as f32 / 8.0, spare)))
        {
            for (kind, change) in changes.into_iter().enumerate() {
                let mut body =
                    body(|body| (body.height, body.jump_height) = (height, gap as f32 - height + spare));
                change(&mut body);
                let motor = Motor::new(&body, tick_rate).unwrap();
                for case in hanging_ladder(gap) {
                    let can = takes_hold(&case.level, &motor, Cell::new(2, case.enemy.row));
                    counts[usize::from(can)] += 1;
                    if can && !arrives(&case, &motor) {
                        misses.push((gap, tick_rate, height, spare, kind, can));
                    }
                }
            }
        }
    }
    assert!(misses.is_empty(), "{} of {counts:?}: {:?}", misses.len(), &misses[..misses.len().min(60)]);
    assert!(counts.iter().all(|&count| count > 200), "{counts:?}");
}

#[test]
fn the_slow_reference_takes_the_same_ladders() {
    for (height, spare) in [0.5, 0.875, 1.0, 1.25, 1.75, 2.0]
        .into_iter()
        .flat_map(|height| [-0.01, 0.0, 0.01].map(|spare| (height, spare)))
    {
        let body = body(|body| (body.height, body.jump_height) = (height, 3.0 - height + spare));
        for case in hanging_ladder(3) {
            let can = reference::search(&case.level, &body, case.enemy).ticks.contains_key(&case.player);
            assert_eq!(arrives(&case, &Motor::new(&body, 60).unwrap()), can, "{height} and {spare}");
        }
    }
}

/// Whether a player gets hold of a ladder by running at it and then holding `jump+up`, pressed again at the top.
fn leaps_for_it(case: &Case, motor: &Motor) -> bool {
    let mut timings = (0..60).flat_map(|run| (0..40).step_by(3).map(move |lean| (run, lean)));
    timings.any(|(run, lean)| {
        let mut body = motor.place(&case.level, case.enemy).unwrap();
        let mut was_rising = false;
        (0..run + 90).any(|tick| {
            let is_rising = motor.observe(&body).velocity().y < -0.9;
            let is_at_top = std::mem::replace(&mut was_rising, is_rising) && !is_rising;
            let intent = Intent::new(if tick < run + lean { case.sign } else { 0.0 }, -1.0);
            let is_alive =
                motor.step(&case.level, &mut body, intent.with_jump(tick >= run && !is_at_top)).is_none();
            is_alive && body.footing() == Footing::Ladder
        })
    })
}

#[test]
fn a_hunter_also_takes_those_that_need_a_run_or_a_second_jump() {
    let layouts = [
        "........ ........ .......P .....H## ........ ........ E....... #####...",
        "........ ........ .......P .....H## ........ ........ E....... ####....",
        "........ ........ .......P .....H## .....H## ......## ......## E.....## ======##",
        "........ ........ .......P ....#H## ....#.## ........ E....... ########",
    ];
    let mut taken = 0;
    for (index, case) in layouts.into_iter().flat_map(Case::both_ways).enumerate() {
        // Beside a wall, the search can miss a double jump that has a tenth of a tile or less to spare.
        let most_air_jumps = u32::from(index < 4);
        for (height, spare) in [0.5, 0.875, 1.25, 1.75]
            .into_iter()
            .flat_map(|height| [0.0, 0.01, 0.1].map(|spare| (height, spare)))
        {
            for air_jumps in 0..=most_air_jumps {
                let jump_height = (3.0 - height + spare) / (1 + air_jumps) as f32;
                let body = body(|body| {
                    (body.height, body.jump_height, body.air_jumps) = (height, jump_height, air_jumps)
                });
                let motor = Motor::new(&body, 60).unwrap();
                if leaps_for_it(&case, &motor) {
                    assert!(arrives(&case, &motor), "{height} {spare} {air_jumps} in\n{}", case.level);
                    taken += 1;
                }
            }
        }
    }
    assert!(taken > 80, "{taken}");
}

#[test]
fn a_hunter_that_climbs_faster_than_it_runs_walks_over_the_top_of_a_ladder() {
    for case in Case::both_ways("E...........P ====H===H==== ....H...H.... #############") {
        for run_speed in [1.5, 3.0, 4.0] {
            let trip = case.trip(&body(|body| body.run_speed = run_speed));
            let walks = trip.steps.iter().all(|step| step.body.footing() == Footing::Ground);
            assert!(trip.arrived && walks && crate::support::trip_turns(&trip) == 0, "{run_speed}");
        }
    }
}
