//! Saving a simulation or a brain, and going back to it.

use std::fmt;

use super::Library;
use crate::base::stored::Kind;
use crate::{Brain, Error};

/// Everything that decides what a [`Sim`](crate::Sim) or a [`Brain`] does next, as bytes that are the same on every
/// machine. With the `serde` feature it serialises as those bytes.
///
/// It holds the edits to a level, but not the level, its graphs, any [`Blueprint`](crate::blueprint::Blueprint) or any controller. Its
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
    pub(in crate::sim) fn of(kind: Kind, save: impl FnOnce(&mut Vec<u8>)) -> Self {
        Self { bytes: kind.seal(save) }
    }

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
        Snapshot::of(Kind::Brain, |out| self.save(out))
    }

    /// Becomes the brain that was saved. If that came from a [`Blueprint`](crate::blueprint::Blueprint), this one must be from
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
