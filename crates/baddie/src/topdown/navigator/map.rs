//! The grid of one kind of body, and the searches that are kept on it. All of it is a cache.

use super::route::Window;
use super::{Goal, Slope};
use crate::base::area::Area;
use crate::base::recent::Recent;
use crate::topdown::paths::{DistanceField, FleeField, Grid};
use crate::topdown::timing::Guide;
use crate::{Cell, Level};

/// Fields are kept for this many goals, or as many as fit in `FIELD_CELLS` cells.
const MOST_FIELDS: usize = 128;
const FIELD_CELLS: usize = 1 << 23;
/// Beyond this many tiles of walking, a body has got away.
const SAFE_DISTANCE: f32 = 32.0;

#[derive(Clone)]
pub(in crate::topdown) struct Map {
    pub grid: Grid,
    pub(super) fields: Recent<Area, DistanceField>,
    escapes: Recent<Cell, FleeField>,
    /// For a region and a cell outside it, the region's nearest cell.
    nearest: Recent<(u32, Cell), Option<Cell>>,
    /// By the goal, whether there is prey in it, and a hash of the links that may be taken.
    pub(super) guides: Recent<(Area, bool, u64), Guide>,
    pub(super) window: Window,
    pub(super) searched: u64,
}

/// How many fields are kept, and twice as many as other searches. With a budget, hunters write their routes down, so fewer do.
pub(super) fn capacity(level: &Level, has_budget: bool) -> usize {
    let fit = FIELD_CELLS / (level.width() * level.height()) as usize;
    if has_budget { fit.min(8).max(fit / 4) } else { fit }.clamp(4, MOST_FIELDS)
}

impl Map {
    pub(super) fn new(grid: Grid, capacity: usize) -> Self {
        Self {
            grid,
            fields: Recent::new(capacity),
            escapes: Recent::new(capacity / 2),
            nearest: Recent::new(MOST_FIELDS),
            // A search for shelter takes one that nobody pays for.
            guides: Recent::new(capacity / 2 + 1),
            window: Window::default(),
            searched: 0,
        }
    }

    #[inline]
    pub(super) fn update(&mut self, level: &Level) {
        if self.grid.update(level) {
            self.fields.retain(|field| field.carry_over(&self.grid));
            self.escapes.forget();
            self.nearest.forget();
            self.guides.forget();
        }
    }

    /// The goal itself if a route leads there, or else the nearest cell to it that has one. It is
    /// `None` from a cell with no room for the body.
    pub fn within_reach(&mut self, from: Cell, goal: Goal) -> Option<Goal> {
        let region = self.grid.region(from)?;
        let Goal::Reach(area) = goal else { return Some(goal) };
        if area.cells().any(|cell| self.grid.region(cell) == Some(region)) {
            return Some(goal);
        }
        let middle = Cell::new(area.left.midpoint(area.right), area.top.midpoint(area.bottom));
        let nearest =
            self.nearest.get((region, middle), |nearest| *nearest = self.grid.nearest(from, middle));
        nearest.map(|cell| Goal::Reach(Area::of(cell)))
    }

    /// It is right as far out as the cells that have been searched for.
    pub fn slope(&mut self, goal: Option<Goal>) -> (&Grid, Slope<'_>) {
        let grid = &self.grid;
        let slope = match goal {
            None => Slope::Flat,
            Some(Goal::Reach(area)) => {
                Slope::Toward(self.fields.get(area, |field| field.restart(grid, area.cells())))
            }
            Some(Goal::Flee(threat)) => {
                Slope::Away(self.escapes.get(threat, |field| field.restart(grid, threat, SAFE_DISTANCE)))
            }
        };
        (grid, slope)
    }
}
