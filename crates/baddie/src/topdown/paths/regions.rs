//! Connected regions, labelled a run of open cells at a time.

use std::ops::Range;

use super::frame::Frame;
use crate::Cell;

/// Open cells side by side in a row.
#[derive(Clone, Copy)]
struct Run {
    first: u16,
    last: u16,
    /// While labelling, an earlier run of the same region, or this one.
    region: u32,
}

/// A diagonal needs both its sides open, so four directions and eight give the same regions.
#[derive(Clone, Default)]
pub(super) struct Regions {
    runs: Vec<Run>,
    /// Where each row's runs begin, and where the last row's end.
    row_starts: Vec<usize>,
}

impl Regions {
    /// Numbers the regions from 0, in the reading order of their first cells.
    pub(super) fn label(&mut self, frame: Frame, open: &[u64]) {
        self.clear();
        (0..frame.height).for_each(|row| self.label_row(frame, open, row));
        self.number(frame);
    }

    pub(super) fn clear(&mut self) {
        self.runs.clear();
        self.row_starts.clear();
        self.row_starts.push(0);
    }

    /// Takes in the next row.
    pub(super) fn label_row(&mut self, frame: Frame, open: &[u64], row: i32) {
        self.add_row(&open[row as usize * frame.words_per_row()..][..frame.words_per_row()]);
        if row > 0 {
            self.join_rows(row - 1, row);
        }
        if frame.wrap.joins(0) {
            self.join_ends(row, frame.width);
        }
    }

    /// Ends the labelling, after the last row.
    pub(super) fn number(&mut self, frame: Frame) {
        if frame.wrap.joins(1) {
            self.join_rows(0, frame.height - 1);
        }
        let mut count = 0;
        for run in 0..self.runs.len() {
            let earlier = self.runs[run].region as usize;
            self.runs[run].region = if earlier == run { count } else { self.runs[earlier].region };
            count += u32::from(earlier == run);
        }
    }

    /// The cell must be within the level.
    pub(super) fn of(&self, cell: Cell) -> Option<u32> {
        let runs = &self.runs[self.row(cell.row)];
        let run = runs.get(runs.partition_point(|run| i32::from(run.last) < cell.column))?;
        (i32::from(run.first) <= cell.column).then_some(run.region)
    }

    /// The cell of `from`'s region nearest to `to`, and of those the first in reading order.
    pub(super) fn nearest(&self, frame: Frame, from: Cell, to: Cell) -> Option<Cell> {
        let region = self.of(from)?;
        let to = [(0, to.column), (1, to.row)].map(|(axis, at)| frame.within(axis, at).unwrap_or(at));
        let squared = |axis: usize, at: i32| u64::from(frame.gap(axis, at, to[axis])).pow(2);
        let rank = |column: i32, row: i32| (squared(0, column) + squared(1, row), row, column);
        let mut best = rank(from.column, from.row);
        // Rows near the target come first, so that most others need no look.
        let middle = to[1].clamp(0, frame.height - 1);
        for row in (middle..frame.height).chain((0..middle).rev()) {
            if squared(1, row) > best.0 {
                continue;
            }
            for run in self.runs[self.row(row)].iter().filter(|run| run.region == region) {
                let first = i32::from(run.first);
                let last = i32::from(run.last);
                // Across a joined edge, the far end may be the nearer.
                for column in [first, to[0].clamp(first, last), last] {
                    best = best.min(rank(column, row));
                }
            }
        }
        Some(Cell::new(best.2, best.1))
    }

    fn row(&self, row: i32) -> Range<usize> {
        self.row_starts[row as usize]..self.row_starts[row as usize + 1]
    }

    fn add_row(&mut self, words: &[u64]) {
        let mut unfinished = self.runs.len();
        for (index, &word) in words.iter().enumerate() {
            let before = if index == 0 { 0 } else { words[index - 1] >> 63 };
            let after = words.get(index + 1).map_or(0, |next| next << 63);
            for first in columns(index, word & !(word << 1 | before)) {
                self.runs.push(Run { first, last: first, region: self.runs.len() as u32 });
            }
            for last in columns(index, word & !(word >> 1 | after)) {
                self.runs[unfinished].last = last;
                unfinished += 1;
            }
        }
        self.row_starts.push(self.runs.len());
    }

    fn join_rows(&mut self, upper: i32, lower: i32) {
        let mut upper = self.row(upper);
        let mut lower = self.row(lower);
        while !upper.is_empty() && !lower.is_empty() {
            let above = self.runs[upper.start];
            let below = self.runs[lower.start];
            if above.first <= below.last && below.first <= above.last {
                self.join(upper.start, lower.start);
            }
            upper.start += usize::from(above.last <= below.last);
            lower.start += usize::from(below.last <= above.last);
        }
    }

    fn join_ends(&mut self, row: i32, width: i32) {
        let runs = self.row(row);
        if let [left, .., right] = self.runs[runs.clone()]
            && left.first == 0
            && i32::from(right.last) == width - 1
        {
            self.join(runs.start, runs.end - 1);
        }
    }

    fn join(&mut self, one: usize, other: usize) {
        let one = self.earliest(one);
        let other = self.earliest(other);
        self.runs[one.max(other)].region = one.min(other) as u32;
    }

    /// The first run known to share a region with this one.
    fn earliest(&mut self, mut run: usize) -> usize {
        while self.runs[run].region as usize != run {
            self.runs[run].region = self.runs[self.runs[run].region as usize].region;
            run = self.runs[run].region as usize;
        }
        run
    }
}

fn columns(word: usize, mut bits: u64) -> impl Iterator<Item = u16> {
    std::iter::from_fn(move || {
        (bits != 0).then(|| {
            let column = word as u16 * 64 + bits.trailing_zeros() as u16;
            bits &= bits - 1;
            column
        })
    })
}
