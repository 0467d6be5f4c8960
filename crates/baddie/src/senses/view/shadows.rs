//! Exact shadowcasting, a row at a time: light passes through the gaps between a row's walls.
//!
//! Lengths are in half cells from the centre of the viewer's cell, so every corner is whole.

use super::bitmap::{Bitmap, ones};

/// Further to the side than any cell. A gap that reaches the edge of the block ends here.
const BOUNDLESS: i32 = 1 << 20;

/// A point that a ray from the viewer passes through. `depth` is positive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Corner {
    across: i32,
    depth: i32,
}

impl Corner {
    #[inline]
    fn is_left_of(self, other: Self) -> bool {
        i64::from(self.across) * i64::from(other.depth) < i64::from(other.across) * i64::from(self.depth)
    }

    /// The column, counted from the viewer's, whose centre is at or left of the ray, `rows` away.
    #[inline]
    fn column_at(self, rows: i32) -> i32 {
        (i64::from(self.across) * i64::from(rows)).div_euclid(self.depth.into()) as i32
    }
}

/// The rays between two corners, with those that graze them. It may be a single ray.
#[derive(Clone, Copy, Debug)]
struct Beam {
    left: Corner,
    right: Corner,
}

impl Beam {
    #[inline]
    fn through([left, right]: [i32; 2], depth: i32) -> Self {
        Self { left: Corner { across: left, depth }, right: Corner { across: right, depth } }
    }

    /// The part that also passes a later opening. On a tie it takes the later corner, so a beam is
    /// bounded twice by one corner exactly where two diagonal walls meet.
    #[inline]
    fn narrowed(self, opening: Self) -> Option<Self> {
        let left = if opening.left.is_left_of(self.left) { self.left } else { opening.left };
        let right = if self.right.is_left_of(opening.right) { self.right } else { opening.right };
        (!right.is_left_of(left) && left != right).then_some(Self { left, right })
    }
}

/// Working memory, kept between casts.
#[derive(Clone, Debug, Default)]
pub(super) struct Caster {
    beams: Vec<Beam>,
    next: Vec<Beam>,
    /// The sides of the gaps in one row, in pairs from left to right.
    sides: Vec<i32>,
}

impl Caster {
    /// Sets in `lit` the open cells whose centres are seen from the centre of `eye`. The eye may be
    /// outside the block, where all is open.
    pub fn cast(&mut self, walls: &Bitmap, size: [i32; 2], eye: [i32; 2], lit: &mut Bitmap) {
        let [columns, rows] = size;
        let [eye_column, eye_row] = eye;
        lit.reset(size);
        let mut light = |row: i32, first: i32, last: i32| {
            lit.fill(row, (eye_column + first).max(0), (eye_column + last).min(columns - 1));
        };
        let mut own_gap = [-BOUNDLESS, BOUNDLESS];
        if (0..rows).contains(&eye_row) {
            self.find_gaps(walls.row(eye_row), eye_column);
            let Some(&gap) = self.sides.as_chunks().0.iter().find(|[left, right]| *left < 0 && *right > 0)
            else {
                return;
            };
            own_gap = gap;
            light(eye_row, gap[0] / 2, gap[1] / 2);
        }
        for (step, mut row) in [(-1, (eye_row - 1).min(rows - 1)), (1, (eye_row + 1).max(0))] {
            self.beams.clear();
            self.beams.push(Beam::through(own_gap, 1));
            while (0..rows).contains(&row) && !self.beams.is_empty() {
                self.find_gaps(walls.row(row), eye_column);
                self.cross_row((row - eye_row).abs(), |first, last| light(row, first, last));
                row += step;
            }
        }
    }

    #[inline]
    fn find_gaps(&mut self, walls: &[u64], eye_column: i32) {
        self.sides.clear();
        self.sides.push(-BOUNDLESS);
        let mut wall_before = 0;
        for (index, &word) in (0..).zip(walls) {
            for bit in ones(word ^ (word << 1 | wall_before)) {
                self.sides.push(2 * (64 * index + bit - eye_column) - 1);
            }
            wall_before = word >> 63;
        }
        if wall_before != 0 {
            self.sides.push(2 * (64 * walls.len() as i32 - eye_column) - 1);
        }
        self.sides.push(BOUNDLESS);
    }

    /// Takes the beams through the row that is `rows` away, and reports the columns that they light.
    #[inline]
    fn cross_row(&mut self, rows: i32, mut light: impl FnMut(i32, i32)) {
        self.next.clear();
        let mut beams = &self.beams[..];
        let mut gaps = self.sides.as_chunks().0;
        while let ([beam, later_beams @ ..], [gap, later_gaps @ ..]) = (beams, gaps) {
            let entrance = Beam::through(*gap, 2 * rows - 1);
            if let Some(inside) = beam.narrowed(entrance) {
                let first = -Corner { across: -inside.left.across, ..inside.left }.column_at(rows);
                light(first.max((gap[0] + 1) >> 1), inside.right.column_at(rows).min(gap[1] >> 1));
                self.next.extend(inside.narrowed(Beam::through(*gap, 2 * rows + 1)));
            }
            if beam.right.is_left_of(entrance.right) {
                beams = later_beams;
            } else {
                gaps = later_gaps;
            }
        }
        std::mem::swap(&mut self.beams, &mut self.next);
    }
}
