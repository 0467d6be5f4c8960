//! Where a straight run has to stop, as bits, so that a jump reads 64 cells at once.

use super::direction::{DOWN, Direction, Directions, LEFT, Onward, RIGHT, UP};
use super::frame::Frame;
use crate::Cell;

/// For each straight direction, the cells where going straight on is not the only thing to try.
/// They are in row order for right and left, and in column order for down and up.
#[derive(Clone, Default)]
pub(super) struct Stops([Vec<u64>; 4]);

impl Stops {
    /// For a grid with no exits.
    pub(super) fn new(frame: Frame) -> Self {
        Self(std::array::from_fn(|_| vec![u64::MAX; frame.cell_count().div_ceil(64)]))
    }

    pub(super) fn set(&mut self, frame: Frame, cell: Cell, exits: Directions, onward: &Onward) {
        for direction in [RIGHT, DOWN, LEFT, UP] {
            let at = position(frame, cell, direction);
            let stops = onward[direction][usize::from(exits)] != 1 << direction;
            let word = &mut self.0[direction][at / 64];
            *word = *word & !(1 << (at % 64)) | u64::from(stops) << (at % 64);
        }
    }

    /// The number of moves to the next stop. The cell must have that exit, and no edge be joined.
    #[inline(always)]
    pub(super) fn run(&self, frame: Frame, cell: Cell, direction: Direction) -> i32 {
        let words = &self.0[direction];
        let start = position(frame, cell, direction);
        if direction == RIGHT || direction == DOWN {
            let mut at = start + 1;
            loop {
                match words[at / 64] >> (at % 64) {
                    0 => at = (at | 63) + 1,
                    ahead => return (at - start) as i32 + ahead.trailing_zeros() as i32,
                }
            }
        }
        let mut at = start - 1;
        loop {
            match words[at / 64] << (63 - at % 64) {
                0 => at = (at & !63) - 1,
                ahead => return (start - at) as i32 + ahead.leading_zeros() as i32,
            }
        }
    }
}

#[inline(always)]
fn position(frame: Frame, cell: Cell, direction: Direction) -> usize {
    match direction {
        RIGHT | LEFT => frame.index_within(cell),
        _ => (cell.column * frame.height + cell.row) as usize,
    }
}
