//! Judges conditions.

use super::Moment;
use super::blackboard::Blackboard;
use super::lull::has_passed;
use super::moment::Notes;
use super::table::{Check, FAILS, HOLDS, Quantity, Row, Table};
use crate::base::fixed::{ticks, to_tiles};
use crate::senses::Senses;
use crate::sim::brains::Turn;
use crate::tactics::attack::is_within;
use crate::{Brain, Footing, Observation, Situation, Vec2};

/// What conditions are judged on.
pub(super) struct Facts<'a, 'b> {
    pub table: &'a Table,
    pub row: &'a Row,
    pub turn: &'a mut Turn<'b>,
    pub opponent: Option<&'a Observation>,
    pub ticks_in_state: u32,
    pub senses: Option<&'a Senses>,
    pub notes: &'a mut Notes,
    pub blackboard: Option<&'a mut Blackboard>,
    /// Whether it leaned and the brain that it ran, unless that was in another state.
    pub last_tick: Option<(bool, Option<&'a Brain>)>,
    pub signals: &'a mut u64,
}

/// The signals and feelings that a condition has looked at.
#[derive(Default)]
struct Heeded {
    signals: u64,
    feelings: u8,
}

impl<'b> Facts<'_, 'b> {
    #[inline]
    pub fn moment(&mut self) -> Option<Moment<'_, 'b>> {
        let Self { table, row, opponent, ticks_in_state, senses, .. } = *self;
        let blackboard = self.blackboard.as_deref_mut()?;
        Some(Moment {
            turn: self.turn,
            opponent,
            table,
            row,
            ticks_in_state,
            senses,
            notes: self.notes,
            blackboard,
        })
    }

    /// A transition uses up the signals and feelings that it has looked at, and a reaction does not.
    #[inline]
    pub fn holds(&mut self, rule: u16) -> bool {
        let rule = &self.table.rules[usize::from(rule)];
        let mut index = rule.first_check;
        let mut heeded = Heeded::default();
        while index < FAILS {
            let check = &self.table.checks[usize::from(index)];
            index = check.next(self.passes(check, &mut heeded));
        }
        if index == HOLDS && rule.to.is_some() {
            *self.signals &= !heeded.signals;
            self.blackboard.iter_mut().for_each(|blackboard| blackboard.felt &= !heeded.feelings);
        }
        index == HOLDS
    }

    #[inline]
    fn passes(&mut self, check: &Check, heeded: &mut Heeded) -> bool {
        let Situation { level, me, .. } = &self.turn.situation;
        let opponent = self.opponent;
        let seen = || self.senses.and_then(Senses::seen);
        match check.quantity {
            Quantity::Sees => seen().is_some(),
            Quantity::Hears => self.senses.is_some_and(|senses| senses.heard().is_some()),
            Quantity::Reach => seen().is_some_and(|other| is_within(level, me, &other, check.range[1])),
            Quantity::Distance => opponent.is_some_and(|other| check.passes(distance(me, other))),
            Quantity::Offset(axis) => {
                opponent.is_some_and(|other| check.passes(apart(me, other)[usize::from(axis)]))
            }
            Quantity::Height => {
                opponent.is_some_and(|other| check.passes(to_tiles(me.feet() - other.feet())))
            }
            Quantity::Health => check.passes(me.health_share()),
            Quantity::Time => has_passed(check.range[0], self.ticks_in_state, self.turn.legs.tick_rate()),
            Quantity::Hearts => check.passes(level.hearts() as f32),
            Quantity::Blocked => self.last_tick.is_some_and(|(leaned, part)| {
                let walker =
                    || self.blackboard.as_ref().filter(|blackboard| blackboard.is_walking)?.walker.as_ref();
                let driver = part.map(Brain::driver).or_else(|| Some(walker()?.driver()));
                driver.and_then(|driver| driver.is_blocked()).unwrap_or(leaned && me.velocity == [0; 2])
            }),
            Quantity::Finished => {
                self.last_tick.is_some_and(|(_, part)| part.map_or(self.notes.finished, Brain::is_finished))
            }
            Quantity::Signal(bit) => {
                heeded.signals |= 1 << bit;
                *self.signals >> bit & 1 != 0
            }
            Quantity::Chance(_) => check.passes(self.notes.rng.unit() * self.turn.legs.tick_rate() as f32),
            _ => self.moment().is_some_and(|moment| passes_in(&moment, check, heeded)),
        }
    }
}

#[inline(never)]
fn passes_in(moment: &Moment<'_, '_>, check: &Check, heeded: &mut Heeded) -> bool {
    let heading = moment.heading();
    let is_grounded = moment.me().footing == Footing::Ground;
    let opponent = moment.opponent().map(|other| (other, other.position() - moment.position()));
    match check.quantity {
        Quantity::Custom(test) => moment.table.tests[usize::from(test)].0(moment),
        Quantity::Every(bits, is_from_start) => {
            let elapsed =
                if is_from_start { moment.blackboard.age.saturating_sub(1) } else { moment.ticks_in_state() };
            elapsed > 0 && elapsed.is_multiple_of(ticks(f32::from_bits(bits), moment.tick_rate()).max(1))
        }
        Quantity::Grounded => is_grounded,
        Quantity::AtWall => moment.is_at_wall(heading),
        Quantity::AtLedge => is_grounded && moment.is_at_ledge(heading),
        Quantity::AtHome => {
            let Vec2 { x, y } = moment.offset_to(moment.home());
            x.abs().max(y.abs()) <= 0.5
        }
        Quantity::FromHome => check.passes(moment.offset_to(moment.home()).length()),
        Quantity::Felt(feeling) => {
            heeded.feelings |= feeling.kin() * u8::from(moment.has_felt(feeling));
            moment.has_felt(feeling)
        }
        Quantity::Watched => opponent.is_some_and(|(other, offset)| offset.dot(other.facing().into()) < 0.0),
        Quantity::Ahead => opponent.is_some_and(|(_, offset)| check.passes(offset.dot(heading.into()))),
        Quantity::LineOfFire => moment.has_line_of_fire(),
        Quantity::Counter(index) => check.passes(moment.blackboard.counters[usize::from(index)] as f32),
        Quantity::Allies(bits) => {
            let is_near =
                |other: &&Observation| moment.offset_to(other.position()).length() <= f32::from_bits(bits);
            check.passes(moment.situation().allies().filter(is_near).count() as f32)
        }
        _ => false,
    }
}

#[inline]
fn apart(me: &Observation, other: &Observation) -> [f32; 2] {
    [to_tiles(other.x - me.x).abs(), to_tiles(other.y - me.y).abs()]
}

#[inline]
pub(super) fn distance(me: &Observation, other: &Observation) -> f32 {
    let [x, y] = apart(me, other);
    (x * x + y * y).sqrt()
}
