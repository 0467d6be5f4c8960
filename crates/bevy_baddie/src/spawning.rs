//! Gives an entity to each enemy that a brain spawns, and takes it back if that is undone.

use baddie::{Actor, ActorId, Brain, Event};
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_transform::components::Transform;

use crate::level::Member;
use crate::places::{Place, Places};
use crate::{Agent, AnimationCue, BaddieLevel, BodyOverrides, BuiltInMotor, Motion};

/// Marks an entity that the plugin has made for an enemy that a brain spawned. Observe `On<Add, Spawned>` to give it
/// a sprite and your physics.
///
/// It has an [`Agent`], and the `ChildOf`, depth and [`BuiltInMotor`] of the one who spawned it. Once dead it is yours to
/// despawn, like any other. The plugin despawns it if its level starts again, or goes back to before it was spawned.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spawned {
    /// Who spawned it. That is not known of one that a restored snapshot has brought back.
    pub by: Option<Entity>,
    /// Of its box, in the level's units.
    pub size: Vec2,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Birth {
    /// The first tick at which it is known to have been there.
    tick: u64,
    brain: &'static str,
    pub has_died: bool,
}

/// Lets go of the spawned entities that a restored snapshot or a new level has no place for.
pub(crate) fn rewind(
    world: &mut World,
    levels: &mut QueryState<Entity, With<BaddieLevel>>,
    spawned: &mut QueryState<(Entity, &'static Agent), With<Spawned>>,
) {
    let mut undone = Vec::new();
    for id in Vec::from_iter(levels.iter(world)) {
        let is_restored = |level: &&BaddieLevel| level.tick() != level.stepped_to;
        let Some(level) = world.get(id).filter(is_restored) else { continue };
        let born = Vec::from_iter(level.births.keys().map(|&it| (it, world.get_entity(it).is_ok())));
        let Some(mut level) = world.get_mut::<BaddieLevel>(id) else { continue };
        level.rewind_naps();
        // One whose entity has been despawned since is not removed, and gets another.
        for (entity, exists) in born {
            if !exists || !level.has_place_for(entity) {
                level.members.remove(&entity);
                level.entities.retain(|_, other| *other != entity);
                level.dismiss(entity);
                undone.push(entity);
            }
        }
    }
    let mut moved = Vec::new();
    for (entity, agent) in spawned.iter(world) {
        let Some(birthplace) = agent.birthplace else { continue };
        let home = world.resource::<Places>().0.get(&entity).and_then(|place| place.level);
        if !world.get::<BaddieLevel>(birthplace).is_some_and(|level| level.births.contains_key(&entity)) {
            undone.push(entity);
        } else if home.is_some_and(|home| home != birthplace) {
            moved.push((entity, agent.clone()));
        }
    }
    // In another level it is the game's own.
    for (entity, mut agent) in moved {
        agent.birthplace = None;
        world.entity_mut(entity).insert(agent);
    }
    // The order decides which entities are used again, and must not be a hash's.
    undone.sort_unstable();
    undone.into_iter().for_each(|entity| _ = world.try_despawn(entity));
}

impl BaddieLevel {
    fn has_place_for(&self, entity: Entity) -> bool {
        let Some(birth) = self.births.get(&entity) else { return false };
        match self.actor_of(entity) {
            _ if self.sleeper(entity).is_some() => true,
            // In another run, its id may have gone to someone else.
            Some(actor) => {
                (actor.is_spawned() || self.naps.get(&entity).is_some_and(|naps| !naps.is_empty()))
                    && brain_of(actor) == birth.brain
            }
            None => birth.has_died && birth.tick <= self.tick(),
        }
    }
}

fn brain_of(actor: &Actor) -> &'static str {
    actor.brain().map_or("", Brain::name)
}

/// It runs before a step for those that a snapshot has brought, and after it for the new ones.
pub(crate) fn adopt(world: &mut World, levels: &mut QueryState<(Entity, &'static BaddieLevel)>) {
    let orphans = levels.iter(world).flat_map(|(id, level)| {
        let orphans =
            level.actors().filter(|actor| actor.is_spawned() && level.entity_of(actor.id()).is_none());
        orphans.map(move |actor| (id, actor.id()))
    });
    for (level, actor) in Vec::from_iter(orphans) {
        give_entity(world, level, actor);
    }
}

fn give_entity(world: &mut World, home: Entity, id: ActorId) -> Option<()> {
    let level = world.get::<BaddieLevel>(home)?;
    let Places(places) = world.resource();
    let actor = level.actor(id)?;
    let by = level.events().iter().find_map(|event| match *event {
        Event::Spawned { actor, by, .. } if actor == id => level.entity_of(by),
        _ => None,
    });
    // With no parent to take after, it takes after any of its kind.
    let kin = level.entities.values().copied().filter(|&other| {
        world.get(other).and_then(Agent::brain).is_some_and(|brain| brain.name() == brain_of(actor))
    });
    let model = by.into_iter().chain(kin).find_map(|model| {
        let place = *places.get(&model)?;
        let model = world.get_entity(model).ok()?;
        let depth = model.get::<Transform>()?.translation.z;
        let parent = model.get::<ChildOf>().cloned();
        Some((model.get::<Agent>()?.clone(), model.contains::<BuiltInMotor>(), (place, parent, depth)))
    });
    let (agent, has_motor, (place, parent, depth)) = model.unwrap_or_else(|| {
        (Agent::player(), !actor.is_observed(), (Place::directly_in(home), Some(ChildOf(home)), 0.0))
    });

    let body = actor.observation();
    let position = Vec2::from_array(level.units.point_to_pixels(body.position()).into());
    let velocity = Vec2::from_array(level.units.vector_to_pixels(body.velocity()).into());
    let transform = place.moved(&Transform::from_xyz(0.0, 0.0, depth), position);
    let parts = (
        agent.offspring((home, level), actor),
        transform,
        Motion { velocity, footing: body.footing(), facing: body.facing() },
        BodyOverrides::of(actor, level),
        AnimationCue(actor.animation()),
    );
    let mark = Spawned { by, size: Vec2::from_array(body.size().into()) * level.tile() };
    let birth = Birth { tick: level.tick(), brain: brain_of(actor), has_died: false };

    let entity = world.spawn_empty().id();
    world.resource_mut::<Places>().0.insert(entity, place);
    let mut level = world.get_mut::<BaddieLevel>(home)?;
    level.members.insert(entity, Some(Member::new(id, [place.position(&transform), velocity])));
    level.entities.insert(id, entity);
    level.births.insert(entity, birth);
    let mut child = world.entity_mut(entity);
    parent.into_iter().for_each(|parent| _ = child.insert(parent));
    if has_motor {
        child.insert(BuiltInMotor);
    }
    // Last and at once, so that an observer of any of them finds the rest.
    child.insert((parts, mark));
    Some(())
}
