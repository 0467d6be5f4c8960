//! `leeper`: a harmless chaser that falls asleep for good against the player.
//!
//! The touch counts on any tick. A step that has begun is finished first, so it sleeps in line.

use super::{BLOCKED, Bearings, Cause, ChaserState, PAST_THE_WALL, chaser_basics};
use crate::base::stored::stored;
use crate::brain::brain_basics;
use crate::machine::{Chart, Machine, Transition};
use crate::topdown::{Body, Motor};
use crate::{Error, Intent, Situation};

const CHART: Chart<'static, ChaserState, Cause> = Chart::new(
    ChaserState::Charge,
    &[Transition::from_any(Cause::Touched, ChaserState::Sleeping), BLOCKED, PAST_THE_WALL],
)
.with_finals(&[ChaserState::Sleeping]);

/// A chaser that never harms, and sleeps where it meets the player. In a [`Crowd`](crate::Crowd) it
/// is an [obstacle](crate::Presence::Obstacle).
#[derive(Clone, Debug)]
pub struct Leeper {
    pub(crate) params: (),
    machine: Machine<ChaserState, Cause>,
    bearings: Bearings,
}
stored!(Leeper { params, machine, bearings });

impl Default for Leeper {
    fn default() -> Self {
        Self { params: (), machine: Machine::new(&CHART), bearings: Bearings::default() }
    }
}

impl Leeper {
    brain_basics!(ChaserState, CHART);
    chaser_basics!();

    /// Its motor for a body: half steps unless the body has a `step`.
    ///
    /// # Errors
    /// As [`Motor::new`].
    pub fn motor(&self, body: &Body, tick_rate: u32) -> Result<Motor, Error> {
        Motor::new(&body.stepping(0.5), tick_rate)
    }

    /// Decides one tick.
    pub fn think(&mut self, situation: Situation<'_>, motor: &Motor) -> Intent {
        let Situation { level, me, opponents, .. } = &situation;
        self.bearings.touched |= opponents.iter().any(|player| {
            let [across, down] = me.rect().gaps(player.nearest_to(level, me).rect());
            across.max(down) <= 0 && across.min(down) < 0
        });
        self.bearings.think((&mut self.machine, &CHART), situation, motor)
    }
}
