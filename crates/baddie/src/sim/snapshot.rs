//! Saving a simulation or a brain, and going back to it.

use std::fmt;

use super::{Actor, ActorId, Brain, Event, Sim};
use crate::blueprint::Blueprint;
use crate::level::Edits;
use crate::stored::{Kind, Stored, load_list};
use crate::{Cell, Error, Intent, Tile, Unreadable};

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

/// What the game has done that the next tick reports.
enum Pending {
    Tile(Cell, Tile),
    Removed(ActorId),
}
crate::stored::stored!(enum Pending { 0 => Tile(cell, tile), 1 => Removed(actor) });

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
    /// Why an actor that was read whole cannot have its controller.
    refused: Option<Error>,
}

impl<'a> Library<'a> {
    fn new(known: &'a [Blueprint]) -> Self {
        Self { known, missing: None, refused: None }
    }

    fn refusal(self, kind: Kind) -> Error {
        let cause = self.missing.map_or(Unreadable::Damaged, Unreadable::UnknownBlueprint);
        self.refused.unwrap_or_else(|| kind.refuse(cause))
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
    /// follows is exactly what followed there. [`Sim::events`] is empty until the next step.
    ///
    /// # Errors
    /// If the snapshot is of a brain or another level, or needs a blueprint that this simulation has
    /// not [learnt](Sim::learn) or a controller that it has not been [given](Sim::add_controller). Nothing changes.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), Error> {
        let (version, mut input) = Kind::Sim.open(&snapshot.bytes)?;
        if u64::load(&mut input) != Some(self.origin.fingerprint()) {
            return Err(Kind::Sim.refuse(Unreadable::OtherLevel));
        }
        let blueprints = std::mem::take(&mut self.blueprints);
        let mut library = Library::new(&blueprints);
        let loaded =
            self.load_state(version, &mut input, &mut library).ok_or_else(|| library.refusal(Kind::Sim));
        self.blueprints = blueprints;
        loaded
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
        let (first, actors) = (self.snapshot(), Vec::from_iter(self.actors.iter().map(Actor::to_bytes)));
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

    /// All but the inputs.
    pub(super) fn save_state(&self, out: &mut Vec<u8>) {
        let Self {
            world,
            origin,
            level,
            config,
            tick,
            rng,
            actors,
            departed,
            next_id,
            crowd,
            pending,
            noises,
            missiles,
            outcome,
            blueprints: _,
            controllers: _,
            motors: _,
            navigators,
            events: _,
            watched: _,
            sides: _,
            ships: _,
            partners: _,
            lineup: _,
            tape: _,
        } = self;
        (origin.fingerprint(), level.fingerprint(), level.edits_since(origin)).save(out);
        ((*world, *config, *outcome), (*tick, *next_id), rng.clone()).save(out);
        let removed = departed.iter().filter(|(_, until)| until > tick).map(|(actor, _)| actor);
        for list in [Vec::from_iter(actors), Vec::from_iter(removed)] {
            list.len().save(out);
            list.into_iter().for_each(|actor| actor.save(out));
        }
        let pending = pending.iter().filter_map(|event| match *event {
            Event::TileChanged { cell, tile } => Some(Pending::Tile(cell, tile)),
            Event::Stopped { actor, .. } => Some(Pending::Removed(actor)),
            _ => None,
        });
        Vec::from_iter(pending).save(out);
        crowd.save(out);
        noises.save(out);
        missiles.save(out);
        navigators.platformer.save(actors, level, out);
    }

    /// Changes nothing unless all of it can be read.
    fn load_state(&mut self, version: u8, input: &mut &[u8], library: &mut Library<'_>) -> Option<()> {
        let (fingerprint, edits): (u64, Edits) = Stored::load(input)?;
        let level = if fingerprint == self.level.fingerprint() {
            None
        } else {
            Some(self.origin.with_edits(&edits)?)
        };
        let ((world, config, outcome), (tick, next_id), rng): (_, (u64, u64), _) = Stored::load(input)?;
        let mut actors = load_list(input, |input| Actor::load(input, library))?;
        let mut removed = load_list(input, |input| Actor::load(input, library))?;
        let pending = load_list(input, |input| match Pending::load(input)? {
            Pending::Tile(cell, tile) => Some(Event::TileChanged { cell, tile }),
            Pending::Removed(id) => removed
                .iter()
                .find(|actor| actor.id == id)
                .map(|actor| Event::Stopped { actor: id, state: actor.state() }),
        })?;
        let (crowd, noises, missiles) = Stored::load(input)?;
        let planning = if version == 1 { Default::default() } else { Stored::load(input)? };
        let inputs = Vec::<Intent>::load(input)?;
        let in_order = actors.iter().map(|actor| actor.id.0).chain([next_id]).is_sorted_by(|a, b| a < b);
        if !in_order || tick.max(next_id) > u64::MAX / 2 || !input.is_empty() {
            return None;
        }
        library.refused = actors
            .iter_mut()
            .chain(&mut removed)
            .try_for_each(|actor| self.controllers.reconnect(actor))
            .err();
        if library.refused.is_some() {
            return None;
        }

        actors.iter_mut().for_each(|actor| self.motors.share(&mut actor.frame));
        if let Some(level) = level {
            self.level = level;
        }
        (self.world, self.config, self.outcome, self.tick, self.next_id, self.rng) =
            (world, config, outcome, tick, next_id, rng);
        (self.actors, self.pending, self.crowd, self.noises, self.missiles) =
            (actors, pending, crowd, noises, missiles);
        self.departed = removed.into_iter().map(|actor| (actor, tick + 1)).collect();
        self.navigators.platformer.restore(planning, &self.actors, &self.level);
        self.events.clear();
        self.set_inputs(&inputs);
        Some(())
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
