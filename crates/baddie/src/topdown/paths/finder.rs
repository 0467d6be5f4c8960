//! Single routes.

use std::fmt;

use super::jump::JumpSearch;
use super::tree::Tree;
use super::{DistanceField, Grid, Path, astar};
use crate::{Cell, Wrap};

/// Finds cheapest routes between two cells. Keep one and use it with any grid. It remembers what it has
/// searched and follows every edit, which makes later searches quicker and never changes their answers.
#[derive(Clone, Default)]
pub struct PathFinder {
    tree: Tree,
    jumps: JumpSearch,
    field: DistanceField,
}

impl PathFinder {
    /// A finder that has yet to allocate.
    pub fn new() -> Self {
        Self::default()
    }

    /// A cheapest route, or `None` without any search if the cells are not
    /// [connected](Grid::is_connected). The same grid and cells always give the same route.
    pub fn find(&mut self, grid: &Grid, from: impl Into<Cell>, to: impl Into<Cell>) -> Option<Path> {
        let frame = grid.frame();
        let from = from.into();
        let to = to.into();
        let ends = [frame.wrapped(from)?, frame.wrapped(to)?];
        grid.is_connected(from, to).then(|| {
            if grid.mover().is_any_angle() {
                self.field.restart(grid, [to]);
                self.field.search_within(grid, from, u32::MAX);
                return Path::at_any_angle(grid, &self.field, frame.in_level(ends[0]));
            }
            if grid.is_plain() && frame.wrap == Wrap::None {
                self.jumps.search(grid, &mut self.tree, ends[0], ends[1])
            } else {
                astar::search(grid, &mut self.tree, ends[0], ends[1])
            }
        })
    }
}

impl fmt::Debug for PathFinder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PathFinder").finish_non_exhaustive()
    }
}
