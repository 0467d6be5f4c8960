use std::sync::atomic::{AtomicU32, Ordering};

use baddie::blueprint::{Behaviour, Blueprint, Design, State};
use baddie::platformer::{Body, Graph, Hunter, Motor, Navigator};
use baddie::{
    Brain, Error, Event, Intent, Legs, Level, Noise, ParamValue, Params, Placement, Recording, Rng, Sim,
    Situation, Snapshot, Tile, Unreadable, World,
};
use baddie_testkit::rooms::{open_cells, pick, scattered};

const GAP: &str = "...........\n...........\n...........\n####...####\n####^^^####";

fn leap() -> Sim {
    let mut sim = Sim::new(World::Platformer, GAP.parse().unwrap());
    sim.add_player(Placement::new("player", [9, 2])).unwrap();
    sim.add_enemy(Placement::new("enemy", [1, 2]), Hunter::default()).unwrap();
    sim
}

fn cause<T: std::fmt::Debug>(result: Result<T, Error>) -> Unreadable {
    match result {
        Err(Error::Unreadable { cause, .. }) => cause,
        other => panic!("{other:?}"),
    }
}

/// Something that a game might do between two ticks.
pub fn meddle(sim: &mut Sim, rng: &mut Rng) {
    let ids = Vec::from_iter(sim.actors().map(|actor| actor.id()));
    let id = pick(rng, &ids);
    let cell = pick(rng, &open_cells(sim.level(), [1, 1]));
    let lean = [0; 2].map(|_| rng.below(3) as f32 - 1.0);
    match rng.below(100) {
        0 => sim.set_tile(cell, pick(rng, &[Tile::Solid, Tile::Pill, Tile::Health])).unwrap(),
        1 => sim.set_cost(cell, 9).unwrap(),
        2 if id != ids[0] => sim.remove(id).unwrap(),
        3 => _ = sim.knock(id, cell.centre(), lean.map(|lean| 5.0 * lean)),
        4 => sim.make_noise(Noise::new(cell.centre(), 20.0)),
        5..10 => {
            let world = sim.world();
            let names = Vec::from_iter(Brain::ALL.iter().filter(|brain| brain.0 == world));
            let mut brain = Brain::named(world, pick(rng, &names).1).unwrap();
            // Searches that take many ticks are where a cache would show.
            brain.set("search_budget", ParamValue::Number(pick(rng, &[3.0, 20.0, 5000.0]))).ok();
            brain.set("reaction_time", ParamValue::Number(0.2)).ok();
            sim.add_enemy(Placement::new("", cell), brain).ok();
        }
        10..20 => sim.set_intent(ids[0], Intent::new(lean[0], lean[1]).with_jump(rng.below(2) == 0)).unwrap(),
        _ => {}
    }
}

pub fn random_sim(seed: u64) -> (Sim, Rng) {
    let mut rng = Rng::new(seed);
    let mut level = scattered(&mut rng, [20, 10], 0.1, &[Tile::Solid]);
    (0..20).for_each(|column| level.set([column, 9], Tile::Solid).unwrap());
    let at = pick(&mut rng, &open_cells(&level, [1, 1]));
    let mut sim = Sim::new(World::ALL[seed as usize % World::ALL.len()], level);
    sim.add_player(Placement::new("player", at).with_health(99, 99)).unwrap();
    (sim, rng)
}

#[test]
fn a_restored_game_with_cold_caches_goes_on_exactly_as_the_unbroken_one() {
    for seed in 0..24 {
        let (mut sim, mut rng) = random_sim(seed);
        let fresh = sim.clone();
        let mut restored = sim.clone();
        for tick in 0..400 {
            meddle(&mut sim, &mut rng);
            if tick % 40 == 0 || sim.world() != World::Platformer {
                restored = fresh.clone();
            }
            restored.restore(&sim.snapshot()).unwrap();
            // This forgets the searches, without the cost of baking again.
            let graphs =
                Vec::from_iter(restored.actors().find_map(|actor| restored.graph(actor.id())).cloned());
            graphs.into_iter().for_each(|graph| restored.add_graph(graph));
            assert_eq!(restored.step(), sim.step(), "seed {seed}, tick {tick}");
            assert_eq!(restored.snapshot(), sim.snapshot(), "seed {seed}, tick {tick}");
        }
    }
}

#[test]
fn a_recording_holds_whatever_the_game_did_and_names_the_first_tick_that_differs() {
    for seed in 0..6 {
        let (mut sim, mut rng) = random_sim(seed);
        let mut recording = Recording::new(&sim);
        let mut middle = sim.snapshot();
        for tick in 1..=300 {
            meddle(&mut sim, &mut rng);
            recording.step(&mut sim).unwrap();
            match tick {
                100 => middle = sim.snapshot(),
                200 => {
                    sim.restore(&middle).unwrap();
                    recording.truncate(100);
                }
                _ => {}
            }
        }
        let recording = Recording::from_bytes(&recording.to_bytes()).unwrap();
        assert_eq!((recording.ticks(), recording.first_difference(&[])), (200, Ok(None)));
    }

    let walker = |stops_at: u32| {
        let walk = Behaviour::custom("walk", move |moment| {
            Intent::new(f32::from(moment.ticks_in_state() < stops_at), 0.0)
        });
        Blueprint::new(Design::new("walker", World::Topdown).state(State::new("walk", walk))).unwrap()
    };
    let mut sim = Sim::new(World::Topdown, ".........".parse().unwrap());
    sim.add_enemy(Placement::new("", [0, 0]), walker(99).brain()).unwrap();
    let mut recording = Recording::new(&sim);
    (0..60).for_each(|_| _ = recording.step(&mut sim).unwrap());
    assert_eq!(recording.first_difference(&[walker(40)]), Ok(Some(41)));
    assert_eq!(cause(recording.first_difference(&[])), Unreadable::UnknownBlueprint("walker".into()));
    assert!(recording.start(&[]).unwrap_err().to_string().starts_with("this recording has the brain"));
    assert_eq!(cause(recording.step(&mut leap())), Unreadable::OtherLevel);
}

#[test]
fn a_brain_alone_is_saved_in_mid_jump() {
    let level: Level = GAP.parse().unwrap();
    let motor = Motor::new(&Body::default(), 60).unwrap();
    let fresh = Navigator::new(&level, &motor);
    let players = [motor.observe(&motor.place(&level, [9, 2]).unwrap())];
    let mut hunter = Hunter::default();
    let mut navigator = fresh.clone();
    let mut body = motor.place(&level, [1, 2]).unwrap();
    for _ in 0..90 {
        let mut restored = Brain::named(World::Flight, "ace").unwrap();
        restored.restore(&Brain::from(hunter.clone()).snapshot()).unwrap();
        let situation = || Situation::new(&level, motor.observe(&body)).with_opponents(&players);
        let intent = hunter.think(situation(), &mut navigator);
        assert_eq!(restored.think(situation(), Legs::platformer(&mut fresh.clone())), intent);
        assert_eq!(Hunter::try_from(restored).unwrap().current_move(), hunter.current_move());
        motor.step(&level, &mut body, intent);
    }
    assert!(motor.observe(&body).overlaps(&players[0]));
}

#[test]
fn no_entry_event_fires_twice_after_a_restore() {
    let mut sim = leap();
    assert!(sim.step().iter().any(|event| matches!(event, Event::Started { .. })));
    let mut restored = leap();
    restored.restore(&sim.snapshot()).unwrap();
    assert_eq!((restored.events().len(), restored.step().len()), (0, 0));
}

#[test]
fn the_sync_test_fails_on_an_impure_behaviour_and_passes_on_a_pure_one() {
    let calls = AtomicU32::new(0);
    let impure = Behaviour::custom("", move |_| {
        Intent::new(f32::from(calls.fetch_add(1, Ordering::Relaxed) >= 9), 0.0)
    });
    let pure = Behaviour::custom("", |moment| {
        moment.memory_mut()[0] += moment.rng().below(3) as i32;
        Intent::new(f32::from(moment.memory()[0] >= 9), 0.0)
    });
    let results = [impure, pure].map(|behaviour| {
        let blueprint =
            Blueprint::new(Design::new("counter", World::Topdown).state(State::new("count", behaviour)));
        let mut sim = Sim::new(World::Topdown, ".....".parse().unwrap());
        sim.add_enemy(Placement::new("abacus", [0, 0]), blueprint.unwrap().brain()).unwrap();
        (0..30).try_for_each(|_| sim.step_twice().map(drop)).map_err(|error| error.to_string())
    });
    assert!(
        results[0]
            .as_ref()
            .unwrap_err()
            .starts_with("tick 5 went differently when it was run again, first for \"abacus\"")
    );
    assert_eq!(results[1], Ok(()));
}

#[test]
fn bytes_that_are_cut_off_damaged_newer_or_something_else_are_refused() {
    let mut sim = leap();
    let mut recording = Recording::new(&sim);
    (0..30).for_each(|_| _ = recording.step(&mut sim).unwrap());
    let level = sim.level();
    let motor = Motor::new(&Body::default(), 60).unwrap();
    type Loader<'a> = &'a dyn Fn(&[u8]) -> Result<(), Error>;
    let kinds: [(Vec<u8>, Loader<'_>); 3] = [
        (sim.snapshot().as_bytes().into(), &|bytes| Snapshot::from_bytes(bytes).map(drop)),
        (recording.to_bytes(), &|bytes| Recording::from_bytes(bytes).map(drop)),
        (Graph::bake(level, &motor).to_bytes(), &|bytes| Graph::from_bytes(bytes, level, &motor).map(drop)),
    ];
    for (index, (bytes, load)) in kinds.iter().enumerate() {
        assert_eq!(load(bytes), Ok(()));
        assert_eq!(cause(load(&kinds[(index + 1) % 3].0)), Unreadable::OtherKind);
        assert_eq!(cause(load(b"format = 1")), Unreadable::OtherKind);
        assert_eq!(cause(load(&[bytes, &b"\n"[..]].concat())), Unreadable::Damaged);
        for at in 0..bytes.len() {
            assert_eq!(cause(load(&bytes[..at])), Unreadable::CutOff);
            let mut changed = bytes.clone();
            changed[at] ^= 4;
            match (at, cause(load(&changed))) {
                (7, cause) => assert_eq!(cause, Unreadable::Newer(changed[7])),
                (16.., cause) => assert_eq!(cause, Unreadable::Damaged),
                _ => {}
            }
        }
    }
}

#[test]
fn a_refused_snapshot_leaves_the_game_as_it_was() {
    let mut sim = leap();
    (0..30).for_each(|_| _ = sim.step());
    let before = sim.snapshot();
    let elsewhere = Sim::new(World::Platformer, "..\n##".parse().unwrap());
    assert_eq!(cause(sim.restore(&elsewhere.snapshot())), Unreadable::OtherLevel);
    assert_eq!(cause(sim.restore(&Brain::from(Hunter::default()).snapshot())), Unreadable::OtherKind);

    let statue =
        Blueprint::new(Design::new("statue", World::Platformer).state(State::new("", Behaviour::stand())))
            .unwrap();
    let mut other = leap();
    other.set_tile([0, 0], Tile::Solid).unwrap();
    other.add_enemy(Placement::new("", [2, 2]), statue.brain()).unwrap();
    assert_eq!(cause(sim.restore(&other.snapshot())), Unreadable::UnknownBlueprint("statue".into()));
    assert_eq!(sim.snapshot(), before);
    sim.learn(&statue);
    assert_eq!((sim.restore(&other.snapshot()), sim.hash()), (Ok(()), other.hash()));
}

#[test]
fn a_stored_graph_equals_a_baked_one_and_a_stale_one_is_noticed() {
    let mut level: Level = GAP.parse().unwrap();
    let mut body = Body::default();
    body.acceleration = Some(30.0);
    let motor = Motor::new(&body, 60).unwrap();
    let graph = Graph::bake(&level, &motor);
    assert_eq!(Graph::from_bytes(&graph.to_bytes(), &level, &motor).as_ref(), Ok(&graph));
    for other in [Motor::new(&Body::default(), 60), Motor::new(&body, 50)] {
        assert_eq!(
            cause(Graph::from_bytes(&graph.to_bytes(), &level, &other.unwrap())),
            Unreadable::OtherBody
        );
    }
    level.set([5, 3], Tile::Solid).unwrap();
    assert_eq!(cause(Graph::from_bytes(&graph.to_bytes(), &level, &motor)), Unreadable::OtherLevel);
}
