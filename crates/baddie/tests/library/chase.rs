use baddie::platformer::{Body, Hunter, HunterParams, Navigator};
use baddie::{
    Cell, Event, Footing, HunterState, Intent, Level, Observation, Outcome, Placement, Rng, Sim, Situation,
    Target, World,
};
use baddie_testkit::bodies::{self, body, motor};
use baddie_testkit::levels;

use crate::support::{Case, count_jumps, count_turns, run};

/// The cells that a body can go to from `start` and come back from.
fn round_trips(level: &Level, body: &Body, start: Cell) -> Vec<Cell> {
    let navigator = Navigator::new(level, &motor(body));
    let mut cells = levels::starts(level, &motor(body));
    let reaches = |from: Cell, to: &Cell| navigator.graph().reachable_cells(from).unwrap().contains(to);
    cells.retain(|cell| reaches(start, cell) && reaches(*cell, &start));
    cells
}

#[test]
fn catches_a_slower_player_who_runs_and_jumps_away() {
    let runner = body(|body| body.run_speed = 4.5);
    let mut jumps = 0;
    for seed in 0..24 {
        let level = levels::random(seed, 70, 12);
        let mut rng = Rng::new(seed);
        let hunter =
            if seed % 6 == 0 { body(|body| body.acceleration = Some(60.0)) } else { Body::default() };
        let starts = levels::starts(&level, &motor(&runner));
        let cells = round_trips(&level, &runner, starts[rng.below(starts.len() as u32) as usize]);
        let left = *cells.iter().min().unwrap();
        let right = *cells.iter().max().unwrap();
        let Some(&ahead) = cells.iter().filter(|cell| cell.column >= left.column + 5).min() else { continue };
        let mut sim = Sim::new(World::Platformer, level.clone());
        let player = sim.add_player(Placement::new("player", ahead).with_body(runner.clone())).unwrap();
        sim.add_enemy(Placement::new("enemy", left).with_body(hunter), Hunter::default()).unwrap();
        // The same brain makes a good runaway.
        let mut navigator = Navigator::new(&level, &motor(&runner));
        let mut runaway = Hunter::default();
        while sim.outcome().is_none() && sim.tick() < 3000 {
            let intent = runaway.pursue(
                Situation::new(&level, sim.actor(player).unwrap().observation()),
                &mut navigator,
                right,
            );
            sim.set_intent(player, intent).unwrap();
            jumps += count_jumps(sim.step(), player);
        }
        assert_eq!(sim.outcome(), Some(Outcome::Caught), "seed {seed}");
    }
    assert!(jumps > 20);
}

#[test]
fn runs_down_a_hopping_player_without_hopping_or_turning() {
    for hunter in [Body::default(), body(|body| body.acceleration = Some(4.0))] {
        let case = Case::new(&format!("E.........P{} {}", ".".repeat(69), "#".repeat(80)));
        let (mut sim, player, enemy) = case.sim(&hunter, HunterParams::default());
        let mut speeds = Vec::new();
        let mut jumps = 0;
        while sim.outcome().is_none() && sim.tick() < 2000 {
            sim.set_intent(player, Intent::new(0.6, 0.0).with_jump(sim.tick() % 50 < 25)).unwrap();
            jumps += count_jumps(sim.step(), enemy);
            speeds.push(sim.actor(enemy).unwrap().observation().velocity().x);
        }
        assert!(sim.actor(player).unwrap().cell().column < 50, "it was caught only at the far wall");
        assert_eq!((sim.outcome(), jumps), (Some(Outcome::Caught), 0));
        assert!(count_turns(speeds) <= 1);
    }
}

#[test]
fn recovers_from_being_knocked_anywhere_in_mid_jump() {
    let mut knocks = 0;
    for seed in 0..30 {
        let mut level = levels::random(seed, 30, 12);
        let mut rng = Rng::new(seed);
        // With nothing deadly, every knock can be survived.
        for (cell, tile) in level.clone().tiles() {
            if tile == baddie::Tile::Hazard || cell.row == 11 {
                level.set(cell, baddie::Tile::Solid).unwrap();
            }
        }
        let hunter =
            if seed % 5 == 0 { body(|body| body.acceleration = Some(30.0)) } else { Body::default() };
        let graph = Navigator::new(&level, &motor(&hunter));
        let starts = levels::starts(&level, &motor(&hunter));
        let case = Case {
            enemy: *starts.iter().min().unwrap(),
            player: *starts.iter().max().unwrap(),
            level,
            sign: 1.0,
        };
        let (mut jumping, _, enemy) = case.sim(&hunter, HunterParams::default());
        let jumps = (0..600).any(|_| count_jumps(jumping.step(), enemy) > 0);
        run(&mut jumping, 3);
        for _ in 0..if jumps { 8 } else { 0 } {
            let mut sim = jumping.clone();
            let mut spread = |size: f32| size * rng.unit();
            if sim
                .knock(enemy, [spread(30.0), spread(11.0)], [spread(30.0) - 15.0, spread(30.0) - 20.0])
                .is_err()
            {
                continue;
            }
            run(&mut sim, 1500);
            let end = sim.actor(enemy).unwrap();
            let trapped = || {
                end.state() == "unreachable"
                    && !graph.graph().reachable_cells(end.cell()).unwrap().contains(&case.player)
            };
            assert!(sim.outcome() == Some(Outcome::Caught) || trapped(), "seed {seed}: {end:?}");
            knocks += usize::from(sim.outcome().is_some());
        }
    }
    assert!(knocks > 100, "{knocks}");
}

#[test]
fn steers_to_safety_when_knocked_out_over_spikes() {
    let case =
        Case::new("............. ............. ............. ............. E...........P ###^^^#^^^###");
    for x in [3.6, 4.5, 5.4, 7.7, 8.5] {
        let (mut sim, _, enemy) = case.sim(&Body::default(), HunterParams::default());
        run(&mut sim, 35);
        sim.knock(enemy, [x, 0.5], [-9.0, 0.0]).unwrap();
        run(&mut sim, 300);
        assert_eq!(sim.outcome(), Some(Outcome::Caught), "from {x}");
    }
}

#[test]
fn heads_for_where_a_target_in_the_air_will_land() {
    let mut sim = Sim::new(World::Platformer, Case::new("..........E...P ###############").level);
    let player = sim
        .add_player(Placement::new("player", [14, 0]).with_body(body(|body| body.run_speed = 12.0)))
        .unwrap();
    let enemy = sim.add_enemy(Placement::new("enemy", [10, 0]), Hunter::default()).unwrap();
    sim.set_intent(player, Intent::new(-1.0, 0.0).with_jump(true)).unwrap();
    run(&mut sim, 10);
    let [ahead, behind] = [enemy, player].map(|id| sim.actor(id).unwrap().observation());
    assert!(ahead.velocity().x < 0.0 && ahead.position().x < behind.position().x);
    run(&mut sim, 34);
    assert_eq!(sim.outcome(), Some(Outcome::Caught));
}

#[test]
fn a_dodge_does_not_send_a_slow_hunter_over_the_edge() {
    let case = Case::new("E..........P........ ############........");
    let (start, player, enemy) =
        case.sim(&body(|body| body.acceleration = Some(4.0)), HunterParams::default());
    for dodge_at in (60..170).step_by(10) {
        let mut sim = start.clone();
        run(&mut sim, dodge_at);
        sim.remove(player).unwrap();
        for _ in 0..300 {
            sim.step();
        }
        let end = sim.actor(enemy).unwrap();
        assert_eq!((end.state(), end.observation().velocity().x), ("idle", 0.0));
    }
}

#[test]
fn never_dies_chasing_a_player_who_teleports_at_random() {
    for seed in 0..16 {
        let level = levels::random(seed, 16, 8);
        let mut rng = Rng::new(seed);
        let motor = motor(&bodies::random(&mut rng));
        let mut navigator = Navigator::new(&level, &motor);
        let mut hunter = Hunter::default();
        let Some(&start) = levels::starts(&level, &motor).first() else { continue };
        let mut state = motor.place(&level, start).unwrap();
        let mut target = Target::None;
        for tick in 0..3000 {
            if rng.below(40) == 0 {
                let place = motor.place(&level, levels::random_cell(&mut rng, &level));
                target = place.ok().map(|place| motor.observe(&place)).into();
            }
            let intent = hunter.pursue(Situation::new(&level, motor.observe(&state)), &mut navigator, target);
            assert_eq!(motor.step(&level, &mut state, intent), None, "seed {seed}, tick {tick}");
        }
    }
}

#[test]
fn catches_a_player_on_a_ladder_or_a_lip_whatever_their_sizes() {
    for size in [0.1, 0.75, 1.5] {
        for intent in [Intent::new(0.0, -0.83), Intent::new(0.62, 0.0)] {
            let case = Case::new(".......H... .......H... .......H... .E....PH... ##########.");
            let mut sim = Sim::new(World::Platformer, case.level);
            let player = Placement::new("player", [7, 3]);
            let player = sim
                .add_player(player.with_body(body(|body| (body.width, body.height) = (0.2, 0.2))))
                .unwrap();
            sim.set_intent(player, intent).unwrap();
            run(&mut sim, 41);
            sim.set_intent(player, Intent::default()).unwrap();
            let hunter = Placement::new("enemy", case.enemy)
                .with_body(body(|body| (body.width, body.height) = (size, size)));
            sim.add_enemy(hunter, Hunter::default()).unwrap();
            run(&mut sim, 300);
            assert_eq!(sim.outcome(), Some(Outcome::Caught), "{size} {intent:?}");
        }
    }
}

#[test]
fn a_small_search_budget_delays_a_hunter_but_does_not_stop_it() {
    let case = Case::new(&format!("E{}P {}", ".".repeat(98), "####.".repeat(19) + "#####"));
    let mut params = HunterParams::default();
    params.search_budget = 10;
    let [(mut quick, ..), (mut slow, ..)] =
        [HunterParams::default(), params].map(|params| case.sim(&Body::default(), params));
    run(&mut quick, 2000);
    let mut planning = 0;
    while !slow
        .step()
        .iter()
        .any(|event| matches!(event, Event::StateChanged { from: "planning", to: "chase", .. }))
    {
        planning += 1;
        assert!(planning < 200);
    }
    run(&mut slow, 2000);
    assert!(planning > 10);
    assert_eq!(slow.outcome(), Some(Outcome::Caught));
    assert!(slow.tick() >= quick.tick() + planning);
}

#[test]
fn a_hunter_moves_the_same_alone_or_sharing_a_navigator() {
    let level = levels::random(4, 40, 12);
    let motor = motor(&Body::default());
    let starts = levels::starts(&level, &motor);
    let path = |navigator: &mut Navigator, from: Cell| {
        let mut hunter = Hunter::default();
        let mut state = motor.place(&level, from).unwrap();
        let step = |tick: usize| {
            let intent = hunter.pursue(
                Situation::new(&level, motor.observe(&state)),
                navigator,
                starts[tick / 100 * 7 % starts.len()],
            );
            motor.step(&level, &mut state, intent);
            state
        };
        (0..600).map(step).collect::<Vec<_>>()
    };
    let mut shared = Navigator::new(&level, &motor);
    let fresh = shared.clone();
    for &from in starts.iter().step_by(5) {
        assert_eq!(path(&mut shared, from), path(&mut fresh.clone(), from));
    }
}

#[test]
fn nonsense_observations_get_an_intent_and_no_panic() {
    let level = levels::random(1, 16, 8);
    for body in [Body::default(), body(|body| (body.acceleration, body.air_jumps) = (Some(30.0), 1))] {
        let mut navigator = Navigator::new(&level, &motor(&body));
        let mut hunter = Hunter::default();
        let mut rng = Rng::new(0);
        for _ in 0..100 {
            let mut number =
                || [f32::NAN, f32::INFINITY, -1e9, 0.0, 3.5, 6.5625, -2.0][rng.below(7) as usize];
            let mut observation = || {
                Observation::new([number(), number()], [number(), number()])
                    .with_velocity([number(), number()])
            };
            let me = observation();
            let target = observation();
            let mut footing = || [Footing::Ground, Footing::Air, Footing::Ladder][rng.below(3) as usize];
            let intent = hunter.pursue(
                Situation::new(&level, me.with_footing(footing())),
                &mut navigator,
                target.with_footing(footing()),
            );
            assert!(intent.x.abs() <= 1.0 && intent.y.abs() <= 1.0);
        }
        let me = navigator.graph().motor().place(&level, levels::starts(&level, &motor(&body))[0]).unwrap();
        let me = navigator.graph().motor().observe(&me);
        hunter.pursue(Situation::new(&level, me), &mut navigator, Cell::new(i32::MIN, i32::MAX));
        assert_eq!(hunter.state(), HunterState::Unreachable);
    }
}

#[test]
fn bodies_at_the_ends_of_every_range_bake_and_run() {
    let level: Level = "..H......\n..H.=..#.\n..H....#.\n./H..^.#.\n####.####".parse().unwrap();
    for seed in 0..40 {
        let mut rng = Rng::new(seed);
        let mut end = |low: f32, high: f32| if rng.below(2) == 0 { low } else { high };
        let extreme = body(|body| {
            (body.width, body.height) = (end(0.05, 1.0), end(0.05, 16.0));
            (body.run_speed, body.air_speed) = (end(0.1, 200.0), Some(end(0.0, 200.0)));
            (body.acceleration, body.air_acceleration) = (Some(end(0.5, 1e5)), Some(end(0.0, 1e5)));
            (body.jump_height, body.gravity) = (end(0.0, 64.0), end(1.0, 2000.0));
            (body.max_fall_speed, body.max_slope, body.climb_speed) =
                (end(0.5, 200.0), end(0.0, 90.0), end(0.0, 200.0));
        });
        let Ok(motor) = baddie::platformer::Motor::new(&extreme, end(10.0, 30.0) as u32) else { continue };
        let mut navigator = Navigator::new(&level, &motor);
        let trip = navigator.trip(&level, [0, 3], [3, 3]).unwrap();
        assert_eq!(
            trip.reachable,
            navigator.graph().why_no_route([0, 3], [3, 3]).unwrap().is_none(),
            "seed {seed}"
        );
        assert_eq!(trip.arrived, trip.reachable, "seed {seed}: {extreme:?}");
    }
}
