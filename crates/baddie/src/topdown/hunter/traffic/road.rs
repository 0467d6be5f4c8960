//! The bodies and lanes that lie in a hunter's way.

use crate::Cell;
use crate::base::fixed::{Fixed, TILE};
use crate::base::rect::Rect;
use crate::brain::crowd::Member;
use crate::brain::right_of_way::{Lane, Rank};
use crate::topdown::hunter::leg::Footwork;
use crate::topdown::navigator::Slope;
use crate::topdown::paths::{Grid, Step};

/// One decision's view of the way ahead.
pub(in crate::topdown::hunter) struct Road<'a> {
    pub footwork: Footwork<'a>,
    pub grid: &'a Grid,
    pub slope: Slope<'a>,
}

impl Road<'_> {
    /// Whether `test` holds for any lane that it obeys and that meets a box, with the first move that does.
    pub(super) fn any_lane_at(
        &self,
        rank: Rank,
        rect: Rect,
        mut test: impl FnMut(&Lane, usize) -> bool,
    ) -> bool {
        let Footwork { level, crowd, .. } = self.footwork;
        crowd.is_some_and(|crowd| {
            crowd.any_lane_near(level, rect, |lane| {
                rank.obeys(&lane.rank)
                    && lane.meets(level, rect).is_some_and(|at| self.is_binding(rank, lane) && test(lane, at))
            })
        })
    }

    /// Whether a lane that outranks it is another's, whose root still wants the room.
    pub(super) fn is_binding(&self, rank: Rank, lane: &Lane) -> bool {
        let root = self.footwork.crowd.and_then(|crowd| crowd.lane_of(lane.rank.id));
        lane.owner != rank.id && root.is_some_and(|root| root.rank.depth == 0) && self.minds(lane)
    }

    /// A body that passes through this one needs no room from it.
    fn minds(&self, lane: &Lane) -> bool {
        let Footwork { crowd, collider, .. } = self.footwork;
        crowd.and_then(|crowd| crowd.member(lane.owner)).is_some_and(|owner| collider.minds(owner))
    }

    pub(super) fn any_blocker(&self, from: Cell, step: &Step, test: impl FnMut(&Member) -> bool) -> bool {
        self.footwork.collider.any_blocker(self.footwork.rect_at(from), length_of(step), test)
    }

    pub(super) fn lane(&self, rank: Rank, mut from: Cell, steps: impl Iterator<Item = Step>) -> Lane {
        let moves = steps
            .map(|step| self.footwork.rect_at(std::mem::replace(&mut from, step.to)).swept(length_of(&step)));
        Lane::new(self.footwork.id, rank, moves)
    }

    /// The last move of a lane that has a body on it who must make room.
    pub(super) fn last_obstructed(&self, lane: &Lane) -> Option<usize> {
        let crowd = self.footwork.crowd?;
        let level = self.footwork.level;
        let obeys = |other: &Member| {
            self.footwork.collider.minds(other) && other.rank.is_some_and(|rank| rank.obeys(&lane.rank))
        };
        lane.moves().iter().rposition(|&rect| crowd.any(level, rect, obeys))
    }
}

pub(super) fn length_of(step: &Step) -> [Fixed; 2] {
    step.by.map(|part| part * TILE)
}
