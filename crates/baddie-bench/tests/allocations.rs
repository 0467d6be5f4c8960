//! Once its lists have grown, a simulation's tick allocates nothing.

use allocation_counter::measure;
use baddie::{Brain, World};
use baddie_bench::cast::{self, Stage};

const ENEMIES: u16 = 8;
const TICKS: u32 = 5000;
/// Every cache of searches has to fill first, and every list to meet its longest.
const MOST_ROUNDS: u32 = 20;

/// The allocations in each tick of a round that has an enemy in it, with the game's own calls between them left out.
fn allocations(stage: &mut Stage) -> Vec<u64> {
    let tick = |_| {
        stage.direct().unwrap();
        (stage.enemies() > 0).then(|| measure(|| _ = stage.sim.step()).count_total)
    };
    (0..TICKS).map_while(tick).collect()
}

/// The allocations of each round, unless they end in one that has none and that some enemy lives through for `least` ticks.
fn unsettled(brain: &Brain, least: u32) -> Option<Vec<u64>> {
    let mut stage = Stage::new(brain.world()).unwrap();
    let mut counts = Vec::new();
    assert!(measure(|| _ = Stage::new(brain.world())).count_total > 0, "the counter is not counting");
    for _ in 0..MOST_ROUNDS {
        if stage.enemies() < 2 {
            stage.add(brain, ENEMIES).unwrap();
            stage.run(1).unwrap();
        }
        let round = allocations(&mut stage);
        counts.push(round.iter().sum());
        if counts.last() == Some(&0) && round.len() >= least as usize {
            return None;
        }
    }
    Some(counts)
}

fn assert_nothing_allocates(world: World) {
    let brains = cast::brains().unwrap().into_iter().filter(|(_, brain)| brain.world() == world);
    let counts = Vec::from_iter(brains.map(|(name, brain)| (name, unsettled(&brain, TICKS))));
    assert!(counts.iter().any(|(name, _)| name.ends_with(".toml")), "no brain file was tried");
    assert!(counts.iter().all(|(_, counts)| counts.is_none()), "{counts:?}");
}

#[test]
fn a_steady_platformer_tick_allocates_nothing() {
    assert_nothing_allocates(World::Platformer);
}

#[test]
fn a_steady_topdown_tick_allocates_nothing() {
    assert_nothing_allocates(World::Topdown);
}

#[test]
fn a_steady_flight_tick_allocates_nothing() {
    assert_nothing_allocates(World::Flight);
}

/// The weaver is left out, as a new enemy takes memory. Some walk into a pit within seconds.
#[test]
fn a_steady_tick_of_a_classic_allocates_nothing() {
    let folder =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenes/classics/brains")).unwrap();
    let paths = Vec::from_iter(
        folder.map(|entry| entry.unwrap().path()).filter(|path| !path.ends_with("weaver.toml")),
    );
    assert_eq!(paths.len(), 11);
    for path in paths {
        let brain = baddie_files::read_brain(&path, &Default::default()).unwrap().blueprint.brain();
        assert_eq!(unsettled(&brain.into(), TICKS / 20), None, "{path:?}");
    }
}
