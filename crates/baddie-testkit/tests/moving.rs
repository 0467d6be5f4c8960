//! The courses and the reference that the hunter is measured with among moving parts.

use baddie::Level;
use baddie_testkit::moving::{self, Course, Kind};
use baddie_testkit::{bodies, levels, reference};

fn without_parts(level: &Level) -> Level {
    let mut still = level.clone();
    still.clear_parts();
    still
}

#[test]
fn the_parts_are_needed_and_are_enough() {
    let body = Default::default();
    for kind in [Kind::Ferry, Kind::Change, Kind::Lift, Kind::Bridge, Kind::Spring, Kind::Link] {
        for seed in 0..2 {
            let course = Course::new(kind, seed);
            let still = reference::search(&without_parts(&course.level), &body, course.start);
            assert!(!still.ticks.contains_key(&course.goal), "{kind:?} {seed}");
            assert!(moving::best_time(&course, &body, 100).is_some(), "{kind:?} {seed}");
        }
    }
}

#[test]
fn with_nothing_moving_it_is_nearly_as_quick_as_the_finer_reference() {
    for (name, body) in moving::bodies() {
        // Speeds in the air are merged, which can cost a body with inertia its best jump.
        let loss = if body.acceleration.is_some() { 12 } else { 20 };
        for seed in 0..2 {
            let level = levels::random(seed, 14, 8);
            let start = levels::starts(&level, &bodies::motor(&body))[0];
            let fine = reference::search(&level, &body, start).ticks;
            let (&goal, &ticks) = fine.iter().max_by_key(|(_, ticks)| **ticks).unwrap();
            let coarse = moving::best_time(&Course { level, start, goal }, &body, 0);
            assert!(
                coarse.is_some_and(|coarse| coarse <= ticks + ticks / loss),
                "{name} {seed}: {coarse:?}, {ticks}"
            );
        }
    }
}
