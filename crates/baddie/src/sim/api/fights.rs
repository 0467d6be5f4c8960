//! Teams, health, stuns and missiles.

use crate::sim::fight::duration;
use crate::{ActorId, Cell, Error, Missile, Sim, Team, Vec2};

impl Sim {
    /// Declares a team, unless there is one of this name already.
    ///
    /// ```
    /// use baddie::{Placement, Sim, World, topdown::Hunter};
    ///
    /// let mut sim = Sim::new(World::Topdown, "........".parse()?);
    /// sim.add_team("wolves")?;
    /// sim.add_enemy(Placement::new("goblin", [0, 0]), Hunter::default())?;
    /// sim.add_enemy(Placement::new("wolf", [7, 0]).with_team("wolves").with_health(5, 5), Hunter::default())?;
    /// for _ in 0..300 {
    ///     sim.step();
    /// }
    /// assert_eq!(Vec::from_iter(sim.actors().map(|actor| actor.name())), ["wolf"]);
    /// # Ok::<(), baddie::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the name is blank, or there are [`Team::MOST`] already.
    pub fn add_team(&mut self, name: &str) -> Result<Team, Error> {
        self.cast.teams.add(name)
    }

    /// The team of this name.
    ///
    /// # Errors
    /// If it has not been [declared](Sim::add_team).
    pub fn team(&self, name: &str) -> Result<Team, Error> {
        self.cast.teams.named(name)
    }

    /// The name of every team: the built-in two, and then the others as they were declared.
    pub fn teams(&self) -> impl Iterator<Item = &str> {
        self.cast.teams.names()
    }

    /// A team's name, or nothing if this simulation has no such team.
    pub fn team_name(&self, team: Team) -> &str {
        self.cast.teams.name(team)
    }

    /// Moves an actor to another team, as when an enemy is charmed. A top-down body that may no longer be where it is,
    /// in grass or on a new teammate, goes to the nearest free cell.
    ///
    /// # Errors
    /// If there is no such actor or team, or the body has room nowhere. Nothing changes.
    pub fn set_team(&mut self, actor: ActorId, team: &str) -> Result<(), Error> {
        self.cast.set_team(self.cast.index(actor)?, self.team(team)?, &self.stage, &mut self.pending)
    }

    /// Sets an actor's health, up to its most. With none, it dies on the next tick. A dead player who is given some is
    /// [revived](Sim::revive) where it lies, or in the nearest safe place if the terrain killed it.
    ///
    /// # Errors
    /// If there is no such actor, or a dead player has room nowhere.
    pub fn set_health(&mut self, actor: ActorId, health: u16) -> Result<(), Error> {
        self.cast.set_health(self.cast.index(actor)?, health, &self.stage, &mut self.pending)
    }

    /// Stands a player in a cell with this health, whether it was dead, caught or well. The [outcome](Sim::outcome) is
    /// cleared, and the player has its [`invulnerability`](crate::FightParams::invulnerability).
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
        self.cast.revive(self.cast.index(player)?, at.into(), health, &self.stage, &mut self.pending)
    }

    /// Lets the game go on after a catch, with everyone where they are. An enemy that still touches the player catches
    /// it again, unless the player is made [invulnerable](Sim::make_invulnerable) or the enemy is [stunned](Sim::stun).
    pub fn clear_outcome(&mut self) {
        self.cast.clear_outcome();
    }

    /// Stuns an actor for this long, in place of any stun that it has. 0 ends one.
    ///
    /// # Errors
    /// If there is no such actor, it is dead, or the time is not from 0 to 600 seconds.
    pub fn stun(&mut self, actor: ActorId, seconds: f32) -> Result<(), Error> {
        let index = self.cast.living(actor)?;
        let ticks = duration("stun", seconds, &self.stage)?;
        self.pending.extend(self.cast.stun_for(index, None, ticks, &self.stage));
        Ok(())
    }

    /// Keeps strikes, touches, gazes and missiles from an actor for this long, in place of any such spell that it has.
    /// 0 ends one. The terrain still kills it.
    ///
    /// # Errors
    /// If there is no such actor, it is dead, or the time is not from 0 to 600 seconds.
    pub fn make_invulnerable(&mut self, actor: ActorId, seconds: f32) -> Result<(), Error> {
        let index = self.cast.living(actor)?;
        let ticks = duration("invulnerability", seconds, &self.stage)?;
        self.pending.extend(self.cast.mark_busy(index).shield_for(ticks));
        Ok(())
    }

    /// Throws an actor from where it is, at this many tiles a second. It slows by 40 a second, and cannot steer against
    /// that until it has stopped. An [observed](Sim::observe) body stays the game's to move, by [`Event::Knocked`](crate::Event::Knocked).
    ///
    /// # Errors
    /// If there is no such actor, it is dead or a ship, or a speed is not from -600 to 600.
    pub fn knock_back(&mut self, actor: ActorId, velocity: impl Into<Vec2>) -> Result<(), Error> {
        self.pending.push(self.cast.knock_back(self.cast.living(actor)?, velocity.into(), &self.stage)?);
        Ok(())
    }

    /// The missiles in flight, oldest first.
    pub fn missiles(&self) -> &[Missile] {
        &self.missiles.in_flight
    }
}
