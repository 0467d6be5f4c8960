//! What each format looked like when it was released. These files never change.
//!
//! The tests ask only what must hold whatever the brains become.

mod adapted;
mod graphs;
mod recordings;
mod snapshots;
mod stage;

use baddie::blueprint::Blueprint;
use baddie::{Brain, Intent, ParamValue, Params, Placement, Sim, Snapshot, Tile, World};
use baddie_files::{Vocabulary, read_brain};

use super::*;

const LEVEL: &str = include_str!("../../../frozen/level.txt");
const VERSIONS: [u8; 2] = [1, 2];

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("frozen")
}

/// `make` is called only to start a sample of a new version.
fn sample(name: &str, make: impl FnOnce() -> Vec<u8>) -> Vec<u8> {
    let path = folder().join(name);
    if !path.exists() && std::env::var_os("BADDIE_REWRITE").is_some() {
        std::fs::write(&path, make()).unwrap();
    }
    std::fs::read(path).unwrap_or_else(|error| panic!("{name}: {error}; BADDIE_REWRITE=1 makes a new one"))
}

fn versioned(name: &str, version: u8, make: impl FnOnce() -> Vec<u8>) -> Vec<u8> {
    let check = |bytes: Vec<u8>| {
        assert_eq!(bytes[b"baddie".len() + 1], version, "{name} is in another version");
        bytes
    };
    check(sample(&format!("{name}-{version}.bin"), || check(make())))
}

/// A sample of version 1, which only the release that wrote that version can make.
fn first(name: &str) -> Vec<u8> {
    versioned(name, 1, || panic!("{name} is lost"))
}

/// Every built-in brain and one from a file, a second into a run.
fn menagerie() -> Sim {
    let mut sim = Sim::new(World::Platformer, LEVEL.parse().unwrap());
    let player = sim.add_player(Placement::new("player", [22, 5]).with_health(99, 99)).unwrap();
    let brains = Brain::ALL.iter().filter_map(|&(world, name)| Brain::named(world, name));
    for (index, mut brain) in (0..).zip(brains.chain([brain_file().brain().into()])) {
        brain.set("fire", ParamValue::Switch(false)).ok();
        let at = match brain.world() {
            World::Platformer => [index % 8, 5],
            World::Topdown => [index, 3],
            _ => [index % 3 * 6, 0],
        };
        sim.add_enemy(Placement::new(brain.name(), at), brain).unwrap();
    }
    sim.set_intent(player, Intent::new(-0.25, 0.0)).unwrap();
    (0..60).for_each(|_| _ = sim.step());
    sim.set_tile([15, 5], Tile::SLOPE_UP).unwrap();
    sim
}

fn brain_file() -> Blueprint {
    read_brain(folder().join("brain-1.toml"), &Vocabulary::default()).unwrap().blueprint
}

/// Saved again and restored with empty caches, it goes on just as it does unbroken.
fn assert_resaves(sim: &Sim, fresh: &Sim, name: &str) {
    let mut unbroken = sim.clone();
    let mut restored = fresh.clone();
    restored.restore(&Snapshot::from_bytes(sim.snapshot().as_bytes()).unwrap()).unwrap();
    for _ in 0..90 {
        assert_eq!(restored.step(), unbroken.step(), "{name}");
    }
    assert_eq!(restored.snapshot(), unbroken.snapshot(), "{name}");
}

#[test]
fn a_snapshot_of_every_brain_opens_whole() {
    for version in VERSIONS {
        let bytes = versioned("snapshot", version, || menagerie().snapshot().as_bytes().into());
        let mut fresh = Sim::new(World::Topdown, LEVEL.parse().unwrap());
        fresh.learn(&brain_file());
        let mut sim = fresh.clone();
        sim.restore(&Snapshot::from_bytes(bytes).unwrap()).unwrap();
        assert_eq!((sim.tick(), sim.level().tile([15, 5])), (60, Tile::SLOPE_UP));
        assert!(version > 1 || sim.actors().count() == 18);
        let brains = Vec::from_iter(sim.actors().filter_map(|actor| Some((actor.name(), actor.brain()?))));
        assert!(brains.len() >= 17 && brains.iter().all(|(name, brain)| *name == brain.name()));
        assert_resaves(&sim, &fresh, "snapshot");
    }
}

#[test]
fn a_snapshot_of_a_brain_opens_whole() {
    for version in VERSIONS {
        let bytes = versioned("brain", version, || {
            menagerie().actors().find_map(|actor| actor.brain()).unwrap().snapshot().as_bytes().into()
        });
        let mut brain = Brain::named(World::Topdown, "skull").unwrap();
        brain.restore(&Snapshot::from_bytes(bytes).unwrap()).unwrap();
        assert_eq!((brain.world(), brain.name(), brain.state()), (World::Platformer, "hunter", "chase"));
        let mut again = Brain::named(World::Topdown, "skull").unwrap();
        again.restore(&brain.snapshot()).unwrap();
        assert_eq!(again.snapshot(), brain.snapshot());
    }
}
