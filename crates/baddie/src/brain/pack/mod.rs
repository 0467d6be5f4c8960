//! What the hunters and guards of one team agree among themselves.
//!
//! A pack meets a few times a second. On one tick each member reports, and on the next each reads its orders: its rank among
//! those with its target, and in a platformer where to stand. Between meetings a member costs what it does alone.

mod line;
mod turns;
mod way;

pub(crate) use line::{Berth, Stand};
pub(crate) use way::Way;

use super::nav_graph::Cost;
use crate::base::fixed::{Fixed, HALF};
use crate::base::stored::stored;
use crate::{Noise, Observation};
use turns::Turns;

/// It meets this often in a second.
const MEETINGS: u32 = 3;
/// So many of those with one target take their own ways to it. The rest go straight there.
const FLANKERS: usize = 4;

/// What the hunters and guards of one team have agreed. Lend it to each of their brains, and they spread out, take
/// different ways to a target that they share, and take turns to strike it. A [`Sim`](crate::Sim) has one for each team.
///
/// Give each body its own [id](Observation::with_id). A member that is not heard from has left. To roll back, keep a clone.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pack {
    /// The ticks since the last meeting began.
    phase: u32,
    /// In order of id once the orders are in them.
    reports: Vec<Report>,
    ways: Vec<Posted>,
    turns: Turns,
    /// Those of the last tick, and of this.
    alerts: Vec<Alert>,
    new_alerts: Vec<Alert>,
}
stored!(Pack { phase, reports, ways, turns, alerts, new_alerts });

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Report {
    id: u64,
    /// Its target, and how soon it can be there.
    chase: Option<(u64, Cost)>,
    stand: Option<Stand>,
    /// The place that it is stepping aside to.
    aside: Option<Fixed>,
    /// Its centre, and half its size.
    at: [Fixed; 2],
    half: [Fixed; 2],
    /// Whether it has been still since the last meeting.
    has_settled: bool,
    /// The way that it is going, if others can be on top of it.
    heading: Option<[i8; 2]>,
    orders: Orders,
}
stored!(Report { id, chase, stand, aside, at, half, has_settled, heading, orders } if |report| {
    line::is_in_range(&[report.at[0], report.at[1], report.aside.unwrap_or(0)])
        && report.half.iter().all(|half| (0..=1 << 26).contains(half))
        && report.heading.iter().flatten().all(|way| (-1..=1).contains(way))
});

impl Report {
    pub fn new(me: &Observation, chase: Option<(u64, Cost)>) -> Self {
        Self {
            id: me.id,
            chase,
            stand: None,
            aside: None,
            at: me.centre(),
            half: [me.half_width, me.half_height],
            has_settled: false,
            heading: None,
            orders: Orders::default(),
        }
    }

    /// The same for a body that others can pass through.
    pub fn in_line(
        self,
        me: &Observation,
        stand: Option<Stand>,
        aside: Option<Fixed>,
        has_settled: bool,
    ) -> Self {
        let heading = Some(me.velocity.map(|speed| speed.signum() as i8));
        Self { stand, aside, heading, has_settled, ..self }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Orders {
    /// How many of those with its target are nearer, and the ticks until it is to plan its way.
    pub rank: Option<u8>,
    pub delay: u8,
    pub berth: Option<Berth>,
    /// How far it should drop back from one that it is running on top of.
    pub lag: Fixed,
    /// Whether it is at rest on another, with no room to step aside.
    pub is_crowded_out: bool,
}
stored!(Orders { rank, delay, berth, lag, is_crowded_out } if |orders| {
    (0..1 << 24).contains(&orders.lag) && orders.berth.iter().all(Berth::is_in_range)
});

#[derive(Clone, Copy, Debug, PartialEq)]
struct Posted {
    id: u64,
    target: u64,
    rank: u8,
    /// Whether it was posted since the last meeting.
    is_new: bool,
    way: Way,
}
stored!(Posted { id, target, rank, is_new, way });

/// A guard's call, and where it sees an opponent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Alert {
    pub call: Noise,
    pub place: [Fixed; 2],
}
stored!(Alert { call, place } if |alert| line::is_in_range(&alert.place));

impl Pack {
    /// Nobody.
    pub fn new() -> Self {
        Self::default()
    }

    /// Call it once a tick, before its members think.
    pub fn begin_tick(&mut self, tick_rate: u32) {
        let period = (tick_rate / MEETINGS).max(FLANKERS as u32 + 2);
        self.phase = self.phase.saturating_add(1) % period;
        match self.phase {
            1 => self.meet(period),
            _ => self.reports.clear(),
        }
        self.turns.begin_tick();
        std::mem::swap(&mut self.alerts, &mut self.new_alerts);
        self.new_alerts.clear();
    }

    fn meet(&mut self, period: u32) {
        self.ways.retain_mut(|posted| std::mem::take(&mut posted.is_new));
        self.reports.sort_unstable_by_key(|report| (report.chase, report.id));
        let is_same = |one: &Report, other: &Report| one.chase.map(|it| it.0) == other.chase.map(|it| it.0);
        let groups =
            self.reports.chunk_by_mut(is_same).filter(|group| group.len() > 1 && group[0].chase.is_some());
        // Groups plan on different ticks, and the members of each in order.
        for (start, group) in (0..(period - FLANKERS as u32).min(64) as u8).cycle().zip(groups) {
            for (rank, report) in (0..).zip(group).take(FLANKERS) {
                (report.orders.rank, report.orders.delay) = (Some(rank), start + rank);
            }
        }
        line::arrange(&mut self.reports);
        line::string_out(&mut self.reports);
        self.reports.sort_unstable_by_key(|report| report.id);
    }

    #[inline(always)]
    pub(crate) fn is_meeting(&self) -> bool {
        self.phase < 2
    }

    #[inline]
    pub(crate) fn is_calling_roll(&self) -> bool {
        self.phase == 0
    }

    pub(crate) fn report(&mut self, report: Report) {
        self.reports.push(report);
    }

    /// A member's orders, on the tick when they are given.
    pub(crate) fn orders(&self, id: u64) -> Option<Orders> {
        let index = || self.reports.binary_search_by_key(&id, |report| report.id);
        (self.phase == 1)
            .then(|| index().map_or_else(|_| Orders::default(), |index| self.reports[index].orders))
    }

    /// Whether a body would be clear of every member in the cell with this centre, on the tick when orders are given.
    pub(crate) fn has_room_at(&self, [x, y]: [Fixed; 2], body: &Observation) -> bool {
        self.reports.iter().all(|other| {
            (other.at[0] - x).abs() >= other.half[0] + body.half_width
                || (other.at[1] - y).abs() >= other.half[1] + body.half_height.max(HALF)
        })
    }

    pub(crate) fn post(&mut self, id: u64, (target, rank): (u64, u8), way: Way) {
        let posted = Posted { id, target, rank, is_new: true, way };
        match self.ways.binary_search_by_key(&id, |posted| posted.id) {
            Ok(index) => self.ways[index] = posted,
            Err(index) => self.ways.insert(index, posted),
        }
    }

    /// The ways to a target of those who are before this rank.
    pub(crate) fn ways(&self, target: u64, rank: u8) -> impl Iterator<Item = &Way> + Clone {
        let is_before =
            move |posted: &&Posted| posted.is_new && posted.target == target && posted.rank < rank;
        self.ways.iter().filter(is_before).map(|posted| &posted.way)
    }

    pub(crate) fn way_of(&self, id: u64) -> Option<&Way> {
        self.ways.iter().find(|posted| posted.id == id).map(|posted| &posted.way)
    }

    pub(crate) fn turns(&mut self) -> &mut Turns {
        &mut self.turns
    }

    pub(crate) fn has_turn(&self, id: u64) -> bool {
        self.turns.is_held_by(id)
    }

    pub(crate) fn raise(&mut self, alert: Alert) {
        self.new_alerts.push(alert);
    }

    pub(crate) fn alerts(&self) -> &[Alert] {
        &self.alerts
    }
}
