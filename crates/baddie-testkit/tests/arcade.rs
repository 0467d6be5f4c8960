//! The five games have the character that they are meant to, and their trial judges fairly.

use baddie::{Cell, Footing, Intent, Level, Tile, Vec2};
use baddie_testkit::games::arcade::{Character, Ending, Game, Kind, Score, Trip, Tuning};
use baddie_testkit::overlap::overlapped;
use baddie_testkit::{levels, rooms};

const IDLE: Intent = Intent::new(0.0, 0.0);
const RIGHT: Intent = Intent::new(1.0, 0.0);
const JUMP: Intent = IDLE.with_jump(true);
const START: Cell = Cell::new(5, 18);

fn usual(kind: Kind) -> Game {
    Game::tuned(kind, Tuning::default())
}

/// A long floor, and some blocks of tiles, each as its columns and rows.
fn room(blocks: &[([i32; 2], [i32; 2], Tile)]) -> Level {
    let mut level = Level::new(80, 20).unwrap();
    for &([left, right], [top, bottom], tile) in [([0, 79], [19, 19], Tile::Solid)].iter().chain(blocks) {
        for row in top..=bottom {
            (left..=right).for_each(|column| level.set([column, row], tile).unwrap());
        }
    }
    level
}

/// The body at the start and after each tick.
fn play(game: &Game, level: &Level, start: Cell, script: &[(Intent, usize)]) -> Vec<Character> {
    let mut body = game.place(level, start).unwrap();
    let mut bodies = vec![body];
    for intent in script.iter().flat_map(|&(intent, ticks)| std::iter::repeat_n(intent, ticks)) {
        assert!(game.step(level, &mut body, intent));
        bodies.push(body);
    }
    bodies
}

fn path(kind: Kind, script: &[(Intent, usize)]) -> Vec<Vec2> {
    let bodies = play(&usual(kind), &room(&[]), START, script);
    let from = bodies[0].motion.position;
    bodies
        .iter()
        .map(|body| Vec2::new(body.motion.position.x - from.x, from.y - body.motion.position.y))
        .collect()
}

fn peak(path: &[Vec2]) -> f32 {
    path.iter().map(|at| at.y).fold(0.0, f32::max)
}

#[test]
fn each_has_its_own_speed_and_jump_and_comes_to_rest() {
    let figures = [(15.0, 5.0), (20.4, 4.16), (4.5, 4.2), (3.125, 5.0), (11.25, 3.4)];
    for (kind, (speed, height)) in Kind::ALL.into_iter().zip(figures) {
        let rate = usual(kind).tick_rate() as usize;
        let run = path(kind, &[(RIGHT, 3 * rate)]);
        let run = run[3 * rate].x - run[2 * rate].x;
        assert!((run - speed).abs() < 0.1, "{kind:?} runs at {run}");
        let jump = peak(&path(kind, &[(JUMP, rate)]));
        assert!((jump - height).abs() < 0.2, "{kind:?} jumps {jump}");
        let tap = peak(&path(kind, &[(JUMP, 2), (IDLE, rate)]));
        assert_eq!(tap < jump - 0.5, !matches!(kind, Kind::Skid | Kind::Wall), "{kind:?} hops {tap}");

        let all = RIGHT.with_jump(true).with_dash(true).with_drop(true);
        let end = play(&usual(kind), &room(&[]), START, &[(all, 20), (IDLE, 180)])[200];
        assert_eq!((end.memory, end.motion.velocity), Default::default(), "{kind:?}");
    }
}

#[test]
fn seeds_vary_the_numbers_by_a_tenth() {
    let speed =
        |seed| play(&Game::new(Kind::Wall, seed), &room(&[]), START, &[(RIGHT, 1)])[1].motion.velocity.x;
    let shares = Vec::from_iter((0..50).map(|seed| speed(seed) / 3.125));
    assert!(shares.iter().all(|share| (0.9..=1.1).contains(share)));
    assert!(shares.iter().any(|&share| share < 0.93) && shares.iter().any(|&share| share > 1.07));
}

#[test]
fn skid_answers_a_step_late_and_bounces_while_the_button_is_down() {
    let path = path(Kind::Skid, &[(RIGHT.with_jump(true), 80)]);
    assert!(path[1] == path[0] && path[2].x > 0.0 && path[2].y > 0.0);
    assert!(path[80].y > 4.0);
}

#[test]
fn drag_needs_a_new_press_and_alone_cannot_drop() {
    assert_eq!(peak(&path(Kind::Drag, &[(JUMP, 60)])[30..]), 0.0);
    for tile in [Tile::OneWay, Tile::Ladder] {
        let level = room(&[([4, 6], [15, 15], tile)]);
        for kind in Kind::ALL {
            let bodies =
                play(&usual(kind), &level, Cell::new(5, 14), &[(IDLE, 9), (IDLE.with_drop(true), 60)]);
            assert_eq!(bodies[9].motion.footing, Footing::Ground);
            assert_eq!(bodies[69].motion.position.y < 15.0, kind == Kind::Drag, "{kind:?}");
        }
    }
}

#[test]
fn curve_keeps_to_whole_pixels_and_is_faster_in_the_air() {
    let leap = path(Kind::Curve, &[(RIGHT.with_jump(true), 30)]);
    let is_whole = |pixels: f32| (pixels - pixels.round()).abs() < 0.01;
    assert!(leap.iter().all(|at| is_whole(at.x * 40.0) && is_whole(at.y * 32.0)));
    assert!(leap[30].x > 1.4 * path(Kind::Curve, &[(RIGHT, 30)])[30].x);
}

#[test]
fn wall_slides_and_kicks_off_with_its_steering_locked() {
    let level = room(&[([6, 6], [0, 18], Tile::Solid)]);
    let leap = RIGHT.with_jump(true);
    let bodies = play(&usual(Kind::Wall), &level, START, &[(leap, 1), (RIGHT, 19), (leap, 30)]);
    assert_eq!(bodies[20].motion.velocity, Vec2::new(0.0, 2.0));
    assert_eq!(bodies[21].motion.velocity, Vec2::new(-3.125, -14.06));
    assert_eq!([44, 45].map(|tick| bodies[tick].motion.velocity.x), [-3.125, 3.125]);
}

#[test]
fn some_of_walls_floors_are_off_the_grid_as_a_whole() {
    let level = room(&[]);
    let offsets = Vec::from_iter((0..40).map(|seed| {
        let bodies = play(&Game::new(Kind::Wall, seed), &level, START, &[(RIGHT, 300)]);
        assert!((bodies[0].motion.position.y - bodies[300].motion.position.y).abs() < 1e-4);
        bodies[0].motion.position.y + 0.47 - 19.0
    }));
    assert!(offsets.iter().all(|offset| offset.abs() < 0.251));
    for range in [-0.25..-0.1, -0.001..0.001, 0.1..0.25] {
        assert!(offsets.iter().any(|offset| range.contains(offset)), "{offsets:?}");
    }
}

#[test]
fn dash_goes_level_once_in_a_flight_and_can_jump_late() {
    let dash = RIGHT.with_dash(true);
    let flight = path(Kind::Dash, &[(JUMP, 15), (dash, 9), (RIGHT, 13), (dash, 1)]);
    assert!((flight[24].x - 4.5).abs() < 0.01 && (flight[24].y - flight[15].y).abs() < 1e-4);
    assert!(flight[37].y > 0.0 && (flight[38].x - flight[37].x - 11.25 / 60.0).abs() < 0.001);

    let level = room(&[([0, 6], [10, 18], Tile::Solid)]);
    let run = |script: &[(Intent, usize)]| play(&usual(Kind::Dash), &level, Cell::new(5, 9), script);
    let off = run(&[(RIGHT, 30)]).iter().position(|body| body.motion.footing == Footing::Air).unwrap();
    let rises = |late| run(&[(RIGHT, off + late), (JUMP, 1)]).last().unwrap().motion.velocity.y < 0.0;
    assert!(rises(5) && !rises(6));
}

#[test]
fn all_walk_over_a_hill_without_leaving_the_ground() {
    let level: Level =
        "............\n............\n.../#\\......\n../###\\.....\n############".parse().unwrap();
    for (kind, seed) in Kind::ALL.into_iter().flat_map(|kind| (0..12).map(move |seed| (kind, seed))) {
        let bodies = play(&Game::new(kind, seed), &level, Cell::new(0, 3), &[(RIGHT, 300)]);
        assert!(bodies.iter().all(|body| body.motion.footing == Footing::Ground), "{kind:?} {seed}");
        assert!(bodies[300].motion.position.x > 11.0, "{kind:?} {seed}");
    }
}

#[test]
fn random_presses_never_put_a_body_inside_a_block() {
    let mut rng = baddie::Rng::new(1);
    for (kind, seed) in Kind::ALL.into_iter().flat_map(|kind| (0..100).map(move |seed| (kind, seed))) {
        let level = levels::random(seed, 40, 16);
        let game = Game::new(kind, seed);
        let mut body = level.tiles().find_map(|(cell, _)| game.place(&level, cell)).unwrap();
        let sunk = if kind == Kind::Wall { 0.51 } else { 0.01 };
        let mut intent = IDLE;
        for _ in 0..2000 {
            if rng.below(8) == 0 {
                intent = Intent::new(rooms::pick(&mut rng, &[-1.0, 0.0, 1.0, 1.0]), 0.0);
                intent = intent.with_jump(rng.below(2) == 0).with_dash(rng.below(4) == 0);
            }
            if !game.step(&level, &mut body, intent) {
                break;
            }
            let inner = body.motion.observe([game.size().x - 0.01, game.size().y - sunk]);
            assert!(overlapped(&level, &inner).is_none(), "{kind:?} {seed}: {body:?}");
        }
    }
}

#[test]
fn goals_past_a_tower_or_a_wide_pit_need_the_ability() {
    let tower = room(&[([10, 79], [8, 18], Tile::Solid)]);
    let pit = room(&[([10, 18], [19, 19], Tile::Empty)]);
    for (kind, level) in [(Kind::Wall, &tower), (Kind::Dash, &pit)] {
        let trips = usual(kind).trips_from(level, START);
        assert!(trips.iter().all(|trip| trip.needs_ability == (trip.goal.column >= 10)), "{kind:?}");
        assert!(trips.iter().any(|trip| trip.goal.column == 79), "{kind:?}");
    }
    assert!(usual(Kind::Skid).trips_from(&tower, START).iter().all(|trip| trip.goal.column < 10));
}

#[test]
fn a_ledge_that_needs_the_whole_jump_is_no_goal() {
    for (top, is_goal) in [(16, true), (15, false)] {
        let level = room(&[([10, 79], [top, 18], Tile::Solid)]);
        let trips = usual(Kind::Drag).trips_from(&level, START);
        assert_eq!(trips.iter().any(|trip| trip.goal.column > 10), is_goal);
    }
}

#[test]
fn a_trip_is_judged_by_the_body_alone() {
    let game = usual(Kind::Wall);
    let level = room(&[([20, 20], [18, 18], Tile::Hazard)]);
    let trip = Trip { start: START, goal: Cell::new(10, 18), ticks: 100, needs_ability: false };
    let mut stick = [0.5, 0.0, -1.0].into_iter().cycle();
    let runs = [
        game.drive(&level, trip, |seen| (if seen.position().x < 10.5 { RIGHT } else { IDLE }, "")),
        game.drive(&level, trip, |_| (RIGHT, "")),
        game.drive(&level, trip, |_| (Intent::new(stick.next().unwrap(), 0.0), "")),
    ];
    assert_eq!(runs.each_ref().map(|run| run.ending), [Ending::Arrived, Ending::Died, Ending::TimedOut]);
    let mut score = Score::default();
    score.add("room", &game, &runs[0]);
    assert!(score.is_good());
    runs[1..].iter().for_each(|run| score.add("room", &game, run));
    assert_eq!([score.arrived, score.died, score.reversals, score.analog_ticks], [1, 1, 599, 300]);
    assert!(!score.is_good());
}
