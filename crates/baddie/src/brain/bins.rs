//! A list of moving bodies, filed by place for one tick, so that none has to look at all the others.

use crate::base::fixed::{Fixed, TILE};
use crate::{Level, Observation};

/// A square is at least this wide, as a power of two, and there are about so many for each body at most.
const LEAST_SHIFT: u32 = (8 * TILE).ilog2();
const SQUARES_A_BODY: usize = 4;

#[derive(Clone, Debug, Default)]
pub(crate) struct Bins {
    /// Where each square's entries end, row by row.
    ends: Vec<u32>,
    /// The centre of each body, within the level, and its place in the list.
    entries: Vec<([Fixed; 2], u32)>,
    shift: u32,
    shape: [i32; 2],
    /// The greatest among the bodies along each axis: half the size, and the speed in a second.
    pub half: [i64; 2],
    pub speed: [i64; 2],
}

/// The ships of a [`Situation`](crate::Situation), and its missiles but for those that have been fired since.
#[derive(Clone, Debug, Default)]
pub(crate) struct Airspace {
    pub ships: Bins,
    pub missiles: Bins,
}

impl Bins {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn fill<'a>(
        &mut self,
        level: &Level,
        bodies: impl ExactSizeIterator<Item = &'a Observation> + Clone,
    ) {
        self.entries.clear();
        self.entries.resize(bodies.len(), ([0; 2], 0));
        let shape_for = |shift: u32| level.sides().map(|side| ((side * TILE - 1) >> shift) + 1);
        let squares = |shift: u32| shape_for(shift).iter().product::<i32>() as usize;
        self.shift =
            (LEAST_SHIFT..30).find(|&shift| squares(shift) <= SQUARES_A_BODY * bodies.len()).unwrap_or(30);
        self.shape = shape_for(self.shift);
        self.ends.clear();
        self.ends.resize(squares(self.shift) + 1, 0);
        self.half = [0; 2];
        self.speed = [0; 2];
        for body in bodies.clone() {
            let square = self.square_of(level.wrapped_point(body.centre()));
            self.ends[square + 1] += 1;
            for (axis, half) in [body.half_width, body.half_height].into_iter().enumerate() {
                self.half[axis] = self.half[axis].max(half.into());
                self.speed[axis] = self.speed[axis].max(i64::from(body.velocity[axis]).abs());
            }
        }
        (1..self.ends.len()).for_each(|square| self.ends[square] += self.ends[square - 1]);
        for (place, body) in (0..).zip(bodies) {
            let centre = level.wrapped_point(body.centre());
            let square = self.square_of(centre);
            self.entries[self.ends[square] as usize] = (centre, place);
            self.ends[square] += 1;
        }
    }

    /// Shows `visit`, once each and in any order, the place of every body whose centre is within `reach` of a point along both
    /// axes, and perhaps of others.
    #[inline]
    pub fn for_each_near(
        &self,
        level: &Level,
        point: [Fixed; 2],
        reach: [i64; 2],
        mut visit: impl FnMut(usize),
    ) {
        if self.entries.is_empty() {
            return;
        }
        let point = level.wrapped_point(point);
        let periods =
            [0, 1].map(|axis| i64::from(level.sides()[axis] * TILE * i32::from(level.wrap().joins(axis))));
        let [columns, rows] =
            [0, 1].map(|axis| self.lines(axis, point[axis].into(), reach[axis], periods[axis]));
        let is_near = |centre: [Fixed; 2], axis: usize| {
            let direct = (i64::from(centre[axis]) - i64::from(point[axis])).abs();
            direct.min((periods[axis] - direct).abs()) <= reach[axis]
        };
        let start_of = |square: i32| square.checked_sub(1).and_then(|before| self.ends.get(before as usize));
        for row in rows.into_iter().flat_map(|[first, end]| first..end) {
            for span in columns.into_iter().filter(|[first, end]| first < end) {
                let [start, end] =
                    span.map(|column| start_of(row * self.shape[0] + column).map_or(0, |&at| at as usize));
                for &(centre, place) in &self.entries[start..end] {
                    if is_near(centre, 0) & is_near(centre, 1) {
                        visit(place as usize);
                    }
                }
            }
        }
    }

    /// The columns or rows of squares round a place, as two ranges. The second is what lies across a joined edge.
    #[inline]
    fn lines(&self, axis: usize, at: i64, reach: i64, period: i64) -> [[i32; 2]; 2] {
        let [low, high] = [at - reach, at + reach];
        let [first, end] = [self.line(axis, low), self.line(axis, high) + 1];
        let [before, after] = [self.line(axis, high - period) + 1, self.line(axis, low + period)];
        match (period > 0 && low < 0, period > 0 && high >= period) {
            (true, false) => [[first, end], [after.max(end), self.shape[axis]]],
            (false, true) => [[first, end], [0, before.min(first)]],
            _ => [[first, end], [0, 0]],
        }
    }

    #[inline]
    fn line(&self, axis: usize, at: i64) -> i32 {
        (at >> self.shift).clamp(0, i64::from(self.shape[axis]) - 1) as i32
    }

    #[inline]
    fn square_of(&self, [x, y]: [Fixed; 2]) -> usize {
        (self.line(1, y.into()) * self.shape[0] + self.line(0, x.into())) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Rng, Wrap};

    #[test]
    fn it_finds_once_each_whom_a_look_at_everyone_does() {
        let mut rng = Rng::new(1);
        let mut bins = Bins::default();
        let mut meetings = 0;
        for round in 0..400 {
            let mut level = Level::new(1 + rng.below(120), 1 + rng.below(90)).unwrap();
            level.set_wrap(Wrap::ALL[round % 4]);
            let count = rng.below(100);
            let mut anywhere =
                || Observation::new([130.0 * rng.unit() - 5.0, 100.0 * rng.unit() - 5.0], [1.0; 2]);
            let point = anywhere().centre();
            let bodies = Vec::from_iter((0..count).map(|_| anywhere()));
            let reach = [(); 2].map(|()| i64::from(rng.below(50 * TILE as u32)));
            bins.fill(&level, bodies.iter());
            let mut found = Vec::new();
            bins.for_each_near(&level, point, reach, |place| found.push(place));
            found.sort_unstable();
            let is_near = |&place: &usize| {
                let offset = level.offset(point, bodies[place].centre());
                (0..2).all(|axis| i64::from(offset[axis]).abs() <= reach[axis])
            };
            assert_eq!(found, Vec::from_iter((0..bodies.len()).filter(is_near)));
            meetings += found.len();
        }
        assert!(meetings > 2000, "{meetings}");
    }
}
