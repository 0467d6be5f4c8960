//! Compiles conditions.

use super::Condition;
use super::condition::Test;
use super::table::{Check, LONGEST_TIME, Quantity, Table, invalid};
use crate::Error;
use crate::base::error::check_range;

const MOST_CHECKS: usize = 10_000;
const DEEPEST: u32 = 32;

impl Table {
    /// Returns where the chain starts.
    pub(super) fn add_checks(
        &mut self,
        condition: &Condition,
        [if_not, if_so]: [u16; 2],
        from: Option<u16>,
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
        let (quantity, range) =
            match condition {
                Condition::All(parts) => {
                    return parts.iter().rev().try_fold(if_so, |next, part| {
                        self.add_checks(part, [if_not, next], from, depth + 1)
                    });
                }
                Condition::Any(parts) => {
                    return parts.iter().rev().try_fold(if_not, |next, part| {
                        self.add_checks(part, [next, if_so], from, depth + 1)
                    });
                }
                Condition::Not(part) => return self.add_checks(part, [if_so, if_not], from, depth + 1),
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
                Condition::Every(seconds) => {
                    check_range("every", *seconds, (0.0, LONGEST_TIME), "seconds")?;
                    (Quantity::Every(seconds.to_bits(), from.is_none()), TRUE)
                }
                Condition::Grounded => (Quantity::Grounded, TRUE),
                Condition::AtWall => (Quantity::AtWall, TRUE),
                Condition::AtLedge => (Quantity::AtLedge, TRUE),
                Condition::AtHome => (Quantity::AtHome, TRUE),
                Condition::FromHome(range) => (Quantity::FromHome, ends(range)),
                Condition::Felt(feeling) => (Quantity::Felt(*feeling), TRUE),
                Condition::Watched => (Quantity::Watched, TRUE),
                Condition::InFront => (Quantity::Ahead, [0.0, f32::INFINITY]),
                Condition::Behind => (Quantity::Ahead, [f32::NEG_INFINITY, 0.0_f32.next_down()]),
                Condition::LineOfFire => (Quantity::LineOfFire, TRUE),
                Condition::Counter(name, range) => {
                    (Quantity::Counter(self.counter(name)?), [*range.start() as f32, *range.end() as f32])
                }
                Condition::Allies(within, range) => {
                    self.mind_allies(up_to("within", *within)?[1]);
                    (Quantity::Allies(within.to_bits()), [*range.start() as f32, *range.end() as f32])
                }
                Condition::Custom(_, test) => {
                    self.mind_everything();
                    let is_same = |known: &Test| std::sync::Arc::ptr_eq(&known.0, &test.0);
                    let index = self.tests.iter().position(is_same).unwrap_or_else(|| {
                        self.tests.push(test.clone());
                        self.tests.len() - 1
                    });
                    (Quantity::Custom(index as u16), TRUE)
                }
            };
        if !condition.suits(self.world) {
            return Err(invalid(
                "when",
                format!("has {condition:?}, which is for a platformer; leave it out"),
            ));
        }
        if range.iter().any(|end| end.is_nan()) {
            return Err(invalid("when", "has a range that ends at NaN; use a number".into()));
        }
        self.uses_senses |= matches!(quantity, Quantity::Sees | Quantity::Hears | Quantity::Reach);
        self.uses_mind |= quantity.needs_mind();
        self.checks.push(Check { quantity, range, if_not, if_so });
        Ok(self.checks.len() as u16 - 1)
    }
}

impl Quantity {
    fn needs_mind(self) -> bool {
        use Quantity::*;
        !matches!(
            self,
            Sees | Hears
                | Reach
                | Distance
                | Offset(_)
                | Height
                | Health
                | Time
                | Blocked
                | Finished
                | Hearts
                | Signal(_)
                | Chance(_)
        )
    }
}
