//! Hunters against a `runner` that is a tenth faster, on levels with [loops].

use baddie::{
    AnyBody, Brain, Cell, Level, Outcome, ParamValue, Params, Placement, Rng, Sim, SimConfig, Tile, World,
};

use crate::{levels, loops, rooms};

/// A chase that lasts this many ticks, which is a minute, is an escape.
pub const MINUTE: u64 = 3600;
/// No hunter starts nearer to the runner, in tiles.
const HEAD_START: i32 = 8;

/// Who hunts.
#[derive(Clone, Copy, Debug)]
pub struct Hunters {
    /// How many.
    pub count: usize,
    /// Whether they work together.
    pub pack: bool,
    /// Their `skill`.
    pub skill: f32,
    /// Whether they start side by side, and not each at a place of its own.
    pub together: bool,
}

/// How some chases ended.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// How many there were.
    pub chases: u32,
    /// How many ended in a catch.
    pub catches: u32,
    /// The ticks of them all, with a minute for each escape.
    pub ticks: u64,
}

impl Tally {
    /// The mean length of a chase, with a minute for an escape.
    #[must_use]
    pub fn mean_seconds(&self) -> f64 {
        self.ticks as f64 / 60.0 / f64::from(self.chases)
    }
}

/// The cells where a default body can start.
#[must_use]
pub fn starts(world: World, level: &Level) -> Vec<Cell> {
    if world == World::Topdown {
        return rooms::open_cells(level, [1, 1]);
    }
    let cells = levels::starts(level, &crate::bodies::motor(&Default::default()));
    cells.into_iter().filter(|cell| level.tile([cell.column, cell.row + 1]) == Tile::Solid).collect()
}

/// One chase, with everyone at a seeded place. The runner is the player.
///
/// # Panics
/// If the level has no room for them.
#[must_use]
pub fn chase(world: World, level: &Level, seed: u64, hunters: Hunters) -> Sim {
    let mut config = SimConfig::default();
    let rng = &mut Rng::new(seed);
    let cells = starts(world, level);
    config.seed = seed;
    let mut sim = Sim::with_config(world, level.clone(), config).expect("the default settings");
    let mut body = AnyBody::of(world);
    let at = rooms::pick(rng, &cells);
    match &mut body {
        AnyBody::Platformer(body) => {
            (body.run_speed, body.climb_speed) = (1.1 * body.run_speed, 1.1 * body.climb_speed)
        }
        AnyBody::Topdown(body) => body.speed *= 1.1,
        _ => {}
    }
    let brain = |name: &str| Brain::named(world, name).expect("a built-in brain");
    sim.add_player_with(Placement::new("runner", at).with_body(body), brain("runner"))
        .expect("room to stand");
    let is_far = |cell: &Cell| (cell.column - at.column).abs() + (cell.row - at.row).abs() >= HEAD_START;
    let far = Vec::from_iter(cells.into_iter().filter(is_far));
    let first = rooms::pick(rng, &far);
    let mut beside = far.clone();
    beside.sort_by_key(|cell| (cell.column - first.column).abs() + 4 * (cell.row - first.row).abs());
    for (index, &next) in beside.iter().enumerate().take(hunters.count) {
        let start = if hunters.together || index == 0 { next } else { rooms::pick(rng, &far) };
        let mut hunter = brain("hunter");
        hunter.set("pack", ParamValue::Switch(hunters.pack)).expect("a parameter");
        hunter.set("skill", ParamValue::Number(hunters.skill)).expect("a skill in range");
        sim.add_enemy(Placement::new("hunter", start), hunter).expect("room to stand");
    }
    sim
}

/// Plays so many chases on the level of each seed.
///
/// # Panics
/// If anyone dies.
#[must_use]
pub fn tally(world: World, seeds: impl Iterator<Item = u64>, chases: u64, hunters: Hunters) -> Tally {
    let mut tally = Tally::default();
    for seed in seeds {
        let level = loops::level(world, seed);
        for index in 0..chases {
            let mut sim = chase(world, &level, seed * 1000 + index, hunters);
            while sim.outcome().is_none() && sim.tick() < MINUTE {
                sim.step();
            }
            assert!(
                sim.actors().filter(|actor| actor.is_alive()).count() > hunters.count,
                "a death in chase {index} of {seed}"
            );
            tally.chases += 1;
            tally.catches += u32::from(sim.outcome() == Some(Outcome::Caught));
            tally.ticks += sim.tick();
        }
    }
    tally
}
