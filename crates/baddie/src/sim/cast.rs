//! Adds, finds, moves and removes actors.

use super::fight::Fight;
use super::frame::Frame;
use super::links::Passage;
use super::script::Scripted;
use super::{Actor, ActorId, AnyBody, Brain, Event, Placement, Push, Sim, Team};
use crate::base::error::check_range;
use crate::base::random::scramble;
use crate::{Error, Intent, Observation, Params, Role, Vec2, World};

/// A velocity that has been through a game's units and back is within this of what it was.
const SAME_SPEED: u32 = crate::base::fixed::TILE as u32 / 64;

impl Sim {
    /// Adds a player for the game to drive with [`Sim::set_intent`].
    ///
    /// # Errors
    /// If a number is out of range, the body does not fit in the cell, or its controller or team is unknown.
    pub fn add_player(&mut self, placement: Placement) -> Result<ActorId, Error> {
        self.add(placement, Role::Player, None)
    }

    /// Adds a player that a brain drives. Its opponents are the actors of other teams.
    ///
    /// # Errors
    /// As [`Sim::add_enemy`].
    pub fn add_player_with(
        &mut self,
        placement: Placement,
        brain: impl Into<Brain>,
    ) -> Result<ActorId, Error> {
        self.add(placement, Role::Player, Some(brain.into()))
    }

    /// Adds an enemy, whose opponents are the actors of other teams. Platformer enemies with one body share
    /// a graph, which is freed with the last of them. A top-down enemy whose cell is taken starts in
    /// the nearest free one.
    ///
    /// # Errors
    /// If a number is out of range, the body is not of the brain's world or does not fit, its controller or
    /// team is unknown, or a guard's route leaves the level.
    pub fn add_enemy(&mut self, placement: Placement, brain: impl Into<Brain>) -> Result<ActorId, Error> {
        self.add(placement, Role::Enemy, Some(brain.into()))
    }

    /// Takes an actor out.
    ///
    /// # Errors
    /// If there is no such actor.
    pub fn remove(&mut self, actor: ActorId) -> Result<(), Error> {
        let mut actor = self.actors.remove(self.index(actor)?);
        actor.retire(&mut self.crowd, &mut self.pending);
        self.navigators.platformer.release(&actor.frame, &self.actors);
        self.departed.push((actor, self.tick + 1));
        Ok(())
    }

    /// Sets what a player presses, until it is set again. A brain overrides this.
    ///
    /// # Errors
    /// If there is no such actor.
    pub fn set_intent(&mut self, actor: ActorId, intent: Intent) -> Result<(), Error> {
        let index = self.index(actor)?;
        self.actors[index].intent = intent;
        Ok(())
    }

    /// Sends a [signal](crate::blueprint::Condition::Signal) to one actor's brain, or with `None` to all.
    /// Returns whether any of them waits for it.
    pub fn signal(&mut self, to: Option<ActorId>, name: &str) -> bool {
        let chosen =
            to.map_or(0..self.actors.len(), |id| self.index(id).map_or(0..0, |index| index..index + 1));
        let actors = self.actors[chosen].iter_mut();
        actors.filter_map(|actor| actor.brain.as_mut()).fold(false, |heard, brain| brain.signal(name) | heard)
    }

    /// Throws an actor, with its centre at `position` and this velocity, as [`Sim::knock_back`] does. With the velocity
    /// that it already has, it is only moved. A
    /// top-down body starts from the nearest free cell if another is there.
    /// A ship has no inertia, and is only moved. One that was [observed](Sim::observe) goes back to its
    /// motor. A controller keeps its [memory](Actor::memory).
    ///
    /// # Errors
    /// If there is no such actor, it is dead, or there is no room for its box.
    pub fn knock(
        &mut self,
        actor: ActorId,
        position: impl Into<Vec2>,
        velocity: impl Into<Vec2>,
    ) -> Result<(), Error> {
        let index = self.living(actor)?;
        let velocity = velocity.into();
        let before = self.actors[index].observation();
        let was_observed = self.actors[index].observed.is_some();
        self.put(actor, position, velocity)?;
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
        self.pending.extend(push.is_some().then_some(Event::Knocked { actor: id, by: None, push }));
        if keeps[0] && world == World::Platformer && !was_observed {
            self.interrupt(index);
        } else {
            self.begin_push(index, push);
        }
        Ok(())
    }

    /// As [`Sim::knock`] with no knock-back: the body has this velocity, and steers as if it had got there itself.
    ///
    /// # Errors
    /// As [`Sim::knock`].
    pub fn put(
        &mut self,
        actor: ActorId,
        position: impl Into<Vec2>,
        velocity: impl Into<Vec2>,
    ) -> Result<(), Error> {
        let index = self.living(actor)?;
        let actor = &mut self.actors[index];
        let before = actor.observation();
        let thrown =
            Observation::new(position, before.size()).with_velocity(velocity).with_facing(before.facing);
        let passes_through = actor.overrides().through;
        let mut frame = match actor.frame.thrown(&self.level, thrown) {
            Err(_) if passes_through => actor.frame.resized_at(1.0, thrown.centre(), thrown.facing),
            frame => frame?,
        };
        if !passes_through && !frame.make_room(&self.level, &mut self.crowd, (actor.id, actor.team())) {
            return Err(Error::Crowded { cell: frame.cell() });
        }
        (actor.frame, actor.observed) = (frame, None);
        if actor.is_in_link() {
            self.pending.extend(actor.pull_out(&self.level));
        }
        Ok(())
    }

    /// Every player and living enemy, in the order added.
    pub fn actors(&self) -> impl Iterator<Item = &Actor> {
        self.actors.iter()
    }

    /// One actor. One that has died or been removed can be looked up for as long as an event names it.
    pub fn actor(&self, id: ActorId) -> Option<&Actor> {
        let departed = || self.departed.iter().map(|(actor, _)| actor).find(|actor| actor.id == id);
        self.index(id).ok().map(|index| &self.actors[index]).or_else(departed)
    }

    pub(super) fn index(&self, id: ActorId) -> Result<usize, Error> {
        self.actors.binary_search_by_key(&id, Actor::id).map_err(|_| Error::UnknownActor)
    }

    fn add(
        &mut self,
        mut placement: Placement,
        role: Role,
        mut brain: Option<Brain>,
    ) -> Result<ActorId, Error> {
        let world = brain.as_ref().map(Brain::world);
        let body = placement.body.take().unwrap_or_else(|| AnyBody::of(world.unwrap_or(self.world)));
        if let Some(brain) = brain.as_ref().filter(|brain| brain.world() != body.world()) {
            return Err(Error::WrongWorld { brain: brain.name(), world: brain.world(), body: body.world() });
        }
        let [health, most] = placement.health;
        check_range("health", health.into(), (1.0, most.max(1).into()), "points")?;
        check_range("max_health", most.into(), (1.0, u16::MAX.into()), "points")?;
        placement.attack.validate()?;
        placement.fight.check_for(role)?;
        let usual =
            if brain.as_ref().is_some_and(Brain::is_friendly) { Team::PLAYERS } else { Team::of(role) };
        let team = placement.team.as_ref().map_or(Ok(usual), |name| self.team(name))?;
        let route = match &brain {
            Some(Brain::PlatformerGuard(guard)) => &guard.params().duty.route[..],
            Some(Brain::TopdownGuard(guard)) => &guard.params().duty.route[..],
            _ => &[],
        };
        route.iter().try_for_each(|&cell| self.level.check_contains(cell))?;

        let id = ActorId(self.next_id);
        let driver = brain.as_ref().map(Brain::driver);
        let passes_through = driver.is_some_and(|driver| driver.passes_through());
        let make = if passes_through { Frame::anywhere } else { Frame::new };
        let mut frame =
            make((&self.level, self.world, &self.config), &body, &placement, (role, team, driver))?;
        frame.set_assistant(placement.assistant.take())?;
        placement.controller.iter().try_for_each(|name| self.connect(&mut frame, &body, name))?;
        if !passes_through && !frame.make_room(&self.level, &mut self.crowd, (id, team)) {
            return Err(Error::Crowded { cell: placement.at });
        }
        self.motors.share(&mut frame);
        if driver.is_some_and(|driver| driver.needs_graph()) {
            frame.legs(&mut self.navigators).navigator(&self.level);
        }
        brain.iter().filter_map(Brain::blueprint).for_each(|blueprint| self.learn(blueprint));
        if let Some(brain) = &mut brain {
            brain.driver_mut().seed(scramble(self.config.seed) ^ scramble(!id.0));
        }
        self.next_id += 1;
        self.actors.push(Actor {
            id,
            name: placement.name.into(),
            role,
            passage: Passage::at_rest(&self.level, &frame),
            frame,
            observed: None,
            intent: Intent::default(),
            alive: true,
            health: placement.health,
            attack: placement.attack,
            cooling: 0,
            scripted: Scripted::of(brain.as_ref()),
            brain,
            thinking: false,
            catching: false,
            fight: Fight::new(
                Some(team).filter(|&team| team != Team::of(role)),
                placement.fight,
                placement.at,
            ),
        });
        Ok(id)
    }
}

impl Actor {
    /// Takes it out of everyone's way, and exits its brain's state.
    pub(super) fn retire(&mut self, crowd: &mut crate::Crowd, events: &mut Vec<Event>) {
        self.alive = false;
        self.fight.calm();
        self.passage = Passage::default();
        crowd.remove(self.id.0);
        if std::mem::take(&mut self.thinking) {
            events.push(Event::Stopped { actor: self.id, state: self.state() });
        }
    }
}
