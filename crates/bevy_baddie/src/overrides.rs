//! What the state of a brain changes about its agent, in the level's units.

use std::ops::Deref;

use baddie::Actor;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;

use crate::{BaddieLevel, Controls};

/// What the state of an [`Agent`](crate::Agent)'s brain changes about its body. Your own physics should obey it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BodyOverrides {
    /// Its top speed along each axis, in the level's units a second. The two differ only if tiles are not square.
    pub speed: Option<Vec2>,
    /// How high a held jump rises.
    pub jump_height: Option<f32>,
    /// What is added to its downward speed in a second.
    pub gravity: Option<f32>,
    /// Whether it has no weight or inertia. See [`BodyOverrides::floating_velocity`].
    pub floats: bool,
    /// Whether it collides with no terrain.
    pub through: bool,
    /// Whether blows should pass it by.
    pub invulnerable: bool,
}

impl BodyOverrides {
    /// Its whole velocity, if it floats.
    pub fn floating_velocity(&self, controls: &Controls) -> Option<Vec2> {
        self.floats.then(|| Vec2::new(controls.x, controls.y) * self.speed.unwrap_or_default())
    }

    pub(crate) fn of(actor: &Actor, level: &BaddieLevel) -> Self {
        let own = actor.overrides();
        let tile = level.tile();
        Self {
            speed: own.speed.map(|speed| speed * tile),
            jump_height: own.jump_height.map(|height| height * tile.y),
            gravity: own.floats().then_some(0.0).or(own.gravity).map(|gravity| gravity * tile.y),
            floats: own.floats(),
            through: own.through,
            invulnerable: own.invulnerable,
        }
    }
}

/// What an [`Agent`](crate::Agent) should play: its state's `animation`, or else its state's name. It is `Changed`
/// only when that is another.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AnimationCue(pub &'static str);

impl Deref for AnimationCue {
    type Target = str;

    fn deref(&self) -> &str {
        self.0
    }
}

pub(crate) fn write(levels: Query<&BaddieLevel>, mut agents: Query<(&mut BodyOverrides, &mut AnimationCue)>) {
    for level in &levels {
        for actor in level.actors() {
            if let Some(Ok((mut overrides, mut cue))) =
                level.entity_of(actor.id()).map(|it| agents.get_mut(it))
            {
                overrides.set_if_neq(BodyOverrides::of(actor, level));
                cue.set_if_neq(AnimationCue(actor.animation()));
            }
        }
    }
}
