//! A transition that waits for a platformer brain to finish its move.

use crate::base::stored::stored;
use crate::sim::brains::AnyMotor;
use crate::sim::brains::Turn;

/// It waits no longer than this, in seconds, as a game may be holding the body in the air.
const LONGEST: u32 = 5;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Deferral {
    /// The rule that has held.
    pub rule: Option<u16>,
    ticks: u32,
}
stored!(Deferral {} added "deferral" { rule, ticks });

impl Deferral {
    /// Whether a brain has to keep the body for this tick. Call it at most once a tick.
    pub fn goes_on(&mut self, Turn { situation, legs }: &Turn<'_>) -> bool {
        let AnyMotor::Platformer(motor) = legs.motor() else { return false };
        self.ticks += 1;
        self.ticks <= LONGEST * motor.tick_rate() && !motor.can_let_go(situation.level, &situation.me)
    }
}
