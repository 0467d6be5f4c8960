//! Wounds, stuns, invulnerability, knock-back and revival.

mod blows;
mod knockback;
mod params;
mod revival;
mod shapes;

pub(super) use blows::{Blow, Fights};
pub use knockback::Push;
pub use params::FightParams;

use std::sync::Arc;

use super::cast::Cast;
use super::stage::Stage;
use crate::base::error::check_range;
use crate::base::fixed::ticks;
use crate::base::random::StateHash;
use crate::base::stored::stored;
use crate::{Actor, ActorId, Cell, Error, Event, Team};

/// An actor's part in a fight. All of it is at its default in a game that has none.
#[derive(Clone, Debug)]
pub(super) struct Fight {
    /// Unless it is on its role's.
    pub team: Option<Team>,
    pub params: Arc<FightParams>,
    /// Each counts down at the start of a tick, so it is one more than the ticks that are left.
    stunned: u32,
    invulnerable: u32,
    /// What is left of a knock-back.
    push: Push,
    /// The ticks until its touch can hurt again.
    pub cooling: u32,
    /// Where it respawns, the ticks until it does, and how often it has.
    home: Option<Cell>,
    respawning: u32,
    respawns: u32,
}
stored!(Fight {} added "fight" {
    team, params, stunned, invulnerable, push, cooling, home, respawning, respawns,
});

impl Fight {
    pub fn new(team: Option<Team>, params: FightParams, at: Cell) -> Self {
        Self {
            team,
            home: params.respawn.map(|_| at),
            params: params.into(),
            stunned: 0,
            invulnerable: 0,
            push: Push::default(),
            cooling: 0,
            respawning: 0,
            respawns: 0,
        }
    }

    /// Whether any of its clocks is running.
    #[inline]
    pub fn is_busy(&self) -> bool {
        self.stunned | self.invulnerable | self.cooling | self.respawning != 0 || self.push.is_some()
    }

    pub fn end_push(&mut self) {
        self.push = Push::default();
    }

    /// Ends all that was being done to it.
    pub fn calm(&mut self) {
        (self.stunned, self.invulnerable, self.push, self.cooling, self.respawning) = Default::default();
    }

    /// Adds nothing in a game that has no use for it, so that its recordings keep their hashes.
    pub fn add_to(&self, hash: &mut StateHash) {
        let clocks = [self.stunned, self.invulnerable, self.respawning, self.respawns];
        if self.team.is_some() || clocks != [0; 4] || self.push.is_some() {
            hash.add(self.team.map_or(u64::MAX, |team| team.0.into()));
            clocks.into_iter().for_each(|clock| hash.add(clock));
            self.push.0.into_iter().for_each(|part| hash.add(part));
        }
    }
}

impl Actor {
    /// How it gives and takes blows.
    pub fn fight(&self) -> &FightParams {
        &self.cold.fight.params
    }

    /// Whether its brain has lost control of its body.
    #[inline]
    pub(super) fn is_reeling(&self) -> bool {
        self.is_busy && (self.is_stunned() || self.cold.fight.push.is_some())
    }

    /// Whether it can press nothing, and hurt nobody.
    #[inline]
    pub fn is_stunned(&self) -> bool {
        self.is_busy && self.cold.fight.stunned > 0
    }

    /// Whether strikes, touches, gazes and missiles pass it by.
    #[inline]
    pub fn is_invulnerable(&self) -> bool {
        self.is_busy && self.cold.fight.invulnerable > 0 || self.overrides().invulnerable
    }

    /// For how many more ticks it is stunned.
    pub fn stunned_for(&self) -> u32 {
        self.cold.fight.stunned.saturating_sub(1)
    }

    /// For how many more ticks it is invulnerable.
    pub fn invulnerable_for(&self) -> u32 {
        self.cold.fight.invulnerable.saturating_sub(1)
    }
}

impl Cast {
    /// Stuns an actor, in place of any stun that it has. 0 ends one.
    pub fn stun_for(
        &mut self,
        index: usize,
        by: Option<ActorId>,
        ticks: u32,
        stage: &Stage,
    ) -> Option<Event> {
        let actor = self.mark_busy(index);
        let was_stunned = actor.is_stunned();
        let id = actor.id;
        if ticks == 0 {
            actor.cold.fight.stunned = 0;
            return was_stunned.then_some(Event::Recovered { actor: id });
        }
        actor.cold.fight.stunned = ticks + 1;
        self.interrupt(index, stage);
        Some(Event::Stunned { actor: id, by, ticks })
    }

    pub fn run_clocks(&mut self, index: usize, stage: &Stage, events: &mut Vec<Event>) {
        let Actor { id: actor, cold, .. } = &mut self.actors[index];
        let fight = &mut cold.fight;
        let runs_out = |clock: &mut u32| std::mem::replace(clock, clock.saturating_sub(1)) == 1;
        events.extend(runs_out(&mut fight.stunned).then_some(Event::Recovered { actor: *actor }));
        events.extend(runs_out(&mut fight.invulnerable).then_some(Event::Vulnerable { actor: *actor }));
        runs_out(&mut fight.cooling);
        if runs_out(&mut fight.respawning) {
            self.respawn(index, stage, events);
        }
    }
}

/// The ticks of a stun or an invulnerability that a game has asked for.
pub(super) fn duration(key: &'static str, seconds: f32, stage: &Stage) -> Result<u32, Error> {
    check_range(key, seconds, (0.0, 600.0), "seconds")?;
    Ok(at_least_a_tick(seconds, stage.config.tick_rate))
}

impl Actor {
    pub(super) fn shield_for(&mut self, ticks: u32) -> Option<Event> {
        let was_invulnerable = self.cold.fight.invulnerable > 0;
        self.cold.fight.invulnerable = ticks + u32::from(ticks > 0);
        if ticks > 0 {
            Some(Event::Invulnerable { actor: self.id, ticks })
        } else {
            was_invulnerable.then_some(Event::Vulnerable { actor: self.id })
        }
    }

    /// Gives it the invulnerability that follows a wound or a revival.
    fn shield(&mut self, tick_rate: u32) -> Option<Event> {
        self.shield_for(at_least_a_tick(self.cold.fight.params.invulnerability, tick_rate))
    }
}

/// A short spell must not round to none at a low tick rate.
fn at_least_a_tick(seconds: f32, tick_rate: u32) -> u32 {
    ticks(seconds, tick_rate).max((seconds > 0.0).into())
}
