//! Getting out of the way.

use super::Lookout;
use crate::base::fixed::{Fixed, TILE, from_tiles};
use crate::base::stored::stored;
use crate::draw::{Layer, Shape};
use crate::flight::DodgeParams;
use crate::flight::course::{Course, Goal};

/// The gap that will do where there is no room for the margin.
const HAIR: Fixed = TILE / 64;

/// The height that a ship is dodging to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::flight) struct Dodge {
    goal: Option<Goal>,
}
stored!(Dodge { goal });

impl Dodge {
    /// How far to move, if flying level would be hit or a dodge is unfinished. `has_room` says whether
    /// the terrain allows a move.
    pub fn plan(
        &mut self,
        course: &Course<'_>,
        lookout: &Lookout,
        params: &DodgeParams,
        has_room: impl Fn(Fixed) -> bool,
    ) -> Option<Fixed> {
        let has_room = |offset| !lookout.would_follow(offset) && has_room(offset);
        let kept = self
            .goal
            .map(|goal| goal.offset(course))
            .filter(|&offset| offset.abs() > HAIR / 2 && has_room(offset));
        let offset = if lookout.is_hit(course, kept.unwrap_or(0)) {
            let best = best_move(course, lookout, from_tiles(params.dodge_margin).max(HAIR), has_room);
            // It does not turn round for a move that is no better.
            best.filter(|&offset| !lookout.is_hit(course, offset)).or(kept).or(best)
        } else {
            kept
        };
        self.goal = offset.map(|offset| Goal::new(course, offset));
        offset
    }

    pub fn draw(&self, course: &Course<'_>, shapes: &mut Vec<Shape>) {
        shapes.extend(self.goal.map(|goal| course.arrow(Layer::Choices, "dodge", goal)));
    }
}

/// Of the moves that have room, the shortest that is missed by everything, with the margin if it can.
fn best_move(
    course: &Course<'_>,
    lookout: &Lookout,
    margin: Fixed,
    has_room: impl Fn(Fixed) -> bool,
) -> Option<Fixed> {
    let mut best = None;
    for (threat, gap) in lookout.threats.iter().flat_map(|threat| [(threat, margin), (threat, HAIR)]) {
        for offset in threat.ways_round(gap) {
            let rank = (
                lookout.is_hit(course, offset),
                gap < margin,
                offset.abs(),
                offset.signum() != i32::from(threat.favours),
                offset,
            );
            if best.is_none_or(|(known, _)| rank < known) && has_room(offset) {
                best = Some((rank, offset));
            }
        }
    }
    best.map(|(_, offset)| offset)
}
