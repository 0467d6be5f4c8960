//! Remembers the moves that fail in the game, so that the hunter goes another way.
//!
//! - A flight fails if it ends somewhere else than planned, and a walk or climb if the body has not
//!   moved for a second. A flight that lands clears its record.
//! - After two failures, the move is avoided for 20 seconds.
//! - Each further one adds 20 seconds and widens the place that is avoided, since the next best link
//!   is usually the same jump from a step away.
//! - A drop or a ladder that does nothing also counts against all drops or ladders.

use crate::Cell;
use crate::base::stored::stored;
use crate::platformer::Move;
use crate::platformer::navigator::{Avoid, Scope};

const AVOIDED_SECONDS: f32 = 20.0;
const MOST_RECORDS: usize = 32;
/// Two flights whose ends are within this many columns are the same one.
const ALIKE: u32 = 6;

/// A move that the graph has and the game's physics does not make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FailedLink {
    /// Where it last started.
    pub from: Cell,
    /// Where it should have ended.
    pub to: Cell,
    /// What it is.
    pub kind: Move,
    /// How many times running it has failed.
    pub failures: u32,
}
stored!(FailedLink { from, to, kind, failures });

#[derive(Clone, Copy, Debug)]
pub(super) struct Record {
    pub link: FailedLink,
    pub scope: Scope,
    /// For how many more ticks it is avoided.
    pub ticks_left: f32,
}
stored!(Record { link, scope, ticks_left });

#[derive(Clone, Debug, Default)]
pub(super) struct Setbacks {
    records: Vec<Record>,
    pub avoided: Vec<Avoid>,
    /// Ways among moving parts that it has found no time for, each with the ticks that it leaves them for.
    barred: Vec<(Avoid, f32)>,
    /// The links of other teams.
    pub closed: Vec<Avoid>,
}
stored!(Setbacks { records, avoided } added "setbacks" { barred, closed });

impl Record {
    fn is_like(&self, [from, to]: [Cell; 2], scope: Scope) -> bool {
        let within = if scope == Scope::Link { ALIKE } else { 0 };
        let is_near = |a: Cell, b: Cell| a.column.abs_diff(b.column) <= within && a.row == b.row;
        self.scope == scope
            && (self.is_everywhere() || is_near(self.link.from, from) && is_near(self.link.to, to))
    }

    fn is_everywhere(&self) -> bool {
        matches!(self.scope, Scope::Drops | Scope::Ladders | Scope::LetGo | Scope::Sidle)
    }
}

impl Setbacks {
    pub fn of(records: Vec<Record>) -> Self {
        let mut setbacks = Self { records, ..Self::default() };
        setbacks.list_avoided();
        setbacks
    }

    pub fn report(&self) -> impl Iterator<Item = FailedLink> + '_ {
        let records = self.records.iter().filter(|record| !record.is_everywhere());
        records.map(|record| record.link).filter(|link| link.failures > 1)
    }

    /// Returns whether a move has stopped being avoided.
    pub fn wait(&mut self, ticks: f32) -> bool {
        let mut has_expired = false;
        for record in self.records.iter_mut().filter(|record| record.ticks_left > 0.0) {
            record.ticks_left -= ticks;
            has_expired |= record.ticks_left <= 0.0;
        }
        self.barred.iter_mut().for_each(|barred| barred.1 -= ticks);
        has_expired |= self.barred.extract_if(.., |barred| barred.1 <= 0.0).count() > 0;
        if has_expired {
            self.list_avoided();
        }
        has_expired
    }

    pub fn bar(&mut self, avoid: Avoid, ticks: f32) {
        self.barred.retain(|barred| barred.0 != avoid);
        self.barred.push((avoid, ticks));
        self.list_avoided();
    }

    /// With no failures, unless that leaves nothing.
    pub fn only(closed: Vec<Avoid>) -> Option<Box<Self>> {
        (!closed.is_empty()).then(|| Self { avoided: closed.clone(), closed, ..Self::default() }.into())
    }

    pub fn succeed(&mut self, ends: [Cell; 2]) {
        self.records.retain(|record| !record.is_like(ends, Scope::Link) || record.ticks_left > 0.0);
    }

    /// `link.failures` is how many to add.
    pub fn fail(&mut self, link: FailedLink, scope: Scope, tick_rate: u32) {
        let earlier = self.records.iter().position(|record| record.is_like([link.from, link.to], scope));
        let failures =
            link.failures.saturating_add(earlier.map_or(0, |index| self.records.remove(index).link.failures));
        if self.records.len() >= MOST_RECORDS {
            self.records.remove(0);
        }
        let ticks_left = (failures - 1) as f32 * AVOIDED_SECONDS * tick_rate as f32;
        self.records.push(Record { link: FailedLink { failures, ..link }, scope, ticks_left });
        self.list_avoided();
    }

    fn list_avoided(&mut self) {
        let avoid = |&Record { link: FailedLink { from, to, failures, .. }, scope, .. }: &Record| Avoid {
            from,
            to,
            scope,
            within: (1 << (3 * failures.saturating_sub(2).min(3))) - 1,
        };
        self.avoided.clear();
        self.avoided.extend(self.records.iter().filter(|record| record.ticks_left > 0.0).map(avoid));
        self.avoided.extend(self.barred.iter().map(|barred| barred.0));
        self.avoided.extend(&self.closed);
    }
}
