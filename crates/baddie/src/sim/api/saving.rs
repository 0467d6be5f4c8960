//! Saving a simulation, and going back to it.

use crate::base::stored::{Kind, Stored};
use crate::blueprint::Blueprint;
use crate::sim::cast::Cast;
use crate::sim::saving::{Pending, Saved, hash};
use crate::sim::stage::Stage;
use crate::{Actor, Adapted, Error, Event, Level, Sim, Snapshot, Unreadable};

impl Sim {
    /// A hash of all that can be seen: the terrain, its movers, the bodies, their health, teams, stuns and states, the missiles
    /// and the random state. Two runs that differ in it have diverged. What brains remember is left
    /// out, so that recordings outlive changes to their insides.
    pub fn hash(&self) -> u64 {
        hash(&self.stage, &self.cast, &self.rng, self.missiles(), Actor::state)
    }

    /// Saves everything that decides what happens next.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot::of(Kind::Sim, |out| {
            self.save_state(out);
            self.cast.inputs().save(out);
        })
    }

    /// Goes back, or forward, to a snapshot of any simulation that began with the same level. What
    /// follows is exactly what followed there. [`Sim::events`] is empty until the next step. To load
    /// a saved game, whose level may have been patched, use [`Sim::restore_adapted`].
    ///
    /// # Errors
    /// If the snapshot is of a brain or another level, or needs a blueprint that this simulation has
    /// not [learnt](Sim::learn) or a controller that it has not been [given](Sim::add_controller). Nothing changes.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), Error> {
        if !Saved::began_with(snapshot, &self.stage.origin)? {
            return Err(Kind::Sim.refuse(Unreadable::OtherLevel));
        }
        let saved = Saved::read(snapshot, &self.blueprints, &self.controllers)?;
        let edited = || self.stage.origin.with_edits(&saved.edits).ok_or_else(|| Kind::Sim.damaged());
        let mut level = (saved.fingerprint != self.stage.level.fingerprint()).then(edited).transpose()?;
        level.iter_mut().for_each(|level| level.redo(&saved.changes));
        self.take_up(saved, level);
        Ok(())
    }

    /// Loads a saved game, even if the level has been patched since. On the same level it is [`Sim::restore`].
    ///
    /// On another, cells are counted from the top left as before. The game's edits are made again, actors keep
    /// their state, and brains plan afresh. An actor that is now in a wall, on a hazard or outside the level is
    /// stood in the nearest free place. Nothing can tell a patched level from an unrelated one, so keep the
    /// level's name in your save file.
    ///
    /// ```
    /// use baddie::{Cell, Placement, Sim, World};
    ///
    /// let mut sim = Sim::new(World::Platformer, "....\n####".parse()?);
    /// let player = sim.add_player(Placement::new("player", [0, 0]).with_health(2, 3))?;
    /// let save = sim.snapshot();
    ///
    /// let mut patched = Sim::new(World::Platformer, "##....\n######".parse()?);
    /// assert_eq!(patched.restore_adapted(&save)?.moved, [player]);
    /// let player = patched.actor(player).ok_or("no player")?;
    /// assert_eq!((player.cell(), player.health()), (Cell::new(2, 0), 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`Sim::restore`] but for the level, and if an actor fits nowhere in it. Nothing changes.
    pub fn restore_adapted(&mut self, snapshot: &Snapshot) -> Result<Adapted, Error> {
        if Saved::began_with(snapshot, &self.stage.origin)? {
            return self.restore(snapshot).map(|()| Adapted::default());
        }
        let mut saved = Saved::read(snapshot, &self.blueprints, &self.controllers)?;
        let (level, adapted) = saved.adapt(&self.stage.origin)?;
        self.take_up(saved, Some(level));
        Ok(adapted)
    }

    /// Lets it restore brains of this blueprint. Adding such a brain does the same.
    pub fn learn(&mut self, blueprint: &Blueprint) {
        self.blueprints.learn(blueprint);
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
        let actors = Vec::from_iter(self.cast.actors.iter().map(Actor::to_bytes));
        self.restore(&before)?;
        if self.step() == events && self.snapshot() == first {
            return Ok(&self.events);
        }
        let differs = self.cast.actors.iter().zip(actors).find(|(now, then)| now.to_bytes() != *then);
        Err(Error::OutOfSync { tick: self.stage.tick, actor: differs.map(|(actor, _)| actor.name().into()) })
    }

    /// All but the inputs.
    pub(in crate::sim) fn save_state(&self, out: &mut Vec<u8>) {
        // Every field is named, so that a new one cannot be forgotten.
        let Self {
            stage,
            cast,
            rng,
            navigators,
            perception,
            missiles,
            pending,
            scripts: _,
            riders: _,
            contacts: _,
            fights: _,
            blueprints: _,
            controllers: _,
            tape: _,
            events: _,
        } = self;
        let Stage { world, origin, level, config, tick } = stage;
        let Cast { actors, departed, next_id, crowd, teams, outcome, revision: _, busy: _, shared: _ } = cast;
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
        perception.sounds.made.save(out);
        missiles.in_flight.save(out);
        navigators.platformer.save(actors, level, out);
        navigators.topdown.ledger().save(out);
        teams.save(out);
    }

    /// Becomes what was saved, in `level` or else the one that it has.
    fn take_up(&mut self, saved: Saved, level: Option<Level>) {
        let Self { stage, cast, .. } = self;
        match level {
            Some(level) => stage.level = level,
            None => stage.level.retrack(&saved.changes),
        }
        stage.world = saved.world;
        stage.config = saved.config;
        stage.tick = saved.tick;
        stage.set_clock();

        cast.actors = saved.actors;
        cast.departed = saved.removed.into_iter().map(|actor| (actor, saved.tick + 1)).collect();
        cast.next_id = saved.next_id;
        cast.crowd = saved.crowd;
        cast.teams = saved.teams;
        cast.outcome = saved.outcome;
        for actor in &mut cast.actors {
            cast.shared.share(actor);
            // Version 1 had no teams in its crowd.
            cast.crowd.set_team(actor.id.0, actor.team().0);
        }
        cast.reindex();
        cast.set_inputs(&saved.inputs);

        self.rng = saved.rng;
        self.navigators.platformer.restore(saved.planning, &cast.actors, &stage.level);
        self.navigators.topdown.restore(saved.searches);
        self.perception.sounds.made = saved.sounds;
        self.missiles.in_flight = saved.missiles;
        self.pending = saved.pending;
        self.events.clear();
    }
}
