//! The same light as shadowcasting gives, for short views: each wall's shadow comes from a table, so
//! clutter costs no branches.

use super::bitmap::{Bitmap, ones};

/// The furthest from the viewer's row and column that the table goes.
const REACH: i32 = 15;
const ROWS: usize = REACH as usize + 1;

/// Dark centres, for each row from the viewer's outward. Bit `REACH` is the viewer's column.
type Stencil = [u32; ROWS];

/// By a wall's row and bit.
static SHADOWS: [[Stencil; 2 * ROWS - 1]; ROWS] = {
    let mut table = [[[0; ROWS]; 2 * ROWS - 1]; ROWS];
    let mut index = 0;
    while index < ROWS * ROWS {
        let row = index / ROWS;
        let column = index % ROWS;
        let mut target_row = row;
        while target_row < ROWS {
            let bits = shadow(column as i32, row as i32, target_row as i32);
            table[row][ROWS - 1 + column][target_row] |= bits;
            table[row][ROWS - 1 - column][target_row] |= bits.reverse_bits() >> 1;
            target_row += 1;
        }
        index += 1;
    }
    table
};

/// The centres in one row, at or right of the viewer, that a wall on that side hides.
const fn shadow(column: i32, row: i32, target_row: i32) -> u32 {
    // Strictly between the rays that graze its far left corner and its near right one.
    let past_left = ((2 * column - 1) * target_row).div_euclid(2 * row + 1) + 1;
    let first = if target_row == row || column == 0 { column } else { past_left };
    let last = if row == 0 { REACH } else { ((2 * column + 1) * target_row - 1) / (2 * row - 1) };
    let end = if last < REACH { last + 1 } else { REACH + 1 };
    u32::MAX.unbounded_shl((REACH + first) as u32) & !(u32::MAX << (REACH + end))
}

/// Whether the table covers a block, as seen from `eye`.
pub(super) fn covers(size: [i32; 2], eye: [i32; 2]) -> bool {
    (0..2).all(|axis| (0..=REACH).contains(&eye[axis]) && (1..=REACH + 1).contains(&(size[axis] - eye[axis])))
}

/// Sets in `lit` the open cells whose centres are seen from the centre of `eye`.
pub(super) fn cast(walls: &Bitmap, size: [i32; 2], eye: [i32; 2], lit: &mut Bitmap) {
    lit.reset(size);
    let shift = REACH - eye[0];
    let whole_row = (1 << size[0]) - 1;
    for (step, rows) in [(-1, eye[1] + 1), (1, size[1] - eye[1])] {
        let mut dark = [0; ROWS];
        let mut nearer = 0;
        for (away, shadows) in (0..rows).zip(&SHADOWS) {
            let row = eye[1] + step * away;
            let here = (walls.row(row)[0] as u32) << shift;
            for bit in ones(here.into()) {
                dark.iter_mut().zip(&shadows[bit as usize]).for_each(|(dark, shadow)| *dark |= shadow);
            }
            let seams = (nearer >> 1 & here) >> REACH << REACH | nearer & here >> 1 & ((1 << REACH) - 1);
            ones(seams.into()).for_each(|bit| close_seam(&mut dark, bit, away));
            lit.row_mut(row)[0] = u64::from(!dark[away as usize] >> shift) & whole_row;
            nearer = here;
        }
    }
}

/// Darkens the one ray between two diagonal walls, which meet at the near right corner of a cell.
fn close_seam(dark: &mut Stencil, bit: i32, row: i32) {
    let across = 2 * (bit - REACH) + 1;
    let depth = 2 * row - 1;
    for target_row in row..=REACH {
        let column = across * target_row / depth;
        let rest = across * target_row % depth;
        dark[target_row as usize] |= u32::from(rest == 0).unbounded_shl((REACH + column) as u32);
    }
}
