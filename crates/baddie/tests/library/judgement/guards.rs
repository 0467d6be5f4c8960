use baddie::{Event, Facing, Intent, ParamValue, Params, Placement, Tile, World};

use super::stage::{Stage, WORLDS, body, brain};

#[test]
fn a_player_who_hops_beside_a_guard_is_struck() {
    let bodies: [&[_]; 3] = [&[], &[("jump_height", 1.5)], &[("gravity", 12.0)]];
    for (keys, held) in bodies.into_iter().zip([40, 28, 90]) {
        for stage in Stage::both_ways(World::Platformer, ".E.P. #####") {
            let stage =
                stage.with_players_of(None, |placement| placement.with_body(body(World::Platformer, keys)));
            let mut stage = stage.with_enemies(&brain(World::Platformer, "guard", &[]));
            while stage.sim.tick() < 600 {
                stage.press(Intent::default().with_jump(true), held).run(4);
            }
            assert!(stage.hurts().first().is_some_and(|&tick| tick <= 600), "{keys:?}");
        }
    }
}

#[test]
fn a_player_who_darts_in_and_out_is_struck_and_one_who_steps_back_in_time_is_not() {
    for world in WORLDS {
        let slow = body(world, &[(if world == World::Topdown { "speed" } else { "run_speed" }, 0.1)]);
        for (stay_away, is_struck) in [(10, true), (70, false)] {
            for stage in Stage::both_ways(world, "E.P...... #########") {
                let mut stage = stage
                    .with_players()
                    .with_enemies_of(&brain(world, "guard", &[]), |it| it.with_body(slow.clone()));
                let [near, far] = [[1, 0], [5, 0]].map(|cell| stage.cell(cell).centre());
                for _ in 0..4 {
                    for (at, ticks) in [(near, 15), (far, stay_away)] {
                        let seen = baddie::Observation::new(at, [0.9, 0.9]);
                        stage.sim.observe(stage.players[0], seen).unwrap();
                        stage.run(ticks);
                    }
                }
                assert_eq!(!stage.hurts().is_empty(), is_struck, "{world} {stay_away}");
            }
        }
    }
}

#[test]
fn a_guard_that_cannot_get_at_the_player_paces_and_attacks_when_a_way_opens() {
    let scenes = [
        (World::Topdown, "....~.. E...~.P ....~..", vec![([4, 1], Tile::Empty)]),
        (
            World::Platformer,
            "E...........P ######......#",
            Vec::from_iter((6..12).map(|column| ([column, 1], Tile::Solid))),
        ),
    ];
    for (world, rows, edits) in scenes {
        for stage in Stage::both_ways(world, rows) {
            let mut stage =
                stage.with_players().with_enemies(&brain(world, "guard", &[("sight_range", 14.0)]));
            stage.run(1500);
            assert!(
                stage.longest_stay(0) < 300 && stage.hurts().is_empty() && !stage.has_deaths(),
                "{world}"
            );
            assert!(stage.reversals(0) < 20, "{world}");
            edits.iter().for_each(|&(cell, tile)| stage.set(cell, tile));
            assert!(!stage.run(240).hurts().is_empty(), "{world}");
        }
    }
}

#[test]
fn a_cornered_guard_strikes() {
    for (world, rows, ticks) in [
        (World::Topdown, "P..E...", 80),
        (World::Topdown, "P..E...", 60),
        (World::Platformer, "P..E... #######", 50),
    ] {
        for stage in Stage::both_ways(world, rows) {
            let guard = brain(world, "guard", &[("flee_health", 0.5), ("sight_angle", 360.0)]);
            let mut stage =
                stage.with_players().with_enemies_of(&guard, |placement| placement.with_health(1, 4));
            stage.run(60);
            assert!(stage.x(stage.enemies[0]) > 6.0 && stage.hurts().is_empty(), "{world}");
            stage.press(Intent::new(1.0, 0.0), ticks).run(200);
            assert!(!stage.hurts().is_empty(), "{world} {ticks}");
            assert_eq!(stage.state(stage.enemies[0]), "flee");
        }
    }
}

#[test]
fn a_guard_calls_those_within_earshot_and_only_if_it_has_a_range() {
    for (world, range) in WORLDS.into_iter().flat_map(|world| [0.0, 16.0].map(|range| (world, range))) {
        let rows = format!("{}E...P {}", ".".repeat(40), "#".repeat(45));
        for stage in Stage::both_ways(world, &rows) {
            let mut stage =
                stage.with_players().with_enemies(&brain(world, "guard", &[("alert_range", range)]));
            let [near, far] = [28, 2].map(|column| {
                let mut guard = brain(world, "guard", &[]);
                let post = stage.cell([column, 0]);
                guard.set("route", ParamValue::Cells(vec![post])).unwrap();
                stage.add(Placement::new("ally", post).with_facing(Facing::Left), guard)
            });
            stage.run(400);
            let is_roused = |who| {
                stage
                    .first(|event| matches!(*event, Event::StateChanged { actor, .. } if actor == who))
                    .is_some()
            };
            assert_eq!([near, far].map(is_roused), [range > 0.0, false], "{world}");
            assert_eq!(stage.x(near) > 40.0, range > 0.0, "{world}");
        }
    }
}
