//! The components of a player or an enemy.

use std::ops::{Deref, DerefMut};

use baddie::{
    Actor, ActorId, AnyBody, AttackParams, Brain, Cell, Error, Facing, FightParams, Footing, Intent,
    ParamValue, Params, Placement, Role, Sim,
};
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_transform::components::Transform;

use crate::{AnimationCue, BodyOverrides};

/// Makes an entity a player or an enemy, with its `Transform` as the centre of its box.
///
/// It joins the nearest [`BaddieLevel`](crate::BaddieLevel) among its ancestors, or else the only level there is.
/// This component is how it starts: insert another to start again, and remove it to leave. While the entity is
/// disabled it is out of the level, and keeps its mind and health. For its
/// state and health now, see [`BaddieLevel::actor_of`](crate::BaddieLevel::actor_of).
#[derive(Component, Clone, Debug)]
#[component(immutable)]
#[require(Transform, Controls, Motion, BodyOverrides, AnimationCue)]
pub struct Agent {
    role: Role,
    brain: Option<Brain>,
    body: Option<AnyBody>,
    controller: Option<String>,
    name: String,
    health: [u16; 2],
    attack: AttackParams,
    team: Option<String>,
    fight: FightParams,
    /// The level in which a brain spawned it. The game's own have none.
    pub(crate) birthplace: Option<Entity>,
}

impl Agent {
    /// An enemy with this brain, and the default body of the brain's world.
    pub fn enemy(brain: impl Into<Brain>) -> Self {
        Self { role: Role::Enemy, ..Self::player_with(brain) }
    }

    /// One whom the enemies chase, with the default body of the level's world.
    pub fn player() -> Self {
        let name = String::new();
        let health = [Placement::HEALTH; 2];
        let attack = AttackParams::default();
        Self {
            role: Role::Player,
            brain: None,
            body: None,
            controller: None,
            name,
            health,
            attack,
            team: None,
            fight: FightParams::default(),
            birthplace: None,
        }
    }

    /// A player that a brain drives.
    pub fn player_with(brain: impl Into<Brain>) -> Self {
        Self { brain: Some(brain.into()), ..Self::player() }
    }

    /// The same with another value for a parameter of its brain, such as one of a brain file's own.
    ///
    /// # Errors
    /// If its brain has no such key, or cannot take that value.
    pub fn with_param(mut self, key: &str, value: ParamValue) -> Result<Self, Error> {
        match &mut self.brain {
            Some(brain) => brain.set(key, value),
            None => ().set(key, value),
        }?;
        Ok(self)
    }

    /// The same with this body, which is measured in tiles.
    #[must_use]
    pub fn with_body(self, body: impl Into<AnyBody>) -> Self {
        Self { body: Some(body.into()), ..self }
    }

    /// The same with the [plugin's controller](crate::BaddiePlugin::with_controller) of this name. Its brain
    /// plans with that, and the [`BuiltInMotor`] runs it. The body needs only `width`, `height` and `steering`.
    #[must_use]
    pub fn with_controller(self, name: impl Into<String>) -> Self {
        Self { controller: Some(name.into()), ..self }
    }

    /// The same with a name, such as a ghost knows its partner by.
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// As [`Placement::with_health`].
    #[must_use]
    pub fn with_health(self, health: u16, most: u16) -> Self {
        Self { health: [health, most], ..self }
    }

    /// As [`Placement::with_attack`].
    #[must_use]
    pub fn with_attack(self, attack: AttackParams) -> Self {
        Self { attack, ..self }
    }

    /// As [`Placement::with_team`]. Declare a further team on the level, with [`Sim::add_team`].
    #[must_use]
    pub fn with_team(self, name: impl Into<String>) -> Self {
        Self { team: Some(name.into()), ..self }
    }

    /// As [`Placement::with_fight`].
    #[must_use]
    pub fn with_fight(self, fight: FightParams) -> Self {
        Self { fight, ..self }
    }

    /// The brain that it starts with, whose name says which kind of enemy it is.
    pub fn brain(&self) -> Option<&Brain> {
        self.brain.as_ref()
    }

    /// The same with the brain that an actor has now.
    pub(crate) fn resumed(&self, actor: &Actor) -> Self {
        Self { brain: actor.brain().cloned(), ..self.clone() }
    }

    /// Describes an actor that one like this has spawned, so that it can be added again after a nap.
    pub(crate) fn offspring(&self, (level, sim): (Entity, &Sim), actor: &Actor) -> Self {
        let mut child = self.resumed(actor);
        let mut body = child.body(sim);
        let size = actor.observation().size();
        for (key, side) in [("width", size.x), ("height", size.y)] {
            // Its parent's size will do for one that is beyond a body's range.
            body.set(key, ParamValue::Number(side)).ok();
        }
        (child.fight.respawn, child.fight.lives) = (None, None);
        Self {
            role: Role::Enemy,
            body: Some(body),
            name: actor.name().into(),
            health: [actor.max_health(); 2],
            team: Some(sim.team_name(actor.team()).into()),
            birthplace: Some(level),
            ..child
        }
    }

    /// The cell to place it at, if its centre is at this point in tiles.
    pub(crate) fn cell(&self, sim: &Sim, centre: baddie::Vec2) -> Cell {
        let block = |width: f32, height: f32| [width, height].map(|side| (1.0 - side.ceil()) / 2.0);
        let [dx, dy] = match self.body(sim) {
            // Physics can leave the feet a hair inside the floor.
            AnyBody::Platformer(body) => [0.0, (body.height / 2.0 - 1.0 / 16.0).max(0.0)],
            AnyBody::Topdown(body) => block(body.width, body.height),
            AnyBody::Flight(body) => block(body.width, body.height),
            _ => [0.0; 2],
        };
        Cell::new((centre.x + dx).floor() as i32, (centre.y + dy).floor() as i32)
    }

    pub(crate) fn add_to(&self, sim: &mut Sim, at: Cell, facing: Facing) -> Result<ActorId, Error> {
        let placement = Placement::new(&self.name, at)
            .with_body(self.body(sim))
            .with_facing(facing)
            .with_health(self.health[0], self.health[1])
            .with_attack(self.attack.clone())
            .with_fight(self.fight.clone());
        let placement = self.team.iter().fold(placement, Placement::with_team);
        let placement = self.controller.iter().fold(placement, Placement::with_controller);
        match (self.role, self.brain.clone()) {
            (Role::Enemy, Some(brain)) => sim.add_enemy(placement, brain),
            (_, Some(brain)) => sim.add_player_with(placement, brain),
            (_, None) => sim.add_player(placement),
        }
    }

    pub(crate) fn body(&self, sim: &Sim) -> AnyBody {
        self.body
            .clone()
            .unwrap_or_else(|| AnyBody::of(self.brain.as_ref().map_or(sim.world(), Brain::world)))
    }
}

/// What an [`Agent`] presses, with `y` growing as the level's units do. A brain writes it on every tick.
/// For a player with no brain, you do, and the plugin takes out what a stun or a knock-back forbids.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls(pub Intent);

impl Deref for Controls {
    type Target = Intent;

    fn deref(&self) -> &Intent {
        &self.0
    }
}

impl DerefMut for Controls {
    fn deref_mut(&mut self) -> &mut Intent {
        &mut self.0
    }
}

/// How an [`Agent`] moves. Your physics keeps it up to date, or else the [`BuiltInMotor`] does.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Motion {
    /// In the level's units a second.
    pub velocity: Vec2,
    /// What holds a platformer body up.
    pub footing: Footing,
    /// The way that it looks on the screen. The plugin turns it by its [`Controls`].
    pub facing: Facing,
}

/// Has baddie move an [`Agent`], with its controller or else the built-in motor, by writing
/// its `Transform` and [`Motion`].
///
/// It moves a [`BaddieMover`](crate::BaddieMover) along its path too. An agent starts in the middle of its cell.
/// Changing its translation or velocity [knocks](Sim::knock) it.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct BuiltInMotor;
