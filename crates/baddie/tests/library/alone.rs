//! Any brain, run through `Brain` with no simulation, against the same in one.

use baddie::blueprint::{Behaviour, Blueprint, Design, State};
use baddie::topdown::{Body, Guard, GuardParams, Navigator};
use baddie::{Brain, Cell, Crowd, Error, Event, Legs, Level, Placement, Presence, Sim, Situation, World};

fn running(name: &str) -> Brain {
    let state = State::new("all", Behaviour::named(World::Topdown, name).unwrap());
    Blueprint::new(Design::new("file", World::Topdown).state(state)).unwrap().brain().into()
}

fn named(name: &str) -> Brain {
    Brain::named(World::Topdown, name).unwrap()
}

#[test]
fn a_brain_chosen_by_name_moves_and_catches_as_it_does_in_a_simulation() {
    let level: Level = "..............".parse().unwrap();
    for mut brain in [named("alma"), named("hunter"), named("medusa"), running("alma"), running("medusa")] {
        let mut sim = Sim::new(World::Topdown, level.clone());
        let player = sim.add_player(Placement::new("player", [12, 0])).unwrap();
        let enemy = sim.add_enemy(Placement::new("enemy", [1, 0]), brain.clone()).unwrap();
        let players = [sim.actor(player).unwrap().observation()];

        let motor = brain.topdown_motor(&Body::default(), 60).unwrap();
        let mut body = motor.place(&level, [1, 0]).unwrap();
        let mut navigator = Navigator::new();
        let mut crowd = Crowd::new();
        crowd.set(&players[0], Presence::Player);
        while sim.outcome().is_none() {
            let situation =
                |body| Situation::new(&level, motor.observe(&body).with_id(1)).with_opponents(&players);
            let intent = brain.think(situation(body), Legs::topdown(&motor, &mut navigator));
            motor.step_among(&level, &mut crowd, 1, &mut body, intent);
            let seen = brain.gaze(situation(body), Legs::topdown(&motor, &mut navigator));
            let caught = seen.is_some() || brain.is_harmful() && motor.observe(&body).overlaps(&players[0]);

            let changes =
                sim.step().iter().filter(|event| matches!(event, Event::StateChanged { .. })).count();
            assert_eq!(motor.observe(&body).position(), sim.actor(enemy).unwrap().observation().position());
            assert_eq!((caught, brain.changes().count()), (sim.outcome().is_some(), changes), "{brain:?}");
            assert!(sim.tick() < 600);
        }
    }
}

#[test]
fn a_ghost_run_by_a_blueprint_is_frightened_and_eaten_like_any_other() {
    let [built_in, from_a_file] = [named("ghost"), running("ghost")].map(|brain| {
        let mut sim = Sim::new(World::Topdown, "........".parse().unwrap());
        sim.add_player(Placement::new("player", [3, 0])).unwrap();
        let ghost = sim.add_enemy(Placement::new("ghost", [0, 0]), brain).unwrap();
        sim.step();
        sim.set_tile([3, 0], baddie::Tile::Pill).unwrap();
        let mut states = Vec::from_iter((0..240).map(|_| {
            sim.step();
            sim.actor(ghost).unwrap().brain().unwrap().clone().ghost_mut().unwrap().state().name()
        }));
        states.dedup();
        states
    });
    assert!(built_in.contains(&"frightened") && built_in.contains(&"eaten"), "{built_in:?}");
    assert_eq!(built_in, from_a_file);
}

#[test]
fn a_route_that_leaves_the_level_is_refused() {
    let mut sim = Sim::new(World::Topdown, "....".parse().unwrap());
    let mut params = GuardParams::default();
    params.duty.route = vec![Cell::new(1, 0), Cell::new(99, 99)];
    let added = sim.add_enemy(Placement::new("guard", [0, 0]), Guard::new(params).unwrap());
    assert!(matches!(added, Err(Error::OutsideLevel { .. })));
}
