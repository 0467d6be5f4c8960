//! The rules of a state machine, as data.

/// A change from one state to another when a condition holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transition<S, C> {
    pub(super) from: Option<S>,
    pub(super) when: C,
    pub(super) to: S,
}

impl<S, C> Transition<S, C> {
    /// From one state. If it leads back to that state, the state is exited and entered again.
    pub const fn new(from: S, when: C, to: S) -> Self {
        Self { from: Some(from), when, to }
    }

    /// From every state that is not final.
    pub const fn from_any(when: C, to: S) -> Self {
        Self { from: None, when, to }
    }
}

/// States of type `S`, joined by transitions on conditions of type `C`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chart<'a, S, C> {
    pub(super) start: S,
    pub(super) transitions: &'a [Transition<S, C>],
    pub(super) finals: &'a [S],
    minimum_stays: &'a [(S, u32)],
}

impl<'a, S: Copy + PartialEq, C: Copy> Chart<'a, S, C> {
    /// A chart with its first state and its transitions in order of priority.
    pub const fn new(start: S, transitions: &'a [Transition<S, C>]) -> Self {
        Self { start, transitions, finals: &[], minimum_stays: &[] }
    }

    /// The same, with states that no transition leaves.
    #[must_use]
    pub const fn with_finals(self, finals: &'a [S]) -> Self {
        Self { finals, ..self }
    }

    /// The same, with states that no transition leaves until this many ticks have passed.
    #[must_use]
    pub const fn with_minimum_stays(self, minimum_stays: &'a [(S, u32)]) -> Self {
        Self { minimum_stays, ..self }
    }

    /// The first transition from a state that holds, unless that one keeps it there.
    #[inline]
    pub(super) fn way_out(&self, state: S, mut holds: impl FnMut(C) -> bool) -> Option<&'a Transition<S, C>> {
        let mut first_from = |from: Option<S>| {
            self.transitions.iter().find(|transition| transition.from == from && holds(transition.when))
        };
        let taken = first_from(None).or_else(|| first_from(Some(state)))?;
        (taken.from.is_some() || taken.to != state).then_some(taken)
    }

    #[inline]
    pub(super) fn lets_go(&self, state: S, after: u32) -> bool {
        !self.finals.contains(&state)
            && self.minimum_stays.iter().all(|&(held, ticks)| held != state || after >= ticks)
    }
}
