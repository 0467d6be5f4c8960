use baddie::{Cell, Event, Noise, ParamValue, Placement, Rng, Sim, World};
use baddie_testkit::{bodies, levels};

use super::stage::{Script, brain, script};
use crate::support::assert_near;

fn guard(rows: &'static str) -> Script {
    script("guard", rows)
}

#[test]
fn it_paces_its_platform() {
    let cases = [
        ("....E...... .########..", 1.5, 8.5),
        ("#...E...#.. ###########", 1.5, 7.5),
        (r"#.E...... ####\.... #####\... .........", 1.5, 5.5),
    ];
    for (rows, left, right) in cases {
        for acceleration in [None, Some(10.0)] {
            for mut stage in guard(rows).body(|body| body.acceleration = acceleration).both_ways() {
                stage.run(10);
                assert!(stage.x() == stage.span().1);
                stage.run(890);
                assert_near(stage.span().0, left, 0.15);
                assert_near(stage.span().1, right, 0.15);
                assert!(!stage.has_flown() && (5..=22).contains(&stage.turns()), "{}", stage.turns());
            }
        }
    }
}

#[test]
fn it_does_not_twitch_on_a_small_platform() {
    for rows in ["..E.. ..#..", "..E... ..##..", "#E# ###", "#E.# ####"] {
        for mut stage in guard(rows).both_ways() {
            stage.run(600);
            let looks = stage.track.windows(2).filter(|pair| pair[0].facing() != pair[1].facing()).count();
            assert!(
                stage.is_alive() && stage.turns() <= 20 && (5..=20).contains(&looks),
                "{rows}: {} {looks}",
                stage.turns()
            );
        }
    }
}

#[test]
fn it_walks_a_route_over_jumps_and_pauses() {
    let route = ParamValue::Cells(vec![Cell::new(10, 0), Cell::new(1, 2)]);
    for mut stage in guard("............ .......##### .E.......... #####.......")
        .set("route", route)
        .number("pause", 1.0)
        .both_ways()
    {
        for cell in [[10, 0], [1, 2], [10, 0]] {
            stage.until(300, |stage| stage.cell() == cell.into() && stage.me().velocity() == [0.0; 2].into());
            stage.run(50);
            assert_eq!(stage.cell(), cell.into());
        }
    }
}

#[test]
fn it_follows_over_a_jump_winds_up_and_strikes() {
    for acceleration in [None, Some(20.0)] {
        for mut stage in
            guard("..E......P... ####...######").body(|body| body.acceleration = acceleration).both_ways()
        {
            stage.until_state(200, "attack");
            let entered = stage.sim.tick();
            stage.until_caught(300);
            assert_eq!(stage.states(), ["follow", "attack"]);
            assert_eq!((stage.strikes()[0] - entered, stage.strikes().len()), (24, 3));
        }
    }
}

#[test]
fn it_gets_to_a_player_whom_the_way_there_hides() {
    let rows = "
        .......P....
        .......#####
        .......#####
        E......#####
        ############";
    for mut stage in guard(rows).both_ways() {
        stage.until_caught(400);
        assert!(stage.states().len() <= 4 && stage.turns() <= 1, "{:?}", stage.states());
    }
}

#[test]
fn an_interrupted_attack_exits_once_and_never_strikes() {
    for mut stage in guard("E...P.. #######").both_ways() {
        stage.until_state(100, "attack");
        stage.run(10);
        stage.sim.remove(stage.players[0]).unwrap();
        stage.run(400);
        let exits = stage.ticks_of(|event| matches!(event, Event::StateChanged { from: "attack", .. }));
        assert_eq!((exits.len(), stage.strikes(), stage.state()), (1, vec![], "patrol"));
    }
}

#[test]
fn it_searches_where_it_lost_sight_and_goes_back_to_its_platform() {
    let rows = "
            ...............
            .E......P......
            ####..#########
            ###############
            ...............
            ###############";
    for mut stage in guard(rows).both_ways() {
        stage.until_state(10, "follow");
        stage.move_player([2, 4]);
        stage.until_state(2, "search");
        stage.until(200, |stage| (stage.x() - 8.5).abs() < 0.01);
        let arrived = stage.sim.tick();
        let start = stage.track.len();
        stage.until_state(300, "patrol");
        assert_near((stage.sim.tick() - arrived) as f32, 180.0, 12.0);
        let looks =
            stage.track[start..].windows(2).filter(|pair| pair[0].facing() != pair[1].facing()).count();
        assert!((4..=6).contains(&looks), "{looks}");
        stage.until(300, |stage| stage.x() < 1.0);
    }
}

#[test]
fn it_goes_to_a_noise() {
    for mut stage in guard("............ .E.......... ####..######").both_ways() {
        stage.sim.make_noise(Noise::new(stage.mirror.cell([9, 1]).centre(), 12.0));
        stage.until_state(1, "search");
        stage.until(200, |stage| stage.cell() == [9, 1].into());
    }
}

#[test]
fn it_flees_over_a_gap_and_returns_when_healed() {
    for mut stage in guard("P.E................. ########..#######...")
        .number("flee_health", 0.3)
        .number("sight_angle", 360.0)
        .both_ways()
    {
        stage.hurt_to(3);
        stage.run(400);
        assert!(stage.is_alive() && stage.x() > 15.0 && stage.turns() == 0 && stage.state() == "flee");
        stage.hurt_to(10);
        stage.until_state(1, "patrol");
    }
}

#[test]
fn it_neither_dies_nor_twitches_with_a_restless_player() {
    let mut rng = Rng::new(8);
    let motor = bodies::motor(&Default::default());
    for seed in 0..30 {
        let level = levels::random(seed, 24, 12);
        let starts = levels::starts(&level, &motor);
        let [first, second] = [(); 2].map(|()| starts[rng.below(starts.len() as u32) as usize]);
        let mut sim = Sim::new(World::Platformer, level);
        // The player hunts half of the guards, which flee, and paces in front of the rest.
        let flees = seed % 2 == 0;
        let player = brain(if flees { "hunter" } else { "patrol" }, &[]);
        sim.add_player_with(Placement::new("player", first).with_health(999, 999), player).unwrap();
        let params = [("flee_health", ParamValue::Number(if flees { 1.0 } else { 0.0 }))];
        let id = sim.add_enemy(Placement::new("guard", second), brain("guard", &params)).unwrap();
        let mut speeds = Vec::new();
        for _ in 0..1200 {
            sim.step();
            let guard =
                sim.actor(id).filter(|guard| guard.is_alive()).unwrap_or_else(|| panic!("seed {seed}"));
            // Steering in the air is no twitch.
            speeds.push(if guard.observation().footing() == baddie::Footing::Ground {
                guard.observation().velocity().x
            } else {
                0.0
            });
        }
        let most = speeds.chunks(60).map(|second| crate::support::count_turns(second.iter().copied())).max();
        assert!(
            most <= Some(4),
            "seed {seed}: {most:?} turns in a second, {first} {second}\n{}",
            sim.level()
        );
    }
}
