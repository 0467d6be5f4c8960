//! Adding, finding, moving and removing actors.

use crate::flight::Assistant;
use crate::sim::movement::links;
use crate::{Actor, ActorId, AnyBody, Brain, Error, Intent, Observation, Placement, Role, Sim, Vec2};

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

    /// Gives an actor another body and brain of the same world, and keeps its id, place, health and
    /// controller.
    /// The brain is used as it is, so a tuned clone of its own carries on from the same state. A player
    /// with `None` is the game's to drive. No event reports the change.
    ///
    /// ```
    /// use baddie::{ParamValue, Params, Placement, Sim, World, topdown};
    ///
    /// let mut sim = Sim::new(World::Topdown, "........".parse()?);
    /// let alma = sim.add_enemy(Placement::new("alma", [0, 0]), topdown::Alma::default())?;
    /// let mut brain = sim.actor(alma).and_then(|actor| actor.brain()).cloned().ok_or("no brain")?;
    /// brain.set("roll_speed", ParamValue::Number(12.0))?;
    /// sim.refit(alma, topdown::Body::default(), Some(brain))?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such actor, a number is out of range, the world differs, an enemy is given no
    /// brain, or the body has no room nearby. Nothing changes.
    pub fn refit(
        &mut self,
        actor: ActorId,
        body: impl Into<AnyBody>,
        brain: Option<Brain>,
    ) -> Result<(), Error> {
        let index = self.cast.index(actor)?;
        let old = self.cast.refit(index, &body.into(), brain, &self.stage, &self.controllers)?;
        self.equip(index);
        self.navigators.platformer.release(&old, &self.cast.actors);
        Ok(())
    }

    /// Takes an actor out.
    ///
    /// # Errors
    /// If there is no such actor.
    pub fn remove(&mut self, actor: ActorId) -> Result<(), Error> {
        let index = self.cast.index(actor)?;
        self.cast.remove(index, &self.stage, &mut self.navigators.platformer, &mut self.pending);
        Ok(())
    }

    /// Every player and living enemy, in the order added.
    pub fn actors(&self) -> impl Iterator<Item = &Actor> {
        self.cast.actors.iter()
    }

    /// One actor. One that has died or been removed can be looked up for as long as an event names it.
    pub fn actor(&self, id: ActorId) -> Option<&Actor> {
        self.cast.get(id)
    }

    /// Sets what a player presses, until it is set again. A brain overrides this.
    ///
    /// # Errors
    /// If there is no such actor.
    pub fn set_intent(&mut self, actor: ActorId, intent: Intent) -> Result<(), Error> {
        self.cast.get_mut(actor)?.intent = intent;
        Ok(())
    }

    /// Says where the game's own physics has put an actor. From then on no motor moves it, until it is
    /// [knocked](Sim::knock): observe it before each step, and apply [`Actor::intent`] afterwards.
    ///
    /// Brains, crowds, pickups, catches and strikes all use what was observed. Its health and id stay
    /// the simulation's. Jumps, landings, pushes and deaths by terrain are left to the game, and a ship gets its
    /// assistance from [`Sim::assist`].
    /// A step turns it by its intent, so a game that tracks no facing can pass [`Actor::facing`] back.
    ///
    /// ```
    /// use baddie::{Observation, Placement, Sim, World, topdown::Hunter};
    ///
    /// let mut sim = Sim::new(World::Topdown, "........".parse()?);
    /// sim.add_player(Placement::new("player", [7, 0]))?;
    /// let wolf = sim.add_enemy(Placement::new("wolf", [0, 0]), Hunter::default())?;
    /// let mut x = 0.5;
    /// while sim.outcome().is_none() && sim.tick() < 600 {
    ///     sim.observe(wolf, Observation::new([x, 0.5], [1.0, 1.0]))?;
    ///     sim.step();
    ///     x += sim.actor(wolf).map_or(0.0, |wolf| wolf.intent().x) * 3.75 / 60.0;
    /// }
    /// assert!(x > 6.5);
    /// # Ok::<(), baddie::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such actor.
    pub fn observe(&mut self, actor: ActorId, body: Observation) -> Result<(), Error> {
        self.cast.observe(self.cast.index(actor)?, body, &self.stage.level);
        Ok(())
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
        self.cast.knock(
            self.cast.living(actor)?,
            position.into(),
            velocity.into(),
            &self.stage,
            &mut self.pending,
        )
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
        self.cast.put(
            self.cast.living(actor)?,
            position.into(),
            velocity.into(),
            &self.stage,
            &mut self.pending,
        )
    }

    /// Says that the game has taken an actor through its [custom](crate::machinery::Link::is_custom) link. It comes out
    /// on the next step. This cuts any other link short too.
    ///
    /// # Errors
    /// If there is no such actor, or it is in no link.
    pub fn finish_link(&mut self, actor: ActorId) -> Result<(), Error> {
        links::finish(self.cast.get_mut(actor)?, &self.stage)
    }

    /// Gives a ship an assistant, replaces the one that it has, or with `None` takes it away.
    ///
    /// # Errors
    /// If there is no such actor, or it is not a ship.
    pub fn set_assistant(&mut self, actor: ActorId, assistant: Option<Assistant>) -> Result<(), Error> {
        self.cast.get_mut(actor)?.frame.set_assistant(assistant)
    }

    /// What to apply to a body that the game [moves itself](Sim::observe): its intent, as its assistant filters that
    /// if it has one. Call it once after each step.
    ///
    /// # Errors
    /// If there is no such actor.
    pub fn assist(&mut self, actor: ActorId) -> Result<Intent, Error> {
        let actor = self.cast.get_mut(actor)?;
        let traffic = self.perception.traffic(&self.missiles.in_flight);
        Ok(actor.with_assistant(&self.stage.level, traffic, Assistant::filter).unwrap_or(actor.intent()))
    }

    fn add(&mut self, placement: Placement, role: Role, brain: Option<Brain>) -> Result<ActorId, Error> {
        let id = self.cast.add(placement, role, brain, &self.stage, &self.controllers)?.id;
        self.equip(self.cast.actors.len() - 1);
        Ok(id)
    }

    /// Gets ready what an actor's new brain needs: a graph to plan on, and its blueprint to be restored from.
    fn equip(&mut self, index: usize) {
        let Actor { brain: Some(brain), frame, .. } = &self.cast.actors[index] else { return };
        if brain.driver().needs_graph() {
            frame.legs(&mut self.navigators).navigator(&self.stage.level);
        }
        brain.blueprint().into_iter().for_each(|blueprint| self.blueprints.learn(blueprint));
    }
}
