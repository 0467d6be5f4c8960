//! The state of a simulation, between its bytes and the simulation that takes it up.

use super::sides::Sound;
use super::snapshot::Library;
use super::teams::Teams;
use super::{Actor, ActorId, Event, Outcome, Push, Sim, SimConfig, Snapshot, Team, planner};
use crate::base::stored::{Kind, Stored, load_list, stored};
use crate::level::Edits;
use crate::level::machinery::Changes;
use crate::{Cell, Crowd, Error, Intent, Level, Missile, Rng, Tile, World};

/// A snapshot that has been read whole, so that taking it up cannot fail half way.
pub(super) struct Saved {
    /// The fingerprint of the level as it was, with its edits.
    pub fingerprint: u64,
    pub edits: Edits,
    pub changes: Changes,
    world: World,
    pub config: SimConfig,
    outcome: Option<Outcome>,
    pub tick: u64,
    next_id: u64,
    rng: Rng,
    pub actors: Vec<Actor>,
    removed: Vec<Actor>,
    pub pending: Vec<Event>,
    pub crowd: Crowd,
    pub teams: Teams,
    sounds: Vec<Sound>,
    pub missiles: Vec<Missile>,
    pub planning: planner::Saved,
    inputs: Vec<Intent>,
}

/// What the game has done that the next tick reports.
enum Pending {
    Tile(Cell, Tile),
    Removed(ActorId),
    Stunned(ActorId, u32),
    Recovered(ActorId),
    Invulnerable(ActorId, u32),
    Vulnerable(ActorId),
    Knocked(ActorId, Push),
    Revived(ActorId, Cell),
    Joined(ActorId, Team),
    LeftLink(ActorId, usize, Cell),
}
stored!(enum Pending {
    0 => Tile(cell, tile),
    1 => Removed(actor),
    2 => Stunned(actor, ticks),
    3 => Recovered(actor),
    4 => Invulnerable(actor, ticks),
    5 => Vulnerable(actor),
    6 => Knocked(actor, push),
    7 => Revived(actor, cell),
    8 => Joined(actor, team),
    9 => LeftLink(actor, link, cell),
});

impl Pending {
    fn of(event: &Event) -> Option<Self> {
        Some(match *event {
            Event::TileChanged { cell, tile } => Self::Tile(cell, tile),
            Event::Stopped { actor, .. } => Self::Removed(actor),
            Event::Stunned { actor, ticks, .. } => Self::Stunned(actor, ticks),
            Event::Recovered { actor } => Self::Recovered(actor),
            Event::Invulnerable { actor, ticks } => Self::Invulnerable(actor, ticks),
            Event::Vulnerable { actor } => Self::Vulnerable(actor),
            Event::Knocked { actor, push, .. } => Self::Knocked(actor, push),
            Event::Revived { actor, cell } => Self::Revived(actor, cell),
            Event::TeamChanged { actor, team } => Self::Joined(actor, team),
            Event::LeftLink { actor, link, cell } => Self::LeftLink(actor, link, cell),
            _ => return None,
        })
    }

    fn event(self, removed: &[Actor]) -> Option<Event> {
        Some(match self {
            Self::Tile(cell, tile) => Event::TileChanged { cell, tile },
            Self::Removed(actor) => {
                Event::Stopped { actor, state: removed.iter().find(|other| other.id == actor)?.state() }
            }
            Self::Stunned(actor, ticks) => Event::Stunned { actor, by: None, ticks },
            Self::Recovered(actor) => Event::Recovered { actor },
            Self::Invulnerable(actor, ticks) => Event::Invulnerable { actor, ticks },
            Self::Vulnerable(actor) => Event::Vulnerable { actor },
            Self::Knocked(actor, push) => Event::Knocked { actor, by: None, push },
            Self::Revived(actor, cell) => Event::Revived { actor, cell },
            Self::Joined(actor, team) => Event::TeamChanged { actor, team },
            Self::LeftLink(actor, link, cell) => Event::LeftLink { actor, link, cell },
        })
    }
}

impl Saved {
    fn load(version: u8, input: &mut &[u8], library: &mut Library<'_>) -> Option<Self> {
        let (fingerprint, edits, changes) = Stored::load(input)?;
        let ((world, config, outcome), (tick, next_id), rng): (_, (u64, u64), _) = Stored::load(input)?;
        let actors = load_list(input, |input| Actor::load(input, library))?;
        let removed = load_list(input, |input| Actor::load(input, library))?;
        let pending = load_list(input, |input| Pending::load(input)?.event(&removed))?;
        let (crowd, sounds, missiles) = Stored::load(input)?;
        let (planning, teams): (_, Teams) =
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
            inputs,
        })
    }
}

impl Sim {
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
            teams,
            pending,
            sounds,
            missiles,
            outcome,
            blueprints: _,
            controllers: _,
            motors: _,
            navigators,
            events: _,
            sides: _,
            heard: _,
            victims: _,
            jolts: _,
            partners: _,
            allies: _,
            scripts: _,
            lineup: _,
            tape: _,
        } = self;
        (origin.fingerprint(), level.fingerprint(), level.edits_since(origin)).save(out);
        level.changes_since(origin).save(out);
        ((*world, *config, *outcome), (*tick, *next_id), rng.clone()).save(out);
        let removed = departed.iter().filter(|(_, until)| until > tick).map(|(actor, _)| actor);
        for list in [Vec::from_iter(actors), Vec::from_iter(removed)] {
            list.len().save(out);
            list.into_iter().for_each(|actor| actor.save(out));
        }
        Vec::from_iter(pending.iter().filter_map(Pending::of)).save(out);
        crowd.save(out);
        sounds.save(out);
        missiles.save(out);
        navigators.platformer.save(actors, level, out);
        teams.save(out);
    }

    /// Whether a snapshot is of a simulation that began with this one's level.
    pub(super) fn began_like(&self, snapshot: &Snapshot) -> Result<bool, Error> {
        let (_, mut input) = Kind::Sim.open(snapshot.as_bytes())?;
        Ok(u64::load(&mut input) == Some(self.origin.fingerprint()))
    }

    /// Reads a snapshot of any level, with this simulation's blueprints and controllers.
    pub(super) fn read(&mut self, snapshot: &Snapshot) -> Result<Saved, Error> {
        let (version, mut input) = Kind::Sim.open(snapshot.as_bytes())?;
        let mut library = Library::new(&self.blueprints);
        let saved = u64::load(&mut input).and_then(|_origin| Saved::load(version, &mut input, &mut library));
        let mut saved = saved.ok_or_else(|| library.refusal(Kind::Sim))?;
        let mut everyone = saved.actors.iter_mut().chain(&mut saved.removed);
        everyone.try_for_each(|actor| self.controllers.reconnect(actor))?;
        Ok(saved)
    }

    /// Becomes what was saved, in `level` or else the one that it has.
    pub(super) fn take_up(&mut self, saved: Saved, level: Option<Level>) {
        let Saved { world, config, outcome, tick, next_id, rng, mut actors, pending, .. } = saved;
        actors.iter_mut().for_each(|actor| self.motors.share(&mut actor.frame));
        match level {
            Some(level) => self.level = level,
            None => self.level.retrack(&saved.changes),
        }
        (self.world, self.config, self.outcome, self.tick, self.next_id, self.rng) =
            (world, config, outcome, tick, next_id, rng);
        (self.actors, self.pending, self.crowd, self.sounds, self.missiles) =
            (actors, pending, saved.crowd, saved.sounds, saved.missiles);
        self.teams = saved.teams;
        self.set_clock();
        // Version 1 had no teams in its crowd.
        self.actors.iter().for_each(|actor| self.crowd.set_team(actor.id.0, actor.team().0));
        self.departed = saved.removed.into_iter().map(|actor| (actor, tick + 1)).collect();
        self.navigators.platformer.restore(saved.planning, &self.actors, &self.level);
        self.events.clear();
        self.set_inputs(&saved.inputs);
    }
}
