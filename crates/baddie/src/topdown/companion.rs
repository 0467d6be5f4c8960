//! The top-down `companion`: the shared rules of `crate::companion`, on the hunter's legs.

use super::{Hunter, HunterParams, Motor, Navigator};
use crate::base::params::params;
use crate::base::stored::stored;
use crate::brain::brain_basics;
use crate::draw::{Layer, Shape};
use crate::tactics::companion::{COMPANION_CHART, Escort};
use crate::{CompanionState, EscortParams, Intent, Situation};

params! {
    /// The tuning of a top-down [`Companion`].
    pub struct CompanionParams {}
    include {
        /// How it follows and fights.
        escort: EscortParams;
        /// How it finds its way.
        hunter: HunterParams;
    }
}

/// An ally that follows one of its [leaders](Situation::with_leaders), keeps out of that one's way, and fights the
/// opponents who come near. Turn it as [`Intent::look`] says.
#[derive(Clone, Debug, Default)]
pub struct Companion {
    pub(crate) params: CompanionParams,
    pub(crate) escort: Escort,
    pub(crate) legs: Hunter,
}
stored!(Companion { params, escort, legs });

impl Companion {
    brain_basics!(CompanionState, CompanionParams, COMPANION_CHART, escort.machine);

    /// Decides one tick. Its strike is one tick of [`Intent::attack`].
    pub fn think(
        &mut self,
        mut situation: Situation<'_>,
        motor: &Motor,
        navigator: &mut Navigator,
    ) -> Intent {
        let (task, gesture) = self.legs.with_stance(
            &self.params.hunter,
            &mut situation,
            (motor, navigator),
            |situation, travel| self.escort.decide(&self.params.escort, situation, travel),
        );
        gesture.apply(self.legs.carry_out(situation, motor, navigator, &task))
    }

    /// Starts the randomness that a `skill` below 1 uses. A [`Sim`](crate::Sim) gives each brain its own seed.
    pub fn seed(&mut self, seed: u64) {
        self.legs.seed(seed);
    }

    /// Adds the shapes of its attack, its leader and its route.
    pub fn draw(
        &self,
        situation: Situation<'_>,
        motor: &Motor,
        navigator: &mut Navigator,
        layer: Layer,
        shapes: &mut Vec<Shape>,
    ) {
        self.escort.draw(&self.params.escort, &situation, layer, shapes);
        self.legs.draw(situation, motor, navigator, layer, shapes);
    }
}
