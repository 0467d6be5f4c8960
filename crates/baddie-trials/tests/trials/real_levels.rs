//! The figures in `docs/physics.md`, on the levels in `BADDIE_LEVELS`. `--nocapture` prints them.

use std::sync::LazyLock;

use baddie::platformer::{Body, Graph, Motor, Navigator};
use baddie::{Level, Rng};
use baddie_bench::corpus;
use baddie_testkit::bodies::{body, motor};
use baddie_testkit::games::{Boxes, Controller, Game, Score, Solids, coverage};

use crate::rapier::Rapier;

/// One for each mix of too much and too little speed, gravity and jump.
const TRIPS_PER_LEVEL: u32 = 8;

static LEVELS: LazyLock<Vec<Level>> = LazyLock::new(|| {
    let folder = std::env::var_os("BADDIE_LEVELS").expect("BADDIE_LEVELS names a folder");
    corpus::read(folder.as_ref()).unwrap().into_iter().map(|sample| sample.level).collect()
});

fn with_margin(margin: f32) -> Motor {
    motor(&body(|body| body.margin = margin))
}

/// A name, and the game for each trip of a level.
type Variant<'a> = (&'a str, &'a dyn Fn(u32) -> Game);

fn tour<S: Solids>(motor: &Motor, solids: impl Fn(&Level) -> S, games: &[Variant<'_>]) -> Vec<Score> {
    let mut scores = vec![Score::default(); games.len()];
    for (seed, level) in (0..).zip(&*LEVELS) {
        let mut navigator = Navigator::new(level, motor);
        let solids = solids(level);
        for ((_, game), score) in games.iter().zip(&mut scores) {
            let mut rng = Rng::new(seed);
            (0..TRIPS_PER_LEVEL)
                .for_each(|trip| game(trip).tour(&solids, &mut navigator, 1, &mut rng, score));
        }
    }
    games.iter().zip(&scores).for_each(|((name, _), score)| println!("{name}: {score}"));
    scores
}

fn assert_reliable(scores: &[Score]) {
    for score in scores {
        assert!(score.trips > 400 && score.arrived() >= 0.99 && score.landed() >= 0.95, "{score}");
    }
}

fn off(corner: u32) -> Game {
    Game { controller: Controller::off(&Body::default(), 0.05, corner), ..Game::default() }
}

#[test]
#[ignore = "reads the levels in BADDIE_LEVELS"]
fn trips_arrive_in_rapier() {
    assert_reliable(&tour(&with_margin(0.05), Rapier::new, &[("rapier", &|_| Game::default())]));
}

#[test]
#[ignore = "reads the levels in BADDIE_LEVELS"]
fn trips_arrive_in_a_controller_that_is_off_late_or_uneven() {
    let games: [Variant<'_>; 4] = [
        ("5% off", &off),
        ("late", &|_| Game { lag: 1, ..Game::default() }),
        ("uneven", &|_| Game { uneven: true, ..Game::default() }),
        ("all three", &|corner| Game { lag: 1, uneven: true, ..off(corner) }),
    ];
    assert_reliable(&tour(&with_margin(0.05), |_| Boxes, &games));
}

#[test]
#[ignore = "reads the levels in BADDIE_LEVELS"]
fn every_trip_arrives_with_a_custom_motor() {
    let game = Game { controller: Controller::heavy_and_draggy(), ..Game::default() };
    let scores = tour(&game.controller.motor(), |_| Boxes, &[("custom", &|_| game.clone())]);
    assert_reliable(&scores);
    assert!(scores[0].lost.is_empty());
}

#[test]
#[ignore = "reads the levels in BADDIE_LEVELS"]
fn a_margin_keeps_most_of_a_level() {
    let margins = [0.02, 0.05, 0.1];
    let mut counts = [[0, 0]; 3];
    for level in &*LEVELS {
        let whole = Graph::bake(level, &with_margin(0.0));
        for (margin, counts) in margins.into_iter().zip(&mut counts) {
            let [kept, all] = coverage(&Graph::bake(level, &with_margin(margin)), &whole, 25);
            *counts = [counts[0] + kept, counts[1] + all];
        }
    }
    let kept = counts.map(|[kept, all]| kept as f32 / all as f32);
    println!("margins of {margins:?} keep {kept:.3?} of {} pairs in {} levels", counts[0][1], LEVELS.len());
    assert!(kept[1] >= 0.85);
}
