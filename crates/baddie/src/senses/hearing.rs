//! How far a noise carries: by walking distance, so round walls and not through them.

use super::exact_point;
use crate::base::fixed::{Fixed, cell_of};
use crate::base::reuse::{Stack, clone_in_place};
use crate::base::stored::stored;
use crate::brain::cell_budget::{CellBudget, Priority};
use crate::brain::nav_graph::Unfinished;
use crate::{Flag, Level, Noise, Vec2};

/// Longer than any walk in any level.
const LONGEST_WALK: f64 = (2 * Level::MAX_CELLS) as f64;
/// A walk of up to 44 steps marks no more words than this, which fit on the call stack.
const INLINE_WORDS: usize = 128;
/// A walk of up to so many steps is never put off. A cell of any costs as much as so many of a field.
const SHORT_WALK: i32 = 16;
const CELL_COST: u32 = 8;

/// Whether a noise carries to a listener.
///
/// It does if the walk from its cell to the listener's takes no more steps than its loudness. A step
/// goes up, down, left or right, through cells of the level that do not block players. The first and
/// last cells may hold anything, so a shot that hits a wall is heard, and so are feet on a slope. A loudness of
/// 0 is silent.
pub fn is_audible(level: &Level, noise: &Noise, listener: impl Into<Vec2>) -> bool {
    Ear { level, at: exact_point(listener.into()), hearing: 1.0, budget: None }.hears(noise) == Ok(true)
}

/// A listener, and any budget that it pays from.
pub(crate) struct Ear<'a> {
    pub level: &'a Level,
    pub at: [Fixed; 2],
    pub hearing: f32,
    pub budget: Option<&'a mut CellBudget>,
}

impl Ear<'_> {
    pub fn hears(&mut self, noise: &Noise) -> Result<bool, Unfinished> {
        Ok(self.loudness_to_spare(noise, f64::MIN)?.is_some())
    }

    /// The place of the noise that has most loudness to spare, and of the first on a tie. It takes those that have been put
    /// off first, and leaves there any that it cannot pay for.
    pub(super) fn loudest(&mut self, noises: &[Noise], put_off: &mut Backlog) -> Option<[Fixed; 2]> {
        let mut best = None;
        let mut is_unfinished = |ear: &mut Self, noise: &Noise| {
            let spare = ear.loudness_to_spare(noise, best.map_or(f64::MIN, |(spare, _)| spare));
            best = spare.ok().flatten().map(|spare| (spare, noise.about.unwrap_or(noise.at))).or(best);
            spare.is_err()
        };
        put_off.noises.retain(|noise| is_unfinished(self, noise));
        noises.iter().filter(|noise| is_unfinished(self, noise)).for_each(|&noise| put_off.add(noise));
        best.map(|(_, place)| self.level.wrapped_point(exact_point(place)))
    }

    /// It is `None` unless it is more than `to_beat`.
    fn loudness_to_spare(&mut self, noise: &Noise, to_beat: f64) -> Result<Option<f64>, Unfinished> {
        let level = self.level;
        let carry = f64::from(noise.loudness * self.hearing);
        let ends = [exact_point(noise.at), self.at].map(|point| level.wrapped_point(point).map(cell_of));
        let most = carry.min(carry - to_beat + 1.0).min(LONGEST_WALK) as i32;
        if !(self.hearing > 0.0 && carry > 0.0) || open_distance(level, ends[0], ends[1]) > most {
            return Ok(None);
        }
        let is_admitted = most <= SHORT_WALK
            || self.budget.as_mut().is_none_or(|budget| budget.allowance(Priority::Normal) > 0);
        let mut searched = 0;
        let steps = walking_distance(level, ends, if is_admitted { most } else { SHORT_WALK }, &mut searched);
        if let Some(budget) = &mut self.budget {
            budget.spend(searched.saturating_mul(CELL_COST));
            if steps.is_none() && !is_admitted {
                budget.note_refusal();
                return Err(Unfinished);
            }
        }
        Ok(steps.map(|steps| carry - f64::from(steps)).filter(|&spare| spare > to_beat))
    }
}

/// The loudest noises that a listener has had no budget to trace. It hears them late.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Backlog {
    noises: Vec<Noise>,
}
clone_in_place!(Backlog { noises });
stored!(Backlog { noises });

impl Backlog {
    const LENGTH: usize = 4;

    /// When it is full, the quietest goes, and of those the oldest.
    pub fn add(&mut self, noise: Noise) {
        self.noises.push(noise);
        let loudness = |index: &usize| self.noises[*index].loudness;
        let quietest = (0..self.noises.len()).min_by(|one, other| loudness(one).total_cmp(&loudness(other)));
        if let Some(index) = quietest.filter(|_| self.noises.len() > Self::LENGTH) {
            self.noises.remove(index);
        }
    }
}

/// The steps between two cells, if there are no more than `most`. It counts the cells that it searches.
fn walking_distance(level: &Level, [from, to]: [[i32; 2]; 2], most: i32, searched: &mut u32) -> Option<i32> {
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
            *searched += 1;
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
