//! A cost for each cell, and lines that show where it leads.

use std::fmt;

use super::frame::Frame;
use super::{Cost, Step};
use crate::base::area::Area;
use crate::draw::{Layer, Shape};
use crate::{Cell, Vec2};

/// Clearing it takes time in proportion to what was written.
#[derive(Clone, Default)]
pub(super) struct CostTable {
    frame: Frame,
    /// `Cost::MAX` where nothing is written. Whoever writes must call [`CostTable::note`].
    pub costs: Vec<Cost>,
    /// Abandoned once it is so long that clearing every cell is as quick.
    written: Vec<u32>,
}

impl CostTable {
    pub(super) fn reset(&mut self, frame: Frame) {
        if self.is_noting() {
            self.written.iter().for_each(|&index| self.costs[index as usize] = Cost::MAX);
        } else {
            self.costs.clear();
        }
        self.written.clear();
        self.written.reserve(frame.cell_count() / 16 + 1);
        self.costs.resize(frame.cell_count(), Cost::MAX);
        self.frame = frame;
    }

    #[inline]
    pub(super) fn note(&mut self, indices: impl IntoIterator<Item = usize>) {
        if self.is_noting() {
            let room = self.costs.len() / 16 + 1 - self.written.len();
            self.written.extend(indices.into_iter().take(room).map(|index| index as u32));
        }
    }

    /// Whether nothing has been noted since the last reset.
    pub(super) fn is_unused(&self) -> bool {
        self.written.is_empty()
    }

    #[inline]
    pub(super) fn get(&self, cell: Cell) -> Cost {
        self.frame.index(cell).map_or(Cost::MAX, |index| self.costs[index])
    }

    /// Adds a short line from each cell that has a move, toward where it leads.
    pub(super) fn draw(
        &self,
        area: Option<Area>,
        best_move: impl Fn(Cell) -> Option<Step>,
        shapes: &mut Vec<Shape>,
    ) {
        const LENGTH: f32 = 0.4;
        let columns = self.frame.width;
        let rows = self.frame.height;
        let Area { left, right, top, bottom } =
            area.unwrap_or(Area::new((0, columns), (-self.frame.sky, rows)));
        let area = Area::new(
            (left.max(0), right.min(columns - 1)),
            (top.max(-self.frame.sky), bottom.min(rows - 1)),
        );
        for cell in area.cells().filter(|&cell| self.get(cell) != Cost::MAX) {
            if let Some(Step { by: [across, down], .. }) = best_move(cell) {
                let start = cell.centre();
                let end = Vec2::new(start.x + across as f32 * LENGTH, start.y + down as f32 * LENGTH);
                shapes.push(Shape::line(Layer::Field, "", vec![start, end]));
            }
        }
    }

    #[inline]
    fn is_noting(&self) -> bool {
        self.written.len() <= self.costs.len() / 16
    }
}

impl fmt::Debug for CostTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CostTable").field("frame", &self.frame).finish_non_exhaustive()
    }
}
