//! The hunter inside five games' own controllers, on the levels in `BADDIE_LEVELS`.

use baddie_bench::{corpus, games};

#[test]
#[ignore = "reads the levels in BADDIE_LEVELS"]
fn trips_arrive_in_every_game() {
    let folder = std::env::var_os("BADDIE_LEVELS").expect("BADDIE_LEVELS names a folder");
    let samples = corpus::read(folder.as_ref()).unwrap();
    let is_whole = ["BADDIE_LEVEL", "BADDIE_TRIP"].iter().all(|name| std::env::var_os(name).is_none());
    for (kind, score) in games::measure(&samples, games::Knowledge::StepFunction).unwrap() {
        assert!(score.is_good(), "{}: {score}", kind.name());
        if is_whole {
            assert!(score.trips > 400, "{}: {score}", kind.name());
            assert_eq!(score.needed_ability >= 25, kind.has_ability(), "{}: {score}", kind.name());
        }
    }
}
