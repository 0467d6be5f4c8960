//! The moves out of each cell, worked out for 64 cells at a time.

use super::direction::{DOWN, Directions, LEFT, RIGHT, UP};
use super::frame::Frame;

/// The exits of the cells in one word of a row. A closed cell has none. Diagonals are included for
/// every mover, as they also show where the corners are.
pub(super) fn of_word(frame: Frame, open: &[u64], row: i32, word: usize) -> [Directions; 64] {
    let [above, level, below] = [-1, 0, 1].map(|down| beside(frame, open, row + down, word));
    let mut planes = [0; 8];
    planes[RIGHT] = level.here & level.right;
    planes[DOWN] = level.here & below.here;
    planes[LEFT] = level.here & level.left;
    planes[UP] = level.here & above.here;
    for (side, corner) in [below.right, below.left, above.left, above.right].into_iter().enumerate() {
        planes[4 + side] = planes[side] & planes[(side + 1) % 4] & corner;
    }
    let mut exits = [0; 64];
    for (byte, cells) in exits.chunks_exact_mut(8).enumerate() {
        let spread_plane = |direction: usize| spread((planes[direction] >> (8 * byte)) as u8) << direction;
        cells.copy_from_slice(&(0..8).map(spread_plane).sum::<u64>().to_le_bytes());
    }
    exits
}

/// For each cell of a word: whether it is open, and whether those on either side are.
#[derive(Default)]
struct Beside {
    left: u64,
    here: u64,
    right: u64,
}

fn beside(frame: Frame, open: &[u64], row: i32, word: usize) -> Beside {
    let Some(row) = frame.within(1, row) else { return Beside::default() };
    let words = &open[row as usize * frame.words_per_row()..][..frame.words_per_row()];
    let bit = |column: i32| frame.within(0, column).map_or(0, |at| words[at as usize / 64] >> (at % 64) & 1);
    let first = word as i32 * 64;
    let here = words[word];
    let count = (frame.width - first).min(64);
    Beside { left: here << 1 | bit(first - 1), here, right: here >> 1 | bit(first + count) << (count - 1) }
}

/// Moves each bit to the bottom of a byte of its own.
fn spread(bits: u8) -> u64 {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let one_bit_a_byte = (u64::from(bits) * EACH_BYTE) & 0x8040_2010_0804_0201;
    (one_bit_a_byte + 0x7f * EACH_BYTE) >> 7 & EACH_BYTE
}
