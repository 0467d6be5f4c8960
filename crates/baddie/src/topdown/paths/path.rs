//! A route that has been found.

use std::f64::consts::SQRT_2;

use super::{DistanceField, Grid, Mover};
use crate::base::fixed::{Fixed, TILE, hypotenuse};
use crate::topdown::sweep::point_of;
use crate::{Cell, Vec2};

/// A cheapest route, as the cells that a mover's top left passes through.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    pub(super) cells: Vec<Cell>,
    pub(super) moves: MoveCounts,
    /// The moves, each counted as many times as its terrain costs.
    pub(super) weighted: MoveCounts,
    pub(super) mover: Mover,
    pub(super) lines: Option<Lines>,
}

/// A route at any angle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Lines {
    points: Vec<[Fixed; 2]>,
    length: u64,
    cost: u64,
}

/// Counts of straight and diagonal moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct MoveCounts {
    pub straight: u64,
    pub diagonal: u64,
}

impl MoveCounts {
    pub(super) fn add(&mut self, diagonal: bool, count: u32) {
        *if diagonal { &mut self.diagonal } else { &mut self.straight } += u64::from(count);
    }

    fn tiles(self) -> f64 {
        self.straight as f64 + SQRT_2 * self.diagonal as f64
    }
}

impl Path {
    /// The route down a field that has been searched as far as `from`.
    pub(super) fn at_any_angle(grid: &Grid, field: &DistanceField, from: Cell) -> Self {
        let cells = Vec::from_iter(std::iter::successors(Some(from), |&cell| field.next(grid, cell)));
        let mut points = vec![point_of(from)];
        points.extend(field.bends(grid, from).map(|bend| bend.at));
        points.dedup();
        let moves = points.windows(2).map(|pair| grid.offset(pair[0], pair[1]));
        let length = moves.map(|[dx, dy]| hypotenuse(dx, dy) as u64).sum();
        let cost = field.bends(grid, from).next().map_or(0, |bend| bend.cost_from(grid, points[0]));
        let lines = Some(Lines { points, length, cost });
        Self {
            cells,
            moves: MoveCounts::default(),
            weighted: MoveCounts::default(),
            mover: grid.mover(),
            lines,
        }
    }

    /// Where the body's centre goes, in straight lines, with both ends: each corner of the route if the mover goes at
    /// [any angle](Mover::any_angle), or else each cell.
    pub fn points(&self) -> impl Iterator<Item = Vec2> + '_ {
        let cells = self.cells.iter().filter(|_| self.lines.is_none()).map(|&cell| point_of(cell));
        let corners = self.lines.iter().flat_map(|lines| &lines.points).copied();
        cells.chain(corners).map(|point| self.mover.centre_at(point))
    }

    /// Every cell in order, with both ends. All are counted within the level, so a route that
    /// crosses a joined edge leaps from one side to the other. At any angle they only keep near the route.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The distance walked, in tiles: 1 for each straight move and √2 for each diagonal one, or at any angle
    /// the length of its lines.
    pub fn length(&self) -> f64 {
        self.lines.as_ref().map_or(self.moves.tiles(), |lines| lines.length as f64 / f64::from(TILE))
    }

    /// The length with each move multiplied by the highest [cost](crate::Level::cost) under the
    /// block that it enters.
    pub fn cost(&self) -> f64 {
        self.lines.as_ref().map_or(self.weighted.tiles(), |lines| lines.cost as f64 / f64::from(TILE))
    }
}
