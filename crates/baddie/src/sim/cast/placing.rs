//! Puts actors where the game says, and out of the terrain that it has put on them.

use super::Cast;
use crate::sim::stage::Stage;
use crate::{Death, Error, Event, Observation, Push, Vec2, World};

/// A velocity that has been through a game's units and back is within this of what it was.
const SAME_SPEED: u32 = crate::base::fixed::TILE as u32 / 64;

impl Cast {
    /// Moves a living actor, with no knock-back.
    pub fn put(
        &mut self,
        index: usize,
        position: Vec2,
        velocity: Vec2,
        stage: &Stage,
        events: &mut Vec<Event>,
    ) -> Result<(), Error> {
        let actor = &mut self.actors[index];
        let before = actor.observation();
        let thrown =
            Observation::new(position, before.size()).with_velocity(velocity).with_facing(before.facing);
        let passes_through = actor.overrides().through;
        let mut frame = match actor.frame.thrown(&stage.level, thrown) {
            Err(_) if passes_through => actor.frame.resized_at(1.0, thrown.centre(), thrown.facing),
            frame => frame?,
        };
        if !passes_through && !frame.make_room(&stage.level, &mut self.crowd, (actor.id, actor.team())) {
            return Err(Error::Crowded { cell: frame.cell() });
        }
        (actor.frame, actor.observed) = (frame, None);
        if actor.is_in_link() {
            events.extend(actor.pull_out(&stage.level));
        }
        Ok(())
    }

    /// Moves a living actor, and throws it if that changes its velocity.
    pub fn knock(
        &mut self,
        index: usize,
        position: Vec2,
        velocity: Vec2,
        stage: &Stage,
        events: &mut Vec<Event>,
    ) -> Result<(), Error> {
        let before = self.actors[index].observation();
        let was_observed = self.actors[index].observed.is_some();
        self.put(index, position, velocity, stage, events)?;
        let actor = &self.actors[index];
        let thrown = before.with_velocity(velocity);
        // A body that is only moved, as by a door or a lift, stays in its stride.
        let keeps = [0, 1].map(|axis| thrown.velocity[axis].abs_diff(before.velocity[axis]) <= SAME_SPEED);
        let push = Push::limited(thrown.velocity);
        let id = actor.id;
        let world = actor.world();
        if keeps == [true; 2] && !was_observed || world == World::Flight {
            return Ok(());
        }
        events.extend(push.is_some().then_some(Event::Knocked { actor: id, by: None, push }));
        if keeps[0] && world == World::Platformer && !was_observed {
            self.interrupt(index, stage);
        } else {
            self.begin_push(index, push, stage);
        }
        Ok(())
    }

    /// Pushes a body out of any tiles that these events have put on it, or crushes it if there is no room nearby.
    pub fn dig_out(&mut self, index: usize, stage: &Stage, events: &mut Vec<Event>) {
        let actor = &mut self.actors[index];
        let who = (actor.id, actor.team());
        if actor.is_stepped()
            && !actor.overrides().through
            && actor.may_be_buried(events)
            && !actor.frame.make_room(&stage.level, &mut self.crowd, who)
        {
            self.kill(index, Death::Crushed, stage, events);
        }
    }
}
