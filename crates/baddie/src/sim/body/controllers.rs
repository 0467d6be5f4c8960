//! The game's own step functions, which actors take by name.

use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use super::controlled::Control;
use super::{AnyBody, Frame};
use crate::base::error::check_range;
use crate::base::stored::Kind;
use crate::platformer::{Controller, Memory, Motor};
use crate::sim::Actor;
use crate::{Error, Unreadable};

/// In the order added. Each is allocated once, since that is how motors know it for the same.
#[derive(Clone, Default)]
pub(in crate::sim) struct Controllers(Vec<(Arc<str>, Arc<dyn Controller>)>);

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

    pub fn add(&mut self, name: &str, controller: impl Controller) -> Result<(), Error> {
        if self.find(name).is_some() {
            return Err(refusal(format!("{name:?} has been added already; give this one another name")));
        }
        check_range("memory_size", controller.memory_size() as f32, (0.0, Memory::SIZE as f32), "bytes")?;
        self.0.push((name.into(), Arc::new(controller)));
        Ok(())
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, Arc<dyn Controller>)> {
        self.0.iter().map(|(name, controller)| (&**name, Arc::clone(controller)))
    }

    /// Has a controller move a frame of this body. Any memory that the frame has is kept.
    pub fn connect(
        &self,
        frame: &mut Frame,
        body: &AnyBody,
        name: &str,
        tick_rate: u32,
    ) -> Result<(), Error> {
        let (Frame::Platformer { motor, control, .. }, AnyBody::Platformer(body)) = (frame, body) else {
            let world = body.world();
            return Err(refusal(format!(
                "is for platformer bodies, and this is a {world} one; leave it out"
            )));
        };
        let (name, controller) = self.find(name).ok_or_else(|| self.unknown(name))?;
        *motor = Motor::with_shared_controller(body, tick_rate, Arc::clone(controller))?.into();
        control
            .get_or_insert_with(|| Box::new(Control { name: Arc::clone(name), memory: Memory::default() }));
        Ok(())
    }
}

impl Actor {
    /// Takes what the game's real controller remembers about it.
    pub(in crate::sim) fn set_memory(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let Frame::Platformer { motor, control: Some(control), .. } = &mut self.frame else {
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
        self.brain.iter_mut().for_each(|brain| brain.set_memory(bytes));
        Ok(())
    }
}

fn refusal(message: String) -> Error {
    Error::Invalid { key: "controller", message }
}
