//! The samples, restored onto levels that have been patched since.

use baddie::{Actor, Cell, Flag, Footing, Level, Rng};

use super::snapshots::{enemy, is_caught, until};
use super::stage::*;
use super::*;

/// A level's tiles in another of any size.
fn resized(old: &Level, [width, height]: [i32; 2]) -> Level {
    let mut new = Level::new(width, height).unwrap();
    old.tiles().for_each(|(cell, tile)| _ = new.set(cell, tile));
    new
}

fn wider(rows: &str) -> Sim {
    let old = level(rows);
    let mut sim = Sim::new(World::Platformer, resized(&old, [old.width() + 7, old.height() + 2]));
    sim.learn(&sprinter("hunter", 2.0));
    sim
}

fn open_wider(name: &str, rows: &str) -> Sim {
    let mut sim = wider(rows);
    let adapted = sim.restore_adapted(&Snapshot::from_bytes(first(name)).unwrap()).unwrap();
    assert!(adapted.is_other_level && adapted.moved.is_empty(), "{name}: {adapted:?}");
    assert_resaves(&sim, &wider(rows), name);
    sim
}

#[test]
fn hunters_of_version_1_finish_their_moves_in_a_larger_level() {
    let jumps = ["default", "inertia", "margin"].into_iter().flat_map(|body| {
        ["take-off", "rising", "falling"].map(|moment| (format!("jump-{body}-{moment}"), PIT))
    });
    let air_jumps = ["take-off", "before", "after"].map(|moment| (format!("air-jump-{moment}"), CHASM));
    for (name, rows) in jumps.chain(air_jumps).chain([("ladder".into(), TOWER)]) {
        let mut sim = open_wider(&name, rows);
        assert_ne!(enemy(&sim).observation().footing(), Footing::Ground, "{name}");
        until(&mut sim, &name, is_caught);
    }
}

#[test]
fn other_brains_of_version_1_keep_their_timers_and_aims() {
    let is_struck = |sim: &Sim| sim.events().iter().any(|event| matches!(event, baddie::Event::Hurt { .. }));
    assert_eq!(until(&mut open_wider("guard-winding-up", ARENA), "guard", is_struck), 89);
    let rests = |sim: &Sim| enemy(sim).state() == "rest";
    assert_eq!(until(&mut open_wider("blueprint-hunter", ARENA), "blueprint", rests), 121);
    until(&mut open_wider("fighter-evading", ARENA), "fighter", |sim| enemy(sim).health() == 2);
    until(&mut open_wider("fighter-crossing", ARENA), "fighter", |sim| enemy(sim).state() == "attack");
}

#[test]
fn every_brain_of_each_version_outlives_random_patches() {
    let mut rng = Rng::new(16);
    let mut moved = 0;
    let fresh = |level: Level| {
        let mut sim = Sim::new(World::Platformer, level);
        sim.learn(&brain_file());
        sim
    };
    let kept = |actor: &Actor| {
        (actor.id(), actor.health(), actor.state(), actor.facing(), actor.brain().map(Params::list))
    };
    for version in VERSIONS {
        let snapshot = Snapshot::from_bytes(versioned("snapshot", version, Vec::new)).unwrap();
        let mut exact = fresh(LEVEL.parse().unwrap());
        exact.restore(&snapshot).unwrap();
        for round in 0..40 {
            let size = [12 + rng.below(24), 5 + rng.below(6)];
            let mut patched = resized(&LEVEL.parse().unwrap(), size.map(|side| side as i32));
            for _ in 0..=rng.below(20) {
                let cell = Cell::from(size.map(|side| rng.below(side) as i32));
                patched.set(cell, [Tile::Solid, Tile::Solid, Tile::Hazard, Tile::Empty][round % 4]).unwrap();
            }
            let mut sim = fresh(patched.clone());
            moved += sim.restore_adapted(&snapshot).unwrap().moved.len();
            assert!(sim.actors().map(kept).eq(exact.actors().map(kept)), "{version}, {round}");
            for actor in sim.actors().filter(|actor| actor.is_alive()) {
                let centre = actor.observation().position();
                let cell = [centre.x, centre.y].map(|at| at.floor() as i32);
                assert!(
                    sim.level().tile(cell) != Tile::Solid && !sim.level().has(cell, Flag::Hazard),
                    "{actor:?}"
                );
            }
            assert_resaves(&sim, &fresh(patched), "snapshot");
        }
    }
    assert!(moved > 80, "{moved}");
}

#[test]
fn a_brain_of_each_version_plans_for_the_level_that_it_is_given() {
    let small = level("...... ...... ##.###");
    for version in VERSIONS {
        let mut brain = Brain::named(World::Topdown, "skull").unwrap();
        brain
            .restore_adapted(&Snapshot::from_bytes(versioned("brain", version, Vec::new)).unwrap(), &small)
            .unwrap();
        assert_eq!((brain.name(), brain.state()), ("hunter", "chase"));
        let mut sim = Sim::new(World::Platformer, small.clone());
        sim.add_player(Placement::new("player", [0, 1])).unwrap();
        sim.add_enemy(Placement::new("enemy", [5, 1]), brain).unwrap();
        until(&mut sim, "brain", is_caught);
    }
}
