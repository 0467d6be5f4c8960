//! Missiles in the level's units.

use baddie::Missile;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;

use crate::BaddieLevel;

/// A [`Missile`] in the level's units.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BaddieMissile<'a> {
    /// The `name` that it was fired with, or `missile`.
    pub name: &'a str,
    /// Who fired it, unless that agent has left.
    pub owner: Option<Entity>,
    /// The centre of its box.
    pub position: Vec2,
    /// Of its box.
    pub size: Vec2,
    /// In a second.
    pub velocity: Vec2,
    /// What is added to its downward speed in a second. Each tick's share comes before its move.
    pub gravity: f32,
    /// For a lob that is seen from above, how far over its position to draw it. It hits only where it lands.
    pub altitude: Option<f32>,
    /// The ticks until it is gone or lands, if it hits nothing.
    pub ticks_left: u32,
    /// The health that it takes.
    pub damage: u16,
    /// Whether terrain lets it by.
    pub through: bool,
}

impl BaddieLevel {
    /// The missiles in flight, oldest first.
    pub fn missiles_in_units(&self) -> impl Iterator<Item = BaddieMissile<'_>> {
        self.missiles().iter().map(|missile| self.missile_in_units(missile))
    }

    /// One missile, such as that of an [`Event::Fired`](baddie::Event::Fired).
    pub fn missile_in_units<'a>(&self, missile: &'a Missile) -> BaddieMissile<'a> {
        let body = missile.observation();
        let tile = self.tile();
        BaddieMissile {
            name: missile.name(),
            owner: missile.owner().and_then(|id| self.entity_of(id.into())),
            position: Vec2::from_array(self.units.point_to_pixels(body.position()).into()),
            size: Vec2::from_array(body.size().into()) * tile,
            velocity: Vec2::from_array(self.units.vector_to_pixels(body.velocity()).into()),
            gravity: missile.gravity() * tile.y,
            altitude: missile.altitude().map(|altitude| altitude * tile.y),
            ticks_left: missile.ticks_left(),
            damage: missile.damage(),
            through: missile.passes_through(),
        }
    }
}
