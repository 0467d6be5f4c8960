//! Plays a recording from its bytes, and starts a simulation again from its own state.

use baddie::blueprint::Blueprint;
use baddie::{Level, Recording, Replayed, Sim};
use baddie_files::{LoadedBrain, Vocabulary};

use crate::navigators::Navigators;
use crate::{Game, Result};

/// How a recording went when it was played again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// Whether every tick ended as it was recorded.
    pub matches: bool,
    /// The last tick, or else the first that differed.
    pub tick: u64,
    /// The hash after that tick.
    pub hash: u64,
}

impl Replay {
    /// Plays the bytes from `baddie run --record`, and lets the brains decide for themselves.
    pub fn of(bytes: &[u8]) -> Result<Self> {
        let recording = Recording::from_bytes(bytes)?;
        let mut sim = recording.start(&blueprints(&recording)?)?;
        let mut matches = true;
        for index in 0..recording.ticks() {
            if recording.play(index, &mut sim)? == Replayed::Different {
                matches = false;
                break;
            }
        }
        Ok(Self { matches, tick: sim.tick(), hash: sim.hash() })
    }
}

impl Game {
    /// Has every brain plan afresh, as after [`Game::restore_adapted`]. Call it when a step function has failed, or its
    /// wrong answers would be planned with for good. Baked graphs and the last tick's events go too.
    pub fn forget_plans(&mut self) -> Result {
        let now = Recording::new(&self.sim);
        let blueprints = blueprints(&now)?;
        let equip = |fresh: &mut Sim| {
            blueprints.iter().for_each(|blueprint| fresh.learn(blueprint));
            self.sim.controllers().try_for_each(|(name, controller)| fresh.add_controller(name, controller))
        };
        // A snapshot holds what was planned, and only another level drops that. So it goes by way of one.
        let mut other = Level::new(1, 1)?;
        let mut fresh = now.start_with(&blueprints, |fresh| {
            other = fresh.level().clone();
            equip(fresh)
        })?;
        other.set_cost([0, 0], if other.cost([0, 0]) == 1 { 2 } else { 1 })?;
        let mut detour = Sim::new(self.sim.world(), other);
        equip(&mut detour)?;
        detour.restore_adapted(&self.snapshot())?;
        fresh.restore_adapted(&detour.snapshot())?;

        let before = std::mem::replace(&mut self.sim, fresh);
        self.navigators = Navigators::default();
        self.match_level(before.level())
    }
}

fn blueprints(recording: &Recording) -> Result<Vec<Blueprint>> {
    let compile = |(name, text)| Ok(LoadedBrain::parse(text, name, &Vocabulary::default())?.blueprint);
    recording.sources().map(compile).collect()
}
