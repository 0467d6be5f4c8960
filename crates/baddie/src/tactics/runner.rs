//! The rules of the `runner`, which each world gives its own legs. See `tactics::escape` for where it runs to.

use crate::base::names::named_enum;
use crate::base::params::params;
use crate::base::stored::stored;
use crate::brain::nav_graph::{Cost, NavGraph, STRIDE};
use crate::draw::Shape;
use crate::machine::{Chart, Machine, Transition};
use crate::tactics::escape::Escape;
use crate::tactics::judgement::Task;
use crate::tactics::travel::Travel;
use crate::{Situation, Target};

named_enum! {
    /// What a runner is doing.
    #[non_exhaustive]
    pub enum RunnerState {
        /// No opponent is near.
        Rest = "rest",
        /// It makes for a place that it can reach first, or waits at one that has two ways out.
        Run = "run",
        /// It is at the end of the last way that it had.
        Cornered = "cornered",
    }
}

named_enum! {
    pub(crate) enum Cause {
        Safe = "nobody is near",
        Trapped = "no way out",
        Threatened = "an opponent is near",
    }
}

pub(crate) const RUNNER_CHART: Chart<'static, RunnerState, Cause> = Chart::new(
    RunnerState::Rest,
    &[
        Transition::from_any(Cause::Safe, RunnerState::Rest),
        Transition::from_any(Cause::Trapped, RunnerState::Cornered),
        Transition::from_any(Cause::Threatened, RunnerState::Run),
    ],
);

params! {
    /// When a runner runs.
    pub struct FleeParams {
        /// It sets off when an opponent could be with it in the time that it takes to run this far, and stops at half
        /// as far again. Too low, and it is caught in dead ends. Too high, and it never rests.
        safe_distance: f32 = 16.0, 1..=20 "tiles";
    }
}

impl FleeParams {
    fn safe(&self) -> Cost {
        (self.safe_distance * STRIDE as f32) as Cost
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Getaway {
    pub machine: Machine<RunnerState, Cause>,
    pub escape: Escape,
}
stored!(Getaway { machine, escape });

impl Default for Getaway {
    fn default() -> Self {
        Self { machine: Machine::new(&RUNNER_CHART), escape: Escape::default() }
    }
}

impl Getaway {
    pub fn decide(&mut self, params: &FleeParams, situation: &Situation<'_>, travel: Travel<'_>) -> Task {
        let next = self.escape.update(situation, travel.nav, situation.opponents, params.safe());
        self.machine.step(&RUNNER_CHART, &mut |cause| match cause {
            Cause::Safe => next.is_none(),
            Cause::Trapped => self.escape.is_cornered(),
            Cause::Threatened => true,
        });
        next.map_or(Task::Go(Target::None), Task::Run)
    }

    pub fn draw(
        &self,
        params: &FleeParams,
        situation: &Situation<'_>,
        nav: &mut dyn NavGraph,
        shapes: &mut Vec<Shape>,
    ) {
        self.escape.draw(situation, nav, (situation.opponents, params.safe()), shapes);
    }
}
