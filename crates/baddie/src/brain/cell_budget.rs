//! A [`Budget`] for searches from above, counted in cells of a distance field, which is the cheapest of them.
//!
//! A search that can be paused takes no more than its allowance. One that cannot is *admitted* while any is left, and pays
//! afterwards. As those can overdraw, the first brain that was refused on one tick is sure of a share of the next.

use super::budget::Budget;
use super::nav_graph::Unfinished;
use crate::base::stored::stored;

/// So many cells take about as long as a step of the platformer's planner.
const CELLS_A_STEP: u32 = 24;
/// The first in turn is sure of one part in so many.
const FIRST_SHARE: u32 = 4;

/// Which part of the budget a search may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Priority {
    /// For one who has a way to go on with. It gets nothing while others are held up.
    Patient,
    Normal,
    /// For a short search round the body, which may also use the reserve.
    Local,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CellBudget {
    budget: Budget,
    /// The brain that is thinking.
    turn: Option<u64>,
    /// What it may use even if nothing is left.
    guaranteed: u32,
    /// What it pays when its turn ends.
    deferred: u32,
    has_spent: bool,
}
stored!(CellBudget { budget } skip { turn, guaranteed, deferred, has_spent });

/// It has no limit.
impl Default for CellBudget {
    fn default() -> Self {
        Self { budget: Budget::UNLIMITED, turn: None, guaranteed: 0, deferred: 0, has_spent: false }
    }
}

impl CellBudget {
    pub fn set_steps(&mut self, steps: u32) {
        let cells = steps.max(Budget::LEAST_STEPS).saturating_mul(CELLS_A_STEP);
        if self.is_limited() {
            self.budget.set_steps(cells);
        } else {
            self.budget = Budget::new(cells);
        }
    }

    pub fn is_limited(&self) -> bool {
        self.budget.is_limited()
    }

    /// Whether searches are being paid for.
    #[inline]
    pub fn is_metered(&self) -> bool {
        self.budget.is_limited() && !self.budget.is_frozen
    }

    /// While it is frozen, searches are free and leave no trace in it. Returns whether it was.
    pub fn freeze(&mut self, is_frozen: bool) -> bool {
        std::mem::replace(&mut self.budget.is_frozen, is_frozen)
    }

    pub fn begin_tick(&mut self) {
        self.budget.begin_tick();
        *self = Self { budget: self.budget, ..Self::default() };
    }

    /// Begins a brain's turn, unless it has begun.
    #[inline]
    pub fn open(&mut self, id: u64) {
        if self.is_metered() && self.turn.replace(id) != Some(id) {
            self.budget.spend(std::mem::take(&mut self.deferred));
            self.budget.open(id, u32::MAX);
            self.guaranteed = self.budget.steps_if_first() / FIRST_SHARE;
            self.has_spent = false;
        }
    }

    #[inline]
    pub fn allowance(&mut self, priority: Priority) -> u32 {
        if !self.is_metered() {
            return u32::MAX;
        }
        self.budget.is_patient = priority == Priority::Patient;
        let shared = if priority == Priority::Local {
            self.budget.allowance_for_move()
        } else {
            self.budget.allowance()
        };
        shared.max(self.guaranteed)
    }

    /// Lets a search that cannot be paused begin, or queues its brain.
    pub fn admit(&mut self, priority: Priority) -> Result<(), Unfinished> {
        if self.allowance(priority) > 0 {
            return Ok(());
        }
        self.note_refusal();
        Err(Unfinished)
    }

    /// Notes that the last allowance was too little.
    pub fn note_short(&mut self) {
        self.budget.note_unfinished();
    }

    /// Notes that the brain could do nothing at all with its last allowance.
    pub fn note_refusal(&mut self) {
        self.budget.note_unfinished();
        self.budget.note_denial();
    }

    #[inline]
    pub fn spend(&mut self, cells: u32) {
        if self.is_metered() {
            self.budget.spend(cells);
            self.guaranteed = self.guaranteed.saturating_sub(cells);
            self.has_spent |= cells > 0;
        }
    }

    /// Pays for work that brings a search no further, such as doing it again after an edit. That leaves less for others but
    /// not for this turn, which could otherwise be spent on such work for ever.
    pub fn defer(&mut self, cells: u32) {
        if self.is_metered() {
            self.deferred = self.deferred.saturating_add(cells);
            self.has_spent |= cells > 0;
        }
    }

    /// Whether this turn has paid for anything.
    pub fn has_spent(&self) -> bool {
        self.has_spent
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nobody_starves_though_each_search_overdraws_the_whole_budget() {
        const BRAINS: u64 = 30;
        let mut budget = CellBudget::default();
        budget.set_steps(100);
        let mut served_at = [0; BRAINS as usize];
        for tick in 1..500 {
            budget.begin_tick();
            let mut served = 0;
            for id in 0..BRAINS {
                budget.open(id);
                if budget.admit(Priority::Normal).is_ok() {
                    budget.spend(1_000_000);
                    served_at[id as usize] = tick;
                    served += 1;
                }
            }
            assert!((1..=2).contains(&served), "{served} on tick {tick}");
            assert!(served_at.iter().all(|&last| tick - last <= BRAINS), "{served_at:?} on tick {tick}");
        }
    }
}
