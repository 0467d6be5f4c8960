//! The clear rows over each stretch of a flight.

use std::ops::Range;

use crate::Level;
use crate::base::area::Area;
use crate::base::reuse::clone_in_place;
use crate::flight::scan::Rows;

/// It looks so many columns ahead at once.
const AHEAD: i32 = 16;

/// Remembers which rows are clear for some way ahead, so that each stretch needs a look at the others only.
#[derive(Debug, Default)]
pub(super) struct Bands {
    columns: Range<i32>,
    clear: Vec<Range<i32>>,
}
clone_in_place!(Bands { columns, clear });

impl Bands {
    /// For when the level may have changed.
    pub fn forget(&mut self) {
        self.columns = 0..0;
    }

    /// Shows `visit` the runs of rows that are clear over an area's columns, from the top. One may begin where the last ended.
    pub fn for_each_band(&mut self, level: &Level, area: Area, way: i32, mut visit: impl FnMut(Range<i32>)) {
        let height = level.height();
        if !(self.columns.contains(&area.left) && self.columns.contains(&area.right)) {
            let left = area.left.min(area.left + way * AHEAD);
            let right = area.right.max(area.right + way * AHEAD);
            let rows = Rows::over(level, Area { left, right, ..area });
            let mut cursor = 0;
            self.columns = left..right + 1;
            self.clear.clear();
            self.clear.extend(std::iter::from_fn(|| rows.next_band(&mut cursor, 1, height)));
        }
        let rows = Rows::over(level, area);
        let mut cursor = 0;
        for clear in &self.clear {
            std::iter::from_fn(|| rows.next_band(&mut cursor, 1, clear.start)).for_each(&mut visit);
            visit(clear.clone());
            cursor = clear.end;
        }
        std::iter::from_fn(|| rows.next_band(&mut cursor, 1, height)).for_each(visit);
    }
}
