//! A game's own step functions, and forgetting what was learned from them.

use std::sync::Arc;

use baddie::blueprint::Blueprint;
use baddie::platformer::Controller;
use baddie::{InUnits, Sim};

use crate::navigators::Navigators;
use crate::{ActorId, Game, Result};

/// What it takes to make the simulation again, with nothing cached from a step function.
#[derive(Default)]
pub(crate) struct Controllers {
    added: Vec<(String, Arc<dyn Controller>)>,
    /// The simulation as it was before the first of them.
    untouched: Option<Sim>,
    is_stale: bool,
}

impl Controllers {
    /// Lets the new simulation restore brains of this blueprint.
    pub fn learn(&mut self, blueprint: &Blueprint) {
        self.untouched.iter_mut().for_each(|sim| sim.learn(blueprint));
    }

    /// Drops the simulation's caches, if that has been asked for.
    pub fn refresh(&mut self, sim: &mut Sim) {
        if let Some(untouched) = self.untouched.as_ref().filter(|_| self.is_stale) {
            let mut fresh = untouched.clone();
            for (name, controller) in &self.added {
                fresh.add_controller(name, Arc::clone(controller)).expect("it was accepted before");
            }
            fresh.restore(&sim.snapshot()).expect("it has the same level, blueprints and controllers");
            *sim = fresh;
        }
        self.is_stale = false;
    }
}

impl Game {
    /// Adds the game's movement code, which counts in its own units, for
    /// [`ActorOptions::controller`](crate::ActorOptions) to name.
    pub fn add_controller(&mut self, name: &str, controller: impl Controller) -> Result {
        let controller: Arc<dyn Controller> = Arc::new(InUnits::new(self.units, controller));
        self.controllers.untouched.get_or_insert_with(|| self.sim.clone());
        self.sim.add_controller(name, Arc::clone(&controller))?;
        self.controllers.added.push((name.into(), controller));
        Ok(())
    }

    /// Hands over what the game's real controller remembers about an actor, as of the coming tick.
    pub fn set_memory(&mut self, actor: ActorId, memory: &[u8]) -> Result {
        Ok(self.sim.set_memory(self.id(actor)?, memory)?)
    }

    /// Drops the moves that were proven by running step functions, and proves them again on the next tick. After one
    /// has failed, restore a snapshot from before that, and then call this. It runs none of them itself.
    pub fn forget_moves(&mut self) {
        self.navigators = Navigators::default();
        self.controllers.is_stale = true;
    }
}
