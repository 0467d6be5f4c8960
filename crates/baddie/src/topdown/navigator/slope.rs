//! Costs that fall toward a goal, whichever search they come from.

use super::route::Window;
use crate::Cell;
use crate::base::area::Area;
use crate::draw::Shape;
use crate::topdown::paths::{Cost, DistanceField, FleeField, Grid, Step};

/// What a body goes down to get to a goal.
#[derive(Clone, Copy)]
pub(in crate::topdown) enum Slope<'a> {
    /// There is no goal.
    Flat,
    Toward(&'a DistanceField),
    Away(&'a FleeField),
    Along(&'a Window),
}

impl Slope<'_> {
    #[inline]
    pub fn cost(self, cell: Cell) -> Cost {
        match self {
            Self::Flat => 0,
            Self::Toward(field) => field.cost(cell),
            Self::Away(field) => field.cost(cell),
            Self::Along(window) => window.cost(cell),
        }
    }

    /// The best move from a cell. Among equals it keeps its heading, or else goes right, down, left,
    /// up and then diagonally.
    #[inline]
    pub fn best(self, grid: &Grid, from: Cell, heading: [i32; 2]) -> Option<Step> {
        if let Self::Away(field) = self {
            let next = field.next(grid, from)?;
            return grid.moves(from).find(|step| step.to == next);
        }
        self.downhill(grid, from)
            .min_by_key(|step| (self.cost(step.to).saturating_add(step.cost), step.by != heading))
    }

    /// Every move that gets nearer, if not by the best way.
    #[inline]
    pub fn downhill(self, grid: &Grid, from: Cell) -> impl Iterator<Item = Step> {
        let here = self.cost(from);
        grid.moves(from).filter(move |step| self.cost(step.to) < here)
    }

    /// The best moves from a cell to the bottom.
    pub fn route(self, grid: &Grid, from: Cell, heading: [i32; 2]) -> impl Iterator<Item = Step> {
        std::iter::successors(self.best(grid, from, heading), move |step| self.best(grid, step.to, step.by))
    }

    pub fn draw(self, grid: &Grid, area: Option<Area>, shapes: &mut Vec<Shape>) {
        match self {
            Self::Flat | Self::Along(_) => {}
            Self::Toward(field) => field.draw_within(grid, area, shapes),
            Self::Away(field) => field.draw_within(grid, area, shapes),
        }
    }
}
