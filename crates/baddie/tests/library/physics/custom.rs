use baddie::platformer::{Body, Graph, Motion, Motor, Navigator};
use baddie::{Intent, Level, Rng, Tile, Vec2};
use baddie_testkit::bodies::{self, body};
use baddie_testkit::games::{Boxes, Controller, Game, Score};
use baddie_testkit::levels::{self, random_cell, random_tile};

fn measure(controller: &Controller) -> Body {
    let step = |level: &Level, motion: &mut Motion, intent| {
        controller.step(level, &Boxes, motion, intent, 1.0 / 60.0)
    };
    Body::measure(controller.size(), 60, step).unwrap()
}

#[test]
fn measuring_finds_a_controllers_numbers() {
    let mut rng = Rng::new(2);
    for _ in 0..30 {
        let mut real = bodies::random(&mut rng);
        (real.keep_momentum, real.max_slope, real.jump_height) = (false, 50.0, real.jump_height.max(1.0));
        let found = measure(&Controller { body: real.clone(), ..Controller::default() });
        let numbers = |body: &Body| {
            let in_air = body.air_acceleration.or(body.acceleration).unwrap_or(1e5);
            let air_speed = if in_air > 0.0 { body.air_speed.unwrap_or(body.run_speed) } else { 0.0 };
            let rate = body.acceleration.unwrap_or(1e5);
            [
                body.run_speed,
                air_speed,
                rate,
                in_air,
                body.jump_height,
                body.gravity,
                body.max_fall_speed,
                body.climb_speed,
            ]
        };
        let close = numbers(&real).into_iter().zip(numbers(&found)).all(|(a, b)| (a - b).abs() <= 0.01 * a);
        let rest = |body: &Body| {
            (body.variable_jump, body.air_jumps, body.drop_through, body.keep_momentum, body.max_slope)
        };
        assert!(close && rest(&real) == rest(&found), "{real:?}\n{found:?}");
    }
}

#[test]
fn the_measured_gravity_gives_the_same_time_in_the_air() {
    let body = body(|body| body.max_fall_speed = 100.0);
    let found = measure(&Controller { body, extra_fall_gravity: 3.0, drag: 0.0 });
    // Falling takes half as long as rising, so the whole jump takes three quarters.
    assert!((found.gravity - 50.0 / 0.75 / 0.75).abs() < 1.0, "{found:?}");
}

#[test]
fn every_planned_trip_arrives_with_a_motor_that_no_body_describes() {
    let game = Game { controller: Controller::heavy_and_draggy(), ..Game::default() };
    let mut score = Score::default();
    let mut rng = Rng::new(3);
    let motor = game.controller.motor();
    for seed in 0..8 {
        game.tour(
            &Boxes,
            &mut Navigator::new(&levels::random(seed, 30, 14), &motor),
            8,
            &mut rng,
            &mut score,
        );
    }
    assert!(score.trips > 50 && score.lost.is_empty(), "{score}");
}

#[test]
fn a_link_is_kept_only_if_the_games_code_makes_it() {
    let level: Level = ".......\n##...##".parse().unwrap();
    let crosses = |real: Controller| {
        let step = move |level: &Level, motion: &mut Motion, intent| {
            real.step(level, &Boxes, motion, intent, 1.0 / 60.0)
        };
        let motor = Motor::custom(&Body::default(), 60, step).unwrap();
        Navigator::new(&level, &motor).trip(&level, [0, 0], [6, 0]).unwrap().reachable
    };
    assert!(crosses(Controller::default()));
    assert!(!crosses(Controller { body: body(|body| body.air_speed = Some(2.0)), ..Controller::default() }));
}

#[test]
fn a_custom_graph_can_be_rebaked_and_stored() {
    let mut rng = Rng::new(5);
    let mut level = levels::random(5, 24, 8);
    let motor = Controller::heavy_and_draggy().motor();
    let mut graph = Graph::bake(&level, &motor);
    for _ in 0..8 {
        level.set(random_cell(&mut rng, &level), random_tile(&mut rng)).unwrap();
        graph.update(&level);
        assert!(graph == Graph::bake(&level, &motor));
    }
    assert!(Graph::from_bytes(&graph.to_bytes(), &level, &motor).unwrap() == graph);
    assert!(Graph::from_bytes(&graph.to_bytes(), &level, &Controller::default().motor()).is_err());
}

#[test]
fn a_broken_step_function_is_refused_or_goes_nowhere() {
    let mut level = levels::random(1, 12, 8);
    level.set([5, 0], Tile::Ladder).unwrap();
    for value in [f32::NAN, f32::INFINITY, -1e30, 0.0] {
        let step = move |_: &Level, motion: &mut Motion, _: Intent| {
            (motion.position, motion.velocity) = (Vec2::new(value, value), Vec2::new(value, value));
        };
        assert!(Body::measure([0.75, 0.875], 60, step).is_err(), "{value}");
        let motor = Motor::custom(&Body::default(), 60, step).unwrap();
        let start = levels::starts(&level, &bodies::motor(&Body::default()))[0];
        assert!(!Navigator::new(&level, &motor).trip(&level, start, [11, 0]).unwrap().arrived);
    }
    assert_eq!(Body::measure([0.0, 1.0], 60, |_, _, _| ()).unwrap_err().key(), Some("width"));
}
