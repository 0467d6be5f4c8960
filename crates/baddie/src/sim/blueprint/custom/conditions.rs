//! Judges conditions.
//!
//! What is inlined here lends the turn only as a copy. One that is never lent can then stay in registers, in a game's own loop.

use super::Custom;
use crate::base::fixed::{ticks, to_tiles};
use crate::blueprint::Moment;
use crate::blueprint::table::{Check, FAILS, HOLDS, Quantity};
use crate::senses::Senses;
use crate::sim::brains::{Driver, Turn};
use crate::tactics::attack::is_within;
use crate::{Footing, Observation, Situation, Vec2};

/// The signals and feelings that a condition has looked at.
#[derive(Clone, Copy, Default)]
pub(super) struct Heeded {
    pub signals: u64,
    pub feelings: u8,
}

impl Custom {
    /// Follows a chain of checks, and if it holds returns what it has looked at.
    #[inline(always)]
    pub(super) fn test(
        &mut self,
        mut index: u16,
        ticks_in_state: u32,
        turn: &mut Turn<'_>,
        opponent: Option<&Observation>,
    ) -> Option<Heeded> {
        let mut heeded = Heeded::default();
        while index < FAILS {
            let check = &self.blueprint.0.checks[usize::from(index)];
            let Check { if_not, if_so, .. } = *check;
            let Situation { level, me, .. } = &turn.situation;
            let passes = match check.quantity {
                Quantity::Sees => self.seen().is_some(),
                Quantity::Hears => self.senses.as_ref().is_some_and(|senses| senses.heard().is_some()),
                Quantity::Reach => {
                    self.seen().is_some_and(|other| is_within(level, &{ *me }, &other, check.range[1]))
                }
                Quantity::Distance => opponent.is_some_and(|other| check.passes(distance(me, other))),
                Quantity::Offset(0) => opponent.is_some_and(|other| check.passes(apart(me, other)[0])),
                Quantity::Offset(_) => opponent.is_some_and(|other| check.passes(apart(me, other)[1])),
                Quantity::Height => opponent.is_some_and(|other| check.passes(height(*me, *other))),
                Quantity::Health => check.passes(me.health_share()),
                Quantity::Time => has_passed(check.range[0], ticks_in_state, turn.legs.tick_rate()),
                Quantity::Hearts => check.passes(level.hearts() as f32),
                Quantity::Blocked => self.entered && self.is_stuck(me.velocity),
                Quantity::Finished => {
                    self.entered
                        && self.part.as_ref().map_or(self.notes.finished, |(_, brain)| brain.is_finished())
                }
                Quantity::Signal(bit) => {
                    heeded.signals |= 1 << bit;
                    self.signals >> bit & 1 != 0
                }
                Quantity::Chance(_) => check.passes(self.notes.rng.unit() * turn.legs.tick_rate() as f32),
                Quantity::Every(bits, is_from_start) => self.blackboard.as_ref().is_some_and(|blackboard| {
                    let elapsed =
                        if is_from_start { blackboard.age.saturating_sub(1) } else { ticks_in_state };
                    elapsed > 0
                        && elapsed.is_multiple_of(ticks(f32::from_bits(bits), turn.legs.tick_rate()).max(1))
                }),
                Quantity::Grounded => me.footing == Footing::Ground,
                Quantity::Felt(feeling) => {
                    let has_felt = self
                        .blackboard
                        .as_ref()
                        .is_some_and(|blackboard| blackboard.felt & feeling.bit() != 0);
                    heeded.feelings |= feeling.kin() * u8::from(has_felt);
                    has_felt
                }
                Quantity::Counter(counter) => self
                    .blackboard
                    .as_ref()
                    .is_some_and(|blackboard| check.passes(blackboard.counters[usize::from(counter)] as f32)),
                _ => self.probe(index, ticks_in_state, turn.reborrow(), opponent.copied()),
            };
            index = if passes { if_so } else { if_not };
        }
        (index == HOLDS).then_some(heeded)
    }

    #[inline]
    fn seen(&self) -> Option<Observation> {
        self.senses.as_deref().and_then(Senses::seen)
    }

    fn is_stuck(&self, velocity: [i32; 2]) -> bool {
        self.mover().and_then(Driver::is_blocked).unwrap_or(self.leaned && velocity == [0; 2])
    }

    /// Makes a check that looks at the terrain or at others, or is the game's own.
    #[inline(never)]
    fn probe(
        &mut self,
        index: u16,
        ticks_in_state: u32,
        mut turn: Turn<'_>,
        opponent: Option<Observation>,
    ) -> bool {
        let Some(mut moment) = self.moment(&mut turn, opponent.as_ref()) else { return false };
        moment.ticks_in_state = ticks_in_state;
        passes_in(&moment, &moment.table.checks[usize::from(index)])
    }
}

fn passes_in(moment: &Moment<'_, '_>, check: &Check) -> bool {
    let heading = moment.heading();
    let opponent = || moment.opponent().map(|other| (other, other.position() - moment.position()));
    match check.quantity {
        Quantity::Custom(test) => moment.table.tests[usize::from(test)].0(moment),
        Quantity::AtWall => moment.is_at_wall(heading),
        Quantity::AtLedge => moment.me().footing == Footing::Ground && moment.is_at_ledge(heading),
        Quantity::AtHome => {
            let Vec2 { x, y } = moment.offset_to(moment.home());
            x.abs().max(y.abs()) <= 0.5
        }
        Quantity::FromHome => check.passes(moment.offset_to(moment.home()).length()),
        Quantity::Watched => {
            opponent().is_some_and(|(other, offset)| offset.dot(other.facing().into()) < 0.0)
        }
        Quantity::Ahead => opponent().is_some_and(|(_, offset)| check.passes(offset.dot(heading.into()))),
        Quantity::LineOfFire => moment.has_line_of_fire(),
        Quantity::Allies(bits) => {
            let is_near =
                |other: &&Observation| moment.offset_to(other.position()).length() <= f32::from_bits(bits);
            check.passes(moment.situation().allies().filter(is_near).count() as f32)
        }
        _ => false,
    }
}

#[inline]
fn height(me: Observation, other: Observation) -> f32 {
    to_tiles(me.feet() - other.feet())
}

#[inline]
fn apart(me: &Observation, other: &Observation) -> [f32; 2] {
    [to_tiles(other.x - me.x).abs(), to_tiles(other.y - me.y).abs()]
}

#[inline]
fn distance(me: &Observation, other: &Observation) -> f32 {
    let [x, y] = apart(me, other);
    (x * x + y * y).sqrt()
}

/// Whether so many ticks make up a time, to the nearest.
#[inline]
fn has_passed(seconds: f32, ticks: u32, tick_rate: u32) -> bool {
    ticks as f32 + 0.5 >= seconds * tick_rate as f32
}
