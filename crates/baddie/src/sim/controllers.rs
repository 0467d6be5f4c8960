//! The game's own step functions, which actors take by name.

use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use super::controlled::Control;
use super::frame::Frame;
use super::{Actor, ActorId, AnyBody, Sim};
use crate::base::error::check_range;
use crate::base::stored::Kind;
use crate::platformer::{Controller, Memory, Motor};
use crate::{Error, Unreadable};

/// In the order added. Each is allocated once, since that is how motors know it for the same.
#[derive(Clone, Default)]
pub(super) struct Controllers(Vec<(Arc<str>, Arc<dyn Controller>)>);

// A step function only reads.
impl RefUnwindSafe for Controllers {}
impl UnwindSafe for Controllers {}

impl fmt::Debug for Controllers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.0.iter().map(|(name, _)| name)).finish()
    }
}

impl Controllers {
    fn find(&self, name: &str) -> Option<&(Arc<str>, Arc<dyn Controller>)> {
        self.0.iter().find(|(known, _)| **known == *name)
    }

    fn unknown(&self, name: &str) -> Error {
        let known = Vec::from_iter(self.0.iter().map(|(known, _)| &**known));
        let fix = if known.is_empty() {
            "there are none, so add it first".into()
        } else {
            format!("add it first, or use one of `{}`", known.join("`, `"))
        };
        refusal(format!("is {name:?}, which has not been added; {fix}"))
    }

    /// Gives a loaded actor the step function that it was saved with the name of.
    pub fn reconnect(&self, actor: &mut Actor) -> Result<(), Error> {
        let Frame::Platformer { motor, control: Some(control), .. } = &mut actor.frame else { return Ok(()) };
        let missing = || Kind::Sim.refuse(Unreadable::UnknownController(control.name.to_string()));
        let (_, controller) = self.find(&control.name).ok_or_else(missing)?;
        *motor = motor.reconnected(Arc::clone(controller))?.into();
        Ok(())
    }
}

impl Sim {
    /// Adds a game's own movement code, for platformer actors to take by
    /// [`Placement::with_controller`](super::Placement::with_controller). It then moves them in the
    /// built-in motor's place, and their brains plan with it.
    ///
    /// # Errors
    /// If the name is taken, or the controller's memory is larger than [`Memory::SIZE`].
    pub fn add_controller(&mut self, name: &str, controller: impl Controller) -> Result<(), Error> {
        if self.controllers.find(name).is_some() {
            return Err(refusal(format!("{name:?} has been added already; give this one another name")));
        }
        check_range("memory_size", controller.memory_size() as f32, (0.0, Memory::SIZE as f32), "bytes")?;
        self.controllers.0.push((name.into(), Arc::new(controller)));
        Ok(())
    }

    /// Each controller with its name, in the order added, as another simulation could take them.
    pub fn controllers(&self) -> impl Iterator<Item = (&str, Arc<dyn Controller>)> {
        self.controllers.0.iter().map(|(name, controller)| (&**name, Arc::clone(controller)))
    }

    /// Hands over what the game's real controller remembers about an actor, as of the coming tick.
    /// Without it, the brain of an [observed](Sim::observe) actor works that out from what it pressed.
    ///
    /// # Errors
    /// If there is no such actor, it has no controller, or that remembers another number of bytes.
    pub fn set_memory(&mut self, actor: ActorId, bytes: &[u8]) -> Result<(), Error> {
        let index = self.index(actor)?;
        let actor = &mut self.actors[index];
        let Frame::Platformer { motor, control: Some(control), .. } = &mut actor.frame else {
            let message = "is for an actor with a controller; add the actor with one".into();
            return Err(Error::Invalid { key: "memory", message });
        };
        let size = motor.memory_size();
        if bytes.len() != size {
            let message =
                format!("has {} bytes; give the {size} that {:?} remembers", bytes.len(), control.name);
            return Err(Error::Invalid { key: "memory", message });
        }
        control.memory.set(bytes);
        actor.brain.iter_mut().for_each(|brain| brain.set_memory(bytes));
        Ok(())
    }

    /// Has a controller move a frame of this body. Any memory that the frame has is kept.
    pub(super) fn connect(&self, frame: &mut Frame, body: &AnyBody, name: &str) -> Result<(), Error> {
        let (Frame::Platformer { motor, control, .. }, AnyBody::Platformer(body)) = (frame, body) else {
            let world = body.world();
            return Err(refusal(format!(
                "is for platformer bodies, and this is a {world} one; leave it out"
            )));
        };
        let (name, controller) = self.controllers.find(name).ok_or_else(|| self.controllers.unknown(name))?;
        *motor = Motor::with_shared_controller(body, self.config.tick_rate, Arc::clone(controller))?.into();
        control
            .get_or_insert_with(|| Box::new(Control { name: Arc::clone(name), memory: Memory::default() }));
        Ok(())
    }
}

fn refusal(message: String) -> Error {
    Error::Invalid { key: "controller", message }
}
