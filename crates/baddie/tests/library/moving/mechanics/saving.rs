//! Snapshots and recordings among moving parts.

use std::collections::HashSet;

use baddie::{Recording, Rng};

use super::*;

fn fairground() -> Level {
    let mut level = hall();
    level.add_mover(mover(Tile::OneWay, [4.0, 19.5, 4.0, 0.5], [10.0, 17.0], 3.0)).unwrap();
    level.add_spring(Spring::new([12, FLOOR - 1], 4.0)).unwrap();
    for column in [2, 5, 9, 16] {
        let mut link = Link::new([column, FLOOR - 1], [column + 5, FLOOR - 1]);
        (link.name, link.time, link.both_ways, link.is_custom) =
            (format!("door {column}"), 0.2, true, column == 9);
        level.add_link(link).unwrap();
    }
    level
}

/// Does something that a game might, whether or not it is allowed just now.
fn meddle(sim: &mut Sim, rng: &mut Rng) {
    let actor = ActorId::from(u64::from(rng.below(3)));
    let index = rng.below(5) as usize;
    let cell = [rng.below(20) as i32, FLOOR - 1];
    let [x, y] = [0; 2].map(|_| rng.below(3) as f32 - 1.0);
    let _ = match rng.below(100) {
        0 => sim.set_link_open(index, x >= 0.0),
        1 => sim.set_link_team(index, (x > 0.0).then_some("enemies")),
        2 => sim.set_mover_state(index, MoverState::ALL[rng.below(3) as usize]),
        3 if index == 0 => sim.add_link(Link::new(cell, [3, 15])).map(drop),
        3 if index == 1 => {
            sim.add_mover(mover(Tile::Solid, [14.0, 19.0, 2.0, 1.0], [20.0, 15.0], 2.0)).map(drop)
        }
        4 => sim.revive(actor, cell, 1),
        5 => sim.knock_back(actor, [8.0 * x, -4.0]),
        6..10 => sim.report_mover(index, [6.0 + 6.0 * rng.unit(), 19.0]),
        10..20 => sim.finish_link(actor),
        20..40 => sim.set_intent(actor, Intent::new(x, y)),
        _ => Ok(()),
    };
}

#[test]
fn a_run_among_parts_rolls_back_and_replays() {
    for (world, rate) in [(World::Platformer, 60), (World::Platformer, 25), (World::Topdown, 30)] {
        let mut sim = at_rate(world, fairground(), rate);
        let mut rng = Rng::new(5);
        let mut seen = HashSet::new();
        for column in [1, 6, 10] {
            sim.add_player(Placement::new("player", [column, FLOOR - 1])).unwrap();
        }
        let mut recording = Recording::new(&sim);
        let mut peer = Sim::new(world, fairground());
        let start = sim.snapshot();
        for tick in 0..1200 {
            meddle(&mut sim, &mut rng);
            if tick % 3 == 0 {
                peer.restore(&start).unwrap();
            }
            peer.restore(&sim.snapshot()).unwrap();
            assert!(peer.level() == sim.level());
            peer.step_twice().unwrap();
            assert_eq!(recording.step(&mut sim).unwrap(), peer.events());
            assert_eq!((sim.snapshot(), sim.hash()), (peer.snapshot(), peer.hash()));
            seen.extend(kinds(sim.events()));
        }
        assert!(
            seen.contains("LeftLink") && seen.contains("Sprung") == (world == World::Platformer),
            "{seen:?}"
        );
        assert_eq!(
            Recording::from_bytes(&recording.to_bytes()).unwrap().first_difference(&[]).unwrap(),
            None
        );
    }
}

#[test]
fn a_patched_level_keeps_its_rider_its_traveller_and_its_shut_door() {
    let mut sim = at_rate(World::Platformer, fairground(), 30);
    let rider = sim.add_player(Placement::new("rider", [6, FLOOR - 1])).unwrap();
    let traveller = sim.add_player(Placement::new("traveller", [16, FLOOR - 1])).unwrap();
    crate::support::run(&mut sim, 30);
    sim.set_intent(traveller, Intent::new(0.0, -1.0)).unwrap();
    sim.step();
    sim.set_link_open(1, false).unwrap();

    let mut bare = Sim::new(World::Platformer, hall());
    bare.restore_adapted(&sim.snapshot()).unwrap();
    assert!(matches!(bare.step()[0], Event::LeftLink { cell, .. } if cell.column == 16));

    let mut level = hall();
    level.add_link(Link::new([0, 0], [1, 0])).unwrap();
    level.add_mover(sim.level().movers()[0].clone()).unwrap();
    fairground().links().iter().for_each(|link| _ = level.add_link(link.clone()).unwrap());
    let mut patched = Sim::new(World::Platformer, level);
    assert_eq!(patched.restore_adapted(&sim.snapshot()).unwrap().moved, []);
    assert_eq!(
        Vec::from_iter(patched.level().links().iter().map(|link| link.is_open)),
        [true, true, false, true, true]
    );
    for sim in [&mut sim, &mut patched] {
        crate::support::run(sim, 20);
    }
    for actor in [rider, traveller] {
        assert_eq!(patched.actor(actor).unwrap().observation(), sim.actor(actor).unwrap().observation());
    }
    assert_eq!(patched.actor(traveller).unwrap().cell().column, 21);
}
