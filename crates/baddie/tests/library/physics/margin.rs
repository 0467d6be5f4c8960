use baddie::platformer::{Body, Graph, Hunter, HunterParams, Navigator};
use baddie::{Footing, Level, Observation, Outcome, Rng, Situation, Tile};
use baddie_testkit::bodies::{self, body, motor};
use baddie_testkit::games::{Boxes, Controller, Game, Score};
use baddie_testkit::levels::{self, random_cell, random_tile};
use baddie_testkit::rooms::pick;

use crate::support::{Case, run};

fn with_margin(mut body: Body) -> Body {
    body.margin = 0.05;
    body
}

/// Tours random levels with every mix of 5% too much and too little.
fn tour(declared: &Body, game: &Game, levels: u64) -> Score {
    let mut score = Score::default();
    let mut rng = Rng::new(1);
    for seed in 0..levels {
        let mut navigator = Navigator::new(&levels::random(seed, 22, 11), &motor(declared));
        for corner in 0..8 {
            let game = Game { controller: Controller::off(declared, 0.05, corner), ..game.clone() };
            game.tour(&Boxes, &mut navigator, 1, &mut rng, &mut score);
        }
    }
    score
}

#[test]
fn trips_arrive_in_physics_that_is_off_late_and_uneven() {
    let declared = with_margin(Body::default());
    // One tour has too few jumps to tell 95% from 90%.
    let mut jumps = 0;
    let mut missed = 0;
    for (lag, uneven) in [(0, false), (1, false), (0, true), (1, true)] {
        let score = tour(&declared, &Game { lag, uneven, ..Game::default() }, 8);
        assert!(score.trips > 50 && score.arrived() >= 0.98, "{lag} {uneven}: {score}");
        (jumps, missed) = (jumps + score.jumps as usize, missed + score.missed.len());
    }
    assert!(20 * missed <= jumps, "{missed} of {jumps} jumps miss");
}

#[test]
fn other_bodies_arrive_too() {
    // This game has no wall jump or dash for an acrobat.
    for (name, body) in
        bodies::standard().into_iter().filter(|(name, _)| !["default", "slow", "acrobat"].contains(name))
    {
        let score = tour(&with_margin(body), &Game { lag: 1, ..Game::default() }, 2);
        assert!(score.trips > 12 && score.lost.is_empty(), "{name}: {score}");
    }
}

#[test]
fn a_margin_gives_up_only_the_fatal_jumps_with_no_room_for_error() {
    let ledge = Case::new("......P ....### ....### .E..### #######");
    let gap = |width: usize| Case::new(&format!("E.{}.P ##{}##", ".".repeat(width), ".".repeat(width)));
    let low = body(|body| body.jump_height = 3.1);
    let default = body(|body| body.run_speed = 6.3);
    for (case, body, kept) in [
        (&ledge, &default, true),
        (&ledge, &low, true),
        (&gap(4), &default, true),
        (&gap(5), &default, false),
    ] {
        assert!(case.trip(body).arrived);
        let trip = case.trip(&with_margin(body.clone()));
        assert_eq!((trip.reachable, trip.arrived), (kept, kept), "{:?}", case.level);
        assert_eq!(trip.is_tight, body == &low);
    }
}

#[test]
fn no_flight_with_a_margin_dips_below_the_level() {
    let leaper = motor(&with_margin(body(|body| body.air_jumps = 1)));
    let mut rng = Rng::new(3);
    let mut arrived = 0;
    for seed in 0..60 {
        let level = levels::random(seed, 26, 9);
        let starts = levels::starts(&level, &leaper);
        let mut navigator = Navigator::new(&level, &leaper);
        for _ in 0..10 {
            let trip = navigator.trip(&level, pick(&mut rng, &starts), pick(&mut rng, &starts)).unwrap();
            let feet = trip.steps.iter().map(|step| step.body.position().y + step.body.size().y / 2.0);
            assert!(feet.fold(0.0, f32::max) <= 9.0, "level {seed}");
            arrived += u32::from(trip.arrived);
        }
    }
    assert!(arrived >= 580, "{arrived} of 600");
}

#[test]
fn a_jump_that_a_higher_one_would_die_in_is_given_up() {
    let case = Case::new("^^^^^^ ...... ...... ...... E....P ##..##");
    let low = body(|body| body.jump_height = 3.05);
    assert!(case.trip(&low).arrived);
    assert!(!case.trip(&with_margin(low)).reachable);
}

#[test]
fn a_hunter_with_a_margin_catches_the_player_in_a_simulation_that_can_be_rolled_back() {
    let case = Case::new(".........P ...==.H### ......H... E.....H... ###..#####");
    let (mut sim, ..) = case.sim(&with_margin(Body::default()), HunterParams::default());
    for _ in 0..40 {
        sim.step_twice().unwrap();
    }
    run(&mut sim, 300);
    assert_eq!(sim.outcome(), Some(Outcome::Caught));
}

#[test]
fn a_rebake_with_a_margin_equals_a_full_bake() {
    let mut rng = Rng::new(4);
    let motor = motor(&body(|body| body.margin = 0.1));
    let mut level = levels::random(4, 40, 10);
    let mut graph = Graph::bake(&level, &motor);
    for round in 0..25 {
        level.set(random_cell(&mut rng, &level), random_tile(&mut rng)).unwrap();
        graph.update(&level);
        assert!(graph == Graph::bake(&level, &motor), "round {round}");
    }
}

#[test]
fn a_rebake_sees_what_stopped_a_fast_climb_off_a_ladder() {
    let motor =
        motor(&body(|body| (body.climb_speed, body.air_speed, body.jump_height) = (200.0, Some(0.0), 0.0)));
    let rows =
        ["H.........", "..........", "..........", "..........", "..........", "..........", "##########"];
    let open: Level = rows.join("\n").parse().unwrap();
    let whole = Graph::bake(&open, &motor);
    for (cell, _) in open.tiles().filter(|&(_, tile)| tile == Tile::Empty) {
        let mut level = open.clone();
        level.set(cell, Tile::Hazard).unwrap();
        let mut graph = Graph::bake(&level, &motor);
        graph.update(&open);
        assert!(graph == whole, "{cell}");
    }
}

#[test]
fn no_time_step_or_observation_makes_it_panic() {
    let mut rng = Rng::new(9);
    let level = levels::random(9, 7, 7);
    let odd = [f32::NAN, f32::INFINITY, -1e30, 0.0, 1e-9, 0.016, 0.5, 3.0, 5.5, 700.0];
    for _ in 0..6 {
        let mut body = bodies::random(&mut rng);
        (body.margin, body.air_jumps) = (pick(&mut rng, &[0.0, 1e-6, 0.05, 0.3]), 0);
        let mut navigator = Navigator::new(&level, &motor(&body));
        let mut hunter = Hunter::default();
        for _ in 0..40 {
            let [x, y, vx, vy, seconds] = [(); 5].map(|()| pick(&mut rng, &odd));
            // Thrown miles into the sky, it would take the test a long time to plan its way down.
            let vy = if vy < 0.0 { -20.0 } else { vy };
            let footing = pick(&mut rng, &[Footing::Air, Footing::Ground, Footing::Ladder]);
            let me = Observation::new([x, y], [body.width, body.height])
                .with_velocity([vx, vy])
                .with_footing(footing);
            hunter.set_time_step(seconds);
            let intent =
                hunter.pursue(Situation::new(&level, me), &mut navigator, random_cell(&mut rng, &level));
            assert!(intent.x.abs() <= 1.0 && intent.y.abs() <= 1.0);
        }
    }
    assert_eq!(body(|body| body.margin = 5.0).validate().unwrap_err().key(), Some("margin"));
}
