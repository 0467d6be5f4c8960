//! The hunter benchmark on the levels in `BADDIE_LEVELS`: all of them for the default body, and a
//! sample for the others.

use baddie::platformer::{Body, Navigator};
use baddie_bench::corpus::{self, Sample};
use baddie_bench::hunter::measure;
use baddie_testkit::overlap::overlapped;
use baddie_testkit::{bodies, levels};

fn samples() -> Vec<Sample> {
    corpus::read(std::env::var_os("BADDIE_LEVELS").expect("BADDIE_LEVELS names a folder").as_ref()).unwrap()
}

#[test]
#[ignore = "reads the levels in BADDIE_LEVELS"]
fn bodies_keep_close_to_the_reference_on_real_levels() {
    // The target for the worst trip is 1.25. Where that is missed, this keeps it from getting worse.
    let limits = [
        ("default", 1, 1.4),
        ("large", 6, 1.35),
        ("slow", 16, 2.1),
        ("double", 16, 1.25),
        ("weighty", 31, 1.45),
    ];
    for (name, stride, worst) in limits {
        let (_, body) = bodies::standard().into_iter().find(|body| body.0 == name).unwrap();
        let score = measure(&samples().into_iter().step_by(stride).collect::<Vec<_>>(), &body);
        assert!(score.coverage() >= 0.995, "{name}: {:?}", score.missed);
        assert!(score.failed.is_empty(), "{name}: {:?}", score.failed);
        assert!(score.ratio(0.5) <= 1.05 && score.ratio(1.0) <= worst, "{name}: {:?}", score.ratios.last());
    }
}

#[test]
#[ignore = "reads the levels in BADDIE_LEVELS"]
fn planned_trips_arrive_on_every_real_level() {
    let motor = bodies::motor(&Body::default());
    let mut trips = 0;
    for Sample { name, level, .. } in samples() {
        let mut navigator = Navigator::new(&level, &motor);
        for start in levels::starts(&level, &motor).into_iter().step_by(40) {
            for goal in navigator.graph().reachable_cells(start).unwrap().into_iter().step_by(7) {
                let trip = navigator.trip(&level, start, goal).unwrap();
                let clear = trip.steps.iter().all(|step| overlapped(&level, &step.body).is_none());
                assert!(trip.arrived && clear, "{name}: {start} to {goal}");
                trips += 1;
            }
        }
    }
    assert!(trips > 1000);
}
