//! A hunter whose body the game moves, with rough numbers and no margin, or with a margin that a jump lacks.

use baddie::platformer::{Body, Hunter, Motion, Motor, Navigator};
use baddie::{Cell, HunterState, Intent, Level, Situation};
use baddie_testkit::bodies::{body, motor};
use baddie_testkit::games::arcade::{Ending, Game, Kind, Score, Trip};
use baddie_testkit::games::{Boxes, Controller};

use crate::support::Case;

const COURSE: &str = "
    ..........................
    ..........................
    ..........................
    .....................###..
    ..........................
    ........###......###......
    ........###...............
    ........###...............
    #############...##########";

fn course() -> Level {
    Case::new(&COURSE.replacen("..", "EP", 1)).level
}

#[test]
fn rough_numbers_cross_a_course_on_floors_that_are_off_the_grid() {
    let level = course();
    let trip = Trip { start: Cell::new(1, 7), goal: Cell::new(22, 2), ticks: 300, needs_ability: false };
    for kind in Kind::TYPED {
        let mut score = Score::default();
        for game in (0..12).map(|seed| Game::new(kind, seed)) {
            let run = game.hunt(&level, &Motor::new(&game.typed_body(), 60).unwrap(), trip);
            score.add("the course", &game, &run);
            assert_eq!(run.ending, Ending::Arrived, "{:?}", score.lost);
        }
        assert!(score.reversal_rate() <= 1.5, "{score}");
    }
}

#[test]
fn it_notices_a_stick_that_is_rounded_and_comes_to_rest() {
    let level = course();
    let roundings: [fn(f32) -> f32; 2] = [f32::round, |x| if x == 0.0 { 0.0 } else { x.signum() }];
    for body in [body(|body| body.run_speed = 6.3), body(|body| body.acceleration = Some(30.0))] {
        for round in roundings {
            let mut navigator = Navigator::new(&level, &motor(&body));
            let mut hunter = Hunter::default();
            let controller = Controller { body: body.clone(), ..Controller::default() };
            let mut motion = Motion::new([1.5, 7.5625]);
            let mut step = |_| {
                let intent = hunter.pursue(
                    Situation::new(&level, motion.observe(controller.size())),
                    &mut navigator,
                    Cell::new(22, 2),
                );
                let mut keys = intent;
                keys.x = round(intent.x);
                controller.step(&level, &Boxes, &mut motion, keys, 1.0 / 60.0);
                intent
            };
            let intents = Vec::from_iter((0..900).map(&mut step));
            assert!(
                intents[800..].iter().all(|&intent| intent == Intent::default()),
                "{:?}",
                &intents[890..]
            );
            assert_eq!((hunter.state(), motion.position.x as i32), (HunterState::Arrived, 22));
        }
    }
}

#[test]
fn a_tight_jump_is_taken_only_if_there_is_no_other_way_and_a_miss_is_not_fatal() {
    let wary = body(|body| (body.jump_height, body.margin) = (3.1, 0.1));
    let sky = "............ ".repeat(4);
    let arrives = |rows: &str, body: &Body| Case::new(&(sky.clone() + rows)).trip(body);
    let ledge = ".......P.... ......###### ......###### .E....###### ############";
    assert!(arrives(ledge, &wary).arrived);
    let spiked = ".......P.... ......###### ......###### .E....###### #####^######";
    assert!(!arrives(spiked, &wary).arrived && arrives(spiked, &body(|body| body.jump_height = 3.1)).arrived);
    let over_a_pit = "......P..... .....===.... ............ .E.......... #####...####";
    assert!(
        !arrives(over_a_pit, &wary).arrived && arrives(&over_a_pit.replace("#...#", "#####"), &wary).arrived
    );
    let stairs = "P........... ##..######.. ............ ..E........# ############";
    let round_about = arrives(stairs, &wary);
    assert!(round_about.arrived && round_about.steps.iter().any(|step| step.body.position().x > 10.9));
}

#[test]
fn it_gives_up_a_ladder_that_the_game_does_not_climb() {
    let rows = "................ P............... #H########...... .H.............. .H.........##... .H.............. .HE...........## ################";
    let level = Case::new(rows).level;
    let game = Game::new(Kind::Plain, 1);
    let mut climber = game.typed_body();
    (climber.climb_speed, climber.jump_height) = (20.0, 3.3);
    let trip = Trip { start: Cell::new(2, 6), goal: Cell::new(0, 1), ticks: 100, needs_ability: false };
    let run = game.hunt(&level, &Motor::new(&climber, 60).unwrap(), trip);
    assert!(run.frames.iter().any(|frame| frame.intent.y < 0.0));
    assert_eq!(run.ending, Ending::Arrived);
}

fn trip(start: [i32; 2], goal: [i32; 2]) -> Trip {
    Trip { start: start.into(), goal: goal.into(), ticks: 300, needs_ability: false }
}

fn fitted(game: &Game, seed: u64) -> Motor {
    let fit = game.fit(&game.practise(40.0, seed)).unwrap();
    Motor::new(&fit.body, fit.tick_rate).unwrap()
}

#[test]
fn it_gives_up_a_drop_that_the_game_does_not_make() {
    let rows = format!(
        "E{0}.... ={1}.... .{0}.... P{0}.... #{2}####",
        ".".repeat(39),
        "=".repeat(39),
        "#".repeat(39)
    );
    let game = Game::new(Kind::Drag, 1);
    let mut hopeful = game.fit(&game.practise(40.0, 1)).unwrap().body;
    hopeful.drop_through = true;
    let run = game.hunt(&Case::new(&rows).level, &Motor::new(&hopeful, 30).unwrap(), trip([0, 0], [0, 3]));
    let last_try = run.frames.iter().rposition(|frame| frame.intent.drop);
    assert!(last_try.is_some_and(|tick| tick < 75), "{last_try:?}");
    assert_eq!(run.ending, Ending::Arrived);
}

#[test]
fn a_drop_that_outlasts_its_press_stops_at_the_platform_that_is_wanted() {
    let rows = format!("E..P ==== {}==== .... ==== .... ####", ".... ".repeat(3));
    let game = Game::new(Kind::Wall, 1);
    let run = game.hunt(&Case::new(&rows).level, &fitted(&game, 1), trip([1, 0], [1, 6]));
    assert_eq!(run.ending, Ending::Arrived);
    assert!(run.frames.iter().all(|frame| frame.motion.position.y < 7.0));
}

#[test]
fn a_fitted_body_climbs_a_wall_with_a_steady_stick() {
    let rows = format!("{}.......P. {}.E....### #########", "......... ".repeat(3), "......### ".repeat(14));
    let level = Case::new(&rows).level;
    let mut score = Score::default();
    for seed in 1..=3 {
        let game = Game::new(Kind::Wall, seed);
        score.add("a cliff", &game, &game.hunt(&level, &fitted(&game, seed), trip([1, 18], [7, 3])));
    }
    assert!(score.arrived == 3 && score.reversal_rate() < 0.3, "{score}");
}

#[test]
fn keys_bring_a_body_to_rest_however_far_it_has_to_go() {
    let level = Case::new(&format!("EP{} {}", ".".repeat(28), "#".repeat(30))).level;
    for game in Kind::ALL.into_iter().flat_map(|kind| (0..12).map(move |seed| Game::new(kind, seed))) {
        for column in 3..24 {
            let run = game.hunt(&level, &game.motor(), trip([2, 0], [column, 0]));
            let mut score = Score::default();
            score.add("a floor", &game, &run);
            assert!(score.arrived == 1 && score.reversals <= 3, "{score} {:?}", score.lost);
        }
    }
}

#[test]
fn a_body_that_coasts_further_than_its_numbers_say_comes_to_rest() {
    let level = Case::new(&format!("EP{} {}", ".".repeat(18), "#".repeat(20))).level;
    for game in (0..8).map(|seed| Game::new(Kind::Ease, seed)) {
        let crisp = body(|body| {
            (body.width, body.height, body.margin) = (game.size().x, game.size().y, 0.04);
            (body.run_speed, body.acceleration, body.turn_acceleration) = (8.6, Some(56.0), Some(155.0));
        });
        let motor = Motor::new(&crisp, game.tick_rate()).unwrap();
        for column in 3..18 {
            assert_eq!(
                game.hunt(&level, &motor, trip([2, 0], [column, 0])).ending,
                Ending::Arrived,
                "{column}"
            );
        }
    }
}
