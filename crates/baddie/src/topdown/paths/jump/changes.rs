//! Where a grid differs from the one that was last searched, however many updates lie between them.

use super::super::Grid;
use crate::base::area::Area;

#[derive(Clone, Default)]
pub(super) struct Changes {
    /// The open cells of the last grid.
    open: Vec<u64>,
    /// A bit for each column in which a cell has changed.
    columns: Vec<u64>,
    /// For the columns and for the rows: how many with a change come before each. Two empty ones stand at
    /// the start, and one at the end.
    before: [Vec<u32>; 2],
}

impl Changes {
    pub(super) fn new(grid: &Grid) -> Self {
        Self { open: grid.open_rows().to_vec(), ..Self::default() }
    }

    /// Compares a grid with the last, which must have had the same frame.
    pub(super) fn find(&mut self, grid: &Grid) {
        let words = grid.frame().words_per_row();
        let Self { open, columns, before: [columns_before, rows_before] } = self;
        columns.clear();
        columns.resize(words, 0);
        let rows =
            open.chunks_exact_mut(words).zip(grid.open_rows().chunks_exact(words)).map(|(old, new)| {
                let mut changed = 0;
                for ((old, &new), columns) in old.iter_mut().zip(new).zip(columns.iter_mut()) {
                    let difference = std::mem::replace(old, new) ^ new;
                    *columns |= difference;
                    changed |= difference;
                }
                changed != 0
            });
        count(rows, rows_before);
        count((0..64 * words).map(|column| columns[column / 64] >> (column % 64) & 1 != 0), columns_before);
    }

    /// If not, every cell of the area has the exits that it had. They depend on the cells beside it too.
    #[inline]
    pub(super) fn may_affect(&self, area: Area) -> bool {
        let any = |axis: usize, first: i32, last: i32| {
            self.before[axis][first as usize] != self.before[axis][last as usize + 3]
        };
        any(1, area.top, area.bottom) && any(0, area.left, area.right)
    }
}

fn count(changed: impl Iterator<Item = bool>, before: &mut Vec<u32>) {
    let mut total = 0;
    before.clear();
    before.extend([0, 0]);
    before.extend(changed.map(|is_changed| {
        total += u32::from(is_changed);
        total
    }));
    before.push(total);
}
