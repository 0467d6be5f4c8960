//! Adds the enemies that brains have spawned.

use super::{Script, Scripted};
use crate::base::fixed::Fixed;
use crate::base::random::scramble;
use crate::sim::blueprint::Offspring;
use crate::sim::fight::Fight;
use crate::sim::frame::Frame;
use crate::sim::links::Passage;
use crate::sim::{Actor, ActorId, Brain, Event, Sim};
use crate::{Facing, Footing, Intent, Role, World};

impl Sim {
    /// One with no room where it was meant to start tries its parent's place, and failing that is not added.
    pub(super) fn spawn(&mut self, parent: usize, child: &Offspring) {
        let id = ActorId(self.next_id);
        let parent = &self.actors[parent];
        let brood = || self.actors.iter().filter(|actor| actor.alive && actor.parent() == Some(parent.id));
        if child.most.is_some_and(|most| brood().count() >= most as usize) {
            return;
        }
        let Some(mut brain) =
            parent.brain.as_ref().and_then(Brain::custom).map(|brain| brain.offspring(child))
        else {
            return;
        };
        brain.seed(scramble(self.config.seed) ^ scramble(!id.0));
        let team = parent.team();
        let overrides = brain.overrides().clone();
        let places = [self.level.wrapped_point(child.centre), parent.observation().centre()];
        let frame =
            places.into_iter().take(if parent.world() == World::Flight { 1 } else { 2 }).find_map(|centre| {
                let mut frame = parent.frame.resized_at(child.size, centre, child.facing);
                (overrides.through || frame.make_room(&self.level, &mut self.crowd, (id, team)))
                    .then_some(frame)
            });
        let Some(mut frame) = frame else { return };
        self.motors.share(&mut frame);
        frame.forget_memory();
        let mut fight = parent.fight().clone();
        (fight.respawn, fight.lives) = (None, None);
        // Each generation would otherwise have a longer name.
        let family = if parent.is_spawned() {
            parent.name.rsplit_once('.').map_or("", |it| it.0)
        } else {
            &parent.name
        };
        let script = Script { overrides, parent: Some(parent.id), ..Script::default() };
        self.events.push(Event::Spawned { actor: id, by: parent.id });
        self.next_id += 1;
        self.actors.push(Actor {
            id,
            name: format!("{family}.{}", id.0).into(),
            role: Role::Enemy,
            passage: Passage::at_rest(&self.level, &frame),
            fight: Fight::new(Some(team).filter(|&team| team != crate::Team::ENEMIES), fight, frame.cell()),
            frame,
            observed: None,
            intent: Intent::default(),
            alive: true,
            health: [child.health.unwrap_or(parent.health[1]); 2],
            attack: parent.attack.clone(),
            cooling: 0,
            brain: Some(brain.into()),
            thinking: false,
            catching: false,
            scripted: Scripted { script: Some(script.into()) },
        });
    }
}

impl Frame {
    /// A body so many times as large, at rest round a point, whether or not it fits there.
    pub(in crate::sim) fn resized_at(&self, size: f32, centre: [Fixed; 2], way: Facing) -> Self {
        let mut frame = self.clone();
        match &mut frame {
            Self::Platformer { motor, state, facing, .. } => {
                *motor = motor.resized(size).into();
                *facing = if way.axis() == 0 { way } else { *facing };
                let still = motor.still(centre[0], centre[1] + motor.physics.height / 2, Footing::Air);
                *state = motor.facing(still, *facing);
            }
            Self::Topdown { motor, state, .. } => {
                let (resized, still) = motor.resized_at(size, centre);
                (*motor, *state) = (resized.into(), still.with_facing(way));
            }
            Self::Flight { motor, state, .. } => {
                let (resized, still) = motor.resized_at(size, centre);
                (*motor, *state) = (resized.into(), still.with_facing(way));
            }
        }
        frame
    }
}
