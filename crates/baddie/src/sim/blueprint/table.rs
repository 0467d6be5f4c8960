//! A design as flat tables. A condition becomes a chain of range tests, each naming the next.

use std::ops::Range;

use super::behaviour::Action;
use super::condition::Test;
use super::design::Exit;
use super::lull::Lull;
use super::spares::Spares;
use super::{Condition, Design};
use crate::error::check_range;
use crate::machine::Transition;
use crate::random::StateHash;
use crate::senses::SenseParams;
use crate::stored::{Stored, save_bytes};
use crate::{Error, Params, World};

/// The ends of a chain.
pub(super) const HOLDS: u16 = u16::MAX;
pub(super) const FAILS: u16 = u16::MAX - 1;

const MOST_STATES: usize = 1000;
const MOST_CHECKS: usize = 10_000;
const DEEPEST: u32 = 32;
const LONGEST_TIME: f32 = 100_000.0;

pub(super) struct Table {
    pub name: &'static str,
    pub world: World,
    pub source: String,
    /// Tells this from another design of the same name.
    pub fingerprint: u64,
    pub states: Vec<Row>,
    pub rules: Vec<Rule>,
    /// For each state, all that can leave it, in the order tried. A condition is a rule's index.
    pub transitions: Vec<Transition<u16, u16>>,
    pub checks: Vec<Check>,
    pub signals: Vec<&'static str>,
    pub tests: Vec<Test>,
    pub uses_senses: bool,
}

pub(super) struct Row {
    pub name: &'static str,
    pub action: Action,
    /// The first state that runs the same built-in brain with the same parameters.
    pub part: u16,
    pub spares: Spares,
    pub transitions: Range<usize>,
    pub lull: Lull,
    pub is_final: bool,
    pub minimum_stay: f32,
    pub harmful: Option<bool>,
    pub senses: SenseParams,
}

pub(super) struct Rule {
    pub from: Option<u16>,
    pub to: u16,
    pub first_check: u16,
    pub cause: &'static str,
}

/// Whether a quantity is in a range, and where to go next.
#[derive(Clone, Copy)]
pub(super) struct Check {
    pub quantity: Quantity,
    pub range: [f32; 2],
    pub if_not: u16,
    pub if_so: u16,
}

/// Those that are true or false count as 1 or 0.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Quantity {
    Sees,
    Hears,
    Reach,
    Distance,
    /// How far apart the centres are along an axis.
    Offset(u8),
    Height,
    Health,
    Time,
    Blocked,
    Finished,
    Hearts,
    Signal(u8),
    /// A fresh draw from 0 up to the tick rate. Its check's index tells it from other draws.
    Chance(u16),
    Custom(u16),
}

fn invalid(key: &'static str, message: String) -> Error {
    Error::Invalid { key, message }
}

impl Table {
    pub fn new(design: Design) -> Result<Self, Error> {
        let Design { name, world, source, senses, states, from_any } = design;
        check_range("states", states.len() as f32, (1.0, MOST_STATES as f32), "states")?;
        let names: Vec<&str> = states.iter().map(|state| state.name).collect();
        let mut table = Self {
            name,
            world,
            source,
            fingerprint: 0,
            states: Vec::new(),
            rules: Vec::new(),
            transitions: Vec::new(),
            checks: Vec::new(),
            signals: Vec::new(),
            tests: Vec::new(),
            uses_senses: false,
        };
        let any = table.add_rules(None, &from_any, &names)?;
        for (index, state) in (0..).zip(states) {
            if names[..index as usize].contains(&state.name) {
                return Err(invalid("state", format!("{:?} is there twice; rename one", state.name)));
            }
            let senses = SenseParams {
                sight_angle: state.sight_angle.unwrap_or(senses.sight_angle),
                ..senses.clone()
            };
            senses.validate()?;
            check_range("minimum_stay", state.minimum_stay, (0.0, LONGEST_TIME), "seconds")?;
            let (own, start) = (table.add_rules(Some(index), &state.exits, &names)?, table.transitions.len());
            table.transitions.extend(any.clone().chain(own).filter(|_| !state.is_final).map(|rule| {
                let Rule { from, to, .. } = table.rules[rule];
                from.map_or(Transition::from_any(rule as u16, to), |from| {
                    Transition::new(from, rule as u16, to)
                })
            }));
            let rules =
                table.transitions[start..].iter().map(|way| &table.rules[usize::from(way.condition())]);
            let lull = Lull::of(&table.checks, rules.map(|rule| rule.first_check));
            table.states.push(Row {
                name: state.name,
                part: table.part_of(&state.behaviour.0)?.unwrap_or(index),
                action: state.behaviour.0,
                spares: Spares::default(),
                transitions: start..table.transitions.len(),
                lull,
                is_final: state.is_final,
                minimum_stay: state.minimum_stay,
                harmful: state.harmful,
                senses,
            });
        }
        table.fingerprint = table.digest();
        Ok(table)
    }

    /// Of the text if there is one, which does not depend on how it is compiled. The functions of custom
    /// behaviours and conditions cannot be told apart.
    fn digest(&self) -> u64 {
        let mut bytes = Vec::new();
        [self.name, &self.source].iter().for_each(|text| save_bytes(text.as_bytes(), &mut bytes));
        if self.source.is_empty() {
            for row in &self.states {
                save_bytes(row.name.as_bytes(), &mut bytes);
                ((row.is_final, row.minimum_stay), row.harmful, row.senses.clone()).save(&mut bytes);
                match &row.action {
                    Action::Stand => {}
                    Action::Press(params) => params.save(&mut bytes),
                    Action::Strike(params) => params.save(&mut bytes),
                    Action::Custom(name, _) => save_bytes(name.as_bytes(), &mut bytes),
                    Action::Part(brain, held) => {
                        brain.save(&mut bytes);
                        held.save(&mut bytes);
                    }
                }
            }
            self.rules.iter().for_each(|rule| (rule.from, rule.to, rule.first_check).save(&mut bytes));
            self.checks.iter().for_each(|check| (check.range, check.if_not, check.if_so).save(&mut bytes));
        }
        let mut hash = StateHash::default();
        hash.add_bytes(&bytes);
        hash.finish()
    }

    /// An earlier state that runs the same brain.
    fn part_of(&self, action: &Action) -> Result<Option<u16>, Error> {
        let Action::Part(brain, _) = action else { return Ok(None) };
        if brain.world() != self.world {
            return Err(Error::WrongWorld { brain: brain.name(), world: brain.world(), body: self.world });
        }
        let is_same = |row: &&Row| matches!(&row.action, Action::Part(other, _) if other.name() == brain.name() && other.list() == brain.list());
        Ok(self.states.iter().find(is_same).map(|row| row.part))
    }

    fn add_rules(
        &mut self,
        from: Option<u16>,
        exits: &[Exit],
        names: &[&str],
    ) -> Result<Range<usize>, Error> {
        let start = self.rules.len();
        check_range("transitions", (start + exits.len()) as f32, (0.0, MOST_STATES as f32), "in all")?;
        for Exit { when, to, cause } in exits {
            let unknown = || invalid("to", format!("is {to:?}, which is not a state; use one of {names:?}"));
            let to = names.iter().position(|name| name == to).ok_or_else(unknown)? as u16;
            let first_check = self.add_checks(when, [FAILS, HOLDS], 0)?;
            self.rules.push(Rule { from, to, first_check, cause });
        }
        Ok(start..self.rules.len())
    }

    /// Returns where the chain starts.
    fn add_checks(
        &mut self,
        condition: &Condition,
        [if_not, if_so]: [u16; 2],
        depth: u32,
    ) -> Result<u16, Error> {
        if depth > DEEPEST || self.checks.len() >= MOST_CHECKS {
            let message =
                format!("is too large; use at most {MOST_CHECKS} conditions in all, {DEEPEST} deep");
            return Err(invalid("when", message));
        }
        let up_to = |key: &'static str, most: f32| {
            check_range(key, most, (0.0, 10_000.0), "tiles").map(|()| [0.0, most])
        };
        let ends = |range: &std::ops::RangeInclusive<f32>| [*range.start(), *range.end()];
        const TRUE: [f32; 2] = [1.0; 2];
        let (quantity, range) = match condition {
            Condition::All(parts) => {
                return parts
                    .iter()
                    .rev()
                    .try_fold(if_so, |next, part| self.add_checks(part, [if_not, next], depth + 1));
            }
            Condition::Any(parts) => {
                return parts
                    .iter()
                    .rev()
                    .try_fold(if_not, |next, part| self.add_checks(part, [next, if_so], depth + 1));
            }
            Condition::Not(part) => return self.add_checks(part, [if_so, if_not], depth + 1),
            Condition::Sees => (Quantity::Sees, TRUE),
            Condition::Hears => (Quantity::Hears, TRUE),
            Condition::Blocked => (Quantity::Blocked, TRUE),
            Condition::Finished => (Quantity::Finished, TRUE),
            Condition::InReach(range) => (Quantity::Reach, up_to("in_reach", *range)?),
            Condition::InRow(within) => (Quantity::Offset(1), up_to("in_row", *within)?),
            Condition::InColumn(within) => (Quantity::Offset(0), up_to("in_column", *within)?),
            Condition::Distance(range) => (Quantity::Distance, ends(range)),
            Condition::Height(range) => (Quantity::Height, ends(range)),
            Condition::Health(range) => (Quantity::Health, ends(range)),
            Condition::Hearts(range) => (Quantity::Hearts, [*range.start() as f32, *range.end() as f32]),
            Condition::Time(seconds) => {
                check_range("time", *seconds, (0.0, LONGEST_TIME), "seconds")?;
                (Quantity::Time, [*seconds, f32::INFINITY])
            }
            Condition::Chance(rate) => {
                check_range("chance", *rate, (0.0, 1000.0), "times a second")?;
                (Quantity::Chance(self.checks.len() as u16), [0.0, rate.next_down()])
            }
            Condition::Signal(name) => {
                let index = self.signals.iter().position(|known| known == name).unwrap_or_else(|| {
                    self.signals.push(name);
                    self.signals.len() - 1
                });
                check_range(
                    "signal",
                    self.signals.len() as f32,
                    (0.0, u64::BITS as f32),
                    "different signals",
                )?;
                (Quantity::Signal(index as u8), TRUE)
            }
            Condition::Custom(_, test) => {
                let is_same = |known: &Test| std::sync::Arc::ptr_eq(&known.0, &test.0);
                let index = self.tests.iter().position(is_same).unwrap_or_else(|| {
                    self.tests.push(test.clone());
                    self.tests.len() - 1
                });
                (Quantity::Custom(index as u16), TRUE)
            }
        };
        if range.iter().any(|end| end.is_nan()) {
            return Err(invalid("when", "has a range that ends at NaN; use a number".into()));
        }
        self.uses_senses |= matches!(quantity, Quantity::Sees | Quantity::Hears | Quantity::Reach);
        self.checks.push(Check { quantity, range, if_not, if_so });
        Ok(self.checks.len() as u16 - 1)
    }
}

impl Check {
    #[inline]
    pub fn passes(&self, value: f32) -> bool {
        self.range[0] <= value && value <= self.range[1]
    }

    #[inline]
    pub fn next(&self, passed: bool) -> u16 {
        if passed { self.if_so } else { self.if_not }
    }
}
