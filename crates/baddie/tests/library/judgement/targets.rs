use baddie::{Event, Tile, World};

use super::stage::{Stage, WORLDS, brain};

/// The way to each player starts toward the other.
fn two_players(world: World) -> &'static str {
    match world {
        World::Topdown => "P........ ########. ....E.... .######## ........P",
        _ => {
            "P............ ##########HH# ..........HH. ......E...HH. H############ H............ H...........P #############"
        }
    }
}

#[test]
fn a_hunter_between_two_players_catches_one_as_soon_as_if_it_were_alone() {
    for world in WORLDS {
        let rows = two_players(world);
        let hunter = brain(world, "hunter", &[]);
        let catch = |stage: Stage| stage.with_players().with_enemies(&hunter).catch_within(1200).unwrap();
        let [first, _] = Stage::both_ways(world, &rows.replacen('P', ".", 1)).map(catch);
        let last = rows.rfind('P').unwrap();
        let [second, _] = Stage::both_ways(world, &[&rows[..last], &rows[last + 1..]].join(".")).map(catch);
        for both in Stage::both_ways(world, rows).map(catch) {
            assert!(both <= first.min(second) + 10, "{world}: {both} against {first} and {second}");
        }
    }
}

#[test]
fn a_hunter_passes_over_nearer_players_that_it_cannot_reach() {
    for world in WORLDS {
        let rows = "###########......... #P#P#P#P#P#......... ###########......... ....E..............P ####################";
        for stage in Stage::both_ways(world, rows) {
            let mut stage = stage.with_players().with_enemies(&brain(world, "hunter", &[]));
            assert!(stage.catch_within(600).is_some(), "{world}");
            let far = stage.players[5];
            assert!(
                stage.first(|event| matches!(*event, Event::Caught { actor, .. } if actor == far)).is_some()
            );
        }
    }
}

#[test]
fn a_guard_that_sees_two_players_across_water_goes_round_to_one() {
    for stage in Stage::both_ways(World::Topdown, &two_players(World::Topdown).replace('#', "~")) {
        let guard = brain(World::Topdown, "guard", &[("sight_angle", 360.0), ("sight_range", 20.0)]);
        let mut stage = stage.with_players().with_enemies(&guard);
        assert!(!stage.run(400).hurts().is_empty());
        assert!(stage.reversals(0) <= 1);
    }
}

#[test]
fn a_door_that_flickers_does_not_swing_a_hunter_between_two_players() {
    for (world, period) in WORLDS.into_iter().flat_map(|world| [20, 45, 100].map(|period| (world, period))) {
        let rows = format!("{0} P{1}E{2}P {0}", "#".repeat(56), ".".repeat(14), ".".repeat(39));
        for stage in Stage::both_ways(world, &rows) {
            let mut stage = stage.with_players().with_enemies(&brain(world, "hunter", &[]));
            let caught = (0..1500 / period).find_map(|swing| {
                stage.set([2, 1], if swing % 2 == 0 { Tile::Solid } else { Tile::Empty });
                stage.catch_within(period)
            });
            assert!(
                caught.is_some() && stage.reversals(0) <= 4,
                "{world} {period}: {caught:?} {}",
                stage.reversals(0)
            );
        }
    }
}
