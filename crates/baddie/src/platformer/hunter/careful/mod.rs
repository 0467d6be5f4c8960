//! The hunter in physics that it cannot predict to the bit: with a margin, a custom motor or steps
//! of varying length. It plans as ever, and follows the plan differently.
//!
//! `feel` learns the game's lag, speed and gravity; `footwork` runs, climbs and takes off; `airwork`
//! keeps a flight on course; `setbacks` remembers what has failed.

mod airwork;
mod feel;
mod footwork;
mod setbacks;

pub(super) use feel::View;
pub use setbacks::FailedLink;

use super::Hunter;
use super::follower::Leg;
use crate::platformer::Navigator;
use crate::stored::stored;
use crate::{Footing, Intent, Observation};
use feel::Feel;
use setbacks::Setbacks;

#[derive(Clone, Debug, Default)]
pub(super) struct Care {
    feel: Feel,
    setbacks: Setbacks,
    /// How far the time is ahead of the flight's script, in ticks.
    overdue: f32,
}
stored!(Care { feel, setbacks, overdue } if |care| care.overdue.abs() <= 1.0);

impl Care {
    /// For a copy of the hunter that the navigator's own motor is about to move.
    pub fn forget_the_game(&mut self) {
        self.feel = Feel::default();
    }
}

impl Hunter {
    /// For a game whose steps vary in length: call it before each `think`, with the seconds by which
    /// the body is about to be moved. A step counts as from 1/16 of a tick to 8 ticks, and NaN as one.
    pub fn set_time_step(&mut self, seconds: f32) {
        self.care.get_or_insert_default().feel.seconds = (!seconds.is_nan()).then_some(seconds);
    }

    /// The moves that have failed twice running in the game's physics, and that it has therefore
    /// been avoiding. It looks for them only with a margin, a custom motor or a time step.
    pub fn failed_links(&self) -> impl Iterator<Item = FailedLink> + '_ {
        self.care.iter().flat_map(|care| care.setbacks.report())
    }

    /// Gives every move another chance, such as when the game has held the body still for a while.
    pub fn forget_failed_links(&mut self) {
        if let Some(care) = &mut self.care {
            care.setbacks = Setbacks::default();
            self.plan_afresh();
        }
    }

    #[inline(never)]
    pub(super) fn steer_carefully(
        &mut self,
        navigator: &mut Navigator,
        me: &Observation,
        prey: Option<&Observation>,
    ) -> Intent {
        let mut care = self.care.take().unwrap_or_default();
        let view = care.feel.read(&navigator.graph, me);
        if std::mem::replace(&mut self.graph_stamp, navigator.graph.stamp()) != self.graph_stamp {
            care.setbacks = Setbacks::default();
            self.plan_afresh();
        }
        navigator.fields.avoid(care.setbacks.avoided());
        self.follower.review_carefully(navigator, &view, &mut care.overdue);
        if care.setbacks.review(navigator, &self.follower, &view) {
            navigator.fields.avoid(care.setbacks.avoided());
            self.plan_afresh();
        }
        let (quarry, waits) = self.choose(navigator, &view.body, prey);
        if self.follower.leg == Leg::Unplanned && view.body.footing == Footing::Air {
            self.follower.scramble(navigator, &view, quarry.goal);
        }
        let steered = self.follower.steer_carefully(navigator, &view, &mut care.setbacks);
        self.update_state(&navigator.graph, (me, prey), &quarry, waits);
        let intent =
            steered.unwrap_or_else(|| self.linger(&navigator.graph, &view.body, &quarry, Some(&view)));
        // The navigator is shared, and the next hunter has its own troubles.
        navigator.fields.avoid(std::iter::empty());
        self.tracker.predict(&navigator.graph, view.body, intent);
        care.feel.send(intent);
        self.care = Some(care);
        intent
    }
}
