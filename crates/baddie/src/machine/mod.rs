//! The state machine that every built-in brain runs on, for your own brains too.
//!
//! A [`Chart`] is the rules: plain data that many enemies share, and that can be drawn. A
//! [`Machine`] is one enemy's place in it. [`Hooks`] answer its questions.
//!
//! ```
//! use baddie::machine::{Chart, Machine, Transition};
//!
//! #[derive(Clone, Copy, Debug, PartialEq)]
//! enum Bat { Hanging, Swooping, Dead }
//! #[derive(Clone, Copy, Debug, PartialEq)]
//! enum When { Near, Far, Hit }
//!
//! const CHART: Chart<Bat, When> = Chart::new(Bat::Hanging, &[
//!     Transition::from_any(When::Hit, Bat::Dead),
//!     Transition::new(Bat::Hanging, When::Near, Bat::Swooping),
//!     Transition::new(Bat::Swooping, When::Far, Bat::Hanging),
//! ])
//! .with_finals(&[Bat::Dead])
//! .with_minimum_stays(&[(Bat::Swooping, 2)]);
//!
//! let mut bat = Machine::new(&CHART);
//! let states = [9.0, 2.0, 9.0, 9.0].map(|distance| {
//!     bat.step(&CHART, &mut |when| match when {
//!         When::Near => distance < 3.0,
//!         When::Far => distance > 6.0,
//!         When::Hit => false,
//!     });
//!     bat.state()
//! });
//! assert_eq!(states, [Bat::Hanging, Bat::Swooping, Bat::Swooping, Bat::Hanging]);
//! ```

mod chart;
mod diagram;

pub use chart::{Chart, Transition};
pub use diagram::{Arrow, Diagram};

use crate::Named;
use crate::base::stored::Stored;

/// A machine takes no more transitions than this in one tick, so a chart cannot loop for ever.
const MOST_CHANGES: usize = 4;

/// What a [`Machine`] asks of its owner. A closure from a condition to `bool` will do.
pub trait Hooks<S, C> {
    /// Whether a condition holds now.
    fn holds(&mut self, condition: C) -> bool;

    /// Called on entering a state, the first included.
    fn enter(&mut self, _state: S) {}

    /// Called exactly once for each entry.
    fn exit(&mut self, _state: S) {}
}

impl<S, C, F: FnMut(C) -> bool> Hooks<S, C> for F {
    fn holds(&mut self, condition: C) -> bool {
        self(condition)
    }
}

/// One change of state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change<S, C> {
    /// The machine's own tick, counted from 1.
    pub tick: u64,
    /// The state left.
    pub from: S,
    /// The state entered.
    pub to: S,
    /// The condition that held.
    pub cause: C,
}

impl<S: Named, C: Named> Change<S, C> {
    /// The same, with names in place of the states and the cause.
    pub fn named(self) -> Change<&'static str, &'static str> {
        Change { tick: self.tick, from: self.from.name(), to: self.to.name(), cause: self.cause.name() }
    }
}

/// The current state of one brain, and how it got there on this tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Machine<S, C> {
    state: S,
    /// Whether the state has been entered and not exited.
    running: bool,
    tick: u64,
    ticks_in_state: u32,
    changes: [Option<(S, S, C)>; MOST_CHANGES],
    hold: Option<Hold<S>>,
}

/// A state that a machine is kept in, so that another brain can use it as a behaviour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Hold<S> {
    state: S,
    entered: bool,
    would_leave: bool,
}

impl<S: Copy + PartialEq, C: Copy> Machine<S, C> {
    /// A machine in the chart's first state, which it enters at its first decision.
    pub const fn new(chart: &Chart<'_, S, C>) -> Self {
        let changes = [None; MOST_CHANGES];
        Self { state: chart.start, running: false, tick: 0, ticks_in_state: 0, changes, hold: None }
    }

    /// The current state.
    pub fn state(&self) -> S {
        self.state
    }

    /// The ticks begun since the state was entered.
    pub fn ticks_in_state(&self) -> u32 {
        self.ticks_in_state
    }

    /// The changes of state on this tick, in order.
    pub fn changes(&self) -> impl Iterator<Item = Change<S, C>> + use<S, C> {
        let tick = self.tick;
        self.changes
            .into_iter()
            .map_while(move |change| change.map(|(from, to, cause)| Change { tick, from, to, cause }))
    }

    /// Whether it has entered its state, and nothing holds it there.
    #[inline]
    pub(crate) fn runs_free(&self) -> bool {
        self.running && self.hold.is_none()
    }

    /// [`Machine::tick`], then [`Machine::decide`].
    #[inline]
    pub fn step(&mut self, chart: &Chart<'_, S, C>, hooks: &mut impl Hooks<S, C>) -> Option<Change<S, C>> {
        self.tick();
        self.decide(chart, hooks)
    }

    /// Begins a tick. Call it on every one, also when there is nothing to decide.
    #[inline]
    pub fn tick(&mut self) {
        self.tick += 1;
        self.ticks_in_state = self.ticks_in_state.saturating_add(1);
        self.changes = [None; MOST_CHANGES];
    }

    /// Takes the first transition whose condition holds, trying those from any state before the
    /// current state's own, each in the order written. One from any state that leads to the
    /// current state keeps it there, with no exit or entry.
    ///
    /// It can be called again to pass through several states at once, up to four changes a tick.
    #[inline]
    pub fn decide(&mut self, chart: &Chart<'_, S, C>, hooks: &mut impl Hooks<S, C>) -> Option<Change<S, C>> {
        self.start(hooks);
        if let Some(Hold { state, entered: false, .. }) = self.hold {
            self.change(state, hooks);
        }
        let is_free =
            self.changes[MOST_CHANGES - 1].is_none() && chart.lets_go(self.state, self.ticks_in_state);
        let taken =
            if is_free { chart.way_out(self.state, |condition| hooks.holds(condition)) } else { None };
        if let Some(hold) = &mut self.hold {
            (hold.entered, hold.would_leave) = (true, taken.is_some());
            return None;
        }
        taken.map(|taken| self.interrupt(taken.to, taken.when, hooks))
    }

    /// Changes state whatever the chart says, even from a final state or during a minimum stay.
    pub fn interrupt(&mut self, to: S, cause: C, hooks: &mut impl Hooks<S, C>) -> Change<S, C> {
        self.start(hooks);
        let from = self.change(to, hooks);
        if let Some(free) = self.changes.iter_mut().find(|change| change.is_none()) {
            *free = Some((from, to, cause));
        }
        Change { tick: self.tick, from, to, cause }
    }

    /// Exits the current state, if it has been entered. Call it when the enemy is removed. A later
    /// decision enters the same state again.
    pub fn stop(&mut self, hooks: &mut impl Hooks<S, C>) {
        if std::mem::take(&mut self.running) {
            hooks.exit(self.state);
        }
    }

    /// From its next decision it enters this state and takes no transition, or with `None` runs freely.
    pub(crate) fn hold(&mut self, state: Option<S>) {
        // One that has yet to start in that very state need not enter it twice.
        let entered = !self.running && state == Some(self.state);
        self.hold = state.map(|state| Hold { state, entered, would_leave: false });
    }

    /// Whether only being held kept it from a transition at its last decision.
    pub(crate) fn would_leave(&self) -> bool {
        self.hold.is_some_and(|hold| hold.would_leave)
    }

    pub(crate) fn in_state(self, state: S) -> Self {
        Self { state, hold: None, ..self }
    }

    /// Takes back some of its ticks in this state.
    pub(crate) fn rewind(&mut self, ticks: u32) {
        self.ticks_in_state = self.ticks_in_state.saturating_sub(ticks);
    }

    /// Returns the state left.
    fn change(&mut self, to: S, hooks: &mut impl Hooks<S, C>) -> S {
        let from = std::mem::replace(&mut self.state, to);
        hooks.exit(from);
        self.ticks_in_state = 0;
        hooks.enter(to);
        from
    }

    #[inline]
    fn start(&mut self, hooks: &mut impl Hooks<S, C>) {
        if !std::mem::replace(&mut self.running, true) {
            self.ticks_in_state = 0;
            hooks.enter(self.state);
        }
    }
}

/// The last tick's changes are not stored.
impl<S: Stored + Copy, C: Copy> Stored for Machine<S, C> {
    fn save(&self, out: &mut Vec<u8>) {
        let Self { state, running, tick, ticks_in_state, hold, changes: _ } = *self;
        let hold = hold.map(|Hold { state, entered, would_leave }| (state, entered, would_leave));
        ((state, running), (tick, ticks_in_state), hold).save(out);
    }

    fn load(input: &mut &[u8]) -> Option<Self> {
        let ((state, running), (tick, ticks_in_state), hold): (_, _, Option<_>) = Stored::load(input)?;
        let hold = hold.map(|(state, entered, would_leave)| Hold { state, entered, would_leave });
        Some(Self { state, running, tick, ticks_in_state, hold, changes: [None; MOST_CHANGES] })
    }
}
