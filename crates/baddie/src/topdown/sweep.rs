//! What a box meets on a straight move at any angle.
//!
//! The box is taken as a point, and each obstacle as a square that is grown by the box.

use crate::Cell;
use crate::base::fixed::{Fixed, TILE, cell_of};

/// Positive if the second is clockwise from the first.
#[inline]
pub(super) fn cross(one: [Fixed; 2], other: [Fixed; 2]) -> i64 {
    i64::from(one[0]) * i64::from(other[1]) - i64::from(one[1]) * i64::from(other[0])
}

#[inline]
pub(super) fn plus(one: [Fixed; 2], other: [Fixed; 2]) -> [Fixed; 2] {
    [one[0] + other[0], one[1] + other[1]]
}

#[inline]
pub(super) fn minus(one: [Fixed; 2], other: [Fixed; 2]) -> [Fixed; 2] {
    [one[0] - other[0], one[1] - other[1]]
}

/// The middle of a cell's square.
#[inline]
pub(super) fn point_of(cell: Cell) -> [Fixed; 2] {
    [cell.column * TILE, cell.row * TILE]
}

/// Whether `test` holds for any obstacle whose square a move enters, trying the nearest first. A square reaches this
/// far each way from [its point](point_of), and a move along its edge does not enter it.
#[inline]
pub(super) fn any_entered(
    (from, by): ([Fixed; 2], [Fixed; 2]),
    reach: [Fixed; 2],
    is_obstacle: impl Fn(Cell) -> bool,
    mut test: impl FnMut(Cell) -> bool,
) -> bool {
    let main = usize::from(by[1].abs() > by[0].abs());
    let side = 1 - main;
    let span = |axis: usize| (from[axis] + by[axis].min(0), from[axis] + by[axis].max(0));
    let lines = |axis: usize, (low, high): (Fixed, Fixed)| {
        (cell_of(low - reach[axis]) + 1, cell_of(high + reach[axis] - 1))
    };
    let (first, last) = lines(main, span(main));
    let (least, most) = lines(side, span(side));
    let slope = f64::from(by[side]) / f64::from(if by[main] == 0 { 1 } else { by[main] });
    let width = i64::from(by[0].abs()) * i64::from(reach[1]) + i64::from(by[1].abs()) * i64::from(reach[0]);
    let spread = (slope.abs() * f64::from(reach[main])) as Fixed + 2;
    (0..=last - first).any(|count| {
        let strip = if by[main] < 0 { last - count } else { first + count };
        let middle = from[side] + (slope * f64::from(strip * TILE - from[main])) as Fixed;
        let (low, high) = lines(side, (middle - spread, middle + spread));
        (low.max(least)..=high.min(most)).any(|across| {
            let cell = if main == 0 { Cell::new(strip, across) } else { Cell::new(across, strip) };
            is_obstacle(cell) && cross(by, minus(point_of(cell), from)).abs() < width.max(1) && test(cell)
        })
    })
}
