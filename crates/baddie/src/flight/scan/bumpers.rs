//! The lines of tiles just past a ship's edges.

use super::exact;
use crate::base::area::Area;
use crate::base::fixed::{Fixed, cell_of};
use crate::base::rect::Rect;
use crate::draw::{Layer, Shape};
use crate::flight::Motor;
use crate::level::Planes;
use crate::{Cell, Intent, Level, Observation, Vec2};

/// The axes of a move that its bumpers cancel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bumpers {
    /// The move across would meet a solid.
    pub x: bool,
    /// The move up or down would.
    pub y: bool,
}

/// Tests a move of `by` tiles. What is left of it once the cancelled axes are dropped is safe.
///
/// A bumper is as long as the box spans, and is scanned only if the move enters a new column or row;
/// a long move scans all that it enters. A diagonal move into the corner of a tile loses its `y`.
#[inline]
pub fn bumpers(level: &Level, ship: &Observation, by: impl Into<Vec2>) -> Bumpers {
    let by = by.into();
    bump(level, ship.rect(), [exact(by.x), exact(by.y)])
}

/// The columns or rows that a move along one axis enters.
#[inline]
pub(in crate::flight) fn entered(rect: Rect, axis: usize, by: Fixed) -> Option<(i32, i32)> {
    let (low, high) = rect.span(axis);
    let lines = if by < 0 {
        (cell_of(low + by), cell_of(low) - 1)
    } else {
        (cell_of(high - 1) + 1, cell_of(high - 1 + by))
    };
    (lines.0 <= lines.1).then_some(lines)
}

#[inline]
pub(in crate::flight) fn bump(level: &Level, rect: Rect, [dx, dy]: [Fixed; 2]) -> Bumpers {
    let Area { top, bottom, .. } = rect.cells();
    let x = entered(rect, 0, dx)
        .is_some_and(|columns| level.blocks(Planes::CRASH, Area::new(columns, (top, bottom))));
    // Stretched over the move across, the vertical bumper covers the corner too.
    let y = entered(rect, 1, dy).is_some_and(|rows| {
        let Area { left, right, .. } = rect.swept([if x { 0 } else { dx }, 0]).cells();
        level.blocks(Planes::CRASH, Area::new((left, right), rows))
    });
    Bumpers { x, y }
}

/// An intent less what the bumpers cancel. Where the field scrolls, the ship holds still against it.
#[inline]
pub(in crate::flight) fn guard(level: &Level, motor: &Motor, ship: &Observation, intent: Intent) -> Intent {
    let Bumpers { x, y } = bump(level, ship.rect(), motor.travel(ship.facing, intent));
    Intent {
        x: if x { Intent::axis(-motor.drift, motor.speed[0]) } else { intent.x },
        y: if y { 0.0 } else { intent.y },
        ..intent
    }
}

/// Outlines the bumpers above and below, stretched by `reach`, and those at the sides if asked.
pub(in crate::flight) fn draw_bumpers(
    level: &Level,
    rect: Rect,
    reach: Fixed,
    sides: bool,
    shapes: &mut Vec<Shape>,
) {
    let Area { left, right, top, bottom } = rect.swept([reach, 0]).cells();
    let above_and_below = [top - 1, bottom + 1].map(|row| Area::new((left, right), (row, row)));
    let beside = [left - 1, right + 1].map(|column| Area::new((column, column), (top, bottom)));
    shapes.extend(above_and_below.into_iter().chain(beside.into_iter().filter(|_| sides)).map(|area| {
        let size = [area.right - area.left + 1, area.bottom - area.top + 1];
        let label = if level.blocks(Planes::CRASH, area) { "blocked" } else { "free" };
        Shape::line(Layer::Bumpers, label, Rect::block(Cell::new(area.left, area.top), size).outline())
    }));
}
