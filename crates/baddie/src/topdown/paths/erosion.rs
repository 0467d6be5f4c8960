//! From the terrain of single cells to the terrain under a whole block.

use super::Mover;
use super::frame::Frame;
use crate::Level;
use crate::level::Planes;

/// A bit for each cell where the mover's block fits. Each row starts a new word.
pub(super) fn open_rows(level: &Level, mover: Mover, rows: &mut Vec<u64>) {
    let frame = Frame::of(level, mover);
    let words = frame.words_per_row();
    let last_bit = (frame.width - 1) % 64;
    let [block_width, block_height] = mover.block();
    rows.clear();
    rows.resize(words * frame.sky as usize, u64::MAX);
    rows.extend(level.row_words(mover.stopped_by().or(Planes::HAZARD)).map(|word| !word));
    for row in rows.chunks_exact_mut(words) {
        row[words - 1] &= u64::MAX >> (63 - last_bit);
        for _ in 1..block_width {
            let mut carried = (row[0] & u64::from(frame.wrap.joins(0))) << last_bit;
            for word in row.iter_mut().rev() {
                (*word, carried) = (*word & (*word >> 1 | carried), *word << 63);
            }
        }
    }
    for _ in 1..block_height {
        merge_with_later(rows, words, frame.wrap.joins(1), |word, below| word & below);
    }
}

/// The highest cost under the block at each cell, or nothing if every cell costs 1.
pub(super) fn block_costs(level: &Level, mover: Mover) -> Vec<u8> {
    if level.cell_costs().is_empty() {
        return Vec::new();
    }
    let width = level.width() as usize;
    let wrap = level.wrap();
    let mut costs = vec![1; width * Frame::of(level, mover).sky as usize];
    costs.extend(level.cell_costs());
    let [block_width, block_height] = mover.block();
    for _ in 1..block_width {
        costs.chunks_exact_mut(width).for_each(|row| merge_with_later(row, 1, wrap.joins(0), u8::max));
    }
    for _ in 1..block_height {
        merge_with_later(&mut costs, width, wrap.joins(1), u8::max);
    }
    costs
}

/// Merges each item with the one `gap` after it. Past the end lies the start if `joined`, or zero.
fn merge_with_later<T: Copy + Default>(items: &mut [T], gap: usize, joined: bool, merge: impl Fn(T, T) -> T) {
    let past_end = if joined { items[..gap].to_vec() } else { vec![T::default(); gap] };
    let inner = items.len() - gap;
    for at in 0..inner {
        items[at] = merge(items[at], items[at + gap]);
    }
    for (item, later) in items[inner..].iter_mut().zip(past_end) {
        *item = merge(*item, later);
    }
}
