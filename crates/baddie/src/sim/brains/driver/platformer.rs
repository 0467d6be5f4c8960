//! The platformer's brains in a simulation.

use super::Turn;
use crate::Situation;
use crate::platformer::{Guide, HintSource, Navigator};
use crate::sim::brains::Locomotion;

impl<'a> Turn<'a> {
    #[inline(always)]
    pub(in crate::sim::brains) fn on_graph<T: Default>(
        self,
        run: impl FnOnce(Situation<'a>, &mut Navigator) -> T,
    ) -> T {
        let Some(navigator) = self.legs.navigator(self.situation.level) else { return T::default() };
        run(self.situation, navigator)
    }

    /// Only derived hints need a navigator.
    pub(in crate::sim::brains) fn with_guide<T: Default>(
        self,
        source: HintSource,
        run: impl for<'b> FnOnce(Situation<'b>, Guide<'b>) -> T,
    ) -> T {
        match self.legs.0 {
            Locomotion::InSim(motor, _, movement) if source != HintSource::Derived => {
                let changed = movement.map(|movement| motor.with_movement(movement));
                run(self.situation, changed.as_ref().unwrap_or(motor).into())
            }
            _ => self.on_graph(|situation, navigator| run(situation, navigator.into())),
        }
    }
}

/// A hunter, or a brain that walks on the legs of the one in this field.
macro_rules! on_graph {
    ($($legs:ident)?) => {
        #[inline(always)]
        fn drive(&mut self, turn: Turn<'_>) -> Intent {
            turn.on_graph(|situation, navigator| self.think(situation, navigator))
        }

        fn draw(&self, turn: Turn<'_>, layer: Layer, shapes: &mut Vec<Shape>) {
            turn.on_graph(|situation, navigator| self.draw(situation, navigator, layer, shapes));
        }

        fn needs_graph(&self) -> bool {
            true
        }

        fn current_move(&self) -> Option<platformer::Move> {
            self.current_move()
        }

        fn seed(&mut self, seed: u64) {
            self.seed(seed);
        }

        fn set_memory(&mut self, bytes: &[u8]) {
            self$(.$legs)?.set_memory(bytes);
        }
    };
}

/// A brain that obeys the hints which `source` picks for its parameters and a level.
macro_rules! hint_follower {
    ($range:expr, $source:expr) => {
        fn drive(&mut self, turn: Turn<'_>) -> Intent {
            let source = $source(&self.params, turn.situation.level);
            turn.with_guide(source, |situation, guide| self.think(situation, guide))
        }

        fn draw(&self, turn: Turn<'_>, layer: Layer, shapes: &mut Vec<Shape>) {
            let source = $source(&self.params, turn.situation.level);
            turn.with_guide(source, |situation, guide| self.draw(situation, guide, layer, shapes));
        }

        fn is_harmful(&self) -> bool {
            true
        }

        fn threat(&self) -> Threat {
            Threat::of($range)
        }

        fn current_move(&self) -> Option<platformer::Move> {
            self.current_move()
        }
    };
}

pub(in crate::sim::brains) use {hint_follower, on_graph};
