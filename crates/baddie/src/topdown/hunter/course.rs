//! The next few bends of a route at any angle, and the point that a hunter steers for.

use super::leg::Nearby;
use crate::Cell;
use crate::base::fixed::{Fixed, TILE};
use crate::base::stored::stored;
use crate::topdown::navigator::Slope;
use crate::topdown::paths::{Bend, Grid, Sight};
use crate::topdown::sweep::{plus, point_of};
use crate::topdown::vector::Vector;

const KEPT: usize = 4;
/// Another route has to save this much before it is taken.
const WORTHWHILE: u64 = TILE as u64 / 8;
/// Down a field that has no bends, it looks this many cells ahead.
const LOOKAHEAD: usize = 5;
/// Where the ground changes cost, it turns this near to the bend.
const NEAR: f64 = 0.3 * TILE as f64;

/// Points are as [`Sight`] counts them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Course {
    /// The goal and grid that it is for, and the cell in which it was last reviewed.
    key: u64,
    cell: Cell,
    bends: [Bend; KEPT],
    count: usize,
    /// Whether there is room to pass the first bend with a margin.
    goes_wide: bool,
    /// Where the body will be if it keeps to its line, which then needs no new look.
    pub expected: Option<[Fixed; 2]>,
}
stored!(Course { key, cell, bends, count, goes_wide, expected } if |course| course.count <= KEPT);

/// Where a body is on one tick.
#[derive(Clone, Copy)]
pub(super) struct Bearing<'a> {
    pub grid: &'a Grid,
    pub at: [Fixed; 2],
    pub cell: Cell,
    /// How far it keeps from a corner, along each axis.
    pub margin: Fixed,
    /// The length of a tick's move.
    pub speed: f64,
}

/// What to steer for.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub to: Vector,
    /// The line after that, unless it is the goal.
    pub then: Option<Vector>,
    /// Whether the body must go through the very point.
    pub is_exact: bool,
    /// The dearest ground that it may cross.
    pub rate: u8,
}

impl Course {
    /// Brings it up to date. It is `None` if no line leads on from here.
    pub fn aim(
        &mut self,
        bearing: Bearing<'_>,
        (slope, key): (Slope<'_>, u64),
        cells: Nearby,
    ) -> Option<Aim> {
        let Bearing { grid, at, cell, .. } = bearing;
        let is_on_line = self.expected.take() == Some(at);
        if std::mem::replace(&mut self.key, key) != key {
            self.count = 0;
        }
        let has_moved_on = std::mem::replace(&mut self.cell, cell) != cell;
        if let Slope::Toward(field) = slope {
            self.pass_bends(bearing);
            if self.count > 0 && !is_on_line && !self.sight(grid).lenient().sees(at, self.point(bearing)) {
                self.count = 0;
            }
            // The last that it kept is not the goal, and it needs to know what comes after.
            let runs_out = self.count == 1 && self.bends[0].cost > 0;
            if self.count == 0 || has_moved_on || runs_out {
                let keeps = self.count > 0 && !runs_out;
                let limit = if keeps {
                    self.bends[0].cost_from(grid, at).saturating_sub(WORTHWHILE)
                } else {
                    u64::MAX
                };
                let near = cells.into_iter().flatten().map(|(cell, _)| cell);
                if let Some(bends) = field.bends_from(grid, (at, near), limit) {
                    self.set(bearing, bends);
                    self.pass_bends(bearing);
                }
            }
        } else {
            self.look_ahead(bearing, slope);
        }
        let first = self.bends[..self.count].first()?;
        let point = self.point(bearing);
        let then = self.bends[..self.count].get(1).map(|next| Vector::of(grid.offset(point, next.at)));
        Some(Aim {
            to: Vector::of(grid.offset(at, point)),
            then,
            is_exact: !self.goes_wide,
            rate: first.rate,
        })
    }

    /// Aims at the furthest of the next few cells that is in sight.
    fn look_ahead(&mut self, bearing: Bearing<'_>, slope: Slope<'_>) {
        let Bearing { grid, at, cell, .. } = bearing;
        let route = || [cell].into_iter().chain(slope.route(grid, cell, [0; 2]).map(|step| step.to));
        let bend = |cell: Cell| Bend { at: point_of(cell), rate: u8::MAX, ..Bend::default() };
        let sight = Sight::new(grid, u8::MAX).lenient();
        let seen = route().skip(1).take(LOOKAHEAD).take_while(|&cell| sight.sees(at, point_of(cell))).count();
        self.set(bearing, route().skip(seen).take(2).map(bend));
    }

    fn set(&mut self, bearing: Bearing<'_>, bends: impl Iterator<Item = Bend>) {
        self.count = self.bends.iter_mut().zip(bends).map(|(slot, bend)| *slot = bend).count();
        self.choose_margin(bearing);
    }

    fn pass_bends(&mut self, bearing: Bearing<'_>) {
        let Bearing { grid, at, speed, .. } = bearing;
        while self.count > 1 {
            let first = Bend { at: self.point(bearing), ..self.bends[0] };
            let next = self.bends[1];
            let distance = Vector::of(grid.offset(at, first.at)).length();
            let is_past = if first.rate == next.rate {
                distance <= speed || !first.holds(grid, at, next.at)
            } else {
                distance <= speed.max(NEAR)
            };
            if !(distance == 0.0 || is_past && Sight::new(grid, next.rate).sees(at, next.at)) {
                break;
            }
            self.bends.copy_within(1.., 0);
            self.count -= 1;
            self.choose_margin(bearing);
        }
    }

    fn choose_margin(&mut self, bearing: Bearing<'_>) {
        self.goes_wide = true;
        let sight = self.sight(bearing.grid);
        let wide = self.point(bearing);
        self.goes_wide = self.count > 1
            && self.bends[0].out != [0; 2]
            && sight.sees(wide, self.bends[1].at)
            && sight.sees(bearing.at, wide);
    }

    fn point(&self, bearing: Bearing<'_>) -> [Fixed; 2] {
        let Bend { at, out, .. } = self.bends[0];
        plus(at, out.map(|sign| if self.goes_wide { sign * bearing.margin } else { 0 }))
    }

    fn sight<'a>(&self, grid: &'a Grid) -> Sight<'a> {
        Sight::new(grid, self.bends[0].rate)
    }
}
