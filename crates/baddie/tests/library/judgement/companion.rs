use baddie::{Event, Intent, Placement, World};

use super::stage::{Stage, WORLDS, brain};

fn escorted(world: World, stage: Stage) -> Stage {
    stage.with_players().with_enemies(&brain(world, "companion", &[]))
}

fn distance(stage: &Stage, enemy: usize) -> f32 {
    let [one, other] = [stage.players[0], stage.enemies[enemy]].map(|actor| stage.body(actor).position());
    (one.x - other.x).hypot(one.y - other.y)
}

#[test]
fn it_finds_its_player_through_a_maze_or_over_platforms_and_stops_short() {
    let scenes = [
        (World::Topdown, "E...#......... .##.#.####.##. .#..#.#..#..#. .#.##.#P.\"\".#. .#....#..####."),
        (
            World::Platformer,
            "..........P.. .......###### ............. ....##....... E............ ###..........",
        ),
    ];
    for (world, rows) in scenes {
        for stage in Stage::both_ways(world, rows) {
            let mut stage = escorted(world, stage);
            stage.run(900);
            assert!((1.0..3.5).contains(&distance(&stage, 0)), "{world}: {}", distance(&stage, 0));
            assert_eq!((stage.state(stage.enemies[0]), stage.sim.outcome()), ("wait", None));
            assert!(stage.hurts().is_empty() && !stage.has_deaths());
        }
    }
}

#[test]
fn several_keep_up_with_a_player_who_runs_and_do_not_stack() {
    for world in WORLDS {
        for stage in Stage::both_ways(world, &format!("EEE.P{} {}", ".".repeat(45), "#".repeat(50))) {
            let mut stage = escorted(world, stage);
            stage.press(Intent::new(1.0, 0.0), 360);
            assert!(
                (0..3).all(|index| distance(&stage, index) < 8.0 && stage.reversals(index) == 0),
                "{world}"
            );
            stage.run(200);
            assert!(stage.tightest(60) > 0.5 && (0..3).all(|index| distance(&stage, index) > 1.0), "{world}");
        }
    }
}

#[test]
fn it_does_not_stay_on_its_player_or_in_its_path() {
    for (world, rows) in
        [(World::Topdown, "......... ..P..E... ........."), (World::Platformer, "..P..E... #########")]
    {
        for stage in Stage::both_ways(world, rows) {
            let mut stage = escorted(world, stage);
            while stage.x(stage.players[0]) < 5.4 {
                stage.press(Intent::new(1.0, 0.0), 1);
                let overlaps = stage.body(stage.players[0]).overlaps(&stage.body(stage.enemies[0]));
                assert!(!overlaps || world == World::Platformer, "from above there is room to step aside");
            }
            stage.run(90);
            assert!((1.0..4.0).contains(&distance(&stage, 0)), "{world}: {}", distance(&stage, 0));
            assert!(stage.run(200).reversals(0) <= 2, "{world}");
        }
    }
}

#[test]
fn it_fights_off_a_guard_near_its_player_and_comes_back() {
    for world in WORLDS {
        for stage in Stage::both_ways(world, &format!("E.P{} {}", ".".repeat(37), "#".repeat(40))) {
            let mut stage = escorted(world, stage);
            let idle = brain(world, "guard", &[("sight_range", 0.0), ("hearing", 0.0), ("pause", 600.0)]);
            let [near, far] = [6, 30].map(|column| {
                let mut guard = idle.clone();
                let post = stage.cell([column, 0]);
                baddie::Params::set(&mut guard, "route", baddie::ParamValue::Cells(vec![post])).unwrap();
                stage.add(Placement::new("guard", post), guard)
            });
            stage.run(500);
            let has_died = |who| {
                stage.first(|event| matches!(*event, Event::Died { actor, .. } if actor == who)).is_some()
            };
            assert_eq!([near, far].map(has_died), [true, false], "{world}");
            assert_eq!(stage.state(stage.enemies[0]), "wait");
            assert!(distance(&stage, 0) < 4.0 && stage.sim.actor(stage.players[0]).unwrap().health() == 1000);
        }
    }
}

#[test]
fn it_ignores_an_opponent_that_it_cannot_get_at() {
    for stage in Stage::both_ways(World::Topdown, "E.P.~.. ....~..") {
        let mut stage = escorted(World::Topdown, stage);
        stage.add(Placement::new("across", stage.cell([6, 0])), brain(World::Topdown, "leeper", &[]));
        let companion = stage.enemies[0];
        assert!((0..200).all(|_| stage.run(1).state(companion) == "wait"));
    }
}
