//! One hunter's part in its pack: it reports at each meeting, and carries out what is agreed.

use super::retreat::Retreat;
use super::{Task, Temper, flanking};
use crate::base::fixed::{Fixed, TILE};
use crate::base::stored::stored;
use crate::brain::nav_graph::{Cost, Estimate, NavGraph, Place, STRIDE, Unfinished};
use crate::brain::pack::{Berth, Orders, Report, Stand};
use crate::draw::{Layer, Shape};
use crate::{Footing, Observation, Rng, Situation, Vec2};

/// Those who are further from their target go straight there.
const RANGE: Cost = 40 * STRIDE;
/// A search that the budget cuts short is tried on this many ticks.
const TRIES: u8 = 8;
/// It steps aside at most twice in so many meetings, and then once.
const STEP_ASIDE: u8 = 4;
/// It gives up stepping aside after so many meetings.
const LONGEST_STEP: u8 = 6;
/// It stops holding back after so many meetings running.
const PATIENCE: u8 = 12;
/// A hunter that has touched its target may stand aside, until it is this far from where it should be.
const LEFT_BEHIND: Fixed = 3 * TILE;

/// One who is nearer to its target than this goes straight there.
const NEAR: Cost = 4 * STRIDE;
/// One who has given up a way round goes straight for so many meetings, so that it does not dither.
const RESOLVE: u8 = 6;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Member {
    /// How many of those with its target are nearer, if it is one of the few who take their own ways.
    rank: Option<u8>,
    /// The ticks until it plans its way, and how often it may then try.
    due: Option<[u8; 2]>,
    waypoint: Option<Place>,
    /// The low bits of the id of the target that those are for.
    target: u32,
    /// The meetings that are left before it may take a way round again.
    resolve: u8,
    pub berth: Option<Berth>,
    /// The meetings running at which it has been stepping aside, has been still, and has been told to drop back.
    stepping: u8,
    still: u8,
    held: u8,
    /// It grows with each step aside, and wears off.
    weary: u8,
    /// The ticks for which it is yet to hold back.
    holds: u8,
    has_touched: bool,
    /// Whether it asked for a berth at this meeting.
    has_asked: bool,
    retreat: Option<Retreat>,
}
stored!(Member {
    rank, due, waypoint, target, resolve, berth, stepping, still, held, weary, holds, has_touched, has_asked, retreat,
} if |member| member.berth.iter().all(Berth::is_in_range));

impl Member {
    pub fn is_plain(&self) -> bool {
        self.due.is_none()
            && self.waypoint.is_none()
            && self.holds == 0
            && self.aside().is_none()
            && self.retreat.is_none()
    }

    /// Where it waits, if there is no room where it would.
    pub fn retreat(&self) -> Option<Place> {
        self.retreat.map(|retreat| retreat.place)
    }

    pub fn is_holding_back(&self) -> bool {
        self.holds > 0
    }

    pub fn aside(&self) -> Option<Fixed> {
        if let Some(Berth::Aside(place)) = self.berth { Some(place) } else { None }
    }

    pub fn waypoint(&self) -> Option<Place> {
        self.waypoint
    }

    pub fn tick(
        &mut self,
        situation: &mut Situation<'_>,
        nav: &mut dyn NavGraph,
        (task, temper): (&Task, Temper),
        (estimate, stand): (Option<Estimate>, Option<Stand>),
        rng: &mut Rng,
    ) {
        let level = situation.level;
        let me = situation.me;
        let opponent = task.opponent();
        let Some(pack) = situation.pack.as_deref_mut().filter(|_| temper.pack) else {
            return *self = Self::default();
        };
        let target = opponent.map_or(u32::MAX, |opponent| opponent.id as u32);
        if std::mem::replace(&mut self.target, target) != target {
            (self.rank, self.due) = (None, None);
            self.head_for(None);
        }
        self.holds -= u8::from(self.holds > 0 && me.footing != Footing::Air);
        let cost = estimate
            .filter(|estimate| estimate.reaches && estimate.cost <= RANGE)
            .map(|estimate| estimate.cost);
        if pack.is_calling_roll() {
            // The one who leads is not replaced by one that is only a little nearer.
            let claimed = cost.map(|cost| if self.rank == Some(0) { cost * 4 / 5 } else { cost });
            let report = Report::new(&me, opponent.zip(claimed).map(|(opponent, cost)| (opponent.id, cost)));
            let prey = opponent.filter(|_| {
                matches!(task, Task::Touch(_)) && estimate.is_none_or(|estimate| estimate.reaches)
            });
            pack.report(if nav.bodies_overlap() { self.in_line(report, &me, stand, prey) } else { report });
        } else if let Some(orders) = pack.orders(me.id) {
            self.obey(orders, nav, rng.unit() < temper.skill);
            self.retreat = match (self.retreat, orders.is_crowded_out) {
                (_, true) if self.retreat.is_none_or(|retreat| nav.here() == Some(retreat.place)) => {
                    Retreat::find(nav, pack, &me, &task.target())
                }
                (retreat, _) => retreat.and_then(|retreat| retreat.kept(level, &task.target())),
            };
        }
        let Some([wait, tries]) = self.due.take() else {
            return;
        };
        let Some(rank) = self.rank else {
            return;
        };
        let Some(opponent) = opponent else {
            return;
        };
        if wait > 0 {
            return self.due = Some([wait - 1, tries]);
        }
        let planned = match cost
            .filter(|&cost| rank > 0 && self.resolve == 0 && (cost > NEAR || opponent.velocity != [0; 2]))
        {
            Some(cost) => flanking::flank((level, &me), nav, (pack, rank), (opponent, cost)),
            None => Ok(Some((flanking::lead(nav, opponent), None))),
        };
        match planned {
            Err(Unfinished) if tries > 0 => self.due = Some([0, tries - 1]),
            planned => {
                let planned = planned.ok().flatten();
                self.head_for(planned.and_then(|(_, waypoint)| waypoint));
                planned.into_iter().for_each(|(way, _)| pack.post(me.id, (opponent.id, rank), way));
            }
        }
    }

    fn head_for(&mut self, waypoint: Option<Place>) {
        if std::mem::replace(&mut self.waypoint, waypoint).is_some() && waypoint.is_none() {
            self.resolve = RESOLVE;
        }
    }

    /// One that is still to touch its `prey` asks for no berth, and so runs all the way.
    fn in_line(
        &mut self,
        report: Report,
        me: &Observation,
        stand: Option<Stand>,
        prey: Option<&Observation>,
    ) -> Report {
        let is_still = me.footing != Footing::Air && me.velocity.iter().all(|speed| speed.abs() < TILE / 4);
        self.still = if is_still { self.still.saturating_add(1) } else { 0 };
        self.stepping = if self.aside().is_some() { self.stepping.saturating_add(1) } else { 0 };
        self.has_touched = prey.is_none_or(|prey| {
            let is_near = (prey.x - me.x).abs().max((prey.y - me.y).abs()) < LEFT_BEHIND;
            prey.overlaps(me) || self.berth.is_some() || is_near && self.has_touched || self.still > 1
        });
        let stand =
            stand.filter(|stand| self.has_touched && (is_still || !stand.is_pause || self.aside().is_some()));
        self.has_asked = stand.map_or(me.footing != Footing::Air && self.holds == 0, |stand| !stand.is_pause);
        self.weary = self.weary.saturating_sub(1);
        report.in_line(
            me,
            stand,
            self.aside().filter(|_| self.stepping <= LONGEST_STEP),
            self.still > 1 && self.weary <= STEP_ASIDE,
        )
    }

    fn obey(&mut self, Orders { rank, delay, berth, lag, .. }: Orders, nav: &dyn NavGraph, foresees: bool) {
        self.resolve = self.resolve.saturating_sub(1);
        self.rank = rank.filter(|&rank| rank == 0 || foresees);
        self.due = self.rank.map(|_| [delay, TRIES]);
        self.head_for(self.waypoint.filter(|_| self.rank.is_some_and(|rank| rank > 0)));
        let steps_aside = matches!(berth, Some(Berth::Aside(_)));
        if steps_aside && self.aside().is_none() {
            self.weary = self.weary.saturating_add(STEP_ASIDE);
        }
        // In a jump or a pause it keeps its place in the queue.
        if self.has_asked || steps_aside || self.aside().is_some() {
            self.berth = berth;
        }
        // A horde has no room to string out, and must not stutter for ever.
        let second = nav.tick_rate();
        let wanted =
            ((lag / (TILE / STRIDE as Fixed)) as Cost * second).div_ceil(nav.cost_per_second().max(1));
        self.held = if lag == 0 { 0 } else { self.held.saturating_add(1) };
        self.holds = if self.held <= PATIENCE && !steps_aside { wanted.min(second / 3) as u8 } else { 0 };
    }

    pub fn draw(&self, situation: &Situation<'_>, shapes: &mut Vec<Shape>) {
        let me = &situation.me;
        let Some(pack) = situation.pack.as_deref() else { return };
        if let Some(way) = pack.way_of(me.id).filter(|way| self.rank.is_some() && way.places().len() > 1) {
            let label = if self.waypoint.is_some() { "flank" } else { "chase" };
            let is_joined = |one: &Place, other: &Place| {
                let [from, to] = [one.centre(), other.centre()];
                situation.level.offset(from, to) == [to[0] - from[0], to[1] - from[1]]
            };
            let runs = way.places().chunk_by(is_joined).filter(|run| run.len() > 1);
            shapes.extend(runs.map(|run| {
                Shape::line(Layer::Pack, label, run.iter().map(|place| place.cell().centre()).collect())
            }));
        }
        if self.berth.is_some() {
            let feet = Vec2::from_fixed(me.x, me.feet());
            shapes.push(Shape {
                label: "stand",
                ..Shape::outline(Layer::Pack, feet, Vec2::new(me.size().x, 0.1))
            });
        }
    }
}
