//! `skull`: a chaser that is still and harmless until no heart is left.

use super::{BLOCKED, Bearings, Cause, ChaserState, PAST_THE_WALL, chaser_basics};
use crate::base::stored::stored;
use crate::brain::brain_basics;
use crate::machine::{Chart, Machine, Transition};
use crate::topdown::{Body, Motor};
use crate::{Error, Intent, Situation};

const CHART: Chart<'static, ChaserState, Cause> = Chart::new(
    ChaserState::Waiting,
    &[Transition::new(ChaserState::Waiting, Cause::NoHearts, ChaserState::Charge), BLOCKED, PAST_THE_WALL],
);

/// A chaser that wakes for good once the level has no hearts.
///
/// ```
/// use baddie::topdown::{Body, ChaserState, Skull};
/// use baddie::{Level, Observation, Situation};
///
/// let level: Level = ".....".parse()?;
/// let mut skull = Skull::default();
/// let motor = skull.motor(&Body::default(), 60)?;
/// let (me, players) = (motor.observe(&motor.place(&level, [4, 0])?), [Observation::new([0.5, 0.5], [1.0, 1.0])]);
/// let intent = skull.think(Situation::new(&level, me).with_opponents(&players), &motor);
/// assert_eq!((skull.state(), intent.x), (ChaserState::Charge, -1.0));
/// # Ok::<(), baddie::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Skull {
    pub(crate) params: (),
    machine: Machine<ChaserState, Cause>,
    bearings: Bearings,
}
stored!(Skull { params, machine, bearings });

impl Default for Skull {
    fn default() -> Self {
        Self { params: (), machine: Machine::new(&CHART), bearings: Bearings::default() }
    }
}

impl Skull {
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
        self.bearings.think((&mut self.machine, &CHART), situation, motor)
    }
}
