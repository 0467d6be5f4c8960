//! Deaths, and players who come back from them.

use crate::base::error::check_range;
use crate::base::fixed::ticks;
use crate::sim::body::{Frame, crash};
use crate::sim::cast::{Cast, Search, has_room};
use crate::sim::stage::Stage;
use crate::{Actor, Cell, Death, Error, Event, Outcome};

impl Actor {
    /// The lives that a player has left, counting the one that it is living, if they are [limited](crate::FightParams::lives).
    pub fn lives(&self) -> Option<u32> {
        let lost = self.cold.fight.respawns.saturating_add((!self.alive).into());
        self.cold.fight.params.lives.map(|lives| lives.saturating_sub(lost))
    }

    /// Whether it is dead, and will come back by itself.
    pub fn is_respawning(&self) -> bool {
        self.cold.fight.respawning > 0
    }

    /// The health that it has when it is whole.
    pub fn max_health(&self) -> u16 {
        self.health[1]
    }
}

impl Cast {
    /// Stands a player in a cell with this health.
    pub fn revive(
        &mut self,
        index: usize,
        at: Cell,
        health: u16,
        stage: &Stage,
        events: &mut Vec<Event>,
    ) -> Result<(), Error> {
        let actor = &self.actors[index];
        if !actor.is_player() {
            let message =
                format!("is the enemy {:?}, and only players are revived; add a new enemy", actor.name());
            return Err(Error::Invalid { key: "actor", message });
        }
        check_range("health", health.into(), (1.0, actor.health[1].into()), "points")?;
        let mut frame = actor.frame.placed(&stage.level, at, actor.facing())?;
        if !frame.make_room(&stage.level, &mut self.crowd, (actor.id, actor.team())) {
            return Err(Error::Crowded { cell: at });
        }
        self.raise(index, Some(frame), health, stage, events);
        self.clear_outcome();
        Ok(())
    }

    pub fn clear_outcome(&mut self) {
        self.outcome = None;
        self.actors.iter_mut().for_each(|actor| actor.catching = false);
    }

    /// A dead player who is given some is revived.
    pub fn set_health(
        &mut self,
        index: usize,
        health: u16,
        stage: &Stage,
        events: &mut Vec<Event>,
    ) -> Result<(), Error> {
        let actor = self.mark_busy(index);
        let health = health.min(actor.health[1]);
        if actor.alive || health == 0 {
            actor.health[0] = health;
            return Ok(());
        }
        let actor = &self.actors[index];
        let frame = if actor.observed.is_some()
            || has_room(&stage.level, actor) && crash(&stage.level, actor.observation().rect(), 0).is_none()
        {
            None
        } else {
            let free = Search::new(&stage.level, &self.crowd, actor).nearest();
            Some(free.ok_or(Error::InsideWall { cell: actor.cell() })?)
        };
        self.raise(index, frame, health, stage, events);
        self.clear_outcome();
        Ok(())
    }

    #[cold]
    pub fn kill(&mut self, index: usize, cause: Death, stage: &Stage, events: &mut Vec<Event>) {
        self.mark_busy(index);
        let actor = &mut self.actors[index];
        actor.retire(&mut self.crowd, events);
        events.push(Event::Died { actor: actor.id, cause });
        if let Some(seconds) = actor.cold.fight.params.respawn.filter(|_| actor.lives() != Some(0)) {
            actor.cold.fight.respawning = ticks(seconds, stage.config.tick_rate).max(1);
        } else if actor.is_player() {
            self.outcome.get_or_insert(if cause == Death::Wounds {
                Outcome::Caught
            } else {
                Outcome::Crashed
            });
        }
    }

    /// Brings a player back where it started, or as near as an edit has left room. With none, it tries again a second later.
    pub(super) fn respawn(&mut self, index: usize, stage: &Stage, events: &mut Vec<Event>) {
        let actor = &self.actors[index];
        let home = actor.cold.fight.home.unwrap_or(actor.cell());
        let search = Search::around(&stage.level, &self.crowd, actor, home);
        // The mover that it started on may be elsewhere by now.
        let will_do = |frame: &Frame| {
            search.is_free(frame) && (stage.level.machinery().is_none() || search.is_safe(frame))
        };
        let frame = actor.frame.placed(&stage.level, home, actor.facing()).ok().filter(will_do);
        let frame = frame.or_else(|| search.nearest());
        if frame.is_none() {
            return self.actors[index].cold.fight.respawning = stage.config.tick_rate;
        }
        self.raise(index, frame, actor.health[1], stage, events);
        let respawns = &mut self.actors[index].cold.fight.respawns;
        *respawns = respawns.saturating_add(1);
    }

    /// Gives a player life and health, and a new place if there is one.
    fn raise(
        &mut self,
        index: usize,
        place: Option<Frame>,
        health: u16,
        stage: &Stage,
        events: &mut Vec<Event>,
    ) {
        self.mark_busy(index);
        let actor = &mut self.actors[index];
        let id = actor.id;
        let recovered = actor.is_stunned().then_some(Event::Recovered { actor: id });
        let exposed = actor.is_invulnerable().then_some(Event::Vulnerable { actor: id });
        (actor.alive, actor.health[0], actor.cooling) = (true, health, 0);
        actor.cold.fight.calm();
        if let Some(mut frame) = place {
            frame.forget_memory();
            actor.put(frame);
        }
        let left = actor.pull_out(&stage.level);
        if actor.observed.is_none() {
            let team = actor.team();
            actor.frame.make_room(&stage.level, &mut self.crowd, (id, team));
        }
        actor.join(&mut self.crowd);
        let shielded = actor.shield(stage.config.tick_rate);
        let revived = Event::Revived { actor: id, cell: actor.cell() };
        self.interrupt(index, stage);
        events.extend([left, Some(revived), recovered, shielded.or(exposed)].into_iter().flatten());
    }
}
