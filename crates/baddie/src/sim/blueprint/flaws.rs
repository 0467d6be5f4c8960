//! Finds the parts of a design that can never matter.
//!
//! Each state's transitions are tried on every combination of values that their checks can tell
//! apart. Quantities are taken to be independent, so a flaw may be missed but is never imagined.

use std::fmt;

use super::Action;
use super::behaviour::Doing;
use super::table::{FAILS, HOLDS, Quantity, Row, Table};
use crate::World;

/// After this many checks in one state, all of its transitions get the benefit of the doubt.
const PATIENCE: u32 = 20_000;
/// The same for a chain that needs this many different quantities.
const DEEPEST: usize = 200;

/// A part of a [`Blueprint`](super::Blueprint) that can never matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// No transition that can be taken leads to this state.
    #[non_exhaustive]
    Unreachable {
        /// Its name.
        state: &'static str,
    },
    /// A transition's condition cannot hold, an earlier one always wins, or its state is final.
    #[non_exhaustive]
    NeverTaken {
        /// Its state, or `None` if it is from any.
        from: Option<&'static str>,
        /// Its place among those from there, counted from 0.
        index: usize,
        /// Where it leads.
        to: &'static str,
    },
    /// No state that can be reached catches or hurts, and not all of them say that this is meant.
    #[non_exhaustive]
    Harmless {
        /// The first that does not say whether it is harmful, taking those that move first.
        state: &'static str,
    },
}

struct Trial<'a> {
    table: &'a Table,
    state: &'a Row,
    values: Vec<(Quantity, f32)>,
    /// For each of the state's transitions.
    taken: Vec<bool>,
    patience: u32,
}

pub(super) fn find(table: &Table) -> Vec<Flaw> {
    let mut taken = vec![false; table.rules.len()];
    let mut reached = vec![false; table.states.len()];
    let mut open = vec![0];
    while let Some(index) = open.pop() {
        if std::mem::replace(&mut reached[index], true) {
            continue;
        }
        let state = &table.states[index];
        let taken_here = vec![false; state.transitions.len()];
        let mut trial = Trial { table, state, values: Vec::new(), taken: taken_here, patience: PATIENCE };
        trial.explore(0, None);
        for place in (0..trial.taken.len()).filter(|&place| trial.taken[place] || trial.patience == 0) {
            let rule = trial.rule(place);
            taken[rule] = true;
            open.extend(table.rules[rule].to.map(usize::from));
        }
        for action in table.actions_of(index) {
            if let Action::Spawn(name, _) = action {
                open.extend(table.states.iter().position(|row| row.name == *name));
            }
        }
    }
    let name = |state: u16| table.states[usize::from(state)].name;
    let states = table.states.iter().zip(&reached).filter(|(_, reached)| !**reached);
    let rules = table.rules.iter().enumerate();
    let rules = rules
        .filter(|&(index, rule)| !taken[index] && rule.from.is_none_or(|from| reached[usize::from(from)]));
    let rules = rules.filter_map(|(index, rule)| {
        Some(Flaw::NeverTaken {
            from: rule.from.map(name),
            index: table.rules[..index].iter().filter(|earlier| earlier.from == rule.from).count(),
            to: name(rule.to?),
        })
    });
    let states = states.map(|(state, _)| Flaw::Unreachable { state: state.name });
    states.chain(rules).chain(harmless(table, &reached)).collect()
}

/// Any ship can ram.
fn harmless(table: &Table, reached: &[bool]) -> Option<Flaw> {
    let states = || table.states.iter().zip(reached).filter(|(_, reached)| **reached).map(|(state, _)| state);
    let unsaid = states().filter(|state| state.harmful.is_none());
    let state = unsaid.min_by_key(|state| matches!(state.doing, Doing::Stand))?.name;
    let mut actions =
        (0..reached.len()).filter(|&state| reached[state]).flat_map(|state| table.actions_of(state));
    // The game may do harm when it is told.
    let is_armed =
        actions.any(|action| matches!(action, Action::Fire(..) | Action::Tell(_) | Action::Shout(_)));
    (table.world != World::Flight && !is_armed && !states().any(Row::can_harm))
        .then_some(Flaw::Harmless { state })
}

impl Trial<'_> {
    fn rule(&self, place: usize) -> usize {
        self.table.transitions[self.state.transitions.start + place].rule.into()
    }

    /// Carries on from a transition and a check of it, or else its first.
    fn explore(&mut self, mut place: usize, mut at: Option<u16>) {
        while place < self.taken.len() && self.patience > 0 {
            self.patience = if self.values.len() < DEEPEST { self.patience - 1 } else { 0 };
            let index = at.unwrap_or_else(|| self.table.rules[self.rule(place)].first_check);
            let check = match index {
                HOLDS => return self.taken[place] = true,
                FAILS => {
                    (place, at) = (place + 1, None);
                    continue;
                }
                _ => self.table.checks[usize::from(index)],
            };
            let Some(&(_, value)) = self.values.iter().find(|known| known.0 == check.quantity) else {
                for value in self.samples(check.quantity) {
                    self.values.push((check.quantity, value));
                    self.explore(place, Some(index));
                    self.values.pop();
                }
                return;
            };
            at = Some(check.next(check.passes(value)));
        }
    }

    /// A value from each stretch that the checks divide a quantity into. NaN is having no opponent.
    fn samples(&self, quantity: Quantity) -> Vec<f32> {
        let (least, most, may_be_missing) = match quantity {
            Quantity::Reach | Quantity::Distance | Quantity::Offset(_) => (0.0, f32::MAX, true),
            Quantity::Height | Quantity::Ahead => (f32::MIN, f32::MAX, true),
            Quantity::Counter(_) => (f32::MIN, f32::MAX, false),
            Quantity::Health => (0.0, 1.0, false),
            Quantity::Time => (self.state.minimum_stay, f32::MAX, false),
            Quantity::Hearts | Quantity::Chance(_) | Quantity::FromHome | Quantity::Allies(_) => {
                (0.0, f32::MAX, false)
            }
            _ => return vec![0.0, 1.0],
        };
        let ranges =
            self.table.checks.iter().filter(|check| check.quantity == quantity).map(|check| check.range);
        let ends = ranges.flat_map(|[low, high]| match quantity {
            Quantity::Hearts | Quantity::Counter(_) | Quantity::Allies(_) => {
                [low - 1.0, low, high, high + 1.0]
            }
            _ => [low.next_down(), low, high, high.next_up()],
        });
        let mut samples: Vec<f32> = ends.map(|value| value.clamp(least, most)).collect();
        samples.sort_by(f32::total_cmp);
        samples.dedup();
        samples.extend(may_be_missing.then_some(f32::NAN));
        samples
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreachable { state } => {
                write!(f, "the state {state:?} can never be reached; add a transition to it, or remove it")
            }
            Self::Harmless { state } => write!(
                f,
                "this brain can never catch or hurt a player; add `harmful = true` to a state such as {state:?} \
                 to make its touch catch, or `harmful = false` to every state if that is meant"
            ),
            Self::NeverTaken { from, to, .. } => {
                let from = from.map_or("any state".into(), |state| format!("{state:?}"));
                write!(
                    f,
                    "the transition from {from} to {to:?} can never be taken, as its condition cannot hold, an \
                     earlier one always wins or the state is final; change it, move it up, or remove it"
                )
            }
        }
    }
}
