//! How much planning one tick may do, in steps of a controller or their like.

use crate::base::stored::stored;

/// The share of a tick's steps that is kept for hunters in mid-move.
const RESERVE: u32 = 4;

/// One is shared by all the hunters of a simulation. Those who went short go first on the next tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Budget {
    /// With none there is no limit.
    steps: Option<u32>,
    left: u32,
    /// Hunters with lower ids may use only half of the tick's steps.
    first: u64,
    next_first: Option<u64>,
    /// Whether a hunter was held up on the last tick, and on this.
    is_pressed: [bool; 2],
    /// The hunter that is thinking, and what it may still use.
    hunter: u64,
    own: u32,
    /// Whether it has a way to go on with, and so leaves the shared work of a tick to any that are held up.
    pub is_patient: bool,
    /// Whether it is only being shown what it would do, so that nothing may change.
    pub is_frozen: bool,
}
stored!(Budget { steps, left, first, next_first, is_pressed } skip { hunter, own, is_patient, is_frozen });

impl Budget {
    /// About half a millisecond.
    pub const DEFAULT_STEPS: u32 = 6_000;
    pub const LEAST_STEPS: u32 = 100;
    pub const UNLIMITED: Self = Self {
        steps: None,
        left: u32::MAX,
        first: 0,
        next_first: None,
        hunter: 0,
        own: u32::MAX,
        is_pressed: [false; 2],
        is_patient: false,
        is_frozen: false,
    };

    pub fn new(steps: u32) -> Self {
        Self { steps: Some(steps), left: steps, ..Self::UNLIMITED }
    }

    #[inline]
    pub fn is_limited(&self) -> bool {
        self.steps.is_some()
    }

    pub fn set_steps(&mut self, steps: u32) {
        self.steps = Some(steps.max(Self::LEAST_STEPS));
    }

    pub fn begin_tick(&mut self) {
        (self.left, self.first) = (self.steps.unwrap_or(u32::MAX), self.next_first.take().unwrap_or(0));
        self.is_pressed = [self.is_pressed[1], false];
    }

    /// Turns to a hunter that may use so many steps for searches that all share.
    #[inline]
    pub fn open(&mut self, hunter: u64, most: u32) {
        (self.hunter, self.own, self.is_patient) = (hunter, most, false);
    }

    /// The steps of a whole tick if the hunter is the first in turn, or else none.
    #[inline]
    pub fn steps_if_first(&self) -> u32 {
        self.steps.filter(|_| self.hunter == self.first).unwrap_or(0)
    }

    /// Notes that the hunter's route is unfinished.
    pub fn note_unfinished(&mut self) {
        self.is_pressed[1] |= !self.is_patient && !self.is_frozen && self.own > 0;
    }

    /// What the hunter may put into work that all share.
    #[inline]
    pub fn allowance(&self) -> u32 {
        let Some(steps) = self.steps.filter(|_| !self.is_frozen) else {
            return if self.is_frozen { 0 } else { u32::MAX };
        };
        let kept = if self.is_patient && self.is_pressed[0] {
            steps
        } else if self.hunter < self.first {
            steps / 2
        } else {
            steps / RESERVE
        };
        self.left.saturating_sub(kept).min(self.own)
    }

    /// What it may put into a move of its own.
    pub fn allowance_for_move(&self) -> u32 {
        if self.is_limited() && !self.is_frozen { self.left } else { u32::MAX }
    }

    #[inline]
    pub fn spend(&mut self, steps: u32) {
        if self.is_limited() && !self.is_frozen {
            (self.left, self.own) = (self.left.saturating_sub(steps), self.own.saturating_sub(steps));
        }
    }

    /// Notes that the hunter could not even begin.
    pub fn note_denial(&mut self) {
        if self.hunter >= self.first && !self.is_frozen && !(self.is_patient && self.is_pressed[0]) {
            self.next_first = self.next_first.or(Some(self.hunter));
        }
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::new(Self::DEFAULT_STEPS)
    }
}
