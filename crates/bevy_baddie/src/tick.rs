//! One tick: components in, a step, components out.

use baddie::{Actor, Error, Event, Footing, Intent, Observation};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemChangeTick;
use bevy_math::Vec2;
use bevy_transform::components::Transform;

use crate::level::Member;
use crate::messages::refuse;
use crate::places::{Place, Places};
use crate::{Agent, BaddieLevel, BuiltInMotor, ControllerMemory, Controls, Motion, Refused};

type Parts<'a> = (&'a mut Transform, &'a mut Motion, &'a mut Controls, Has<BuiltInMotor>);

pub(crate) fn tick(
    mut levels: Query<&mut BaddieLevel>,
    mut agents: Query<Parts, With<Agent>>,
    memories: Query<Ref<ControllerMemory>>,
    (places, clock): (Res<Places>, SystemChangeTick),
    mut refusals: MessageWriter<Refused>,
    mut roll: Local<Vec<(Entity, Member, Place, bool)>>,
) {
    let now = clock.this_run();
    for mut level in &mut levels {
        let level = &mut *level;
        roll.extend(level.actors().filter_map(|actor| {
            let entity = level.entity_of(actor.id())?;
            Some((entity, level.member(entity)?, *places.0.get(&entity)?, actor.is_alive()))
        }));
        for &(entity, member, place, _) in roll.iter().filter(|&&(.., is_alive)| is_alive) {
            let Ok((transform, motion, controls, has_motor)) = agents.get_mut(entity) else { continue };
            let is_fresh =
                member.last_read.is_none_or(|then| controls.last_changed().is_newer_than(then, now));
            let controls = (is_fresh || !member.is_overruled).then_some(&*controls);
            if let Err(error) =
                read(level, member, (place.position(&transform), &motion, controls), has_motor)
            {
                refuse(&mut refusals, entity, error);
            }
            if let Ok(memory) = memories.get(entity)
                && member.last_read.is_none_or(|then| memory.last_changed().is_newer_than(then, now))
                && let Err(error) = level.set_memory(member.id, &memory.0)
            {
                refuse(&mut refusals, entity, error);
            }
        }
        level.sim.step();
        level.stepped_to = level.sim.tick();
        for (entity, member, place, was_alive) in roll.drain(..) {
            let Ok(parts) = agents.get_mut(entity) else { continue };
            let Some(actor) = level.actor(member.id) else { continue };
            if !was_alive && !actor.is_alive() {
                continue;
            }
            let is_put = |event: &Event| match *event {
                Event::Revived { actor, .. } => actor == member.id,
                // The game has made the move through a custom link, and knows best where it ends.
                Event::LeftLink { actor, link, .. } => {
                    actor == member.id && level.level().links().get(link).is_none_or(|link| !link.is_custom)
                }
                _ => false,
            };
            let is_put =
                (actor.is_player() || !level.level().links().is_empty()) && level.events().iter().any(is_put);
            let is_alive = actor.is_alive();
            let is_overruled = actor.is_stunned() || actor.knockback() != baddie::Vec2::default();
            let written = write(level, actor, (place, is_put, is_overruled || member.is_overruled), parts);
            level.births.entry(entity).and_modify(|birth| birth.has_died = !is_alive);
            let member = Member { written, last_read: Some(now), is_overruled, is_moved: false, ..member };
            level.members.insert(entity, Some(member));
        }
        for event in level.events() {
            if let Event::Stomped { by, push, .. } = *event
                && let Some(Ok((_, mut motion, _, false))) = level.entity_of(by).map(|by| agents.get_mut(by))
            {
                (motion.velocity, motion.footing) = (level.velocity_of(push), Footing::Air);
            }
        }
    }
}

fn read(
    level: &mut BaddieLevel,
    Member { id, written, is_moved, .. }: Member,
    (position, motion, controls): (Vec2, &Motion, Option<&Controls>),
    has_motor: bool,
) -> Result<(), Error> {
    let units = level.units;
    let actor = level.actor(id).ok_or(Error::UnknownActor)?;
    let size = actor.observation().size();
    let is_in_link = actor.transit().is_some();
    if let Some(controls) = controls.filter(|_| actor.brain().is_none()) {
        level.set_intent(id, units.intent(controls.0))?;
    }
    let centre = units.point_to_tiles(position.to_array());
    let velocity = units.vector_to_tiles(motion.velocity.to_array());
    if is_moved {
        Ok(())
    } else if !has_motor {
        let body = Observation::new(centre, size).with_velocity(velocity);
        level.observe(id, body.with_footing(motion.footing).with_facing(motion.facing))
    } else if !is_in_link && written != Some([position, motion.velocity]) {
        level.knock(id, centre, velocity)
    } else {
        Ok(())
    }
}

/// Returns what the built-in motor wrote.
fn write(
    level: &BaddieLevel,
    actor: &Actor,
    (place, is_put, is_overruled): (Place, bool, bool),
    (mut transform, mut motion, mut controls, has_motor): (Mut<Transform>, Mut<Motion>, Mut<Controls>, bool),
) -> Option<[Vec2; 2]> {
    if actor.brain().is_some() || is_overruled {
        let intent = if actor.is_alive() { actor.intent() } else { Intent::default() };
        controls.set_if_neq(Controls(level.units.intent(intent)));
    }
    let body = actor.observation();
    if !has_motor && !is_put || actor.transit().is_some() {
        motion.set_if_neq(Motion { facing: body.facing(), ..*motion });
        return None;
    }
    let position = Vec2::from_array(level.units.point_to_pixels(body.position()).into());
    let velocity = Vec2::from_array(level.units.vector_to_pixels(body.velocity()).into());
    transform.set_if_neq(place.moved(&transform, position));
    motion.set_if_neq(Motion { velocity, footing: body.footing(), facing: body.facing() });
    has_motor.then(|| [place.position(&transform), velocity])
}
