//! Keeps each level's actors in step with the entities.

use baddie::{Actor, ActorId, Cell, Error, Tile, World as Terrain};
use bevy_ecs::change_detection::ComponentTicks;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_transform::components::Transform;

use crate::level::Member;
use crate::messages::refuse;
use crate::places::Places;
use crate::{Agent, BaddieLevel, BuiltInMotor, Motion, Refused};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Absence {
    /// It is despawned, has no [`Agent`] or a new one, or is in another level.
    Gone,
    Disabled,
}

/// Only the world itself can tell a disabled entity from one that is gone, since a game may have disabling
/// components of its own.
pub(crate) fn leave(world: &mut World, levels: &mut QueryState<Entity, With<BaddieLevel>>) {
    let now = world.change_tick();
    for id in Vec::from_iter(levels.iter(world)) {
        world.get_mut(id).into_iter().for_each(|mut level: Mut<BaddieLevel>| level.rewind_naps());
        let Some(level) = world.get::<BaddieLevel>(id) else {
            continue;
        };
        let Places(places) = world.resource();
        let absent = level.members.iter().filter_map(|(&entity, member)| {
            let ticks = world.get_entity(entity).ok().and_then(|entity| entity.get_change_ticks::<Agent>());
            let is_new = |ticks: ComponentTicks| ticks.is_changed(level.last_roll, now);
            // A spawned one is given its `Agent` after it has joined.
            let is_as_born = || {
                level.births.contains_key(&entity)
                    && world.get::<Agent>(entity).is_some_and(|agent| agent.birthplace == Some(id))
            };
            let absence = match places.get(&entity) {
                _ if ticks.is_none_or(is_new) && !is_as_born() => Absence::Gone,
                Some(place) if place.level == Some(id) => return None,
                Some(_) => Absence::Gone,
                None if level.sleeper(entity).is_some() => return None,
                None => Absence::Disabled,
            };
            Some((member.map(|member| member.id), entity, absence))
        });
        // Events follow this order, which must not be a hash's.
        let mut absent = Vec::from_iter(absent);
        absent.sort_unstable();
        let Some(mut level) = world.get_mut::<BaddieLevel>(id) else { continue };
        level.last_roll = now;
        for (_, entity, absence) in absent {
            match absence {
                Absence::Gone => level.dismiss(entity),
                Absence::Disabled => level.put_to_sleep(entity),
            }
        }
    }
}

pub(crate) fn join(
    mut levels: Query<&mut BaddieLevel>,
    agents: Query<(Entity, &Agent, &Transform, &Motion, Has<BuiltInMotor>)>,
    places: Res<Places>,
    mut refusals: MessageWriter<Refused>,
) {
    for (entity, agent, transform, motion, has_motor) in &agents {
        let Some(place) = places.0.get(&entity) else { continue };
        let Some(mut level) = place.level.and_then(|home| levels.get_mut(home).ok()) else { continue };
        let position = place.position(transform);
        let sleeper = level.sleeper(entity).cloned();
        let member = match (level.members.get(&entity).copied(), sleeper) {
            (None, _) => add(&mut level, (agent, position, motion), has_motor)
                .map(|id| Member::new(id, [position, Vec2::ZERO])),
            (Some(Some(member)), Some(sleeper)) => {
                level.end_nap(entity);
                // The game says where this one is, and the next system puts it exactly there.
                add(&mut level, (&agent.resumed(&sleeper), position, motion), false).and_then(|id| {
                    let written = wake(&mut level, (id, agent), &sleeper, member, (position, has_motor))?;
                    Ok(Member { id, written, ..member })
                })
            }
            _ => continue,
        };
        let member = member.map_err(|error| refuse(&mut refusals, entity, error)).ok();
        level.entities.extend(member.map(|member| (member.id, entity)));
        level.members.insert(entity, member);
    }
}

fn add(
    level: &mut BaddieLevel,
    (agent, position, motion): (&Agent, Vec2, &Motion),
    must_fit: bool,
) -> Result<ActorId, Error> {
    let centre = level.units.point_to_tiles(position.to_array());
    let cell = agent.cell(level, centre);
    let sim = &mut level.sim;
    let misfits = |added: &Result<_, _>| {
        matches!(added, Err(Error::InsideWall { .. } | Error::OutsideLevel { .. } | Error::Crowded { .. }))
    };
    let added = agent.add_to(sim, cell, motion.facing);
    if must_fit || !misfits(&added) {
        return added;
    }
    // The game says where this one is, even off the level, so the nearest open cell will do until then.
    let width = sim.level().width();
    let height = sim.level().height();
    let column = cell.column.clamp(0, width - 1);
    let row = cell.row.clamp(0, height - 1);
    let ring = |far: i32| {
        (-far..=far)
            .flat_map(move |y| [-1, 1].map(|side| Cell::new(column + side * (far - y.abs()), row + y)))
    };
    let mut tries = (0..width + height).flat_map(ring).filter_map(|cell| {
        let is_open = sim.level().contains(cell) && sim.level().tile(cell) == Tile::Empty;
        is_open.then(|| agent.add_to(sim, cell, motion.facing))
    });
    tries.find(|added| !misfits(added)).unwrap_or(added)
}

/// Makes a new actor what a sleeper was. Returns the place and velocity that need no knock.
fn wake(
    level: &mut BaddieLevel,
    (id, agent): (ActorId, &Agent),
    sleeper: &Actor,
    member: Member,
    (position, has_motor): (Vec2, bool),
) -> Result<Option<[Vec2; 2]>, Error> {
    let body = agent.body(level);
    let centre = level.units.point_to_tiles(position.to_array());
    level.refit(id, body, sleeper.brain().cloned())?;
    level.set_health(id, sleeper.health())?;
    let team = level.team_name(sleeper.team()).to_owned();
    let rate = level.tick_rate() as f32;
    level.set_team(id, &team)?;
    level.stun(id, sleeper.stunned_for() as f32 / rate)?;
    level.make_invulnerable(id, sleeper.invulnerable_for() as f32 / rate)?;
    sleeper.memory().into_iter().try_for_each(|bytes| level.set_memory(id, bytes))?;
    sleeper.assistant().into_iter().try_for_each(|it| level.set_assistant(id, Some(it.clone())))?;
    // From above, the speed of its walk would make it slide.
    let velocity = if sleeper.world() == Terrain::Topdown {
        Default::default()
    } else {
        sleeper.observation().velocity()
    };
    let is_set_down = has_motor && level.put(id, centre, velocity).is_ok();
    Ok(member.written.filter(|_| is_set_down).map(|[_, velocity]| [position, velocity]))
}
