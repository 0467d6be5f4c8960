use baddie::draw::Layer;
use baddie::platformer::RayFighter;
use baddie::{Event, Facing, Footing, Outcome, Placement, Rng, Sim, Tile, World};
use baddie_testkit::{bodies, levels};

use super::stage::{Script, Stage, script};
use crate::support::{assert_near, run};

const HALL: &str = "E...........P... ################";

fn fighter(rows: &'static str) -> Script {
    script("ray-fighter", rows)
}

fn first_state(script: &Script) -> &'static str {
    let [state, mirrored] = script.both_ways().map(|mut stage| {
        stage.run(1);
        stage.state()
    });
    assert_eq!(state, mirrored);
    state
}

/// The cell of the platform's end that it is heading for.
fn destination(stage: &mut Stage) -> [i32; 2] {
    let outline = stage.sim.draw(Layer::Target).remove(0).points;
    let centre = [(outline[0].x + outline[2].x) / 2.0, (outline[0].y + outline[2].y) / 2.0];
    stage.mirror.cell(centre.map(|at| at as i32)).into()
}

#[test]
fn solids_stop_its_rays_and_one_way_platforms_do_not() {
    let cases = [
        ("E...P #####", "attack"),
        ("E.=.P #####", "attack"),
        ("E.#.P #####", "horizontal-search"),
        ("..P.. ===== ..E.. #####", "vertical-search"),
        ("..E.. ===== ..P.. #####", "vertical-search"),
        ("..P.. ##### ..E.. #####", "horizontal-search"),
        ("..E.. ##### ..P.. #####", "horizontal-search"),
        ("..P.. ===== E.... #####", "vertical-search"),
        ("...P. ===== E.... #####", "horizontal-search"),
    ];
    for (rows, state) in cases {
        assert_eq!(first_state(&fighter(rows)), state, "{rows}");
    }
    assert_eq!(first_state(&fighter(HALL).number("ray_range", 8.0)), "horizontal-search");
}

#[test]
fn two_rays_go_across_and_nine_toward_the_player() {
    for (rows, way) in [("..P.. ===== ..E.. #####", -1.0), ("..E.. ===== ..P.. #####", 1.0)] {
        let [mut stage, _] = fighter(rows).both_ways();
        let rays = stage.sim.draw(Layer::Rays);
        let vertical = rays.iter().filter(|ray| (ray.points[1].y - ray.points[0].y) * way > 0.0);
        let hits = rays.iter().filter(|ray| ray.label == "hit");
        assert_eq!((rays.len(), vertical.count(), hits.count()), (11, 9, 1));
    }
}

#[test]
fn it_closes_faces_the_player_and_strikes_at_each_cooldown() {
    for mut stage in fighter(HALL).both_ways() {
        stage.until_caught(300);
        let first = stage.strikes()[0];
        assert_eq!((stage.strikes(), stage.states()), (vec![first, first + 30, first + 60], vec!["attack"]));
        assert_near(stage.x(), 11.5, 0.11);
        assert_eq!(stage.sim.draw(Layer::Attack)[0].label, "cooldown");
    }
    for mut stage in fighter("PE. ###").both_ways() {
        stage.until_caught(61);
        assert_eq!(stage.actor().facing() == Facing::Left, stage.mirror.sign() > 0.0);
    }
}

#[test]
fn it_strikes_a_player_inside_its_own_box() {
    for mut stage in fighter(HALL).both_ways() {
        stage.move_player([0, 0]);
        stage.until_caught(70);
    }
}

#[test]
fn it_stays_in_attack_over_a_gap_and_on_a_way_round() {
    for rows in ["E.........P ####...####", "E...........P ##.........## ##.........## #############"] {
        for mut stage in fighter(rows).both_ways() {
            stage.until_caught(400);
            assert_eq!(stage.states(), ["attack"]);
        }
    }
}

#[test]
fn it_changes_state_as_the_player_moves() {
    let rows = "
        ............P...
        ================
        ................
        ................
        ................
        ................
        ................
        E...............
        ################";
    for mut stage in fighter(rows).body(|body| body.run_speed = 0.5).both_ways() {
        let moves = [
            (0, 0, "vertical-search"),
            (12, 0, "horizontal-search"),
            (8, 7, "attack"),
            (0, 0, "vertical-search"),
            (8, 7, "attack"),
            (12, 0, "horizontal-search"),
        ];
        for (column, row, state) in moves {
            stage.move_player([column, row]);
            stage.run(3);
            assert_eq!(stage.state(), state);
        }
    }
}

#[test]
fn vertical_search_takes_the_closest_end_on_the_players_side_or_else_the_other() {
    let cases = [
        (
            "
                ......P......
                .....===.....
                .............
                .............
                ===......====
                .............
                .......E.....
                ....=====....
                .............
                #############",
            [9, 3],
        ),
        (
            "
                ===......====
                .............
                .....E.......
                ....=====....
                .............
                ..===....====
                .............
                .....P.......
                ....===......",
            [4, 4],
        ),
        // Nothing above is in reach.
        (
            "
                ......P......
                .....===.....
                .............
                .............
                .............
                .............
                .......E.....
                ....=====....
                ===......====",
            [9, 7],
        ),
    ];
    for (rows, end) in cases {
        for mut stage in fighter(rows).both_ways() {
            stage.run(1);
            assert_eq!((stage.state(), destination(&mut stage)), ("vertical-search", end), "{rows}");
        }
    }
}

#[test]
fn horizontal_search_walks_to_the_end_and_then_takes_a_platform_toward_the_player() {
    let cases = [
        (
            "
                ...................P
                ..................==
                ....................
                .........====.......
                .E..................
                #######.............
                ........====........",
            [9, 2],
        ),
        (
            "
                ....................
                ....................
                ....................
                .........====.......
                .E..................
                #######.............
                ........====.......P
                ..................==",
            [8, 5],
        ),
        // None is higher on that side, and the higher one behind does not count.
        (
            "
                ...................P
                ..................==
                ..===...............
                ....................
                .E..................
                #######.............
                ........====........",
            [8, 5],
        ),
    ];
    for (rows, end) in cases {
        for mut stage in fighter(rows).both_ways() {
            stage.run(1);
            assert_eq!(destination(&mut stage), [6, 4]);
            stage.until(100, |stage| stage.x() > 6.45);
            stage.run(3);
            assert_eq!((stage.state(), destination(&mut stage)), ("horizontal-search", end), "{rows}");
        }
    }
}

#[test]
fn it_walks_up_its_own_platform_to_the_player_without_flicker() {
    for mut stage in fighter("........P. ......./## ....../### E..../#### ##########").both_ways() {
        stage.until_caught(300);
        assert!(stage.states().len() <= 2 && !stage.has_flown(), "{:?}", stage.states());
    }
}

#[test]
fn its_memory_gets_it_out_of_a_round_of_dead_ends() {
    let rows = "
        ...P............
        ..=======.......
        ................
        ................
        ..........===...
        ................
        ................
        ..===........===
        ................
        ...E............
        ################";
    for (memory, catches) in [(16.0, true), (0.0, false)] {
        for mut stage in fighter(rows).number("platform_memory", memory).both_ways() {
            assert_eq!(stage.reaches(1500, |stage| stage.sim.outcome().is_some()), catches);
        }
    }
}

#[test]
fn it_takes_no_platform_that_it_cannot_leave() {
    let rows = "
        ..........P
        ........###
        ...........
        ...........
        ...........
        ...........
        E..........
        ####.......
        ...........
        ...........
        ...........
        ...........
        ###########";
    for mut stage in fighter(rows).both_ways() {
        stage.run(600);
        assert_eq!((stage.has_flown(), stage.turns()), (false, 0));
    }
}

#[test]
fn it_climbs_floors_with_odd_bodies_and_by_ladders() {
    let floors = "
        .........P..........
        ........===.........
        ....................
        ....................
        ...===.......===....
        ....................
        ..........E.........
        ####################";
    let ladder = "
        P.......
        ######H#
        ......H.
        ......H.
        ......H.
        E.....H.
        ########";
    let scripts = [
        fighter(floors),
        fighter(floors).body(|body| body.acceleration = Some(12.0)),
        fighter(ladder).body(|body| body.jump_height = 0.0),
    ];
    for mut stage in scripts.iter().flat_map(Script::both_ways) {
        stage.until_caught(900);
        assert!(stage.turns() <= 6 && stage.states().len() <= 5, "{} {:?}", stage.turns(), stage.states());
    }
}

#[test]
fn it_finishes_a_jump_before_choosing_another() {
    for mut stage in fighter(".......E.........P ###########...####").both_ways() {
        stage.until(100, |stage| stage.me().footing() == Footing::Air && stage.x() > 11.5);
        stage.move_player([0, 0]);
        assert!(stage.next_landing()[0] >= 13);
        assert_eq!(stage.states(), ["attack"]);
        stage.until_caught(400);
    }
}

#[test]
fn at_thirty_percent_it_goes_for_the_nearest_health_that_it_can_reach() {
    // The nearest in a straight line is walled in.
    let rows = "
        +....+....E.......P
        ###################
        ..........+........
        ###################";
    for mut stage in fighter(rows).both_ways() {
        stage.hurt_to(4);
        stage.run(1);
        stage.hurt_to(3);
        stage.until_caught(400);
        assert_eq!(
            (stage.states(), stage.actor().health()),
            (vec!["attack", "evade", "horizontal-search", "attack"], 4)
        );
        assert_eq!(
            [0, 5].map(|column| stage.sim.level().tile(stage.mirror.cell([column, 0]))),
            [Tile::Health, Tile::Empty]
        );
    }
}

#[test]
fn it_evades_from_any_state_until_it_is_above_the_mark_and_jumps_for_health() {
    let starts = [
        (
            "
            ....+.......
            ............
            ............
            +......E...P
            ############",
            "attack",
        ),
        (
            "
            ....+..P....
            .......=....
            ............
            +......E....
            ############",
            "vertical-search",
        ),
        (
            "
            ....+......P
            ...........=
            ............
            +......E....
            ############",
            "horizontal-search",
        ),
    ];
    for (rows, state) in starts {
        for mut stage in fighter(rows).body(|body| body.variable_jump = true).both_ways() {
            stage.run(1);
            assert_eq!(stage.state(), state);
            stage.hurt_to(2);
            stage.until_state(1, "evade");
            stage.until(400, |stage| stage.state() != "evade");
            assert_eq!(stage.actor().health(), 4);
        }
    }
}

#[test]
fn with_no_health_it_gets_away_alive_until_some_appears() {
    for mut stage in fighter("P..E.............. ########..######..").both_ways() {
        stage.hurt_to(3);
        stage.run(400);
        assert!(stage.is_alive() && stage.x() > 15.0 && stage.turns() == 0 && stage.strikes().is_empty());
        stage.edit([11, 0], Tile::Health);
        stage.until_caught(500);
    }
}

#[test]
fn it_fights_the_nearest_player_and_stands_still_with_none() {
    for mut stage in fighter("P...E......P ############").both_ways() {
        stage.run(10);
        stage.players.clone().into_iter().for_each(|player| stage.sim.remove(player).unwrap());
        stage.run(100);
        assert_near(stage.x(), 3.5, 0.01);
        assert_eq!(stage.state(), "horizontal-search");
    }
}

#[test]
fn duels_come_to_blows_and_nobody_falls() {
    let mut rng = Rng::new(6);
    let motor = bodies::motor(&Default::default());
    let mut duels = 0;
    let mut decided = 0;
    for seed in 0..30 {
        let level = levels::random(seed, 24, 12);
        let starts = levels::starts(&level, &motor);
        let graph = baddie::platformer::Graph::bake(&level, &motor);
        let [first, second] = [(); 2].map(|()| starts[rng.below(starts.len() as u32) as usize]);
        let leads = |from, to| graph.reachable_cells(from).unwrap().contains(&to);
        if !leads(first, second) || !leads(second, first) {
            continue;
        }
        let mut sim = Sim::new(World::Platformer, level);
        sim.add_player_with(Placement::new("first", first), RayFighter::default()).unwrap();
        sim.add_enemy(Placement::new("second", second), RayFighter::default()).unwrap();
        let events = run(&mut sim, 1800);
        assert_ne!(sim.outcome(), Some(Outcome::Crashed), "seed {seed}");
        let deaths: Vec<_> = events
            .iter()
            .filter_map(|event| if let Event::Died { cause, .. } = event { Some(*cause) } else { None })
            .collect();
        assert!(deaths.iter().all(|&cause| cause == baddie::Death::Wounds), "seed {seed}");
        (duels, decided) = (duels + 1, decided + u32::from(!deaths.is_empty()));
    }
    assert!(duels >= 8 && decided * 10 >= duels * 9, "{decided} of {duels}");
}
