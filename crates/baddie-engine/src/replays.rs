//! Plays a recording from its bytes.

use baddie::blueprint::Blueprint;
use baddie::{Recording, Replayed};
use baddie_files::{LoadedBrain, Vocabulary};

use crate::Result;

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

fn blueprints(recording: &Recording) -> Result<Vec<Blueprint>> {
    let compile = |(name, text)| Ok(LoadedBrain::parse(text, name, &Vocabulary::default())?.blueprint);
    recording.sources().map(compile).collect()
}
