//! Raises the rank of one who has made room for the other side and got no further, so that a busy door starves nobody.

use crate::base::stored::stored;
use crate::topdown::paths::{Cost, STRAIGHT};

/// Its urgency rises by one in this many seconds, until it has gained `PAST` on where it was first kept back. Any
/// sooner, and those who would have got through anyway keep turning each other back.
const AGEING: u32 = 12;
const PAST: Cost = 4 * STRAIGHT;
/// It keeps its claim for so many seconds of resting or going elsewhere, as a guard does that turns back and tries again.
const MEMORY: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct KeptBack {
    goal: u64,
    /// The nearest that it had then been.
    record: Cost,
    /// The ticks since, and since it last tried for that goal.
    age: u32,
    away: u32,
}
stored!(KeptBack { goal, record, age, away });

impl KeptBack {
    pub fn new(goal: u64, record: Cost) -> Self {
        Self { goal, record, age: 0, away: 0 }
    }

    pub fn tick(&mut self, goal: u64, is_resting: bool) {
        self.age = self.age.saturating_add(1);
        self.away = if goal == self.goal && !is_resting { 0 } else { self.away.saturating_add(1) };
    }

    pub fn is_over(&self, goal: u64, cost: Cost) -> bool {
        goal == self.goal && (cost == 0 || cost.saturating_add(PAST) <= self.record)
    }

    pub fn is_forgotten(&self, tick_rate: u32) -> bool {
        self.away > MEMORY * tick_rate
    }

    pub fn urgency(&self, goal: u64, tick_rate: u32) -> u8 {
        if goal == self.goal { (self.age / (AGEING * tick_rate)).min(100) as u8 } else { 0 }
    }
}
