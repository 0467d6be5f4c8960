//! Saving a simulation or a brain, and going back to it.

use std::fmt;

use super::{Actor, Brain, Event, Sim};
use crate::base::stored::{Kind, Stored};
use crate::blueprint::Blueprint;
use crate::{Error, Intent, Unreadable};

/// Everything that decides what a [`Sim`] or a [`Brain`] does next, as bytes that are the same on every
/// machine. With the `serde` feature it serialises as those bytes.
///
/// It holds the edits to a level, but not the level, its graphs, any [`Blueprint`] or any controller. Its
/// checksum finds damage, not forgery.
///
/// ```
/// use baddie::{Placement, Sim, Snapshot, World, topdown::Hunter};
///
/// let mut sim = Sim::new(World::Topdown, "........".parse()?);
/// sim.add_player(Placement::new("player", [7, 0]))?;
/// sim.add_enemy(Placement::new("wolf", [0, 0]), Hunter::default())?;
/// let file: Vec<u8> = sim.snapshot().as_bytes().into();
/// sim.step();
///
/// let mut loaded = Sim::new(World::Topdown, "........".parse()?);
/// loaded.restore(&Snapshot::from_bytes(file)?)?;
/// loaded.step();
/// assert_eq!(loaded.hash(), sim.hash());
/// # Ok::<(), baddie::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Snapshot {
    bytes: Vec<u8>,
}

impl Snapshot {
    /// Checks bytes from [`Snapshot::as_bytes`].
    ///
    /// # Errors
    /// If they are something else, cut off, damaged or in a newer format.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Self, Error> {
        let bytes = bytes.into();
        Kind::of_snapshot(&bytes).open(&bytes)?;
        Ok(Self { bytes })
    }

    /// The bytes to store or send.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }
}

impl Brain {
    /// Saves its parameters and all that it remembers, for a game that keeps its own entities.
    /// To save one of the brain types, convert a clone into a `Brain`, and back with `try_into`.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot { bytes: Kind::Brain.seal(|out| self.save(out)) }
    }

    /// Becomes the brain that was saved. If that came from a [`Blueprint`], this one must be from
    /// one of the same name.
    ///
    /// # Errors
    /// If the snapshot is of a simulation, or needs another blueprint. Nothing changes.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), Error> {
        let (_version, mut input) = Kind::Brain.open(&snapshot.bytes)?;
        let mut library = Library::new(self.blueprint().map_or(&[], std::slice::from_ref));
        *self = Self::load(&mut input, &mut library).ok_or_else(|| library.refusal(Kind::Brain))?;
        Ok(())
    }
}

/// The blueprints that saved brains may name.
pub(crate) struct Library<'a> {
    pub known: &'a [Blueprint],
    /// The name of one that was needed and is not there.
    pub missing: Option<String>,
}

impl<'a> Library<'a> {
    pub(super) fn new(known: &'a [Blueprint]) -> Self {
        Self { known, missing: None }
    }

    pub(super) fn refusal(self, kind: Kind) -> Error {
        kind.refuse(self.missing.map_or(Unreadable::Damaged, Unreadable::UnknownBlueprint))
    }
}

impl Sim {
    /// Saves everything that decides what happens next.
    pub fn snapshot(&self) -> Snapshot {
        let bytes = Kind::Sim.seal(|out| {
            self.save_state(out);
            self.inputs().save(out);
        });
        Snapshot { bytes }
    }

    /// Goes back, or forward, to a snapshot of any simulation that began with the same level. What
    /// follows is exactly what followed there. [`Sim::events`] is empty until the next step. To load
    /// a saved game, whose level may have been patched, use [`Sim::restore_adapted`].
    ///
    /// # Errors
    /// If the snapshot is of a brain or another level, or needs a blueprint that this simulation has
    /// not [learnt](Sim::learn) or a controller that it has not been [given](Sim::add_controller). Nothing changes.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), Error> {
        if !self.began_like(snapshot)? {
            return Err(Kind::Sim.refuse(Unreadable::OtherLevel));
        }
        let saved = self.read(snapshot)?;
        let edited = || self.origin.with_edits(&saved.edits).ok_or_else(|| Kind::Sim.damaged());
        let mut level = (saved.fingerprint != self.level.fingerprint()).then(edited).transpose()?;
        level.iter_mut().for_each(|level| level.redo(&saved.changes));
        self.take_up(saved, level);
        Ok(())
    }

    /// Lets it restore brains of this blueprint. Adding such a brain does the same.
    pub fn learn(&mut self, blueprint: &Blueprint) {
        if !self.blueprints.iter().any(|known| known.is(blueprint)) {
            self.blueprints.push(blueprint.clone());
        }
    }

    /// Steps, goes back and steps again, to find anything that would break rollback: most likely a
    /// behaviour or condition of your own that keeps state outside its [`Moment`](crate::blueprint::Moment).
    ///
    /// # Errors
    /// If the two steps differ. The simulation is left as the second one ended.
    pub fn step_twice(&mut self) -> Result<&[Event], Error> {
        let before = self.snapshot();
        let events = self.step().to_vec();
        let first = self.snapshot();
        let actors = Vec::from_iter(self.actors.iter().map(Actor::to_bytes));
        self.restore(&before)?;
        if self.step() == events && self.snapshot() == first {
            return Ok(&self.events);
        }
        let differs = self.actors.iter().zip(actors).find(|(now, then)| now.to_bytes() != *then);
        Err(Error::OutOfSync { tick: self.tick, actor: differs.map(|(actor, _)| actor.name().into()) })
    }

    /// What each actor that the game drives is pressing.
    pub(super) fn inputs(&self) -> Vec<Intent> {
        self.actors.iter().filter(|actor| actor.brain.is_none()).map(|actor| actor.intent).collect()
    }

    pub(super) fn set_inputs(&mut self, inputs: &[Intent]) {
        let driven = self.actors.iter_mut().filter(|actor| actor.brain.is_none());
        driven.zip(inputs).for_each(|(actor, &intent)| actor.intent = intent);
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Snapshot({} bytes)", self.bytes.len())
    }
}

#[cfg(feature = "serde")]
mod with_serde {
    use serde::de::{Error, SeqAccess, Visitor};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Snapshot;

    impl Serialize for Snapshot {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.serialize_bytes(self.as_bytes())
        }
    }

    impl<'de> Deserialize<'de> for Snapshot {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            deserializer.deserialize_byte_buf(Bytes)
        }
    }

    struct Bytes;

    impl<'de> Visitor<'de> for Bytes {
        type Value = Snapshot;

        fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str("the bytes of a snapshot")
        }

        fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<Snapshot, E> {
            Snapshot::from_bytes(bytes).map_err(E::custom)
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Snapshot, A::Error> {
            let bytes =
                std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<Vec<u8>, _>>()?;
            self.visit_bytes(&bytes)
        }
    }
}
