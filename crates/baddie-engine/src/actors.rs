//! Adds, reads and changes players and enemies.

use baddie::platformer::Move;
use baddie::{Brain, Cell, Facing, Footing, Intent, Noise, Observation, Role, Units, Vec2};

use crate::error::finite;
use crate::{ActorOptions, AssistOptions, Error, ErrorKind, Game, Result, RouteOptions};

/// Names a player or an enemy within one simulation and its snapshots. It is never 0, so zeroed memory names nobody.
pub type ActorId = u32;

pub(crate) fn to_handle(id: baddie::ActorId) -> ActorId {
    ActorId::try_from(u64::from(id) + 1).unwrap_or(0)
}

/// Where a body is and how it moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// Whose it is, or 0 for one that is only imagined.
    pub actor: ActorId,
    /// The centre of its box.
    pub position: Vec2,
    /// A second.
    pub velocity: Vec2,
    /// What holds it up.
    pub footing: Footing,
    /// With `None`, it turns with its intent.
    pub facing: Option<Facing>,
    /// Its box from now on, as for a crouch. With `None` that stays as it is. Routes are still planned for its own body.
    pub size: Option<Vec2>,
}

impl Body {
    /// One that stands still with its centre here.
    pub fn at(actor: ActorId, position: impl Into<Vec2>) -> Self {
        Self {
            actor,
            position: position.into(),
            velocity: Vec2::default(),
            footing: Footing::Ground,
            facing: None,
            size: None,
        }
    }

    pub(crate) fn imagined(seen: &Observation, units: &Units) -> Self {
        Self {
            velocity: units.vector_to_pixels(seen.velocity()),
            footing: seen.footing(),
            ..Self::at(0, units.point_to_pixels(seen.position()))
        }
    }

    pub(crate) fn observation(&self, actor: &baddie::Actor, units: &Units) -> Result<Observation> {
        let position = units.point_to_tiles(finite("the position", self.position)?);
        let velocity = units.vector_to_tiles(finite("the velocity", self.velocity)?);
        let size = self
            .size
            .map(|size| finite("the size", size))
            .transpose()?
            .map(|size| units.vector_to_tiles(size));
        let size = size.map_or(actor.observation().size(), |size| Vec2::new(size.x.abs(), size.y.abs()));
        Ok(Observation::new(position, size)
            .with_velocity(velocity)
            .with_footing(self.footing)
            .with_facing(self.facing.unwrap_or(actor.facing())))
    }
}

/// A player or an enemy.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Actor {
    /// Its id, place and motion.
    pub body: Body,
    /// Of its box.
    pub size: Vec2,
    /// What it has left.
    pub health: u16,
    /// Whether enemies chase it.
    pub is_player: bool,
    /// Only a player is listed once it is dead.
    pub is_alive: bool,
    /// Its brain's state, or nothing.
    pub state: &'static str,
    /// A cue for animation.
    pub current_move: Option<Move>,
}

/// With its axes from -1 to 1.
pub(crate) fn checked(mut intent: Intent) -> Result<Intent> {
    finite("`intent`", [intent.x, intent.y])?;
    intent.x = intent.x.clamp(-1.0, 1.0);
    intent.y = intent.y.clamp(-1.0, 1.0);
    Ok(intent)
}

impl Game {
    /// Adds an enemy at a cell. `brain` is the name of a built-in brain, or the path of a brain file.
    pub fn add_enemy(&mut self, brain: &str, at: impl Into<Cell>, options: ActorOptions) -> Result<ActorId> {
        self.add(Role::Enemy, Some(brain), at.into(), options)
    }

    /// Adds one whom the enemies chase. With no brain, the game drives it.
    pub fn add_player(
        &mut self,
        brain: Option<&str>,
        at: impl Into<Cell>,
        options: ActorOptions,
    ) -> Result<ActorId> {
        self.add(Role::Player, brain, at.into(), options)
    }

    fn add(&mut self, role: Role, brain: Option<&str>, at: Cell, options: ActorOptions) -> Result<ActorId> {
        let world = options.world.unwrap_or(self.sim.world());
        let mut brain = brain.map(|name| self.brain(name, world)).transpose()?;
        options.tune(brain.as_mut())?;
        let world = options.world.or(brain.as_ref().map(Brain::world)).unwrap_or(world);
        let placement = options.placement(at, world, self)?;
        Ok(to_handle(match (role, brain) {
            (Role::Enemy, Some(brain)) => self.sim.add_enemy(placement, brain),
            (_, Some(brain)) => self.sim.add_player_with(placement, brain),
            (_, None) => self.sim.add_player(placement),
        }?))
    }

    /// Gives an actor another body. Its brain goes on as it was.
    pub fn set_body(&mut self, actor: ActorId, options: &RouteOptions) -> Result {
        let brain = self.find(actor)?.brain().cloned();
        Ok(self.sim.refit(self.id(actor)?, options.body(self)?, brain)?)
    }

    /// Takes an actor out.
    pub fn remove(&mut self, actor: ActorId) -> Result {
        Ok(self.sim.remove(self.id(actor)?)?)
    }

    /// Every player and living enemy, in the order added.
    pub fn actors(&self) -> impl Iterator<Item = Actor> {
        self.sim.actors().map(|actor| self.describe(actor))
    }

    /// One player or living enemy.
    pub fn actor(&self, actor: ActorId) -> Result<Actor> {
        Ok(self.describe(self.find(actor)?))
    }

    /// Sets what an actor with no brain presses, until it is set again. Its `y` grows as the game's does.
    pub fn press(&mut self, actor: ActorId, intent: Intent) -> Result {
        let intent = self.units.intent(checked(intent)?);
        Ok(self.sim.set_intent(self.id(actor)?, intent)?)
    }

    /// Replaces the help that a ship gets.
    pub fn set_assist(&mut self, actor: ActorId, options: AssistOptions) -> Result {
        Ok(self.sim.set_assistant(self.id(actor)?, options.assistant()?)?)
    }

    /// Sets an actor's health, up to its most. With none, it dies on the next tick. With some, a dead player is revived.
    pub fn set_health(&mut self, actor: ActorId, health: u16) -> Result {
        Ok(self.sim.set_health(self.id(actor)?, health)?)
    }

    /// Throws a living actor from a point with a velocity. baddie moves it from then on.
    pub fn knock(&mut self, actor: ActorId, position: impl Into<Vec2>, velocity: impl Into<Vec2>) -> Result {
        let position = self.units.point_to_tiles(finite("the position", position)?);
        let velocity = self.units.vector_to_tiles(finite("the velocity", velocity)?);
        Ok(self.sim.knock(self.id(actor)?, position, velocity)?)
    }

    /// Makes a noise at a point, for brains within `reach` of walking to hear on the next tick.
    pub fn make_noise(&mut self, position: impl Into<Vec2>, reach: f32) -> Result {
        let position = self.units.point_to_tiles(finite("the noise", position)?);
        finite("the noise", [reach; 2])?;
        if reach < 0.0 {
            return Err(Error::invalid(format!("`reach` is {reach}; use 0 or more")));
        }
        self.sim.make_noise(Noise::new(position, reach / self.units.tile_size()));
        Ok(())
    }

    /// Sends a signal that a brain file may wait for, to one actor, or with `None` to all.
    pub fn signal(&mut self, actor: Option<ActorId>, name: &str) -> Result {
        self.sim.signal(actor.map(|actor| self.id(actor)).transpose()?, name);
        Ok(())
    }

    /// One that is still in the simulation: a player, or a living enemy.
    pub(crate) fn find(&self, handle: ActorId) -> Result<&baddie::Actor> {
        let actor = self.sim.actor(u64::from(handle).wrapping_sub(1).into());
        let is_listed =
            |actor: &&baddie::Actor| actor.is_alive() || self.sim.actors().any(|it| it.id() == actor.id());
        actor.filter(is_listed).ok_or_else(|| {
            let message = format!("there is no actor {handle}; use one that has not died or been removed");
            Error::new(ErrorKind::BadHandle, message)
        })
    }

    pub(crate) fn id(&self, handle: ActorId) -> Result<baddie::ActorId> {
        Ok(self.find(handle)?.id())
    }

    fn describe(&self, actor: &baddie::Actor) -> Actor {
        let seen = actor.observation();
        Actor {
            body: Body {
                actor: to_handle(actor.id()),
                facing: Some(seen.facing()),
                ..Body::imagined(&seen, &self.units)
            },
            size: self.size_in_units(seen.size()),
            health: actor.health(),
            is_player: actor.is_player(),
            is_alive: actor.is_alive(),
            state: actor.state(),
            current_move: actor.current_move(),
        }
    }
}
