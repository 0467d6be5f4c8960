//! Keeps each level's movers and links in step with the entities that declare them.

mod components;

use std::collections::BTreeMap;

use baddie::Error;
use baddie::machinery::{Link, MoverState};
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_transform::components::Transform;

use crate::messages::refuse;
use crate::places::Places;
use crate::{BaddieLevel, BuiltInMotor, Refused};
pub use components::{BaddieLink, BaddieMover};

/// The parts of one kind that entities stand for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Slots {
    /// `None` for one that was refused.
    taken: BTreeMap<Entity, Option<usize>>,
    /// A level never loses a part, so one that has been let go serves the next that is declared alike.
    spare: Vec<usize>,
}

impl Slots {
    /// Lets go of those whose entities have left or changed, and returns them. A restored snapshot may have fewer parts.
    fn release(&mut self, count: usize, stays: impl Fn(Entity) -> bool) -> Vec<usize> {
        self.taken.retain(|_, index| index.is_none_or(|index| index < count));
        self.spare.retain(|&index| index < count);
        let left = Vec::from_iter(
            self.taken.extract_if(.., |&entity, _| !stays(entity)).filter_map(|(_, index)| index),
        );
        self.spare.extend(&left);
        left
    }

    fn reuse(&mut self, is_alike: impl Fn(usize) -> bool) -> Option<usize> {
        let place = self.spare.iter().position(|&index| is_alike(index))?;
        Some(self.spare.remove(place))
    }

    pub fn entity_of(&self, index: usize) -> Option<Entity> {
        self.taken.iter().find(|(_, taken)| **taken == Some(index)).map(|(&entity, _)| entity)
    }
}

impl BaddieLevel {
    /// The index of the mover that an entity stands for, from its first tick.
    pub fn mover_of(&self, entity: Entity) -> Option<usize> {
        *self.movers.taken.get(&entity)?
    }

    /// The same for a link.
    pub fn link_of(&self, entity: Entity) -> Option<usize> {
        *self.links.taken.get(&entity)?
    }

    fn declare_mover(&mut self, declared: &BaddieMover) -> Result<usize, Error> {
        let mover = declared.in_tiles(self);
        let known = self.sim.level().movers();
        let spare =
            self.movers.reuse(|index| declared.index.map_or(known[index] == mover, |own| own == index));
        let index = spare.or(declared.index).map_or_else(|| self.sim.add_mover(mover), Ok)?;
        if spare.is_some() {
            self.sim.set_mover_state(index, MoverState::Running)?;
        }
        // It sets off now, whatever the tick.
        if let Some(start) = declared.path.first() {
            self.sim.report_mover(index, self.units.point_to_tiles(start.to_array()))?;
        }
        Ok(index)
    }

    fn declare_link(&mut self, link: &Link) -> Result<usize, Error> {
        link.team.as_ref().map(|team| self.sim.team(team)).transpose()?;
        let known = self.sim.level().links();
        let spare = self.links.reuse(|index| {
            let mut other = known[index].clone();
            (other.is_open, other.team) = (link.is_open, link.team.clone());
            other == *link
        });
        let Some(index) = spare else { return self.sim.add_link(link.clone()) };
        self.sim.set_link_open(index, link.is_open)?;
        self.sim.set_link_team(index, link.team.as_deref()).map(|()| index)
    }
}

type MoverParts<'a> = (Entity, Ref<'a, BaddieMover>, &'a Transform, Has<BuiltInMotor>);

pub(crate) fn report_movers(
    mut levels: Query<(Entity, &mut BaddieLevel)>,
    movers: Query<MoverParts>,
    places: Res<Places>,
    mut refusals: MessageWriter<Refused>,
) {
    for (id, mut level) in &mut levels {
        let place = |entity| places.0.get(&entity).filter(|place| place.level == Some(id));
        let stays =
            |entity| place(entity).is_some() && movers.get(entity).is_ok_and(|parts| !parts.1.is_changed());
        let count = level.level().movers().len();
        for index in level.movers.release(count, stays) {
            level.set_mover_state(index, MoverState::Gone).ok();
        }
        for (entity, mover, transform, has_motor) in &movers {
            let Some(place) = place(entity) else { continue };
            let index = level
                .movers
                .taken
                .get(&entity)
                .copied()
                .map_or_else(|| level.declare_mover(&mover).map(Some), Ok);
            let centre = level.units.point_to_tiles(place.position(transform).to_array());
            let reported = index.and_then(|index| match index {
                Some(mover) if !has_motor => level.report_mover(mover, centre).map(|()| index),
                _ => Ok(index),
            });
            let index = reported.unwrap_or_else(|error| {
                refuse(&mut refusals, entity, error);
                level.mover_of(entity)
            });
            level.movers.taken.insert(entity, index);
        }
    }
}

pub(crate) fn declare_links(
    mut levels: Query<(Entity, &mut BaddieLevel)>,
    links: Query<(Entity, Ref<BaddieLink>)>,
    places: Res<Places>,
    mut refusals: MessageWriter<Refused>,
) {
    for (id, mut level) in &mut levels {
        let is_here = |entity| places.0.get(&entity).is_some_and(|place| place.level == Some(id));
        let stays = |entity| is_here(entity) && links.get(entity).is_ok_and(|(_, link)| !link.is_changed());
        let count = level.level().links().len();
        for index in level.links.release(count, stays) {
            level.set_link_open(index, false).ok();
        }
        for (entity, link) in links.iter().filter(|&(entity, _)| is_here(entity)) {
            if !level.links.taken.contains_key(&entity) {
                let index =
                    level.declare_link(&link).map_err(|error| refuse(&mut refusals, entity, error)).ok();
                level.links.taken.insert(entity, index);
            }
        }
    }
}

type IsOursToMove = (With<BaddieMover>, With<BuiltInMotor>);

pub(crate) fn move_movers(
    levels: Query<&BaddieLevel>,
    mut movers: Query<(Entity, &mut Transform), IsOursToMove>,
    places: Res<Places>,
) {
    for (entity, mut transform) in &mut movers {
        let moved = places.0.get(&entity).and_then(|place| {
            let level = levels.get(place.level?).ok()?;
            let centre = level.units.point_to_pixels(level.level().mover_centre(level.mover_of(entity)?)?);
            Some(place.moved(&transform, Vec2::from_array(centre.into())))
        });
        moved.into_iter().for_each(|moved| _ = transform.set_if_neq(moved));
    }
}
