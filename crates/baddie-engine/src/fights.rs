//! Teams, stuns, invulnerability, knock-back and revival.

use baddie::{Cell, Vec2};

use crate::error::finite;
use crate::{ActorId, Game, Result};

/// How an actor stands in a fight.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fighter<'a> {
    /// The name of its team.
    pub team: &'a str,
    /// The ticks that are left of its stun.
    pub stunned_for: u32,
    /// The same for its invulnerability.
    pub invulnerable_for: u32,
    /// What is left of its knock-back, a second. A body with no inertia can move at this until it is zero.
    pub knockback: Vec2,
    /// The lives that a player has left, if they are counted.
    pub lives: Option<u32>,
    /// Its health when it is whole.
    pub max_health: u16,
    /// Whether it can press nothing, and hurt nobody.
    pub is_stunned: bool,
    /// Whether blows pass it by.
    pub is_invulnerable: bool,
    /// Whether it is dead, and will come back by itself.
    pub is_respawning: bool,
}

impl Game {
    /// Declares a team besides `players` and `enemies`, unless there is one of this name.
    pub fn add_team(&mut self, name: &str) -> Result {
        Ok(self.sim.add_team(name).map(drop)?)
    }

    /// Moves an actor to another team.
    pub fn set_team(&mut self, actor: ActorId, team: &str) -> Result {
        Ok(self.sim.set_team(self.id(actor)?, team)?)
    }

    /// Stuns a living actor for 0 to 600 seconds. 0 ends a stun.
    pub fn stun(&mut self, actor: ActorId, seconds: f32) -> Result {
        Ok(self.sim.stun(self.id(actor)?, seconds)?)
    }

    /// Keeps blows and catches from a living actor for 0 to 600 seconds. 0 ends that.
    pub fn make_invulnerable(&mut self, actor: ActorId, seconds: f32) -> Result {
        Ok(self.sim.make_invulnerable(self.id(actor)?, seconds)?)
    }

    /// Throws a living actor from where it is. A body that the game moves stays the game's, and gets an event.
    pub fn knock_back(&mut self, actor: ActorId, velocity: impl Into<Vec2>) -> Result {
        let velocity = self.units.vector_to_tiles(finite("the velocity", velocity)?);
        Ok(self.sim.knock_back(self.id(actor)?, velocity)?)
    }

    /// Stands a dead, caught or living player in a cell with this health, and clears the outcome.
    pub fn revive(&mut self, actor: ActorId, at: impl Into<Cell>, health: u16) -> Result {
        Ok(self.sim.revive(self.id(actor)?, at, health)?)
    }

    /// Lets the game go on after a catch, with everyone where they are.
    pub fn clear_outcome(&mut self) {
        self.sim.clear_outcome();
    }

    /// How an actor stands in a fight.
    pub fn fighter(&self, actor: ActorId) -> Result<Fighter<'_>> {
        let actor = self.find(actor)?;
        Ok(Fighter {
            team: self.sim.team_name(actor.team()),
            stunned_for: actor.stunned_for(),
            invulnerable_for: actor.invulnerable_for(),
            knockback: self.units.vector_to_pixels(actor.knockback()),
            lives: actor.lives(),
            max_health: actor.max_health(),
            is_stunned: actor.is_stunned(),
            is_invulnerable: actor.is_invulnerable(),
            is_respawning: actor.is_respawning(),
        })
    }
}
