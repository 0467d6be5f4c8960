//! Changes an actor's body and brain while it runs.

use super::driver::Driver;
use super::frame::Frame;
use super::{ActorId, AnyBody, Brain, Sim, Team};
use crate::{Error, Params, Presence, Role, flight, platformer, topdown};

impl Sim {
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
        let index = self.index(actor)?;
        let body = body.into();
        let old = &self.actors[index];
        match &brain {
            Some(brain) if brain.world() != body.world() => {
                return Err(Error::WrongWorld {
                    brain: brain.name(),
                    world: brain.world(),
                    body: body.world(),
                });
            }
            Some(brain) => brain.validate()?,
            None if old.role == Role::Enemy => {
                return Err(Error::Invalid {
                    key: "brain",
                    message: "is missing; an enemy needs one".into(),
                });
            }
            None => {}
        }
        let driver = brain.as_ref().map(Brain::driver);
        let mut frame = old.frame.refitted(self, &body, (old.role, old.team(), driver))?;
        old.controller().into_iter().try_for_each(|name| self.connect(&mut frame, &body, name))?;
        if old.is_stepped()
            && !old.overrides().through
            && !frame.make_room(&self.level, &mut self.crowd, (actor, old.team()))
        {
            return Err(Error::InsideWall { cell: frame.cell() });
        }
        self.motors.share(&mut frame);
        if driver.is_some_and(Driver::needs_graph) {
            frame.legs(&mut self.navigators).navigator(&self.level);
        }
        brain.iter().filter_map(Brain::blueprint).for_each(|blueprint| self.learn(blueprint));
        let actor = &mut self.actors[index];
        actor.thinking &= brain.is_some();
        if !actor.is_scripted() {
            actor.scripted = super::script::Scripted::of(brain.as_ref());
        }
        actor.brain = brain;
        let old = std::mem::replace(&mut actor.frame, frame);
        self.navigators.platformer.release(&old, &self.actors);
        Ok(())
    }
}

impl Frame {
    pub(super) fn platformer(&self) -> Option<&platformer::Motor> {
        if let Self::Platformer { motor, .. } = self { Some(motor) } else { None }
    }

    fn refitted(
        &self,
        sim: &Sim,
        body: &AnyBody,
        (role, team, driver): (Role, Team, Option<&dyn Driver>),
    ) -> Result<Self, Error> {
        let level = &sim.level;
        let rate = sim.config.tick_rate;
        let mut frame = self.clone();
        match (&mut frame, body) {
            (Self::Platformer { motor, .. }, AnyBody::Platformer(body)) => {
                *motor = platformer::Motor::new(body, rate)?.into();
            }
            (Self::Topdown { motor, state, presence }, AnyBody::Topdown(body)) => {
                let new = match driver {
                    Some(driver) => driver.topdown_motor(body, rate)?.with_role(team.terrain_for(role)),
                    None => topdown::Motor::for_player(body, rate)?,
                }
                .in_world(sim.world);
                // A step that is under way belongs to the old motor.
                if new != **motor {
                    let still = self.observe().with_velocity([0.0; 2]);
                    *state = match new.thrown(level, &still) {
                        Err(_) if driver.is_some_and(Driver::passes_through) => *state,
                        thrown => thrown.or_else(|_| new.place(level, self.cell()))?,
                    };
                    *motor = new.into();
                }
                *presence = driver.filter(|_| role == Role::Enemy).map_or(Presence::Player, Driver::presence);
            }
            (Self::Flight { motor, .. }, AnyBody::Flight(body)) => {
                let new = match driver {
                    Some(driver) => driver.flight_motor(body, rate)?,
                    None => flight::Motor::new(body, rate)?,
                };
                *motor = new.with_scroll(sim.config.scroll)?.into();
            }
            _ => {
                let new = body.world();
                let old = self.world();
                let message = format!("is a {new} one, and the actor's is {old}; add a new actor instead");
                return Err(Error::Invalid { key: "body", message });
            }
        }
        Ok(frame)
    }
}
