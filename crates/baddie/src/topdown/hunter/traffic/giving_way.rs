//! What a hunter does when it is asked for room.

use super::{Choice, NEARBY, PARTS_A_SECOND, Road, Traffic};
use crate::Cell;
use crate::brain::crowd::Member;
use crate::brain::nav_graph::Unfinished;
use crate::brain::right_of_way::Rank;
use crate::topdown::hunter::leg::Footwork;
use crate::topdown::hunter::scout::Scouting;
use crate::topdown::paths::Step;

/// Going through a body that has to be pushed counts as this many moves.
const PUSHING: u32 = 6;
/// Those that cannot pass at all stop after turning the tables this often without getting nearer.
const MOST_TURNS: u8 = 16;
/// Turning them on the same hunter again counts as this many times.
const REPEAT: u8 = 5;

impl Traffic {
    pub(super) fn give_way(
        &mut self,
        road: &Road<'_>,
        scout: &mut Scouting<'_>,
        here: Cell,
        pusher: Option<Rank>,
    ) -> Choice {
        self.insists_for = 0;
        let is_stale = self.waited.is_multiple_of(road.footwork.motor.tick_rate() / PARTS_A_SECOND);
        let is_blocked = self.path.next().is_some_and(|next| road.any_blocker(here, &next, |_| true));
        // Whoever it has pushed needs time to leave. Looking again too soon, it would push each neighbour in turn for ever.
        let is_clearing =
            self.path.next().is_some_and(|next| road.any_blocker(here, &next, Member::is_moving));
        let leads_off =
            self.path.end().is_some_and(|end| !self.is_on_a_lane(road, road.footwork.rect_at(end.to)));
        match pusher {
            Some(pusher) if !leads_off || is_blocked && is_stale && !is_clearing => {
                match self.find_way_aside(road, scout, here, pusher) {
                    Ok(true) => {}
                    Ok(false) => {
                        self.turn_tables(road, pusher);
                        return (None, None);
                    }
                    Err(Unfinished) => {
                        self.path.clear();
                        return (None, None);
                    }
                }
            }
            None if is_blocked => self.path.clear(),
            _ => {}
        }
        let lane = pusher.map(|pusher| road.lane(pusher.passed_on(), here, self.path.steps()));
        let step = self.path.next().filter(|next| !road.any_blocker(here, next, |_| true));
        let step = step.and_then(|_| self.path.take_next());
        (step.map(|step| step.by), lane.filter(|lane| step.is_none() || road.last_obstructed(lane).is_some()))
    }

    fn find_way_aside(
        &mut self,
        road: &Road<'_>,
        scout: &mut Scouting<'_>,
        here: Cell,
        pusher: Rank,
    ) -> Result<bool, Unfinished> {
        let Footwork { crowd, collider, .. } = road.footwork;
        let rank = self.rank;
        let passed_on = pusher.passed_on();
        let is_pushing_me = |other: &Member| {
            crowd.and_then(|crowd| crowd.lane_of(other.id)).is_some_and(|lane| {
                lane.rank.id == pusher.id
                    && lane.rank.depth <= pusher.depth
                    && rank.obeys(&lane.rank)
                    && road.is_binding(rank, lane)
            })
        };
        let is_a_wall = |other: &Member| {
            is_pushing_me(other)
                || !other.is_moving() && other.rank.is_none_or(|rank| !rank.obeys(&passed_on))
        };
        // It keeps to the way that it has begun to clear, unless another is much better.
        let begun = self.path.next().map(|step| step.to);
        let toll = |from: Cell, step: &Step| match road.any_blocker(from, step, |_| true) {
            false => Some(1),
            true if road.any_blocker(from, step, is_a_wall) => None,
            true => Some(if Some(step.to) == begun { PUSHING / 2 } else { PUSHING }),
        };
        let is_aside = |cell: Cell| {
            let rect = road.footwork.rect_at(cell);
            !collider.is_taken(rect) && !road.any_lane_at(rank, rect, |_, _| true)
        };
        let found = scout.search(road.grid, (here, NEARBY), toll, is_aside, &mut self.path)?;
        // It stops at the first cell that is off the lanes. Whoever is there moves up to the free one.
        let is_off = |step: Step| !self.is_on_a_lane(road, road.footwork.rect_at(step.to));
        let first_off = self.path.steps().position(is_off);
        self.path.truncate(first_off.map_or(usize::MAX, |at| at + 1));
        Ok(found)
    }

    fn turn_tables(&mut self, road: &Road<'_>, pusher: Rank) {
        self.gives_way = false;
        let has_no_cause = self.rank.resting && (self.rank.cost == 0 || self.rank.goal == pusher.goal);
        if has_no_cause || self.turns >= MOST_TURNS {
            self.rank.refuses = Some(pusher.id);
            self.rest_for_now(road);
        } else {
            self.turns += if self.turns > 0 && self.turned_on == pusher.id { REPEAT } else { 1 };
            self.turned_on = pusher.id;
            (self.rank.urgency, self.rank.resting) = (pusher.urgency.saturating_add(1), false);
        }
    }
}
