//! A quick sample of the comparison with a search of every input. The benchmark has the full table.

use baddie::Rng;
use baddie::platformer::Navigator;
use baddie_testkit::compare::{Score, best_times};
use baddie_testkit::overlap::overlapped;
use baddie_testkit::{bodies, levels};

fn matches_the_reference(name: &str, seeds: std::ops::Range<u64>, (width, height): (i32, i32)) {
    let (_, body) = bodies::standard().into_iter().find(|body| body.0 == name).unwrap();
    let mut score = Score::default();
    for seed in seeds {
        let level = levels::random(seed, width, height);
        let start = levels::starts(&level, &bodies::motor(&body)).into_iter().min().unwrap();
        score.add(&format!("seed {seed}"), &level, &body, start, &best_times(&level, &body, start));
    }
    assert!(score.coverage() >= 0.995, "{:?}", score.missed);
    assert!(score.failed.is_empty(), "{:?}", score.failed);
    assert!(score.ratio(0.5) <= 1.05 && score.ratio(1.0) <= 1.25, "{:#?}", score.ratios);
}

#[test]
fn the_default_body_matches_the_reference() {
    matches_the_reference("default", 0..3, (22, 8));
}

#[test]
fn a_large_body_matches_the_reference() {
    matches_the_reference("large", 3..6, (22, 8));
}

#[test]
fn a_slow_body_matches_the_reference() {
    matches_the_reference("slow", 6..7, (12, 6));
}

#[test]
fn a_double_jumper_matches_the_reference() {
    matches_the_reference("double", 7..8, (16, 6));
}

#[test]
fn every_planned_trip_arrives_whatever_the_body() {
    let mut trips = 0;
    for seed in 0..40 {
        let mut rng = Rng::new(seed);
        let motor = bodies::motor(&bodies::random(&mut rng));
        let level = levels::random(seed, 16, 9);
        let mut navigator = Navigator::new(&level, &motor);
        let starts = levels::starts(&level, &motor);
        for &start in starts.iter().step_by(8) {
            for goal in navigator.graph().reachable_cells(start).unwrap() {
                let trip = navigator.trip(&level, start, goal).unwrap();
                assert!(trip.reachable && trip.arrived, "seed {seed}: {start} to {goal}");
                assert_eq!(trip.steps.iter().find_map(|step| overlapped(&level, &step.body)), None);
                trips += 1;
            }
        }
    }
    assert!(trips > 1000);
}
