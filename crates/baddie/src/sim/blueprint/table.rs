//! A design as flat tables. A condition becomes a chain of range tests, each naming the next.

use std::ops::Range;

use super::behaviour::Doing;
use super::condition::Test;
use super::spares::Spares;
use super::tuning::Tuning;
use super::{Action, Feeling, Way};
use crate::base::random::StateHash;
use crate::base::stored::{Stored, save_bytes};
use crate::brain::overrides::Movement;
use crate::senses::SenseParams;
use crate::{Error, Overrides, World};

/// The ends of a chain.
pub(super) const HOLDS: u16 = u16::MAX;
pub(super) const FAILS: u16 = u16::MAX - 1;

pub(super) const LONGEST_TIME: f32 = 100_000.0;

pub(super) struct Table {
    pub name: &'static str,
    pub world: World,
    pub source: String,
    /// Tells this from another design of the same name.
    pub fingerprint: u64,
    pub states: Vec<Row>,
    pub rules: Vec<Rule>,
    /// For each state, all that can leave it, in the order tried.
    pub transitions: Vec<Transition>,
    pub checks: Vec<Check>,
    pub signals: Vec<&'static str>,
    pub tests: Vec<Test>,
    pub counters: Vec<&'static str>,
    /// The rules that lead nowhere. Each has the bit of a latch by its place here.
    pub reactions: Vec<u16>,
    pub tuning: Tuning,
    pub uses_senses: bool,
    /// Whether its brains need a [`Blackboard`](super::blackboard::Blackboard).
    pub uses_mind: bool,
    /// How far off it minds its allies, in tiles.
    pub ally_range: Option<f32>,
}

pub(super) struct Row {
    pub name: &'static str,
    pub doing: Doing,
    /// The first state that runs the same built-in brain with the same parameters.
    pub part: u16,
    pub spares: Spares,
    pub transitions: Range<usize>,
    pub is_final: bool,
    pub minimum_stay: f32,
    pub harmful: Option<bool>,
    pub senses: SenseParams,
    pub overrides: Overrides,
    pub movement: Option<Movement>,
    pub face: Option<Way>,
    pub animation: Option<&'static str>,
    pub entry: Vec<Action>,
    pub exit: Vec<Action>,
    /// A bit for each reaction that is tried in it.
    pub reactions: u64,
}

/// A rule that leads somewhere, with the start of its chain at hand.
#[derive(Clone, Copy)]
pub(super) struct Transition {
    pub rule: u16,
    pub first_check: u16,
}

pub(super) struct Rule {
    pub from: Option<u16>,
    /// A reaction has none.
    pub to: Option<u16>,
    pub first_check: u16,
    pub cause: &'static str,
    pub actions: Vec<Action>,
    /// A bit for each feeling that it tests.
    pub feelings: u8,
    /// Whether it tests something that happens, and not only how things are.
    pub is_pulse: bool,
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
    /// The bits of its period, and whether it counts from the brain's start.
    Every(u32, bool),
    Grounded,
    AtWall,
    AtLedge,
    AtHome,
    FromHome,
    Felt(Feeling),
    Watched,
    /// How far the opponent is ahead.
    Ahead,
    LineOfFire,
    Counter(u8),
    /// The bits of how far off they count.
    Allies(u32),
}

pub(super) fn invalid(key: &'static str, message: String) -> Error {
    Error::Invalid { key, message }
}

impl Table {
    /// # Errors
    /// If it is out of range, or names a state or a counter that there is not.
    pub fn check_action(&self, action: &Action) -> Result<(), Error> {
        action.validate(self.world)?;
        match *action {
            Action::Spawn(state, _) if self.states.iter().all(|row| row.name != state) => {
                let names = Vec::from_iter(self.states.iter().map(|row| row.name));
                Err(invalid("spawn", format!("is {state:?}, which is not a state; use one of {names:?}")))
            }
            Action::Count(name, _) | Action::Reset(name) if !self.counters.contains(&name) => Err(invalid(
                "count",
                format!("is {name:?}, which its design never names; use one of {:?}", self.counters),
            )),
            _ => Ok(()),
        }
    }

    /// Every action that may be taken in a state, or on the way out of it.
    pub fn actions_of(&self, state: usize) -> impl Iterator<Item = &Action> {
        let rules =
            self.rules.iter().filter(move |rule| rule.from.is_none_or(|from| usize::from(from) == state));
        let Row { entry, exit, .. } = &self.states[state];
        entry.iter().chain(exit).chain(rules.flat_map(|rule| &rule.actions))
    }

    /// Of the text if there is one, which does not depend on how it is compiled. The functions of custom
    /// behaviours and conditions cannot be told apart.
    pub fn digest(&self) -> u64 {
        let mut bytes = Vec::new();
        [self.name, &self.source].iter().for_each(|text| save_bytes(text.as_bytes(), &mut bytes));
        if self.source.is_empty() {
            for row in &self.states {
                save_bytes(row.name.as_bytes(), &mut bytes);
                ((row.is_final, row.minimum_stay), row.harmful, row.senses.clone()).save(&mut bytes);
                match &row.doing {
                    Doing::Stand => {}
                    Doing::Press(params) => params.save(&mut bytes),
                    Doing::Strike(params) => params.save(&mut bytes),
                    Doing::Locomotion(locomotion) => locomotion.save(&mut bytes),
                    Doing::Custom(name, _) => save_bytes(name.as_bytes(), &mut bytes),
                    Doing::Part(brain, held) => {
                        brain.save(&mut bytes);
                        held.save(&mut bytes);
                    }
                }
                if row.overrides != Overrides::NONE || row.face.is_some() {
                    (row.overrides.clone(), row.face).save(&mut bytes);
                }
            }
            for rule in &self.rules {
                (rule.from, rule.to.unwrap_or(u16::MAX), rule.first_check).save(&mut bytes);
            }
            self.checks.iter().for_each(|check| (check.range, check.if_not, check.if_so).save(&mut bytes));
        }
        let mut hash = StateHash::default();
        hash.add_bytes(&bytes);
        hash.finish()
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
