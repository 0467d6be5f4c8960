//! Bodies in order of place, so that strikes and touches between armies need no look at everyone.

use std::ops::Range;

use crate::base::fixed::{Fixed, TILE};
use crate::{Level, Observation};

/// Bodies are filed by their centres in squares of this size.
const SQUARE: i64 = 4 * TILE as i64;

#[derive(Clone, Debug, Default)]
pub(super) struct Nearby {
    /// Each body's square, and its place in the list that was given.
    entries: Vec<([i32; 2], usize)>,
    /// The greatest [`reach`] among them.
    reach: i64,
}

/// How far from its centre any of a body has been in the last tick, along either axis.
fn reach(body: &Observation, tick_rate: i32) -> i64 {
    let speed = body.velocity.map(|part| i64::from(part).abs());
    i64::from(body.half_width.max(body.half_height)) + speed[0].max(speed[1]) / i64::from(tick_rate)
}

fn square_of(at: i64) -> i32 {
    at.div_euclid(SQUARE) as i32
}

impl Nearby {
    pub fn clear(&mut self) {
        self.entries.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn fill(&mut self, level: &Level, bodies: &[Observation], tick_rate: i32) {
        let square = |body: &Observation| level.wrapped_point(body.centre()).map(|at| square_of(at.into()));
        self.entries.clear();
        self.entries.extend(bodies.iter().map(square).zip(0..));
        self.entries.sort_unstable();
        self.reach = bodies.iter().map(|body| reach(body, tick_rate)).max().unwrap_or(0);
    }

    /// Shows `visit` the place of each body that may have been within `range` of this one, perhaps more than once,
    /// but for those in `skipped`. Returns false, having shown none, if a look at everyone would be quicker.
    pub fn visit(
        &self,
        level: &Level,
        (body, range, tick_rate): (&Observation, Fixed, i32),
        skipped: Range<usize>,
        mut visit: impl FnMut(usize),
    ) -> bool {
        let most = self.reach + reach(body, tick_rate) + i64::from(range) + 1;
        if (2 * most / SQUARE + 1).pow(2) > self.entries.len() as i64 {
            return false;
        }
        let centre = level.wrapped_point(body.centre());
        let lines = |axis: usize| {
            let at = i64::from(centre[axis]);
            let side = i64::from(level.sides()[axis] * TILE);
            let joined = level.wrap().joins(axis);
            let laps = -i64::from(joined && at + most >= side)..=i64::from(joined && at - most < 0);
            laps.flat_map(move |lap| square_of(at + lap * side - most)..=square_of(at + lap * side + most))
        };
        for square in lines(0).flat_map(|column| lines(1).map(move |row| [column, row])) {
            // A team is in one run, so a heap of teammates costs nothing.
            for places in [0..skipped.start, skipped.end..self.entries.len()] {
                if !places.is_empty() {
                    let first = self.entries.partition_point(|&entry| entry < (square, places.start));
                    let run = self.entries[first..].iter().take_while(|&&entry| entry < (square, places.end));
                    run.for_each(|&(_, place)| visit(place));
                }
            }
        }
        true
    }
}
