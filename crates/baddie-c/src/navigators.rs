//! The navigators that answer a game's questions. They are apart from the simulation's own, so that asking
//! changes nothing that its enemies do.

use baddie::platformer::{Body, Graph, Hunter, Motor, Navigator};
use baddie::{AnyBody, Placement, Sim, World, topdown};

use crate::boundary::{Failure, Result};
use crate::game::Game;
use crate::options::RouteOptions;

/// So many platformer bodies keep their graphs between questions.
const MOST_KEPT: usize = 8;

/// A platformer body, and the name of any controller that moves it.
pub type Walker = (Body, Option<String>);

#[derive(Default)]
pub struct Navigators {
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
    let (plain, level) = (Motor::new(body, sim.tick_rate())?, sim.level());
    let no_room = || Failure::invalid("the body has no room anywhere in the level; make it smaller");
    let (open, _) = level.tiles().find(|&(cell, _)| plain.place(level, cell).is_ok()).ok_or_else(no_room)?;
    let placement =
        controller.iter().fold(Placement::new("", open).with_body(body.clone()), Placement::with_controller);
    let mut copy = sim.clone();
    let hunter = copy.add_enemy(placement, Hunter::default())?;
    Ok(copy.graph(hunter).expect("a hunter has a graph").motor().clone())
}

impl Game {
    pub fn bake_graph(&mut self, options: RouteOptions) -> Result<Vec<u8>> {
        let walker = self.walker(options)?;
        let navigator = self.navigators.platformer(&self.sim, walker)?;
        navigator.update(self.sim.level());
        Ok(navigator.graph().to_bytes())
    }

    pub fn add_graph(&mut self, options: RouteOptions, bytes: &[u8]) -> Result {
        let walker = self.walker(options)?;
        let navigator = self.navigators.platformer(&self.sim, walker)?;
        let graph = Graph::from_bytes(bytes, self.sim.level(), navigator.graph().motor())?;
        *navigator = graph.clone().into();
        self.sim.add_graph(graph);
        Ok(())
    }

    fn walker(&self, options: RouteOptions) -> Result<Walker> {
        match options.body(self.sim.world(), &self.fitters)? {
            AnyBody::Platformer(body) => Ok((body, options.controller)),
            other => Err(Failure::invalid(format!(
                "a {} body has no graph; use a {} one",
                other.world(),
                World::Platformer
            ))),
        }
    }
}
