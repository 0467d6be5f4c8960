//! How far a noise carries: by walking distance, so round walls and not through them.

use super::exact_point;
use crate::base::fixed::{Fixed, cell_of};
use crate::base::reuse::Stack;
use crate::{Flag, Level, Noise, Vec2};

/// Longer than any walk in any level.
const LONGEST_WALK: f64 = (2 * Level::MAX_CELLS) as f64;
/// A walk of up to 44 steps marks no more words than this, which fit on the call stack.
const INLINE_WORDS: usize = 128;

/// Whether a noise carries to a listener.
///
/// It does if the walk from its cell to the listener's takes no more steps than its loudness. A step
/// goes up, down, left or right, through cells of the level that do not block players. The first and
/// last cells may hold anything, so a shot that hits a wall is heard, and so are feet on a slope. A loudness of
/// 0 is silent.
pub fn is_audible(level: &Level, noise: &Noise, listener: impl Into<Vec2>) -> bool {
    loudness_to_spare(level, noise, 1.0, exact_point(listener.into())).is_some()
}

/// The place of the noise that has most loudness to spare, and of the first on a tie.
pub(super) fn loudest(level: &Level, noises: &[Noise], hearing: f32, ear: [Fixed; 2]) -> Option<[Fixed; 2]> {
    let heard =
        noises.iter().filter_map(|noise| Some((loudness_to_spare(level, noise, hearing, ear)?, noise)));
    let (_, noise) = heard.reduce(|best, next| if next.0 > best.0 { next } else { best })?;
    Some(level.wrapped_point(exact_point(noise.about.unwrap_or(noise.at))))
}

fn loudness_to_spare(level: &Level, noise: &Noise, hearing: f32, ear: [Fixed; 2]) -> Option<f64> {
    let carry = f64::from(noise.loudness * hearing);
    let [from, to] = [exact_point(noise.at), ear].map(|point| level.wrapped_point(point).map(cell_of));
    let most = (hearing > 0.0 && carry > 0.0).then_some(carry.min(LONGEST_WALK) as i32)?;
    walking_distance(level, from, to, most).map(|steps| carry - f64::from(steps))
}

/// The steps between two cells, if there are no more than `most`.
fn walking_distance(level: &Level, from: [i32; 2], to: [i32; 2], most: i32) -> Option<i32> {
    let straight = open_distance(level, from, to);
    if straight > most {
        return None;
    }
    // A place outside the level is joined to it at the nearest cell of the ring round it.
    let [from, to] = [from, to].map(|cell| [0, 1].map(|axis| cell[axis].clamp(-1, level.sides()[axis])));
    let mut inline = [0; INLINE_WORDS];
    let mut heap = Vec::new();
    let mut visited = Visited::new(level, (from, most), &mut inline, &mut heap);
    // A*. A step adds 0, 1 or 2 to the length of the whole walk, so three stacks make its queue.
    let mut stacks = [(); 3].map(|()| Stack::<[i16; 2], 256>::new());
    let stack_for = |length: i32| length as usize % 3;
    stacks[stack_for(straight)].push(from.map(|at| at as i16));
    for length in straight..=most {
        while let Some(cell) = stacks[stack_for(length)].pop().map(|cell| cell.map(i32::from)) {
            if cell == to {
                return Some(length);
            }
            if !visited.insert(cell) {
                continue;
            }
            let left = open_distance(level, cell, to);
            for next in neighbours(level, cell) {
                let detour = 1 + open_distance(level, next, to) - left;
                let is_open = level.contains(next) && !level.has(next, Flag::BlocksPlayers);
                if length + detour <= most && (next == to || is_open) {
                    stacks[stack_for(length + detour)].push(next.map(|at| at as i16));
                }
            }
        }
        if stacks.iter().all(Stack::is_empty) {
            break;
        }
    }
    None
}

/// The steps between two cells if nothing were in the way.
fn open_distance(level: &Level, from: [i32; 2], to: [i32; 2]) -> i32 {
    let steps = |axis: usize| {
        let direct = (to[axis] - from[axis]).abs();
        if level.wrap().joins(axis) { direct.min(level.sides()[axis] - direct) } else { direct }
    };
    steps(0) + steps(1)
}

/// Those in the level or in the ring round it.
fn neighbours(level: &Level, cell: [i32; 2]) -> impl Iterator<Item = [i32; 2]> {
    [(0, 1), (0, -1), (1, 1), (1, -1)].into_iter().filter_map(move |(axis, step)| {
        let mut next = cell;
        let side = level.sides()[axis];
        next[axis] += step;
        if level.wrap().joins(axis) {
            next[axis] = next[axis].rem_euclid(side);
        }
        (-1..=side).contains(&next[axis]).then_some(next)
    })
}

/// A bit for each cell that a walk can reach, so that a quiet noise in a large level is cheap.
struct Visited<'a> {
    bits: &'a mut [u64],
    first: [i32; 2],
    size: [i32; 2],
    /// After this many cells, an axis repeats.
    periods: [i32; 2],
}

impl<'a> Visited<'a> {
    fn new(
        level: &Level,
        (from, reach): ([i32; 2], i32),
        inline: &'a mut [u64],
        heap: &'a mut Vec<u64>,
    ) -> Self {
        let periods = [0, 1].map(|axis| level.sides()[axis] + if level.wrap().joins(axis) { 0 } else { 2 });
        let size = periods.map(|period| period.min(2 * reach + 1));
        let words = ((size[0] * size[1]) as usize).div_ceil(64);
        let bits = inline.get_mut(..words).unwrap_or_else(|| {
            heap.resize(words, 0);
            heap
        });
        Self { bits, first: from.map(|at| at - reach), size, periods }
    }

    /// Whether the cell is new.
    fn insert(&mut self, cell: [i32; 2]) -> bool {
        let [column, row] = [0, 1].map(|axis| (cell[axis] - self.first[axis]).rem_euclid(self.periods[axis]));
        let index = (row * self.size[0] + column) as usize;
        let word = &mut self.bits[index / 64];
        let bit = 1 << (index % 64);
        std::mem::replace(word, *word | bit) & bit == 0
    }
}
