//! The hunter inside five games' own controllers, on generated levels.

use baddie_testkit::games::arcade::{Game, Kind, Score};
use baddie_testkit::levels;

#[test]
fn trips_arrive_in_every_game() {
    let scores = Kind::ALL.map(|kind| {
        let mut score = Score::default();
        for seed in 0..5 {
            let level = levels::random(seed, 40, 18);
            let game = Game::new(kind, seed);
            for trip in game.trips(&level, 4) {
                score.add(&format!("random level {seed}"), &game, &game.hunt(&level, &game.motor(), trip));
            }
        }
        println!("{}: {score}", kind.name());
        score.lost.iter().for_each(|line| println!("  lost: {line}"));
        score
    });
    assert!(scores.iter().all(|score| score.trips == 20 && score.is_good()));
}
