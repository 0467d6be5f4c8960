//! Which rows are clear over a stretch of columns.

use std::ops::Range;

use crate::Level;
use crate::base::area::Area;
use crate::level::Planes;

/// The rows of a level, each clear or blocked. They go on past a joined edge.
#[derive(Clone, Copy)]
pub(in crate::flight) struct Rows<'a> {
    level: &'a Level,
    /// `None` for the whole width. The first is in the level if its sides are joined.
    columns: Option<(i32, i32)>,
}

impl<'a> Rows<'a> {
    #[inline]
    pub fn whole(level: &'a Level) -> Self {
        Self { level, columns: None }
    }

    #[inline]
    pub fn over(level: &'a Level, Area { left, right, .. }: Area) -> Self {
        let width = level.width();
        let shift = if level.wrap().joins(0) { left - left.rem_euclid(width) } else { 0 };
        let is_whole =
            right - left >= width - 1 && (level.wrap().joins(0) || left <= 0 && right >= width - 1);
        Self { level, columns: (!is_whole).then_some((left - shift, right - shift)) }
    }

    /// How many rows in a run, from one onward and `most` at most, are all blocked or all clear.
    /// Those rows must be in the level, or past a joined edge.
    #[inline]
    pub fn run(&self, blocked: bool, (from, way): (i32, i32), most: i32) -> i32 {
        let level = self.level;
        let Some((left, right)) = self.columns else { return level.whole_rows(blocked, (from, way), most) };
        let width = level.width();
        let height = level.height();
        let crosses_seam = right >= width && level.wrap().joins(0);
        let mut row = if (0..height).contains(&from) { from } else { from.rem_euclid(height) };
        for count in 0..most {
            let any = |columns| level.any(Planes::CRASH, Area::new(columns, (row, row)));
            if (any((left, right)) || crosses_seam && any((0, right - width))) != blocked {
                return count;
            }
            row += way;
            if !(0..height).contains(&row) {
                row -= way * height;
            }
        }
        most.max(0)
    }

    /// The next run of clear rows from `cursor`, which moves past it. `end` is the first row not to
    /// look at.
    #[inline]
    pub fn next_band(&self, cursor: &mut i32, way: i32, end: i32) -> Option<Range<i32>> {
        let first = *cursor + way * self.run(true, (*cursor, way), (end - *cursor) * way);
        let count = self.run(false, (first, way), (end - first) * way);
        *cursor = first + way * count;
        (count > 0).then(|| if way < 0 { *cursor + 1..first + 1 } else { first..*cursor })
    }
}
