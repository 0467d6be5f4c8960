//! A whole run, to be played again and checked.

use super::{Event, Sim, Snapshot};
use crate::blueprint::Blueprint;
use crate::stored::{Kind, Stored, load_bytes, save_bytes, stored};
use crate::{Error, Intent, Level, Unreadable, World};

/// A run of a [`Sim`] with its level, its inputs and a hash of every tick.
///
/// Step through it in place of [`Sim::step`]. It notices by itself whatever the game did in between.
///
/// ```
/// use baddie::{Intent, Placement, Recording, Sim, World, topdown::Skull};
///
/// let mut sim = Sim::new(World::Topdown, "........".parse()?);
/// let player = sim.add_player(Placement::new("player", [4, 0]))?;
/// sim.add_enemy(Placement::new("skull", [0, 0]), Skull::default())?;
/// let mut recording = Recording::new(&sim);
/// for _ in 0..60 {
///     sim.set_intent(player, Intent::new(1.0, 0.0))?;
///     recording.step(&mut sim)?;
/// }
///
/// let recording = Recording::from_bytes(&recording.to_bytes())?;
/// assert_eq!(recording.first_difference(&[])?, None);
/// # Ok::<(), baddie::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Recording {
    level: Level,
    sources: Vec<(String, String)>,
    start: Snapshot,
    ticks: Vec<Tick>,
    /// The state and the inputs as the last tick left them, if it was recorded by this value.
    left: Option<(Vec<u8>, Vec<Intent>)>,
}

/// How a tick of a [`Recording`] played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Replayed {
    /// It ended with the recorded hash.
    Same,
    /// It ended with another, so the run has diverged.
    Different,
    /// The recording has no such tick, and nothing was done.
    Ended,
}

/// What was different before one tick, and the hash after it.
#[derive(Clone, Debug)]
struct Tick {
    /// The game did more than press buttons.
    jump: Option<Snapshot>,
    inputs: Option<Vec<Intent>>,
    hash: u64,
}

stored!(Recording { level, sources, start, ticks } skip { left });
stored!(Tick { jump, inputs, hash });

impl Stored for Snapshot {
    fn save(&self, out: &mut Vec<u8>) {
        save_bytes(self.as_bytes(), out);
    }

    fn load(input: &mut &[u8]) -> Option<Self> {
        Self::from_bytes(load_bytes(input)?).ok()
    }
}

impl Recording {
    /// A recording that starts from a simulation as it is now.
    pub fn new(sim: &Sim) -> Self {
        let (level, left) = (Level::clone(&sim.origin), Some((state_of(sim), sim.inputs())));
        let mut recording =
            Self { level, sources: Vec::new(), start: sim.snapshot(), ticks: Vec::new(), left };
        recording.note_sources(sim);
        recording
    }

    /// Steps a simulation, records that, and returns what happened.
    ///
    /// # Errors
    /// If the simulation began with another level than the recording's. It is not stepped.
    pub fn step<'a>(&mut self, sim: &'a mut Sim) -> Result<&'a [Event], Error> {
        if sim.origin.fingerprint() != self.level.fingerprint() {
            return Err(Kind::Recording.refuse(Unreadable::OtherLevel));
        }
        let (now, left) = (sim.inputs(), self.left.take().filter(|(state, _)| *state == state_of(sim)));
        let jump = left.is_none().then(|| sim.snapshot());
        let inputs = left.is_some_and(|(_, inputs)| inputs != now).then_some(now);
        self.note_sources(sim);
        sim.step();
        self.ticks.push(Tick { jump, inputs, hash: sim.hash() });
        self.left = Some((state_of(sim), sim.inputs()));
        Ok(sim.events())
    }

    /// How many ticks it holds.
    pub fn ticks(&self) -> usize {
        self.ticks.len()
    }

    /// Forgets all but the first ticks, to record on from there.
    pub fn truncate(&mut self, ticks: usize) {
        if ticks < self.ticks.len() {
            self.ticks.truncate(ticks);
            self.left = None;
        }
    }

    /// The name and [source](Blueprint::source) of each blueprint that it needs.
    pub fn sources(&self) -> impl Iterator<Item = (&str, &str)> {
        self.sources.iter().map(|(name, source)| (name.as_str(), source.as_str()))
    }

    /// The simulation as it was before the first tick.
    ///
    /// # Errors
    /// If a blueprint that it needs is not among these.
    pub fn start(&self, blueprints: &[Blueprint]) -> Result<Sim, Error> {
        let mut sim = Sim::new(World::Platformer, self.level.clone());
        blueprints.iter().for_each(|blueprint| sim.learn(blueprint));
        restore(&mut sim, &self.start)?;
        Ok(sim)
    }

    /// Does to a simulation what was done on one tick, counted from 0, and steps it.
    ///
    /// # Errors
    /// If the simulation did not come from [`Recording::start`], or lacks a blueprint.
    pub fn play(&self, index: usize, sim: &mut Sim) -> Result<Replayed, Error> {
        let Some(Tick { jump, inputs, hash }) = self.ticks.get(index) else { return Ok(Replayed::Ended) };
        jump.iter().try_for_each(|snapshot| restore(sim, snapshot))?;
        inputs.iter().for_each(|inputs| sim.set_inputs(inputs));
        sim.step();
        Ok(if sim.hash() == *hash { Replayed::Same } else { Replayed::Different })
    }

    /// Plays all of it, and returns the first tick that ends with another hash, as [`Sim::tick`] counts.
    ///
    /// # Errors
    /// As [`Recording::start`].
    pub fn first_difference(&self, blueprints: &[Blueprint]) -> Result<Option<u64>, Error> {
        let mut sim = self.start(blueprints)?;
        for index in 0..self.ticks() {
            if self.play(index, &mut sim)? == Replayed::Different {
                return Ok(Some(sim.tick()));
            }
        }
        Ok(None)
    }

    /// The bytes to store or send.
    pub fn to_bytes(&self) -> Vec<u8> {
        Kind::Recording.seal(|out| self.save(out))
    }

    /// Reads bytes from [`Recording::to_bytes`].
    ///
    /// # Errors
    /// If they are something else, cut off, damaged or in a newer format.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::load(&mut Kind::Recording.open(bytes)?).ok_or_else(|| Kind::Recording.damaged())
    }

    fn note_sources(&mut self, sim: &Sim) {
        for blueprint in &sim.blueprints {
            let (name, source) = (blueprint.name(), blueprint.source());
            if !self.sources().any(|known| known == (name, source)) {
                self.sources.push((name.into(), source.into()));
            }
        }
    }
}

/// An error names the recording, since its user has never seen the snapshots inside.
fn restore(sim: &mut Sim, snapshot: &Snapshot) -> Result<(), Error> {
    sim.restore(snapshot).map_err(|error| match error {
        Error::Unreadable { cause, .. } => Kind::Recording.refuse(cause),
        error => error,
    })
}

fn state_of(sim: &Sim) -> Vec<u8> {
    let mut bytes = Vec::new();
    sim.save_state(&mut bytes);
    bytes
}
