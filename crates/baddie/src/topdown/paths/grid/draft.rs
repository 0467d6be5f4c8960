//! Makes a grid some rows at a time, so that a large level costs no long tick.

use super::{Frame, Grid, Mover, Regions, Stops, erosion};
use crate::Level;

/// An unfinished [`Grid`] of the level as it was at the start.
#[derive(Clone)]
pub(crate) struct Draft {
    grid: Grid,
    rows_done: i32,
}

impl Draft {
    pub fn new(level: &Level, mover: Mover) -> Self {
        let frame = Frame::of(level, mover);
        let mut grid = Grid {
            mover,
            frame,
            fingerprint: level.fingerprint(),
            stamp: 0,
            edited_from: None,
            edited: Vec::new(),
            open: Vec::new(),
            previous: Vec::new(),
            exits: vec![0; frame.cell_count()],
            corners: 0,
            stops: Stops::new(frame),
            regions: Regions::default(),
            cell_costs: Vec::new(),
            block_costs: Vec::new(),
            costs_hash: 0,
        };
        erosion::open_rows(level, mover, &mut grid.open);
        grid.follow_costs(level);
        grid.regions.clear();
        Self { grid, rows_done: 0 }
    }

    pub fn mover(&self) -> Mover {
        self.grid.mover
    }

    /// Goes on until it has done so many cells since the start, in whole rows.
    pub fn advance_to(&mut self, cells: u32) {
        let grid = &mut self.grid;
        let frame = grid.frame;
        let rows = (cells / frame.width as u32).min(frame.height as u32) as i32;
        for row in self.rows_done..rows {
            (0..frame.words_per_row()).for_each(|word| grid.refresh_exits(row, word));
            grid.edited.clear();
            grid.regions.label_row(frame, &grid.open, row);
        }
        self.rows_done = self.rows_done.max(rows);
    }

    pub fn finish(mut self) -> Grid {
        self.advance_to(u32::MAX);
        self.grid.regions.number(self.grid.frame);
        self.grid.stamp = self.grid.hash();
        self.grid
    }
}
