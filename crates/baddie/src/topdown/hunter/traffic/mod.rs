//! What a hunter does when other bodies are in its way.
//!
//! | In its way | It |
//! |---|---|
//! | A body that is moving, or a queue that is | waits |
//! | One that has stopped for good | goes round to any free cell that is nearer its goal |
//! | A hunter that it outranks, with no way round | asks for room, by `right_of_way` |
//! | Anything else | rests, and looks again when someone has moved |
//!
//! One that is asked for room and has none turns the tables, so the other backs out of a dead end. One that has
//! made room for the other side and got no further rises in rank as it waits, so that a busy door starves nobody.

mod giving_way;
mod road;

use std::num::NonZeroU32;

pub(super) use road::Road;

use super::ageing::KeptBack;
use super::detour::Detour;
use super::leg::Footwork;
use super::scout::Scouting;
use crate::Cell;
use crate::base::fixed::Fixed;
use crate::base::rect::Rect;
use crate::base::reuse::clone_in_place;
use crate::base::stored::stored;
use crate::brain::crowd::Member;
use crate::brain::nav_graph::Unfinished;
use crate::brain::right_of_way::{Lane, Rank};
use crate::topdown::paths::{Cost, Step};
use road::length_of;

/// How many cells it searches for a way round other hunters, or for a place to stand aside.
const NEARBY: u32 = 400;
/// It keeps its lane for this many moves past the last body that was on it.
const MARGIN: u8 = 3;
/// The first and the longest wait between looks for a way round, in parts of a second.
const RETRY: (u32, u32) = (1, 32);
const PARTS_A_SECOND: u32 = 4;
/// It takes this many seconds to believe that those in its way have stopped for good.
const DOUBT: u32 = 1;

#[derive(Debug, Default)]
pub(super) struct Traffic {
    rank: Rank,
    /// The nearest that it has been to this goal. Coming back from giving way is no progress.
    record: Cost,
    /// A way round or a way aside.
    path: Detour,
    gives_way: bool,
    /// Whether every way on is shut by a body that never makes room.
    walled_in: bool,
    /// The ticks since its last move began.
    waited: u32,
    /// For how many more moves it posts its lane.
    insists_for: u8,
    /// How often it has turned the tables, and on whom it last did.
    turns: u8,
    turned_on: u64,
    /// After a failed look for a way round: the crowd as it was, the ticks to wait, and the last wait.
    retry: Option<(u64, u32, NonZeroU32)>,
    kept_back: Option<KeptBack>,
    /// The ticks until it believes that the bodies in its way are there to stay.
    doubts_for: u32,
}
clone_in_place!(Traffic {
    rank,
    record,
    path,
    gives_way,
    walled_in,
    waited,
    insists_for,
    turns,
    turned_on,
    retry,
    kept_back,
    doubts_for
});
stored!(Traffic { rank, record, path, gives_way, walled_in, waited, insists_for, turns, turned_on, retry } added "traffic" { kept_back, doubts_for });

/// The direction of a move, if it makes one, and the lane that it posts.
type Choice = (Option<[i32; 2]>, Option<Lane>);

impl Traffic {
    pub fn rank(&self) -> Rank {
        self.rank
    }

    /// The moves that it will make before it goes down its field again.
    pub fn path(&self) -> impl Iterator<Item = Step> + Clone {
        self.path.steps()
    }

    pub fn is_resting(&self) -> bool {
        self.rank.resting && self.doubts_for == 0
    }

    pub fn is_walled_in(&self) -> bool {
        self.walled_in
    }

    /// Whether it is simply going down its field.
    pub fn is_plain(&self) -> bool {
        self.path.is_empty() && self.insists_for == 0 && self.rank.urgency == 0
    }

    #[inline]
    pub fn tick(&mut self) {
        self.waited = self.waited.saturating_add(1);
        self.doubts_for = self.doubts_for.saturating_sub(1);
        if let Some(kept_back) = &mut self.kept_back {
            kept_back.tick(self.rank.goal, self.rank.resting && self.doubts_for == 0);
        }
        if let Some((_, wait, _)) = &mut self.retry {
            *wait = wait.saturating_sub(1);
        }
    }

    pub fn set_goal(&mut self, id: u64, goal: u64, cost: Cost) {
        if goal != self.rank.goal || cost < self.record {
            (self.record, self.retry, self.rank.resting, self.rank.refuses) = (cost, None, false, None);
            self.turns = 0;
        }
        let is_over = self.kept_back.take_if(|kept_back| kept_back.is_over(goal, cost)).is_some();
        if is_over || self.kept_back.is_some() && goal != self.rank.goal {
            self.rank.urgency = 0;
        }
        self.rank = Rank { id, goal, cost, ..self.rank };
    }

    /// It is on its way by other means.
    pub fn move_on(&mut self) {
        (self.rank.resting, self.walled_in, self.gives_way, self.waited) = (false, false, false, 0);
    }

    pub fn rest(&mut self) {
        (self.rank.resting, self.rank.urgency, self.insists_for) = (true, 0, 0);
        self.doubts_for = 0;
    }

    /// Rests short of its goal, but does not say so yet. Guards who took each other's rest for good would all turn to
    /// their next waypoints on every tick, and none would ever make room.
    fn rest_for_now(&mut self, road: &Road<'_>) {
        let doubts_for =
            if self.rank.resting { self.doubts_for } else { DOUBT * road.footwork.motor.tick_rate() };
        self.kept_back.take_if(|_| self.rank.refuses.is_some());
        self.rest();
        self.doubts_for = doubts_for;
    }

    pub fn must_give_way(&self, road: &Road<'_>) -> bool {
        self.pushed_by(road).is_some()
    }

    /// Whether a move from where it is keeps clear of other bodies and of the lanes that it obeys.
    pub fn may_move(&self, road: &Road<'_>, by: [Fixed; 2]) -> bool {
        let from = road.footwork.rect();
        !road.footwork.collider.any_blocker(from, by, |_| true) && !self.is_on_a_lane(road, from.swept(by))
    }

    /// Decides at a cell.
    pub fn choose(
        &mut self,
        road: &Road<'_>,
        scout: &mut Scouting<'_>,
        (here, heading): (Cell, [i32; 2]),
        budget: u32,
    ) -> Choice {
        let pusher = self.pushed_by(road);
        // A path is dropped once it starts elsewhere, is cut by an edit, or has lost its purpose.
        let is_wanted =
            |end: Step| self.gives_way || pusher.is_none() && road.slope.cost(end.to) < road.slope.cost(here);
        let goes_on = self
            .path
            .next()
            .is_some_and(|next| road.grid.moves(here).any(|step| (step.to, step.by) == (next.to, next.by)));
        let is_clear = self.gives_way && !self.is_on_a_lane(road, road.footwork.rect());
        if !goes_on || is_clear || !self.path.end().is_some_and(is_wanted) {
            self.path.clear();
        }
        self.gives_way = pusher.is_some() || self.gives_way && !self.path.is_empty();
        let choice = if self.gives_way {
            self.give_way(road, scout, here, pusher)
        } else {
            let step = self.advance(road, scout, (here, heading), budget);
            (step, self.insist(road, (here, heading), step.is_some()))
        };
        if self.doubts_for > 0 && (choice.0.is_some() || self.gives_way) {
            self.doubts_for = DOUBT * road.footwork.motor.tick_rate();
        }
        let second = road.footwork.motor.tick_rate();
        self.kept_back.take_if(|kept_back| kept_back.is_forgotten(second));
        if !self.is_resting() {
            if pusher.is_some_and(|pusher| pusher.goal != self.rank.goal) {
                self.kept_back.get_or_insert(KeptBack::new(self.rank.goal, self.record));
            }
            let urgency = self.kept_back.map_or(0, |kept_back| kept_back.urgency(self.rank.goal, second));
            self.rank.urgency = self.rank.urgency.max(urgency);
        }
        if choice.0.is_some() || road.slope.cost(here) == 0 {
            self.walled_in = false;
        }
        self.waited = if choice.0.is_some() { 0 } else { self.waited };
        choice
    }

    pub fn is_on_a_lane(&self, road: &Road<'_>, rect: Rect) -> bool {
        road.any_lane_at(self.rank, rect, |_, _| true)
    }

    /// The highest rank that wants it out of the way now.
    fn pushed_by(&self, road: &Road<'_>) -> Option<Rank> {
        let mut highest = None;
        road.any_lane_at(self.rank, road.footwork.rect(), |&Lane { rank, owner, .. }, at| {
            let order = (u8::MAX - rank.urgency, rank.cost, rank.id, rank.depth, owner);
            if at < Lane::NEAR && highest.is_none_or(|(best, _)| order < best) {
                highest = Some((order, rank));
            }
            false
        });
        highest.map(|(_, rank)| rank)
    }

    fn advance(
        &mut self,
        road: &Road<'_>,
        scout: &mut Scouting<'_>,
        (here, heading): (Cell, [i32; 2]),
        budget: u32,
    ) -> Option<[i32; 2]> {
        if let Some(next) = self.path.next() {
            if self.may_move(road, length_of(&next)) {
                return self.path.take_next().map(|step| step.by);
            } else if self.waited < road.footwork.motor.tick_rate()
                && !road.any_blocker(here, &next, has_stopped)
            {
                return None;
            }
            self.path.clear();
        }
        let Some(best) = road.slope.best(road.grid, here, heading) else {
            self.rest();
            return None;
        };
        let mut steps = [best].into_iter().chain(road.slope.downhill(road.grid, here));
        if let Some(step) = steps.find(|step| self.may_move(road, length_of(step))) {
            return Some(step.by);
        }
        if road.any_blocker(here, &best, Member::is_moving) || !road.any_blocker(here, &best, |_| true) {
            return None;
        }
        let is_stuck = road.any_blocker(here, &best, has_stopped);
        if is_stuck && self.find_way_round(road, scout, (here, &best), budget).ok()? {
            return self.advance(road, scout, (here, heading), 0);
        }
        if !road.any_blocker(here, &best, |other| other.rank.is_none_or(|rank| !rank.obeys(&self.rank))) {
            self.insists_for = self.insists_for.max(MARGIN);
        } else if is_stuck {
            self.rest_for_now(road);
        } else {
            self.insists_for = 0;
        }
        None
    }

    fn find_way_round(
        &mut self,
        road: &Road<'_>,
        scout: &mut Scouting<'_>,
        (here, best): (Cell, &Step),
        budget: u32,
    ) -> Result<bool, Unfinished> {
        let Footwork { motor, crowd, collider, .. } = road.footwork;
        let moves = crowd.map_or(0, |crowd| crowd.moves());
        // A body that never makes room is as good as a wall, however long the way round.
        let is_a_wall = road.any_blocker(here, best, |other| other.rank.is_none());
        if budget == 0
            || self
                .retry
                .is_some_and(|(seen, wait, _)| wait > 0 || seen == moves && (self.walled_in || !is_a_wall))
        {
            return Ok(false);
        }
        let limit = if is_a_wall { budget } else { NEARBY };
        let cost = road.slope.cost(here);
        let found = scout.search(
            road.grid,
            (here, limit),
            |from, step| (!road.any_blocker(from, step, |other| !other.is_moving())).then_some(1),
            |cell| road.slope.cost(cell) < cost && !collider.is_taken(road.footwork.rect_at(cell)),
            &mut self.path,
        )?;
        // One look could catch a walker between two steps.
        self.walled_in = is_a_wall && !found && self.retry.is_some();
        let parts = self.retry.map_or(RETRY.0, |(_, _, parts)| parts.get().saturating_mul(2).min(RETRY.1));
        self.retry =
            NonZeroU32::new(parts).map(|last| (moves, parts * motor.tick_rate() / PARTS_A_SECOND, last));
        Ok(found)
    }

    /// The lane to post, for as long as anyone who must make room is on it.
    fn insist(&mut self, road: &Road<'_>, (here, heading): (Cell, [i32; 2]), moves: bool) -> Option<Lane> {
        self.insists_for = self.insists_for.saturating_sub(moves.into());
        if !self.path.is_empty() || self.insists_for == 0 && self.rank.urgency == 0 {
            self.insists_for = 0;
            return None;
        }
        let lane = road.lane(self.rank, here, road.slope.route(road.grid, here, heading));
        let reach =
            road.last_obstructed(&lane).filter(|&at| at <= usize::from(self.insists_for) + Lane::NEAR);
        self.insists_for = self.insists_for.max(reach.map_or(0, |at| at as u8 + MARGIN));
        if self.insists_for == 0 {
            self.rank.urgency = 0;
        }
        (self.insists_for > 0).then_some(lane)
    }
}

/// Whether a body will not move by itself.
fn has_stopped(other: &Member) -> bool {
    !other.is_moving() && other.rank.is_none_or(|rank| rank.resting)
}
