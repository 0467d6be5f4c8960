//! Leaving for a corridor when something is ahead.

use super::ScanParams;
use super::course::{Course, Goal};
use super::scan::Corridor;
use crate::base::fixed::{Fixed, TILE, from_tiles};
use crate::base::rect::Rect;
use crate::base::stored::stored;
use crate::draw::{Layer, Shape};

/// The corridor that a ship has chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Evacuation {
    goal: Option<Goal>,
    /// A ship that is this near to the goal is fully inside.
    slack: Fixed,
    /// The fingerprint of the level in which the way was clear.
    terrain: u64,
}
stored!(Evacuation { goal, slack, terrain });

impl Evacuation {
    pub fn is_under_way(&self, course: &Course<'_>) -> bool {
        self.goal.is_some_and(|goal| goal.offset(course).abs() > self.slack)
    }

    /// This tick's move. It keeps its choice until it is inside, or an edit closes the way.
    pub fn steer(&mut self, course: &Course<'_>, params: &ScanParams) -> Fixed {
        let is_edited = std::mem::replace(&mut self.terrain, course.level.fingerprint()) != self.terrain;
        let kept = self.goal.filter(|_| self.is_under_way(course)).map(|goal| goal.offset(course));
        let kept = kept.filter(|&offset| !is_edited || course.after_sliding(offset).is_some());
        let offset = kept.unwrap_or_else(|| {
            let fallback = || course.search(params).longest(|band| has_way(course, band, params));
            let Some(corridor) = nearest(course, params).or_else(fallback) else { return 0 };
            let inset = corridor.inset(from_tiles(params.clearance));
            self.slack = inset.abs().min(course.motor.speed[1] / 2);
            corridor.entry() + inset
        });
        self.goal = Some(Goal::new(course, offset));
        course.slide(offset)
    }

    /// Outlines every corridor, and points to the one chosen.
    pub fn draw(&self, course: &Course<'_>, params: &ScanParams, shapes: &mut Vec<Shape>) {
        let search = course.search(params);
        let level = course.level;
        let (left, right) = search.stretch().map_or((0, level.width() * TILE), |stretch| stretch.span(0));
        for rows in search.corridors().map(|corridor| corridor.rows()) {
            if rows.end > 0 && rows.start < level.height() {
                let band = Rect {
                    left,
                    right,
                    top: rows.start.max(0) * TILE,
                    bottom: rows.end.min(level.height()) * TILE,
                };
                shapes.push(Shape::line(Layer::Corridors, "corridor", band.outline()));
            }
        }
        shapes.extend(self.goal.map(|goal| course.arrow(Layer::Corridors, "evacuate", goal)));
    }
}

/// Whether a ship that flew level until its front scan found a solid could then reach a corridor.
pub(super) fn has_escape(course: &Course<'_>, params: &ScanParams) -> bool {
    let Some(gap) = course.front(course.level.width() * TILE) else { return true };
    let per_tick = course.per_tick.abs();
    let flown = if gap < params.reach() { 0 } else { ((gap - params.reach()) / per_tick + 1) * per_tick };
    flown <= gap && nearest(&course.shifted([course.way() * flown, 0]), params).is_some()
}

pub(super) fn is_in_corridor(course: &Course<'_>, params: &ScanParams) -> bool {
    course.search(params).corridors().next().is_some_and(|corridor| corridor.entry() == 0)
}

fn nearest(course: &Course<'_>, params: &ScanParams) -> Option<Corridor> {
    course.search(params).corridors().find(|corridor| has_way(course, corridor, params))
}

fn has_way(course: &Course<'_>, corridor: &Corridor, params: &ScanParams) -> bool {
    course.after_sliding(corridor.entry() + corridor.inset(from_tiles(params.clearance))).is_some()
}
