//! A whole run, to be played again and checked.

mod decisions;
mod stored;
mod tape;

pub(in crate::sim) use tape::Tape;

use super::{Snapshot, hash};
use crate::base::stored::Kind;
use crate::blueprint::Blueprint;
use crate::{Error, Event, Intent, Level, Sim, Unreadable, World};
use decisions::Decisions;

/// A run of a [`Sim`] with its level, its inputs, what its brains decided, and a hash of every tick.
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
    version: u8,
    level: Level,
    sources: Vec<(String, String)>,
    start: Snapshot,
    ticks: Vec<Tick>,
    /// The state and the inputs as the last tick left them, if it was recorded by this value.
    left: Option<(Vec<u8>, Vec<Intent>)>,
}

/// What was different before one tick, and what came of it.
#[derive(Clone, Debug)]
struct Tick {
    /// The game did more than press buttons.
    jump: Option<Snapshot>,
    inputs: Option<Vec<Intent>>,
    hash: u64,
    /// With a hash that leaves out the brains' states. A tick from version 1 has neither.
    decided: Option<(Decisions, u32)>,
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

impl Recording {
    /// The [version](Recording::version) of a new recording.
    pub const VERSION: u8 = Kind::Recording.version();

    /// A recording that starts from a simulation as it is now.
    pub fn new(sim: &Sim) -> Self {
        let level = Level::clone(&sim.stage.origin);
        let left = Some((state_of(sim), sim.cast.inputs()));
        let mut recording = Self {
            version: Self::VERSION,
            level,
            sources: Vec::new(),
            start: sim.snapshot(),
            ticks: Vec::new(),
            left,
        };
        recording.note_sources(sim);
        recording
    }

    /// Steps a simulation, records that, and returns what happened.
    ///
    /// # Errors
    /// If the simulation began with another level than the recording's. It is not stepped.
    pub fn step<'a>(&mut self, sim: &'a mut Sim) -> Result<&'a [Event], Error> {
        if sim.stage.origin.fingerprint() != self.level.fingerprint() {
            return Err(Kind::Recording.refuse(Unreadable::OtherLevel));
        }
        let now = sim.cast.inputs();
        let left = self.left.take().filter(|(state, _)| *state == state_of(sim));
        let jump = left.is_none().then(|| sim.snapshot());
        let inputs = left.is_some_and(|(_, inputs)| inputs != now).then_some(now);
        self.note_sources(sim);
        let decisions = Decisions::pack(step_with(sim, Tape::Writing(Vec::new())).into_list());
        self.ticks.push(Tick {
            jump,
            inputs,
            hash: sim.hash(),
            decided: Some((decisions, hash_of_bodies(sim))),
        });
        self.left = Some((state_of(sim), sim.cast.inputs()));
        Ok(sim.events())
    }

    /// How many ticks it holds.
    pub fn ticks(&self) -> usize {
        self.ticks.len()
    }

    /// The version of the format that it was begun in, which saving it again does not change. Below
    /// [`Recording::VERSION`], an earlier baddie made it, whose brains may have decided otherwise.
    pub fn version(&self) -> u8 {
        self.version
    }

    /// Whether every tick holds what the brains decided. Those recorded in version 1 do not.
    pub fn has_decisions(&self) -> bool {
        self.ticks.iter().all(|tick| tick.decided.is_some())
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
        self.start_with(blueprints, |_| Ok(()))
    }

    /// As [`Recording::start`], for a run with controllers, which `prepare` must [add](Sim::add_controller).
    ///
    /// # Errors
    /// If `prepare` fails, or a blueprint or a controller that it needs is missing.
    pub fn start_with(
        &self,
        blueprints: &[Blueprint],
        prepare: impl FnOnce(&mut Sim) -> Result<(), Error>,
    ) -> Result<Sim, Error> {
        let mut sim = Sim::new(World::Platformer, self.level.clone());
        prepare(&mut sim)?;
        blueprints.iter().for_each(|blueprint| sim.learn(blueprint));
        restore(&mut sim, &self.start)?;
        Ok(sim)
    }

    /// Does to a simulation what was done on one tick, counted from 0, and steps it. Its brains decide
    /// for themselves, so this tells whether they still do the same.
    ///
    /// # Errors
    /// If the simulation did not come from [`Recording::start`], or lacks a blueprint.
    pub fn play(&self, index: usize, sim: &mut Sim) -> Result<Replayed, Error> {
        let Some(tick) = self.ticks.get(index) else { return Ok(Replayed::Ended) };
        tick.prepare(sim)?;
        sim.step();
        let catches_alike = tick.decided.as_ref().is_none_or(|&(_, hash)| hash_of_bodies(sim) == hash);
        Ok(if sim.hash() == tick.hash && catches_alike { Replayed::Same } else { Replayed::Different })
    }

    /// As [`Recording::play`], but bodies move, strike and catch as was recorded, whatever their brains
    /// would do now. The brains still watch, and the states are theirs, so those are not compared.
    ///
    /// Only changes are kept, so the simulation must be as the tick before left it when played this
    /// way. A tick with no [decisions](Recording::has_decisions) is left to the brains.
    ///
    /// # Errors
    /// As [`Recording::play`].
    pub fn play_as_recorded(&self, index: usize, sim: &mut Sim) -> Result<Replayed, Error> {
        let Some(tick @ Tick { decided: Some((decisions, hash)), .. }) = self.ticks.get(index) else {
            return self.play(index, sim);
        };
        let list = decisions.unpack().ok_or_else(|| Kind::Recording.damaged())?;
        tick.prepare(sim)?;
        step_with(sim, Tape::Reading(list));
        Ok(if hash_of_bodies(sim) == *hash { Replayed::Same } else { Replayed::Different })
    }

    /// [Plays](Recording::play) all of it, and returns the first tick that ends with another hash, as [`Sim::tick`] counts.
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

    fn note_sources(&mut self, sim: &Sim) {
        for blueprint in sim.blueprints.all() {
            let name = blueprint.name();
            let source = blueprint.source();
            if !self.sources().any(|known| known == (name, source)) {
                self.sources.push((name.into(), source.into()));
            }
        }
    }
}

impl Tick {
    fn prepare(&self, sim: &mut Sim) -> Result<(), Error> {
        self.jump.iter().try_for_each(|snapshot| restore(sim, snapshot))?;
        self.inputs.iter().for_each(|inputs| sim.cast.set_inputs(inputs));
        Ok(())
    }
}

fn step_with(sim: &mut Sim, tape: Tape) -> Tape {
    sim.tape = tape;
    sim.step();
    std::mem::replace(&mut sim.tape, Tape::Off)
}

/// It has catches in place of states. [`Sim::hash`] misses one that moves nothing, such as a gaze.
fn hash_of_bodies(sim: &Sim) -> u32 {
    hash(
        &sim.stage,
        &sim.cast,
        &sim.rng,
        sim.missiles(),
        |actor| if actor.catching { "catching" } else { "" },
    ) as u32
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
