//! Straight lines for a mover that goes at any angle, and the corners that a string pulled tight bends round.
//!
//! A point is a body's centre, counted from where that is when the body is on cell `0,0`.

use super::Grid;
use crate::Cell;
use crate::base::fixed::{Fixed, TILE, hypotenuse};
use crate::base::stored::stored;
use crate::topdown::sweep::{any_entered, cross, minus, plus, point_of};

/// A place where a route turns or ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bend {
    pub at: [Fixed; 2],
    /// The signs of the way out from the corner that it is at, or zeros if it is at none.
    pub out: [i32; 2],
    /// The terrain cost of a line that leads to it. No such line crosses dearer ground.
    pub rate: u8,
    /// Length times terrain cost, from here to the goal.
    pub cost: u64,
}
stored!(Bend {
    at, out, rate, cost,
} if |bend| bend.at.iter().all(|part| part.unsigned_abs() < 9000 << 16) && bend.out.iter().all(|part| part.unsigned_abs() <= 1) && bend.cost < 1 << 60);

/// The lines over ground that costs no more than some rate.
#[derive(Clone, Copy)]
pub(crate) struct Sight<'a> {
    grid: &'a Grid,
    rate: u8,
    reach: [Fixed; 2],
    /// Whether dear ground counts even where a line begins on it.
    is_strict: bool,
}

impl Bend {
    /// Whether a string from one point to another by way of it is caught on its corner.
    pub fn holds(&self, grid: &Grid, from: [Fixed; 2], to: [Fixed; 2]) -> bool {
        let back = grid.offset(self.at, from);
        let on = grid.offset(self.at, to);
        let inward = minus([0; 2], self.out);
        let turn = cross(back, on).signum();
        turn != 0 && cross(back, inward).signum() == turn && cross(inward, on).signum() == turn
    }

    /// The cost to the goal from a point, in a straight line to here.
    pub fn cost_from(&self, grid: &Grid, from: [Fixed; 2]) -> u64 {
        let [dx, dy] = grid.offset(from, self.at);
        self.cost + hypotenuse(dx, dy) as u64 * u64::from(self.rate)
    }
}

impl<'a> Sight<'a> {
    #[inline]
    pub fn new(grid: &'a Grid, rate: u8) -> Self {
        Self { grid, rate, reach: grid.mover().slack().map(|slack| TILE - slack), is_strict: false }
    }

    /// The same, but overlooking what rounding can do to a body that follows a line.
    pub fn lenient(self) -> Self {
        Self { reach: self.reach.map(|reach| reach - 16), ..self }
    }

    /// The same for a line from a corner, where no body is yet.
    pub(super) fn strict(self) -> Self {
        Self { is_strict: true, ..self }
    }

    /// Whether a move is free.
    #[inline]
    pub fn is_clear(&self, from: [Fixed; 2], by: [Fixed; 2]) -> bool {
        !any_entered((from, by), self.reach, |cell| self.is_obstacle(cell, from), |_| true)
    }

    /// Whether the shortest line between two points is.
    #[inline]
    pub fn sees(&self, from: [Fixed; 2], to: [Fixed; 2]) -> bool {
        self.is_clear(from, self.grid.offset(from, to))
    }

    /// The last corner on the way from a point to a bend, if something is between them. The string is pulled tight
    /// from a way that goes by `via`.
    pub(super) fn corner_before(&self, end: &Bend, via: [Fixed; 2], from: [Fixed; 2]) -> Option<Bend> {
        let to_end = self.grid.offset(from, end.at);
        let origin = plus(from, to_end);
        let line = minus([0; 2], to_end);
        let side = if cross(line, self.grid.offset(from, via)) < 0 { -1 } else { 1 };
        let mut widest: Option<([Fixed; 2], [i32; 2])> = None;
        let mut consider = |cell: Cell| {
            for out in [[1, 1], [-1, 1], [-1, -1], [1, -1]] {
                let corner =
                    minus(plus(point_of(cell), [0, 1].map(|axis| out[axis] * self.reach[axis])), origin);
                let is_wider = |(best, _): ([Fixed; 2], _)| match cross(best, corner) * side {
                    0 => corner[0].abs() + corner[1].abs() > best[0].abs() + best[1].abs(),
                    turn => turn > 0,
                };
                if (cross(line, corner) * side > 0 || line == [0; 2]) && widest.is_none_or(is_wider) {
                    widest = Some((corner, out));
                }
            }
            false
        };
        any_entered((from, to_end), self.reach, |cell| self.is_obstacle(cell, from), &mut consider);
        widest.map(|(corner, out)| {
            let at = self.grid.wrapped_point(plus(origin, corner));
            Bend { at, out, rate: end.rate, cost: end.cost_from(self.grid, at) }
        })
    }

    /// Dear ground that a body is on already does not hold it there.
    #[inline]
    fn is_obstacle(&self, cell: Cell, from: [Fixed; 2]) -> bool {
        let is_underfoot = || {
            !self.is_strict && (0..2).all(|axis| (point_of(cell)[axis] - from[axis]).abs() < self.reach[axis])
        };
        self.grid.rate(cell).is_none_or(|rate| rate > self.rate && !is_underfoot())
    }
}
