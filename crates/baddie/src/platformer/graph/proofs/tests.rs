//! The envelope, against the search that it cuts short.

use super::*;
use crate::platformer::table::MoveTable;
use crate::platformer::{Body, BodyState, Motor};
use crate::{Footing, Level, Rng, Tile};

#[test]
fn an_envelope_refuses_no_flight_that_a_search_alone_proves() {
    let mut rng = Rng::new(1);
    let mut saved = 0;
    for case in 0..std::env::var("BADDIE_CASES").map_or(1, |times| times.parse().unwrap()) * 60 {
        let mut level = Level::new(20, 12).unwrap();
        for _ in 0..16 + case % 3 * 10 {
            let tile =
                [Tile::Solid, Tile::Solid, Tile::Solid, Tile::OneWay, Tile::Hazard][rng.below(5) as usize];
            let [column, row, length] = [18, 12, 3].map(|most| rng.below(most) as i32);
            (0..=length).for_each(|by| level.set([column + by, row], tile).unwrap());
        }
        let mut between = |least: f32, most: f32| least + (most - least) * rng.below(1000) as f32 / 1000.0;
        let body = Body {
            width: [between(0.3, 1.4), 1.0][usize::from(case % 11 < 3)],
            height: [between(0.4, 2.0), 1.0, between(0.4, 2.0), 2.0][case / 2 % 4],
            run_speed: between(3.0, 14.0),
            jump_height: [between(1.0, 5.0), 3.0][usize::from(case % 7 < 2)],
            gravity: between(20.0, 90.0),
            max_fall_speed: between(8.0, 30.0),
            fall_gravity: (case % 5 == 0).then(|| between(40.0, 120.0)),
            coyote_time: if case % 4 == 0 { 0.1 } else { 0.0 },
            variable_jump: case % 3 == 0,
            ..Body::default()
        };
        let motor = Motor::new(&body, [60, 30][case % 2]).unwrap();
        let bounded = Graph::new(&level, &motor);
        let mut plain =
            Graph::with_table(&level, &motor, MoveTable { is_ballistic: false, ..bounded.table.clone() });
        plain.finish_bake();
        let mut prover = Prover::default();
        for (to, verdict) in plain.verdicts() {
            let ends = Ends { from: verdict.from, to };
            let job = prover.begin(&bounded, ends, false).unwrap();
            let Some(take_offs) = job.take_offs else { continue };
            saved += usize::from(take_offs.is_empty());
            let Some(proof) = &verdict.proof else { continue };
            let mut state = plain.at_rest(plain.terrain.spot(proof.start).unwrap(), proof.x);
            let mut path = vec![state.body];
            let problem = plain.problem(&job.target, plain.window(ends), job.is_strict);
            problem.play(&mut state, (&proof.script(), Default::default()), |body| path.push(*body));
            let leaves =
                |pair: &&[BodyState]| pair[0].footing != Footing::Air && pair[1].footing == Footing::Air;
            // One that crosses another surface on the way is also two links.
            if let [[was, body]] = Vec::from_iter(path.windows(2).filter(leaves))[..]
                && path[path.len() - 2].footing == Footing::Air
                && let Some(spot) = plain.terrain.spot_of(was)
                && plain.terrain.joins(plain.terrain.spot(proof.start).unwrap(), spot)
            {
                let is_allowed = take_offs.allow([was.x, body.x], body.jump_held);
                assert!(is_allowed, "{case}: {was:?} {proof:?} {:?}\n{level}", motor.physics);
            }
        }
    }
    assert!(saved > 100, "{saved}");
}
