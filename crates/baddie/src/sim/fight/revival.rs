//! Deaths, and players who come back from them.

use crate::base::error::check_range;
use crate::base::fixed::ticks;
use crate::sim::frame::Frame;
use crate::sim::machinery::crash;
use crate::sim::resettle::{Search, has_room};
use crate::sim::{Actor, ActorId, Event, Outcome, Sim};
use crate::{Cell, Death, Error};

impl Actor {
    /// The lives that a player has left, counting the one that it is living, if they are [limited](super::FightParams::lives).
    pub fn lives(&self) -> Option<u32> {
        let lost = self.fight.respawns.saturating_add((!self.alive).into());
        self.fight.params.lives.map(|lives| lives.saturating_sub(lost))
    }

    /// Whether it is dead, and will come back by itself.
    pub fn is_respawning(&self) -> bool {
        self.fight.respawning > 0
    }

    /// The health that it has when it is whole.
    pub fn max_health(&self) -> u16 {
        self.health[1]
    }
}

impl Sim {
    /// Stands a player in a cell with this health, whether it was dead, caught or well. The [outcome](Sim::outcome) is
    /// cleared, and the player has its [`invulnerability`](super::FightParams::invulnerability).
    ///
    /// ```
    /// use baddie::{Placement, Sim, World};
    ///
    /// let mut sim = Sim::new(World::Platformer, "..\n#.".parse()?);
    /// let player = sim.add_player(Placement::new("player", [1, 0]))?;
    /// while sim.outcome().is_none() {
    ///     sim.step();
    /// }
    /// sim.revive(player, [0, 0], 3)?;
    /// assert_eq!(sim.outcome(), None);
    /// # Ok::<(), baddie::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such player, the health is not from 1 to its most, or the body does not fit. Nothing changes.
    pub fn revive(&mut self, player: ActorId, at: impl Into<Cell>, health: u16) -> Result<(), Error> {
        let index = self.index(player)?;
        let at = at.into();
        let actor = &self.actors[index];
        if !actor.is_player() {
            let message =
                format!("is the enemy {:?}, and only players are revived; add a new enemy", actor.name());
            return Err(Error::Invalid { key: "actor", message });
        }
        check_range("health", health.into(), (1.0, actor.health[1].into()), "points")?;
        let mut frame = actor.frame.placed(&self.level, at, actor.facing())?;
        if !frame.make_room(&self.level, &mut self.crowd, (player, actor.team())) {
            return Err(Error::Crowded { cell: at });
        }
        let events = self.raise(index, Some(frame), health);
        self.pending.extend(events);
        self.clear_outcome();
        Ok(())
    }

    /// Lets the game go on after a catch, with everyone where they are. An enemy that still touches the player catches
    /// it again, unless the player is made [invulnerable](Sim::make_invulnerable) or the enemy is [stunned](Sim::stun).
    pub fn clear_outcome(&mut self) {
        self.outcome = None;
        self.actors.iter_mut().for_each(|actor| actor.catching = false);
    }

    /// Sets an actor's health, up to its most. With none, it dies on the next tick. A dead player who is given some is
    /// [revived](Sim::revive) where it lies, or in the nearest safe place if the terrain killed it.
    ///
    /// # Errors
    /// If there is no such actor, or a dead player has room nowhere.
    pub fn set_health(&mut self, actor: ActorId, health: u16) -> Result<(), Error> {
        let index = self.index(actor)?;
        let actor = &mut self.actors[index];
        let health = health.min(actor.health[1]);
        if actor.alive || health == 0 {
            actor.health[0] = health;
            return Ok(());
        }
        let actor = &self.actors[index];
        let frame = if actor.observed.is_some()
            || has_room(&self.level, actor) && crash(&self.level, actor.observation().rect(), 0).is_none()
        {
            None
        } else {
            let free = Search::new(&self.level, &self.crowd, actor).nearest();
            Some(free.ok_or(Error::InsideWall { cell: actor.cell() })?)
        };
        let events = self.raise(index, frame, health);
        self.pending.extend(events);
        self.clear_outcome();
        Ok(())
    }

    pub(in crate::sim) fn kill(&mut self, index: usize, cause: Death) {
        let actor = &mut self.actors[index];
        actor.retire(&mut self.crowd, &mut self.events);
        self.events.push(Event::Died { actor: actor.id, cause });
        if let Some(seconds) = actor.fight.params.respawn.filter(|_| actor.lives() != Some(0)) {
            actor.fight.respawning = ticks(seconds, self.config.tick_rate).max(1);
        } else if actor.is_player() {
            self.outcome.get_or_insert(if cause == Death::Wounds {
                Outcome::Caught
            } else {
                Outcome::Crashed
            });
        }
    }

    /// Brings a player back where it started, or as near as an edit has left room. With none, it tries again a second later.
    pub(super) fn respawn(&mut self, index: usize) {
        let actor = &self.actors[index];
        let home = actor.fight.home.unwrap_or(actor.cell());
        let search = Search::around(&self.level, &self.crowd, actor, home);
        // The mover that it started on may be elsewhere by now.
        let will_do = |frame: &Frame| {
            search.is_free(frame) && (self.level.machinery().is_none() || search.is_safe(frame))
        };
        let frame = actor.frame.placed(&self.level, home, actor.facing()).ok().filter(will_do);
        let frame = frame.or_else(|| search.nearest());
        if frame.is_none() {
            return self.actors[index].fight.respawning = self.config.tick_rate;
        }
        let events = self.raise(index, frame, actor.health[1]);
        self.events.extend(events);
        let respawns = &mut self.actors[index].fight.respawns;
        *respawns = respawns.saturating_add(1);
    }

    /// Gives a player life and health, and a new place if there is one.
    fn raise(
        &mut self,
        index: usize,
        place: Option<Frame>,
        health: u16,
    ) -> impl Iterator<Item = Event> + use<> {
        let actor = &mut self.actors[index];
        let id = actor.id;
        let recovered = actor.is_stunned().then_some(Event::Recovered { actor: id });
        let exposed = actor.is_invulnerable().then_some(Event::Vulnerable { actor: id });
        (actor.alive, actor.health[0], actor.cooling) = (true, health, 0);
        actor.fight.calm();
        if let Some(mut frame) = place {
            frame.forget_memory();
            actor.put(frame);
        }
        let left = actor.pull_out(&self.level);
        if actor.observed.is_none() {
            let team = actor.team();
            actor.frame.make_room(&self.level, &mut self.crowd, (id, team));
        }
        actor.join(&mut self.crowd);
        let shielded = actor.shield(self.config.tick_rate);
        let revived = Event::Revived { actor: id, cell: actor.cell() };
        self.interrupt(index);
        [left, Some(revived), recovered, shielded.or(exposed)].into_iter().flatten()
    }
}
