//! Adds actors, and gives them other bodies and brains.

use super::actor::Cold;
use super::{Actor, Cast, Placement, Team};
use crate::base::error::check_range;
use crate::base::random::scramble;
use crate::sim::body::{Controllers, Frame};
use crate::sim::fight::Fight;
use crate::sim::movement::Passage;
use crate::sim::script::Scripted;
use crate::sim::stage::Stage;
use crate::{ActorId, AnyBody, Brain, Error, Intent, Params, Role};

impl Cast {
    /// Checks a placement, and adds an actor there.
    pub fn add(
        &mut self,
        mut placement: Placement,
        role: Role,
        brain: Option<Brain>,
        stage: &Stage,
        controllers: &Controllers,
    ) -> Result<&mut Actor, Error> {
        let world = brain.as_ref().map(Brain::world);
        let body = placement.body.take().unwrap_or_else(|| AnyBody::of(world.unwrap_or(stage.world)));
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
        let team = placement.team.as_ref().map_or(Ok(usual), |name| self.teams.named(name))?;
        let route = brain.as_ref().map_or(&[][..], |brain| brain.driver().route());
        route.iter().try_for_each(|&cell| stage.level.check_contains(cell))?;

        let id = ActorId(self.next_id);
        let driver = brain.as_ref().map(Brain::driver);
        let passes_through = driver.is_some_and(|driver| driver.passes_through());
        let make = if passes_through { Frame::anywhere } else { Frame::new };
        let mut frame =
            make((&stage.level, stage.world, &stage.config), &body, &placement, (role, team, driver))?;
        frame.set_assistant(placement.assistant.take())?;
        placement
            .controller
            .iter()
            .try_for_each(|name| controllers.connect(&mut frame, &body, name, stage.config.tick_rate))?;
        if !passes_through && !frame.make_room(&stage.level, &mut self.crowd, (id, team)) {
            return Err(Error::Crowded { cell: placement.at });
        }

        Ok(self.insert(placement, (role, team), frame, brain, stage))
    }

    /// Adds an actor with the next id, whose frame has been given room.
    pub fn insert(
        &mut self,
        placement: Placement,
        (role, team): (Role, Team),
        frame: Frame,
        mut brain: Option<Brain>,
        stage: &Stage,
    ) -> &mut Actor {
        let id = ActorId(self.next_id);
        self.next_id += 1;
        if let Some(brain) = &mut brain {
            brain.seed(scramble(stage.config.seed) ^ scramble(!id.0));
        }
        let fight = Fight::new(team.unless_usual(role), placement.fight, placement.at);
        let passage = Passage::at_rest(&stage.level, &frame);
        let cold = Cold { name: placement.name.into(), attack: placement.attack.into(), fight, passage };
        let actor = self.actors.push_mut(Actor {
            id,
            role,
            team,
            frame,
            observed: None,
            intent: Intent::default(),
            alive: true,
            health: placement.health,
            cooling: 0,
            scripted: Scripted::of(brain.as_ref()),
            brain,
            thinking: false,
            catching: false,
            is_busy: false,
            cold: Box::new(cold),
        });
        self.shared.share(actor);
        self.revision += 1;
        actor
    }

    /// Gives an actor another body and brain, and returns its old frame.
    pub fn refit(
        &mut self,
        index: usize,
        body: &AnyBody,
        brain: Option<Brain>,
        stage: &Stage,
        controllers: &Controllers,
    ) -> Result<Frame, Error> {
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
        let mut frame = old.frame.refitted(stage, body, (old.role, old.team(), driver))?;
        old.controller()
            .into_iter()
            .try_for_each(|name| controllers.connect(&mut frame, body, name, stage.config.tick_rate))?;
        if old.is_stepped()
            && !old.overrides().through
            && !frame.make_room(&stage.level, &mut self.crowd, (old.id, old.team()))
        {
            return Err(Error::InsideWall { cell: frame.cell() });
        }

        let actor = &mut self.actors[index];
        actor.thinking &= brain.is_some();
        if !actor.is_scripted() {
            actor.scripted = Scripted::of(brain.as_ref());
        }
        actor.brain = brain;
        let old = std::mem::replace(&mut actor.frame, frame);
        self.shared.share(actor);
        self.revision += 1;
        Ok(old)
    }
}
