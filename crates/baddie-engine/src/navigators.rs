//! The navigators that answer a game's questions. They are apart from the simulation's own, so that asking
//! changes nothing that its enemies do.

use baddie::platformer::{Body, Graph, Hunter, Motor, Navigator};
use baddie::{AnyBody, Placement, Sim, World, topdown};

use crate::{Error, Game, Result, RouteOptions};

/// The library would quietly raise a smaller budget to this.
const LEAST_BUDGET: i32 = 100;

/// So many platformer bodies keep their graphs between questions.
const MOST_KEPT: usize = 8;

/// A platformer body, and the name of any controller that moves it.
pub(crate) type Walker = (Body, Option<String>);

#[derive(Default)]
pub(crate) struct Navigators {
    /// The last to be used is last.
    platformer: Vec<(Walker, Navigator)>,
    pub topdown: topdown::Navigator,
}

impl Navigators {
    pub fn platformer(&mut self, sim: &Sim, walker: Walker) -> Result<&mut Navigator> {
        // A snapshot can bring another tick rate.
        self.platformer.retain(|(_, known)| known.graph().motor().tick_rate() == sim.tick_rate());
        let navigator = match self.platformer.iter().position(|(known, _)| *known == walker) {
            Some(index) => self.platformer.remove(index).1,
            None => Navigator::on_demand(sim.level(), &motor_in(sim, &walker)?),
        };
        self.platformer.drain(..(self.platformer.len() + 1).saturating_sub(MOST_KEPT));
        let last = self.platformer.len();
        self.platformer.push((walker, navigator));
        Ok(&mut self.platformer[last].1)
    }
}

/// A simulation uses a graph only if the motor is its own, down to the controller's address. So a copy of it
/// is asked to make one.
fn motor_in(sim: &Sim, (body, controller): &Walker) -> Result<Motor> {
    let plain = Motor::new(body, sim.tick_rate())?;
    let level = sim.level();
    let no_room = || Error::invalid("the body has no room anywhere in the level; make it smaller");
    let (open, _) = level.tiles().find(|&(cell, _)| plain.place(level, cell).is_ok()).ok_or_else(no_room)?;
    let placement =
        controller.iter().fold(Placement::new("", open).with_body(body.clone()), Placement::with_controller);
    let mut copy = sim.clone();
    let hunter = copy.add_enemy(placement, Hunter::default())?;
    Ok(copy.graph(hunter).expect("a hunter has a graph").motor().clone())
}

impl Game {
    /// Limits all the platformer planning of a tick to about the time of so many steps of a motor, 100 or more.
    /// The default is 6,000. Too low, and hunters are slow to set off. Too high, and a spawn costs a long frame.
    pub fn set_planning_budget(&mut self, steps: i32) -> Result {
        if steps < LEAST_BUDGET {
            return Err(Error::invalid(format!("`steps` is {steps}; use {LEAST_BUDGET} or more")));
        }
        self.sim.set_planning_budget(steps.unsigned_abs());
        Ok(())
    }

    /// Bakes every move of a platformer body in the level as it is now, and gives the bytes to ship with a game.
    /// Asking again does not bake again.
    pub fn bake_graph(&mut self, options: RouteOptions) -> Result<Vec<u8>> {
        let walker = self.walker(options)?;
        let navigator = self.navigators.platformer(&self.sim, walker)?;
        navigator.update(self.sim.level());
        Ok(navigator.graph().to_bytes())
    }

    /// Takes those bytes, for the same level, body and tick rate. Enemies with that body do just as they would without
    /// them, in less of the processor's time.
    pub fn add_graph(&mut self, options: RouteOptions, bytes: &[u8]) -> Result {
        let walker = self.walker(options)?;
        let navigator = self.navigators.platformer(&self.sim, walker)?;
        let graph = Graph::from_bytes(bytes, self.sim.level(), navigator.graph().motor())?;
        *navigator = graph.clone().into();
        self.sim.add_graph(graph);
        Ok(())
    }

    fn walker(&self, options: RouteOptions) -> Result<Walker> {
        match options.body(self)? {
            AnyBody::Platformer(body) => Ok((body, options.controller)),
            other => Err(Error::invalid(format!(
                "a {} body has no graph; use a {} one",
                other.world(),
                World::Platformer
            ))),
        }
    }
}
