//! The platformer's brains in a simulation.

use super::{Driver, Turn, companion, guard, hunter, runner};
use crate::draw::{Layer, Shape};
use crate::platformer::{
    Companion, Guard, Guide, HintChaser, HintSource, Hunter, Move, Navigator, Patrol, RayFighter, Runner,
};
use crate::sim::brains::Locomotion;
use crate::{AttackParams, Intent, Situation};

impl<'a> Turn<'a> {
    fn on_graph<T: Default>(self, run: impl FnOnce(Situation<'a>, &mut Navigator) -> T) -> T {
        self.legs
            .navigator(self.situation.level)
            .map_or_else(T::default, |navigator| run(self.situation, navigator))
    }

    /// Only derived hints need a navigator.
    fn with_guide<T: Default>(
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

/// What all that walk on a hunter's legs answer alike.
macro_rules! pathfinder {
    () => {
        fn drive(&mut self, turn: Turn<'_>) -> Intent {
            turn.on_graph(|situation, navigator| self.think(situation, navigator))
        }

        fn draw(&self, turn: Turn<'_>, layer: Layer, shapes: &mut Vec<Shape>) {
            turn.on_graph(|situation, navigator| self.draw(situation, navigator, layer, shapes));
        }

        fn needs_graph(&self) -> bool {
            true
        }

        fn current_move(&self) -> Option<Move> {
            self.current_move()
        }

        fn seed(&mut self, seed: u64) {
            self.seed(seed);
        }
    };
}

impl Driver for Hunter {
    pathfinder!();
    hunter!();
}

impl Driver for Guard {
    pathfinder!();
    guard!();
}

impl Driver for Runner {
    pathfinder!();
    runner!();
}

impl Driver for Companion {
    pathfinder!();
    companion!();
}

impl Driver for Patrol {
    fn drive(&mut self, turn: Turn<'_>) -> Intent {
        turn.with_guide(self.params.hints, |situation, guide| self.think(situation, guide))
    }

    fn draw(&self, turn: Turn<'_>, layer: Layer, shapes: &mut Vec<Shape>) {
        turn.with_guide(self.params.hints, |situation, guide| self.draw(situation, guide, layer, shapes));
    }

    fn is_harmful(&self) -> bool {
        true
    }

    fn needs_graph(&self) -> bool {
        self.params.hints == HintSource::Derived
    }

    fn current_move(&self) -> Option<Move> {
        self.current_move()
    }
}

impl Driver for HintChaser {
    fn drive(&mut self, turn: Turn<'_>) -> Intent {
        let source = self.params.hint_source(turn.situation.level);
        turn.with_guide(source, |situation, guide| self.think(situation, guide))
    }

    fn draw(&self, turn: Turn<'_>, layer: Layer, shapes: &mut Vec<Shape>) {
        let source = self.params.hint_source(turn.situation.level);
        turn.with_guide(source, |situation, guide| self.draw(situation, guide, layer, shapes));
    }

    fn is_harmful(&self) -> bool {
        true
    }

    fn needs_graph(&self) -> bool {
        self.params.hints == Some(HintSource::Derived)
    }

    fn current_move(&self) -> Option<Move> {
        self.current_move()
    }
}

impl Driver for RayFighter {
    pathfinder!();

    fn attack(&self) -> Option<&AttackParams> {
        Some(&self.params.attack)
    }

    fn interrupt(&mut self, _: u32) {
        self.legs.interrupt();
    }
}
