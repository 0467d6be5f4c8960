//! The hunter on platforms that a game moves by its own code.

use baddie::{Cell, Level, Tile, Vec2};
use baddie_testkit::games::arcade::{Ending, Game, Kind, Platform, Timing, Trip};

const GAMES: [Kind; 2] = [Kind::Drag, Kind::Curve];

/// A ferry over a pit of 22 tiles, or a lift up a cliff of 9, both mirrored for odd seeds.
fn crossings(game: &Game, seed: u64, timing: Timing) -> [(Level, Platform, Trip); 2] {
    [(22, 0), (3, 9)].map(|(pit, rise)| {
        let mut level = Level::new(pit + 12, 18).unwrap();
        let column = |column: i32| if seed % 2 == 1 { pit + 11 - column } else { column };
        for (left, top) in [(0, 16), (pit + 6, 16 - rise)] {
            for (at, row) in (left..left + 6).flat_map(|at| (top..18).map(move |row| (at, row))) {
                level.set([column(at), row], Tile::Solid).unwrap();
            }
        }
        let corner =
            |(left, row): (i32, i32)| Vec2::new(column(left).min(column(left + 2)) as f32, row as f32);
        let ends = [(6, 16), (pit + 3, 16 - rise)].map(corner);
        let start = Cell::new(column(2), 15);
        let goal = Cell::new(column(pit + 9), 15 - rise);
        let trip = Trip { start, goal, ticks: 10 * game.tick_rate(), needs_ability: false };
        (level, Platform { ends, width: 3.0, speed: 4.0, timing }, trip)
    })
}

#[track_caller]
fn assert_crosses(timing: impl Fn(f32) -> Timing) {
    let mut lost = Vec::new();
    for (kind, seed) in GAMES.into_iter().flat_map(|kind| (0..8).map(move |seed| (kind, seed))) {
        let game = Game::new(kind, seed);
        let timing = timing(0.3 + 0.7 * (seed % 4) as f32 + 0.13 * (seed / 4) as f32);
        for (name, (level, platform, trip)) in
            ["ferry", "lift"].into_iter().zip(crossings(&game, seed, timing))
        {
            let run = game.hunt_among(&level, &[platform], trip);
            if run.ending != Ending::Arrived {
                let ticks = run.frames.len();
                let last = run.frames.last().unwrap();
                let at = last.motion.position;
                let state = last.state;
                lost.push(format!(
                    "{} {seed}, {name}, {timing:?}: {:?} on tick {ticks} at {at:?}, {state}",
                    kind.name(),
                    run.ending
                ));
            }
        }
    }
    assert!(lost.is_empty(), "{}", lost.join("\n"));
}

#[test]
fn the_platforms_are_needed() {
    for game in GAMES.map(|kind| Game::new(kind, 0)) {
        for (level, _, trip) in crossings(&game, 0, Timing::Steady) {
            assert_eq!(game.hunt(&level, &game.motor(), trip).ending, Ending::TimedOut);
        }
    }
}

#[test]
fn it_crosses_on_a_platform_that_keeps_time() {
    assert_crosses(|_| Timing::Steady);
}

#[test]
fn it_crosses_on_one_that_is_late() {
    assert_crosses(Timing::Late);
}

#[test]
fn it_crosses_on_one_that_is_eased() {
    assert_crosses(|_| Timing::Eased);
}

#[test]
fn it_crosses_on_one_that_pauses_unannounced() {
    assert_crosses(|time| Timing::Paused([time, time + 2.0]));
}

#[test]
fn it_crosses_on_one_that_is_switched_off_for_a_while() {
    assert_crosses(|time| Timing::SwitchedOff([time, time + 4.0]));
}
