//! Brain files and the binary formats. In a fuzzing build the library skips its checksums.

use std::sync::LazyLock;

use baddie::platformer::{Body, Graph, Motor};
use baddie::{Brain, Level, Placement, Recording, Sim, Snapshot, World};
use baddie_files::{LoadedBrain, Vocabulary};

/// The level and the brain file that all the seeds were made with.
static START: LazyLock<Sim> = LazyLock::new(|| {
    let level = include_str!("../../crates/baddie-determinism/frozen/level.txt");
    let text = include_str!("../../crates/baddie-determinism/frozen/brain-1.toml");
    let mut sim = Sim::new(World::Platformer, level.parse().unwrap());
    sim.learn(&LoadedBrain::parse(text, "brain-1", &Vocabulary::default()).unwrap().blueprint);
    sim
});

/// A file that loads must also draw and run.
pub fn brain(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let Some(brain) = super::accepted(LoadedBrain::parse(&text, "brain", &Vocabulary::default())) else {
        return;
    };
    let diagram = brain.blueprint.diagram();
    assert!(
        !(diagram.to_mermaid() + &diagram.to_dot())
            .contains(|letter: char| letter.is_control() && letter != '\n')
    );
    let mut sim = Sim::new(brain.blueprint.world(), "....\n####".parse().unwrap());
    sim.add_player(Placement::new("player", [3, 0])).unwrap();
    sim.add_enemy(Placement::new("enemy", [0, 0]), brain.blueprint.brain()).unwrap();
    (0..8).for_each(|_| _ = sim.step_twice().unwrap());
}

/// A refusal must change nothing, and what is accepted must save again.
pub fn snapshot(bytes: &[u8]) {
    let Ok(snapshot) = Snapshot::from_bytes(bytes) else { return };
    let mut sim = START.clone();
    match sim.restore(&snapshot) {
        Ok(()) => sim.restore(&sim.snapshot()).unwrap(),
        Err(_) => assert_eq!(sim.snapshot(), START.snapshot()),
    }
    // Each brain has its own migration from version 1.
    for &(world, name) in Brain::ALL {
        let mut brain = Brain::named(world, name).unwrap();
        if brain.restore(&snapshot).is_ok() {
            brain.restore(&brain.snapshot()).unwrap();
        }
    }
}

pub fn recording(bytes: &[u8]) {
    let Ok(recording) = Recording::from_bytes(bytes) else { return };
    let brains =
        recording.sources().map(|(name, text)| LoadedBrain::parse(text, name, &Vocabulary::default()));
    recording.start(&Vec::from_iter(brains.flatten().map(|brain| brain.blueprint))).ok();
}

/// A graph that loads must also be searchable.
pub fn graph(bytes: &[u8]) {
    let level: &Level = START.level();
    if let Ok(graph) = Graph::from_bytes(bytes, level, &Motor::new(&Body::default(), 60).unwrap()) {
        graph.reachable_cells([0, 5]).unwrap();
    }
}
