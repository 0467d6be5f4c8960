//! The same light as shadowcasting gives, for short views: each wall's shadow comes from a table, so
//! clutter costs no branches.

use super::bitmap::{Bitmap, ones};

/// The furthest from the viewer's row and column that the table goes.
const REACH: i32 = 15;
const ROWS: usize = REACH as usize + 1;
/// The bits of the columns left of the viewer's.
const LEFT_SIDE: u32 = (1 << REACH) - 1;

/// Dark centres, for each row from the viewer's outward. Bit `REACH` is the viewer's column.
type Stencil = [u32; ROWS];

/// By a wall's row and bit.
static SHADOWS: [[Stencil; 2 * ROWS]; ROWS] = {
    let mut table = [[[0; ROWS]; 2 * ROWS]; ROWS];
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
        let row_at = |away: usize| eye[1] + step * away as i32;
        // After an empty row, the walls of each from the viewer's outward.
        let mut half = [0; ROWS + 1];
        for (away, bits) in half[1..=rows as usize].iter_mut().enumerate() {
            *bits = (walls.words()[row_at(away) as usize] as u32) << shift;
        }
        for (away, dark) in darkness(&half)[..rows as usize].iter().enumerate() {
            lit.words_mut()[row_at(away) as usize] = u64::from(!dark >> shift) & whole_row;
        }
    }
}

#[inline]
fn darkness(half: &[u32; ROWS + 1]) -> Stencil {
    // Gives each cell the bit of the next one toward the viewer's column. That column keeps its own.
    let inner = |bits: u32| bits >> 1 & LEFT_SIDE | bits & 1 << REACH | bits << 1 & !LEFT_SIDE << 1;
    let mut casting = [0; ROWS];
    let mut seams = [0; ROWS];
    for away in 0..ROWS {
        let nearer = half[away];
        let here = half[away + 1];
        let is_screened = nearer & inner(here);
        casting[away] = here & !(is_screened & inner(nearer));
        seams[away] = is_screened & !(here | inner(nearer));
    }
    let mut dark = [0; ROWS];
    each_cell(&casting, |away, bit| {
        dark.iter_mut().zip(&SHADOWS[away][bit]).for_each(|(dark, shadow)| *dark |= shadow);
    });
    if seams.iter().fold(0, |any, row| any | row) != 0 {
        dark = close_seams(dark, &seams);
    }
    dark
}

/// Gives the row and bit of each cell that is set. Two rows to a word make half as many loops.
#[inline(always)]
fn each_cell(rows: &Stencil, mut visit: impl FnMut(usize, usize)) {
    for (pair, &[near, far]) in rows.as_chunks().0.iter().enumerate() {
        for bit in ones(u64::from(near) | u64::from(far) << 32) {
            visit(2 * pair + bit as usize / 32, bit as usize % 32);
        }
    }
}

/// Darkens the one ray between two diagonal walls, where they meet at the nearest corner of each of these cells.
fn close_seams(mut dark: Stencil, cells: &Stencil) -> Stencil {
    each_cell(cells, |away, bit| {
        let column = bit as i32 - REACH;
        let across = 2 * column - column.signum();
        let depth = 2 * away as i32 - 1;
        // The ray meets a centre after each step of its slope in lowest terms.
        let divisor = i32::from(DIVISORS[away][column.unsigned_abs() as usize % ROWS]);
        let step = [across / divisor, depth / divisor];
        let mut times = divisor / 2 + 1;
        while times * step[1] <= REACH {
            dark[(times * step[1]) as usize] |= 1_u32.unbounded_shl((REACH + times * step[0]) as u32);
            times += 1;
        }
    });
    dark
}

/// By a cell's row and column, the greatest common divisor of its nearest corner's coordinates in half cells.
static DIVISORS: [[u8; ROWS]; ROWS] = {
    let mut table = [[1; ROWS]; ROWS];
    let mut index = 0;
    while index < ROWS * ROWS {
        let mut one = (2 * (index / ROWS)).abs_diff(1);
        let mut other = (2 * (index % ROWS)).abs_diff(1);
        while other != 0 {
            (one, other) = (other, one % other);
        }
        table[index / ROWS][index % ROWS] = one as u8;
        index += 1;
    }
    table
};
