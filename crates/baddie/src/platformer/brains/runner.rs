//! The platformer `runner`: the shared rules of `crate::runner`, on the hunter's legs.

use crate::base::params::params;
use crate::base::stored::stored;
use crate::brain::brain_basics;
use crate::brain::nav_graph::NavGraph;
use crate::draw::{Layer, Shape};
use crate::platformer::{Hunter, HunterParams, Move, Navigator};
use crate::tactics::runner::{Getaway, RUNNER_CHART};
use crate::{FleeParams, Intent, RunnerState, Situation};

params! {
    /// The tuning of a platformer [`Runner`].
    pub struct RunnerParams {}
    include {
        /// When it runs.
        flee: FleeParams;
        /// How it finds its way.
        hunter: HunterParams;
    }
}

/// A brain that gets away from its opponents, by where it can be before they can. It prefers a loop to a dead end.
#[derive(Clone, Debug, Default)]
pub struct Runner {
    pub(crate) params: RunnerParams,
    pub(crate) getaway: Getaway,
    pub(crate) legs: Hunter,
}
stored!(Runner { params, getaway, legs });

impl Runner {
    brain_basics!(RunnerState, RunnerParams, RUNNER_CHART, getaway.machine);

    /// Decides one tick.
    pub fn think(&mut self, mut situation: Situation<'_>, navigator: &mut Navigator) -> Intent {
        let task =
            self.legs.with_stance(&self.params.hunter, &mut situation, navigator, |situation, travel| {
                self.getaway.decide(&self.params.flee, situation, travel)
            });
        self.legs.carry_out(&mut situation, navigator, &task)
    }

    /// Starts the randomness that a `skill` below 1 uses. A [`Sim`](crate::Sim) gives each brain its own seed.
    pub fn seed(&mut self, seed: u64) {
        self.legs.seed(seed);
    }

    /// The move that it is making, if any: a cue for animation.
    pub fn current_move(&self) -> Option<Move> {
        self.legs.current_move()
    }

    /// Adds the shapes of its escape and its route.
    pub fn draw(
        &self,
        situation: Situation<'_>,
        navigator: &mut Navigator,
        layer: Layer,
        shapes: &mut Vec<Shape>,
    ) {
        if layer == Layer::Escape {
            let draw = |nav: &mut dyn NavGraph| self.getaway.draw(&self.params.flee, &situation, nav, shapes);
            self.legs.with_roads(&situation.me, navigator, draw);
        }
        self.legs.draw(situation, navigator, layer, shapes);
    }
}
