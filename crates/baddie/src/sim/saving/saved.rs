//! The state of a simulation, between its bytes and the simulation that takes it up.

use super::{Blueprints, Library, Pending, Snapshot};
use crate::base::stored::{Kind, Stored, load_list};
use crate::level::Edits;
use crate::level::machinery::Changes;
use crate::sim::body::Controllers;
use crate::sim::brains::SavedPlanning;
use crate::sim::cast::Teams;
use crate::sim::perception::Sound;
use crate::topdown::Ledger;
use crate::{Actor, Crowd, Error, Event, Intent, Level, Missile, Outcome, Rng, SimConfig, World};

/// A snapshot that has been read whole, so that taking it up cannot fail half way.
pub(in crate::sim) struct Saved {
    /// The fingerprint of the level as it was, with its edits.
    pub fingerprint: u64,
    pub edits: Edits,
    pub changes: Changes,
    pub world: World,
    pub config: SimConfig,
    pub outcome: Option<Outcome>,
    pub tick: u64,
    pub next_id: u64,
    pub rng: Rng,
    pub actors: Vec<Actor>,
    pub removed: Vec<Actor>,
    pub pending: Vec<Event>,
    pub crowd: Crowd,
    pub teams: Teams,
    pub sounds: Vec<Sound>,
    pub missiles: Vec<Missile>,
    pub planning: SavedPlanning,
    pub searches: Ledger,
    pub inputs: Vec<Intent>,
}

impl Saved {
    /// Whether a snapshot is of a simulation that began with this level.
    pub fn began_with(snapshot: &Snapshot, origin: &Level) -> Result<bool, Error> {
        let (_, mut input) = Kind::Sim.open(snapshot.as_bytes())?;
        Ok(u64::load(&mut input) == Some(origin.fingerprint()))
    }

    /// Reads a snapshot of any level.
    pub fn read(
        snapshot: &Snapshot,
        blueprints: &Blueprints,
        controllers: &Controllers,
    ) -> Result<Self, Error> {
        let (version, mut input) = Kind::Sim.open(snapshot.as_bytes())?;
        let mut library = Library::new(blueprints.all());
        let saved = u64::load(&mut input).and_then(|_origin| Self::load(version, &mut input, &mut library));
        let mut saved = saved.ok_or_else(|| library.refusal(Kind::Sim))?;
        let mut everyone = saved.actors.iter_mut().chain(&mut saved.removed);
        everyone.try_for_each(|actor| controllers.reconnect(actor))?;
        Ok(saved)
    }

    fn load(version: u8, input: &mut &[u8], library: &mut Library<'_>) -> Option<Self> {
        let (fingerprint, edits, changes) = Stored::load(input)?;
        let ((world, config, outcome), (tick, next_id), rng): (_, (u64, u64), _) = Stored::load(input)?;
        let actors = load_list(input, |input| Actor::load(input, library))?;
        let removed = load_list(input, |input| Actor::load(input, library))?;
        let pending = load_list(input, |input| Pending::load(input)?.event(&removed))?;
        let (crowd, sounds, missiles) = Stored::load(input)?;
        let (planning, searches, teams): (_, _, Teams) =
            if version == 1 { Default::default() } else { Stored::load(input)? };
        let inputs = Stored::load(input)?;
        let in_order = actors.iter().map(|actor| actor.id.0).chain([next_id]).is_sorted_by(|a, b| a < b);
        let has_teams = actors.iter().all(|actor| teams.has(actor.team()));
        (in_order && has_teams && tick.max(next_id) <= u64::MAX / 2 && input.is_empty()).then_some(Self {
            fingerprint,
            edits,
            changes,
            world,
            config,
            outcome,
            tick,
            next_id,
            rng,
            actors,
            removed,
            pending,
            crowd,
            teams,
            sounds,
            missiles,
            planning,
            searches,
            inputs,
        })
    }
}
