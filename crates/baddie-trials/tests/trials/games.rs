//! The hunter inside games' own controllers, on the levels in `BADDIE_LEVELS`.

use baddie_bench::games::Knowledge;
use baddie_bench::{corpus, games};
use baddie_testkit::games::arcade::Kind;

#[test]
#[ignore = "reads the levels in BADDIE_LEVELS"]
fn trips_arrive_in_every_game() {
    let folder = std::env::var_os("BADDIE_LEVELS").expect("BADDIE_LEVELS names a folder");
    let samples = corpus::read(folder.as_ref()).unwrap();
    let is_whole = ["BADDIE_LEVEL", "BADDIE_TRIP"].iter().all(|name| std::env::var_os(name).is_none());
    for (kind, score) in games::measure(&samples, Knowledge::StepFunction, &Kind::ALL).unwrap() {
        assert!(score.is_good(), "{}: {score}", kind.name());
        if is_whole {
            assert!(score.trips > 400, "{}: {score}", kind.name());
            assert_eq!(score.needed_ability >= 25, kind.has_ability(), "{}: {score}", kind.name());
        }
    }
}

fn assert_arrive(knowledge: Knowledge, kinds: &[Kind], least: f32, most_dead: f32) {
    let folder = std::env::var_os("BADDIE_LEVELS").expect("BADDIE_LEVELS names a folder");
    for (kind, score) in games::measure(&corpus::read(folder.as_ref()).unwrap(), knowledge, kinds).unwrap() {
        let is_safe = score.died as f32 <= most_dead * score.trips as f32 && score.reversal_rate() <= 1.5;
        assert!(score.arrival_rate() >= least && is_safe, "{}: {score}", kind.name());
    }
}

#[test]
#[ignore = "reads the levels in BADDIE_LEVELS"]
fn trips_arrive_with_a_fitted_body() {
    assert_arrive(Knowledge::Fitted, &Kind::ALL, 0.97, 0.01);
}

#[test]
#[ignore = "reads the levels in BADDIE_LEVELS"]
fn trips_arrive_with_rough_numbers_and_no_margin() {
    assert_arrive(Knowledge::Typed, &[Kind::Plain], 0.95, 0.02);
    assert_arrive(Knowledge::Typed, &[Kind::OffGrid], 0.9, 0.02);
}
