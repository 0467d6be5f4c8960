//! What a brain file does besides pressing buttons.

use baddie::Vec2;

use crate::actors::to_handle;
use crate::{ActorId, Game, Result};

/// What the state of an actor's brain changes about it. A number is `None` where the body's own holds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Overrides {
    /// What to play: its state's `animation`, or else its state's name.
    pub animation: &'static str,
    /// Its top speed on each axis, a second. They differ only if tiles are not square.
    pub speed: Option<Vec2>,
    /// How high a held jump rises.
    pub jump_height: Option<f32>,
    /// What is added to its downward speed in a second.
    pub gravity: Option<f32>,
    /// Whether its velocity is simply its intent times its speed, on both axes.
    pub floats: bool,
    /// Whether it collides with no terrain.
    pub through: bool,
    /// Whether blows should pass it by.
    pub invulnerable: bool,
}

/// A missile, from a ship's gun or a brain's action.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Missile<'a> {
    /// The `name` that it was fired with, or `missile`.
    pub name: &'a str,
    /// Who fired it, and may have died since.
    pub owner: Option<ActorId>,
    /// The centre of its box.
    pub position: Vec2,
    /// Of its box.
    pub size: Vec2,
    /// A second.
    pub velocity: Vec2,
    /// What is added to its downward speed in a second. Each tick's share comes before its move.
    pub gravity: f32,
    /// How far over its place to draw a lob that is seen from above. Such a one hits only where it lands.
    pub altitude: Option<f32>,
    /// The ticks until it is gone or lands, if it hits nothing.
    pub ticks_left: u32,
    /// The health that it takes.
    pub damage: u16,
    /// Whether terrain lets it by.
    pub through: bool,
}

impl Game {
    /// What an actor's state changes about it. A game that moves the body should apply that after each tick.
    pub fn overrides(&self, actor: ActorId) -> Result<Overrides> {
        let actor = self.find(actor)?;
        let own = actor.overrides();
        let downward = |tiles: f32| tiles * self.tile_height();
        Ok(Overrides {
            animation: actor.animation(),
            speed: own.speed.map(|speed| self.size_in_units([speed; 2])),
            jump_height: own.jump_height.map(downward),
            gravity: own.floats().then_some(0.0).or(own.gravity).map(downward),
            floats: own.floats(),
            through: own.through,
            invulnerable: own.invulnerable,
        })
    }

    /// The missiles in flight, oldest first.
    pub fn missiles(&self) -> impl Iterator<Item = Missile<'_>> {
        self.sim.missiles().iter().map(|missile| self.missile(missile))
    }

    pub(crate) fn missile<'a>(&self, missile: &'a baddie::Missile) -> Missile<'a> {
        let body = missile.observation();
        Missile {
            name: missile.name(),
            owner: missile.owner().map(|id| to_handle(id.into())),
            position: self.units.point_to_pixels(body.position()),
            size: self.size_in_units(body.size()),
            velocity: self.units.vector_to_pixels(body.velocity()),
            gravity: missile.gravity() * self.tile_height(),
            altitude: missile.altitude().map(|tiles| tiles * self.tile_height()),
            ticks_left: missile.ticks_left(),
            damage: missile.damage(),
            through: missile.passes_through(),
        }
    }
}
