//! What brains are told, and what they plan with.

use std::sync::Arc;

use crate::platformer::{Controller, Graph};
use crate::sim::perception::Sound;
use crate::{ActorId, Error, Noise, Sim};

impl Sim {
    /// Sends a [signal](crate::blueprint::Condition::Signal) to one actor's brain, or with `None` to all.
    /// Returns whether any of them waits for it.
    pub fn signal(&mut self, to: Option<ActorId>, name: &str) -> bool {
        self.cast.signal(to, name)
    }

    /// Makes a noise for brains to hear on the next tick.
    pub fn make_noise(&mut self, noise: Noise) {
        self.perception.sounds.made.push(Sound { noise, team: None, caller: None });
    }

    /// The graph that a platformer brain plans on, as far as it has been needed.
    pub fn graph(&self, actor: ActorId) -> Option<&Graph> {
        self.navigators.platformer.graph(self.actor(actor)?)
    }

    /// Gives it a graph that is already baked, which it keeps. Enemies with that body do just as they would
    /// without it, in less of the processor's time.
    pub fn add_graph(&mut self, graph: Graph) {
        self.navigators.platformer.add_graph(graph, &self.stage.level);
    }

    /// Limits all the platformer planning of a tick to about the time of so many steps of the motor, 100 or more, and all the
    /// top-down searches to as much again. The default is 6,000. Too low, and hunters are slow to set off. Too high, and a spawn
    /// costs a long frame.
    pub fn set_planning_budget(&mut self, steps: u32) {
        self.navigators.platformer.budget().set_steps(steps);
        self.navigators.topdown.set_budget(steps);
    }

    /// Adds a game's own movement code, for platformer actors to take by
    /// [`Placement::with_controller`](crate::Placement::with_controller). It then moves them in the
    /// built-in motor's place, and their brains plan with it.
    ///
    /// # Errors
    /// If the name is taken, or the controller's memory is larger than [`Memory::SIZE`](crate::platformer::Memory::SIZE).
    pub fn add_controller(&mut self, name: &str, controller: impl Controller) -> Result<(), Error> {
        self.controllers.add(name, controller)
    }

    /// Each controller with its name, in the order added, as another simulation could take them.
    pub fn controllers(&self) -> impl Iterator<Item = (&str, Arc<dyn Controller>)> {
        self.controllers.iter()
    }

    /// Hands over what the game's real controller remembers about an actor, as of the coming tick.
    /// Without it, the brain of an [observed](Sim::observe) actor works that out from what it pressed.
    ///
    /// # Errors
    /// If there is no such actor, it has no controller, or that remembers another number of bytes.
    pub fn set_memory(&mut self, actor: ActorId, bytes: &[u8]) -> Result<(), Error> {
        self.cast.get_mut(actor)?.set_memory(bytes)
    }
}
