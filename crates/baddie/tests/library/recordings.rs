//! A recording outlives the brains that made it.

use baddie::blueprint::{Behaviour, Blueprint, Design, State};
use baddie::flight::{Assist, Assistant};
use baddie::{Event, Intent, Level, Placement, Recording, Replayed, Sim, World, topdown};

use crate::snapshots::{meddle, random_sim};

/// What happened on the last tick, but for the brains' states.
fn deeds(sim: &Sim) -> String {
    let is_of_state = |event: &&Event| {
        matches!(event, Event::Started { .. } | Event::Stopped { .. } | Event::StateChanged { .. })
    };
    let events = Vec::from_iter(sim.events().iter().filter(|event| !is_of_state(event)));
    let bodies = Vec::from_iter(sim.actors().map(|actor| (actor.observation(), actor.intent())));
    format!("{events:?} {bodies:?} {:?} {:?}", sim.missiles(), sim.outcome())
}

fn always(world: World, behaviour: Behaviour) -> Blueprint {
    Blueprint::new(Design::new("enemy", world).state(State::new("busy", behaviour))).unwrap()
}

/// Records a crowd that runs one behaviour, and plays it back to brains that run another.
fn outlives(world: World, then: &str, now: Behaviour) -> String {
    let rows =
        ["............", "............", "....#.......", "............", "............", "############"];
    let mut sim = Sim::new(world, rows.join("\n").parse().unwrap());
    let player = sim.add_player(Placement::new("player", [10, 4]).with_health(99, 99)).unwrap();
    let blueprint = always(world, Behaviour::named(world, then).unwrap());
    for at in [[0, 4], [2, 0], [2, 2], [5, 0], [6, 4], [8, 1]] {
        sim.add_enemy(Placement::new("enemy", at), blueprint.brain()).unwrap();
    }
    let mut recording = Recording::new(&sim);
    let history = Vec::from_iter((0..400).map(|tick| {
        sim.set_intent(player, Intent::new([0.0, -1.0, 0.0, 1.0][tick / 100], 0.0)).unwrap();
        recording.step(&mut sim).unwrap();
        deeds(&sim)
    }));

    let recording = Recording::from_bytes(&recording.to_bytes()).unwrap();
    let today = [always(world, now)];
    assert!(recording.first_difference(&today).unwrap().is_some(), "{then}");
    let mut sim = recording.start(&today).unwrap();
    for (index, expected) in history.iter().enumerate() {
        let replayed = recording.play_as_recorded(index, &mut sim);
        assert_eq!((&deeds(&sim), replayed), (expected, Ok(Replayed::Same)), "{then}, tick {index}");
    }
    assert_eq!(recording.play_as_recorded(history.len(), &mut sim), Ok(Replayed::Ended));
    history.concat()
}

#[test]
fn moves_catches_and_strikes_are_played_as_recorded_whatever_the_brains_do_now() {
    for (world, then, other, shows) in [
        (World::Platformer, "hunter", "guard", "Caught"),
        (World::Platformer, "guard", "hunter", "Hurt"),
        (World::Topdown, "hunter", "guard", "Caught"),
        (World::Topdown, "guard", "hunter", "Hurt"),
        (World::Topdown, "alma", "medusa", "Caught"),
        (World::Topdown, "medusa", "hunter", "Caught"),
        (World::Flight, "ace", "auto-pilot", "Fired"),
    ] {
        for now in [Behaviour::stand(), Behaviour::named(world, other).unwrap()] {
            assert!(outlives(world, then, now).contains(shows), "{world} {then}");
        }
    }
}

#[test]
fn an_assisted_ship_flies_as_it_did() {
    let level: Level = ["........#"; 5].join("\n").parse().unwrap();
    let mut sim = Sim::new(World::Flight, level);
    let assistant = Assistant::new(Assist::ALL.iter().copied());
    let ship = sim.add_player(Placement::new("ship", [2, 2]).with_assistant(assistant)).unwrap();
    sim.set_intent(ship, Intent::new(1.0, 0.0)).unwrap();
    let mut recording = Recording::new(&sim);
    (0..120).for_each(|_| _ = recording.step(&mut sim).unwrap());

    let mut again = recording.start(&[]).unwrap();
    again.set_assistant(ship, Some(Assistant::default())).unwrap();
    let mut unhelped = again.clone();
    for index in 0..120 {
        assert_eq!(recording.play_as_recorded(index, &mut again), Ok(Replayed::Same));
        recording.play(index, &mut unhelped).unwrap();
    }
    assert!(again.outcome().is_none() && unhelped.outcome().is_some());
}

#[test]
fn a_body_that_is_not_where_it_was_is_noticed() {
    let mut sim = Sim::new(World::Topdown, "......".parse().unwrap());
    let enemy = sim.add_enemy(Placement::new("", [0, 0]), topdown::Hunter::default()).unwrap();
    let mut recording = Recording::new(&sim);
    recording.step(&mut sim).unwrap();
    let mut again = recording.start(&[]).unwrap();
    again.knock(enemy, [3.5, 0.5], [0.0; 2]).unwrap();
    assert_eq!(recording.play_as_recorded(0, &mut again), Ok(Replayed::Different));
}

#[test]
fn with_the_same_brains_all_is_as_it_was_from_any_snapshot() {
    for seed in 0..6 {
        let (mut sim, mut rng) = random_sim(seed);
        let mut recording = Recording::new(&sim);
        let mut snapshots = vec![sim.snapshot()];
        for _ in 0..200 {
            meddle(&mut sim, &mut rng);
            recording.step(&mut sim).unwrap();
            snapshots.push(sim.snapshot());
        }
        for index in (0..200).rev() {
            sim.restore(&snapshots[index]).unwrap();
            assert_eq!(recording.play_as_recorded(index, &mut sim), Ok(Replayed::Same));
            assert_eq!(sim.snapshot(), snapshots[index + 1], "seed {seed}, tick {index}");
        }
    }
}

#[test]
fn a_thousand_enemies_take_under_a_byte_a_tick_each() {
    let mut sim = Sim::new(World::Topdown, Level::new(200, 200).unwrap());
    sim.add_player(Placement::new("player", [199, 199])).unwrap();
    for index in 0..1000 {
        let at = [index % 40 * 3, index / 40 * 3];
        sim.add_enemy(Placement::new("", at), topdown::Hunter::default()).unwrap();
    }
    let mut recording = Recording::new(&sim);
    let before = recording.to_bytes().len();
    (0..240).for_each(|_| _ = recording.step(&mut sim).unwrap());
    let each = (recording.to_bytes().len() - before) as f32 / 240_000.0;
    assert!(each < 1.0, "{each}");
}
