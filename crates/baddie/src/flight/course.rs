//! A ship that keeps its speed across, and steers up and down.

use super::scan::{Search, distance_ahead, entered};
use super::{Motor, ScanParams};
use crate::base::area::Area;
use crate::base::fixed::{Fixed, TILE};
use crate::base::rect::Rect;
use crate::base::stored::stored;
use crate::draw::{Layer, Shape};
use crate::level::Planes;
use crate::{Intent, Level, Situation, Vec2};

/// A way that needs a longer wait beside a wall than this is not clear.
const LONGEST_SLIDE: Fixed = 16 * TILE;

/// Where a ship is, and how far across it moves on each tick.
#[derive(Clone, Copy)]
pub(super) struct Course<'a> {
    pub level: &'a Level,
    pub motor: &'a Motor,
    pub rect: Rect,
    pub per_tick: Fixed,
}

impl<'a> Course<'a> {
    /// The course of a ship that holds the stick at `x`.
    pub fn new(situation: &Situation<'a>, motor: &'a Motor, x: f32) -> Self {
        let Situation { level, me, .. } = *situation;
        let rect = Rect::around(level.wrapped_point(me.centre()), [me.half_width, me.half_height]);
        Self { level, motor, rect, per_tick: motor.travel(me.facing, Intent::new(x, 0.0))[0] }
    }

    pub fn way(&self) -> i32 {
        if self.per_tick < 0 { -1 } else { 1 }
    }

    pub fn shifted(&self, by: [Fixed; 2]) -> Self {
        Self { rect: self.rect.shifted(by), ..*self }
    }

    /// The front scan. A ship that is not moving across has nothing coming.
    pub fn front(&self, length: Fixed) -> Option<Fixed> {
        distance_ahead(
            self.level,
            Planes::CRASH,
            self.rect,
            self.way(),
            if self.per_tick == 0 { 0 } else { length },
        )
    }

    pub fn search(&self, params: &ScanParams) -> Search<'a> {
        Search::new(self.level, self.rect, self.way(), params)
    }

    /// As much of a move up or down as one tick allows.
    pub fn limited(&self, climb: Fixed) -> Fixed {
        climb.clamp(-self.motor.speed[1], self.motor.speed[1])
    }

    /// Whether a vertical bumper that reaches this far ahead cancels a move.
    pub fn is_bumped(&self, climb: Fixed, reach: Fixed) -> bool {
        entered(self.rect, 1, climb).is_some_and(|rows| {
            let ahead = self.per_tick.signum() * reach.max(self.per_tick.abs());
            let Area { left, right, .. } = self.rect.swept([ahead, 0]).cells();
            self.is_blocked(Area::new((left, right), rows))
        })
    }

    /// This tick's move toward a height that is `offset` below, waiting while a bumper is in the way.
    pub fn slide(&self, offset: Fixed) -> Fixed {
        let climb = self.limited(offset);
        if self.is_bumped(climb, 0) { 0 } else { climb }
    }

    /// Where the ship is once it has slid all of `offset`, if it has a clear way.
    pub fn after_sliding(&self, offset: Fixed) -> Option<Self> {
        self.after(offset, LONGEST_SLIDE)
    }

    /// The same for a ship that has no time to wait.
    pub fn after_climbing(&self, offset: Fixed) -> Option<Self> {
        self.after(offset, 0)
    }

    fn after(&self, mut offset: Fixed, longest_wait: Fixed) -> Option<Self> {
        let mut ship = *self;
        let mut waited = 0;
        while offset != 0 {
            // Nothing can happen until the ship covers other cells.
            let full = ship.limited(offset);
            let quiet = ticks_in_cells(ship.rect, 0, self.per_tick)
                .min(ticks_in_cells(ship.rect, 1, full))
                .min(offset / full);
            let by = if quiet > 0 {
                [quiet * self.per_tick, quiet * full]
            } else {
                [self.per_tick, ship.slide(offset)]
            };
            if by[1] == 0 {
                waited += self.per_tick.abs();
            }
            let is_stuck = by == [0, 0] || waited > longest_wait;
            if is_stuck || quiet == 0 && self.is_blocked(self.motor.tested(ship.rect, by).cells()) {
                return None;
            }
            (ship, offset) = (ship.shifted(by), offset - by[1]);
            if (ship.rect.left - self.rect.left).abs() > Level::MAX_SIDE as i32 * TILE {
                return None;
            }
        }
        Some(ship)
    }

    pub fn draw_scan(&self, length: Fixed, shapes: &mut Vec<Shape>) {
        let Rect { left, right, .. } = self.rect;
        let nose = if self.per_tick < 0 { left } else { right };
        let cells = self.rect.cells();
        let edge = Rect { left: nose, right: nose, top: cells.top * TILE, bottom: (cells.bottom + 1) * TILE };
        let label = if self.front(length).is_some() { "blocked" } else { "free" };
        shapes.push(Shape::line(Layer::Scan, label, edge.swept([self.way() * length, 0]).outline()));
    }

    pub fn arrow(&self, layer: Layer, label: &'static str, goal: Goal) -> Shape {
        let [x, y] = self.rect.centre();
        Shape::arrow(
            layer,
            label,
            Vec2::from_fixed(x, y),
            Vec2::from_fixed(x, y.saturating_add(goal.offset(self))),
        )
    }

    /// The level's ends do not count, as no steering avoids them.
    fn is_blocked(&self, area: Area) -> bool {
        !self.level.wrap().joins(1) && (area.top < 0 || area.bottom >= self.level.height())
            || self.level.any_wrapped(Planes::CRASH, area)
    }
}

/// How many moves of `by` along an axis leave a box covering the same cells.
pub(super) fn ticks_in_cells(rect: Rect, axis: usize, by: Fixed) -> i32 {
    let (low, high) = rect.span(axis);
    let [low, high] = [low, high - 1].map(|edge| edge & (TILE - 1));
    match by {
        0 => i32::MAX,
        ..0 => low.min(high) / -by,
        _ => (TILE - 1 - low.max(high)) / by,
    }
}

/// A height to go to. It is kept as a move, as across joined edges there are two ways to a height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Goal {
    from: Fixed,
    offset: Fixed,
}
stored!(Goal { from, offset });

impl Goal {
    pub fn new(course: &Course<'_>, offset: Fixed) -> Self {
        Self { from: course.rect.top, offset }
    }

    /// How far below the ship it is now. It has to be renewed on each tick.
    pub fn offset(&self, course: &Course<'_>) -> Fixed {
        self.offset.saturating_sub(course.level.offset([0, self.from], [0, course.rect.top])[1])
    }
}
