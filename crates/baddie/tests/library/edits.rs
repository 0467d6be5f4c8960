use baddie::platformer::{Baker, Body, Graph, HunterParams, Progress};
use baddie::{Event, Level, Outcome, Rng, Tile};
use baddie_testkit::bodies::{self, motor};
use baddie_testkit::levels::{self, random_cell, random_tile};

use baddie_testkit::overlap::overlapped;

use crate::support::{Case, run};

fn rebakes_equal_full_bakes(seed: u64, body: &Body, mut level: Level, rounds: u32) {
    let mut rng = Rng::new(seed);
    let motor = motor(body);
    let mut graph = Graph::bake(&level, &motor);
    for round in 0..rounds {
        for _ in 0..=rng.below(2) * rng.below(4) {
            level.set(random_cell(&mut rng, &level), random_tile(&mut rng)).unwrap();
        }
        graph.update(&level);
        assert!(graph == Graph::bake(&level, &motor), "seed {seed}, round {round}");
    }
}

#[test]
fn a_rebake_equals_a_full_bake() {
    for seed in 0..6 {
        let (width, height) = [(40, 10), (12, 30)][seed as usize % 2];
        rebakes_equal_full_bakes(seed, &Body::default(), levels::random(seed, width, height), 12);
    }
}

#[test]
fn a_rebake_equals_a_full_bake_for_other_bodies() {
    for (seed, (_, body)) in (0..).zip(bodies::standard()) {
        rebakes_equal_full_bakes(seed, &body, levels::random(seed, 24, 6), 2);
    }
}

#[test]
fn one_edit_rebakes_a_small_part_of_a_long_level() {
    let mut level = levels::random(1, 400, 14);
    let motor = motor(&Body::default());
    let Progress::OutOfSteps { total, .. } = Baker::new(&level, &motor).advance(0) else {
        panic!("nothing to bake")
    };
    let mut graph = Graph::bake(&level, &motor);
    assert_eq!(graph.update(&level), 0);
    level.set([200, 9], Tile::floor(0.25, 0.5)).unwrap();
    assert!((1..total / 8).contains(&graph.update(&level)));
    // Only the floor's heights change.
    level.set([200, 9], Tile::floor(0.5, 0.25)).unwrap();
    graph.update(&level);
    assert_eq!(graph, Graph::bake(&level, &motor));
}

#[test]
fn a_level_of_another_size_is_baked_afresh() {
    let motor = motor(&Body::default());
    let other = levels::random(2, 20, 8);
    let mut graph = Graph::bake(&levels::random(1, 12, 9), &motor);
    graph.update(&other);
    assert_eq!(graph, Graph::bake(&other, &motor));
}

#[cfg(feature = "threads")]
#[test]
fn any_number_of_threads_bakes_the_same_graph() {
    let level = levels::random(3, 120, 14);
    let motor = motor(&Body::default());
    let alone = Baker::new(&level, &motor).finish();
    for threads in [2, 5] {
        let mut baker = Baker::new(&level, &motor).with_threads(threads);
        assert_ne!(baker.advance(50), Progress::Done);
        assert_eq!(baker.finish(), alone);
    }
}

#[test]
fn a_waiting_hunter_sets_off_when_a_bridge_appears() {
    let (mut sim, _, enemy) =
        Case::new("E.............P ###.........###").sim(&Body::default(), HunterParams::default());
    run(&mut sim, 120);
    assert_eq!(sim.actor(enemy).unwrap().state(), "unreachable");
    sim.set_tile([7, 1], Tile::OneWay).unwrap();
    let events = run(&mut sim, 15);
    assert!(
        matches!(events[..], [Event::TileChanged { .. }, Event::StateChanged { to: "chase", .. }, ..]),
        "{events:?}"
    );
    run(&mut sim, 200);
    assert_eq!(sim.outcome(), Some(Outcome::Caught));
}

#[test]
fn a_hunter_in_mid_jump_turns_back_when_its_landing_vanishes() {
    let (mut sim, _, enemy) =
        Case::new("E.............P ####...#...####").sim(&Body::default(), HunterParams::default());
    while !sim.step().iter().any(|event| matches!(event, Event::Jumped { .. })) {}
    run(&mut sim, 8);
    sim.set_tile([7, 1], Tile::Empty).unwrap();
    run(&mut sim, 300);
    assert_eq!(
        (sim.actor(enemy).unwrap().state(), sim.actor(enemy).unwrap().cell().column),
        ("unreachable", 3)
    );
}

#[test]
fn a_hunter_carries_on_through_any_edits() {
    for seed in 0..12 {
        let level = levels::random(seed, 14, 7);
        let mut rng = Rng::new(seed);
        let starts = levels::starts(&level, &motor(&Body::default()));
        let case = Case { enemy: starts[0], player: *starts.iter().max().unwrap(), level, sign: 1.0 };
        let (mut sim, ..) = case.sim(&Body::default(), HunterParams::default());
        for tick in 0..200 {
            if tick % 5 == 4 {
                sim.set_tile(random_cell(&mut rng, sim.level()), random_tile(&mut rng)).unwrap();
            }
            sim.step();
            let mut living = sim.actors().filter(|actor| actor.is_alive());
            assert_eq!(
                living.find_map(|actor| overlapped(sim.level(), &actor.observation())),
                None,
                "seed {seed}"
            );
        }
    }
}

#[test]
fn the_place_that_a_hunter_is_running_to_can_vanish() {
    let (mut sim, _, enemy) = Case::new("E......P ########").sim(&Body::default(), HunterParams::default());
    run(&mut sim, 4);
    [6, 7].into_iter().for_each(|column| sim.set_tile([column, 1], Tile::Empty).unwrap());
    for _ in 0..200 {
        sim.step();
    }
    assert!(sim.actor(enemy).is_some_and(|enemy| enemy.is_alive()));
}
