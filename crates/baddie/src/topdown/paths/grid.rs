//! The room that one kind of body has in a level.

mod draft;

use std::fmt;

pub(crate) use draft::Draft;

use super::direction::{self, Directions, OFFSETS, Onward, STRAIGHTS};
use super::frame::Frame;
use super::regions::Regions;
use super::stops::Stops;
use super::{Cost, Mover, Step, erosion, exits, runs};
use crate::base::fixed::{Fixed, TILE};
use crate::base::random::scramble;
use crate::{Cell, Level};

/// Where a [`Mover`] fits in a level, and which of those places are connected.
///
/// A cell is *open* if the mover's block, with its top left there, lies in the level and touches
/// no hazard and nothing that stops it. Blocks and moves may cross joined edges, and a cell
/// named past such an edge means the same one within the level.
#[derive(Clone)]
pub struct Grid {
    mover: Mover,
    frame: Frame,
    fingerprint: u64,
    stamp: u64,
    /// The stamp before the last change, unless that could alter a search that reached none of `edited`.
    edited_from: Option<u64>,
    /// The cells whose exits or cost that change altered.
    edited: Vec<u32>,
    open: Vec<u64>,
    /// The rows before the last update, kept for their memory.
    previous: Vec<u64>,
    exits: Vec<Directions>,
    corners: usize,
    stops: Stops,
    regions: Regions,
    /// The level's own costs, to tell when they change.
    cell_costs: Vec<u8>,
    /// Empty while every cell costs 1.
    block_costs: Vec<u8>,
    costs_hash: u64,
}

impl Grid {
    /// Measures the level for a mover.
    pub fn new(level: &Level, mover: Mover) -> Self {
        Draft::new(level, mover).finish()
    }

    /// Catches up with the level, and says whether the open cells, costs, size or wrap changed.
    /// If the level is as it was, this is one comparison.
    pub fn update(&mut self, level: &Level) -> bool {
        if self.frame != Frame::of(level, self.mover) {
            *self = Self::new(level, self.mover);
            return true;
        }
        if std::mem::replace(&mut self.fingerprint, level.fingerprint()) == level.fingerprint() {
            return false;
        }
        self.edited.clear();
        let was_plain = self.is_plain();
        let reshaped = self.follow_tiles(level);
        if reshaped {
            self.regions.label(self.frame, &self.open);
        }
        let changed = self.follow_costs(level) || reshaped;
        // Plain ground is searched in another way.
        self.edited_from = (was_plain == self.is_plain()).then_some(self.stamp);
        if changed {
            self.stamp = self.hash();
        }
        changed
    }

    /// The body that it is for.
    pub fn mover(&self) -> Mover {
        self.mover
    }

    /// Whether the mover fits with its top left in this cell.
    #[inline]
    pub fn is_open(&self, cell: impl Into<Cell>) -> bool {
        self.frame.wrapped(cell.into()).is_some_and(|Cell { column, row }| {
            self.open[row as usize * self.frame.words_per_row() + column as usize / 64] >> (column % 64) & 1
                != 0
        })
    }

    /// A number that open cells share if there is a route between them. An update may renumber them.
    pub fn region(&self, cell: impl Into<Cell>) -> Option<u32> {
        self.regions.of(self.frame.wrapped(cell.into())?)
    }

    /// Whether both cells are open and there is a route between them. It makes no search.
    pub fn is_connected(&self, one: impl Into<Cell>, other: impl Into<Cell>) -> bool {
        self.region(one).is_some_and(|region| self.region(other) == Some(region))
    }

    /// Of the cells that can be reached from `from`, the nearest to `to` in a straight line, which
    /// may cross joined edges. Ties go to the top, then the left. `None` if `from` is not open.
    pub fn nearest(&self, from: impl Into<Cell>, to: impl Into<Cell>) -> Option<Cell> {
        let frame = self.frame;
        let to = to.into();
        let to = Cell::new(to.column, to.row.saturating_add(frame.sky));
        self.regions.nearest(frame, frame.wrapped(from.into())?, to).map(|cell| frame.in_level(cell))
    }

    /// As [`Level::wrapped`], but a flyer's sky counts as within the level.
    #[inline]
    pub(crate) fn wrapped(&self, cell: Cell) -> Option<Cell> {
        self.frame.wrapped(cell).map(|cell| self.frame.in_level(cell))
    }

    /// How many times its length a move into a cell costs, if it is open.
    #[inline]
    pub(crate) fn rate(&self, cell: Cell) -> Option<u8> {
        let within = self.frame.wrapped(cell)?;
        self.is_open(cell).then(|| self.terrain(self.frame.index_within(within)) as u8)
    }

    /// The shortest way from one point to another, which may cross joined edges.
    #[inline]
    pub(crate) fn offset(&self, from: [Fixed; 2], to: [Fixed; 2]) -> [Fixed; 2] {
        self.frame.wrap.shortest([self.frame.width, self.frame.height], [to[0] - from[0], to[1] - from[1]])
    }

    /// Brings a point that has crossed a joined edge back into the level.
    pub(crate) fn wrapped_point(&self, point: [Fixed; 2]) -> [Fixed; 2] {
        let within = |axis: usize| point[axis].rem_euclid(self.frame.side(axis) * TILE);
        [0, 1].map(|axis| if self.frame.wrap.joins(axis) { within(axis) } else { point[axis] })
    }

    /// How many cells it has.
    pub(crate) fn cell_count(&self) -> usize {
        self.frame.cell_count()
    }

    /// A cell's number, which is below that count. The cell must be one that a move leads to.
    #[inline]
    pub(crate) fn number_of(&self, cell: Cell) -> usize {
        self.frame.index_within(cell.plus([0, self.frame.sky]))
    }

    /// A hash of all that routes depend on.
    pub(crate) fn stamp(&self) -> u64 {
        self.stamp
    }

    /// The cells whose exits or cost have changed since it had this stamp, if it knows.
    pub(super) fn edited_since(&self, stamp: u64) -> Option<&[u32]> {
        (self.edited_from == Some(stamp)).then_some(&self.edited)
    }

    /// The moves from a cell: right, down, left, up, then the diagonals. A closed cell has none.
    pub(crate) fn moves(&self, cell: impl Into<Cell>) -> impl Iterator<Item = Step> + '_ {
        let cell = self.frame.wrapped(cell.into());
        let exits = cell.map_or(0, |cell| self.usable_exits(self.frame.index_within(cell)));
        direction::each(exits).map(move |direction| {
            let to = self.frame.beside(cell.unwrap_or_default(), direction);
            let cost = direction::length(direction) * self.terrain(self.frame.index_within(to));
            Step { to: self.frame.in_level(to), by: OFFSETS[direction], cost }
        })
    }

    #[inline]
    pub(super) fn frame(&self) -> Frame {
        self.frame
    }

    /// A bit for each open cell. Each row starts a new word.
    pub(super) fn open_rows(&self) -> &[u64] {
        &self.open
    }

    /// Each cell's exits, with diagonals whether or not the mover takes them.
    #[inline]
    pub(super) fn exits(&self) -> &[Directions] {
        &self.exits
    }

    #[inline]
    pub(super) fn usable_exits(&self, index: usize) -> Directions {
        self.exits[index] & if self.mover.diagonal() { Directions::MAX } else { STRAIGHTS }
    }

    #[inline]
    pub(super) fn onward(&self) -> &'static Onward {
        direction::onward(self.mover.diagonal())
    }

    #[inline]
    pub(super) fn stops(&self) -> &Stops {
        &self.stops
    }

    /// How many cells are at a corner.
    pub(super) fn corners(&self) -> usize {
        self.corners
    }

    /// Whether every cell costs 1.
    #[inline]
    pub(super) fn is_plain(&self) -> bool {
        self.block_costs.is_empty()
    }

    /// How many times its length a move into this cell costs.
    #[inline]
    pub(super) fn terrain(&self, index: usize) -> Cost {
        self.block_costs.get(index).map_or(1, |&cost| cost.into())
    }

    fn follow_tiles(&mut self, level: &Level) -> bool {
        std::mem::swap(&mut self.open, &mut self.previous);
        erosion::open_rows(level, self.mover, &mut self.open);
        let words = self.frame.words_per_row();
        let changed: Vec<bool> =
            self.open.chunks(words).zip(self.previous.chunks(words)).map(|(now, old)| now != old).collect();
        for row in 0..self.frame.height {
            if (row - 1..=row + 1)
                .filter_map(|near| self.frame.within(1, near))
                .any(|near| changed[near as usize])
            {
                (0..words).for_each(|word| self.refresh_exits(row, word));
            }
        }
        changed.contains(&true)
    }

    fn refresh_exits(&mut self, row: i32, word: usize) {
        let frame = self.frame;
        let onward = self.onward();
        for (column, exits) in
            (word as i32 * 64..frame.width).zip(exits::of_word(frame, &self.open, row, word))
        {
            let cell = Cell::new(column, row);
            let old = std::mem::replace(&mut self.exits[frame.index_within(cell)], exits);
            if old != exits {
                self.edited.push(frame.index_within(cell) as u32);
                self.corners += usize::from(runs::is_at_corner(exits));
                self.corners -= usize::from(runs::is_at_corner(old));
                self.stops.set(frame, cell, exits, onward);
            }
        }
    }

    fn follow_costs(&mut self, level: &Level) -> bool {
        if self.cell_costs == level.cell_costs() {
            return false;
        }
        level.cell_costs().clone_into(&mut self.cell_costs);
        let old = std::mem::replace(&mut self.block_costs, erosion::block_costs(level, self.mover));
        let packed = |costs: &[u8]| costs.iter().fold(0, |word, &cost| word << 8 | u64::from(cost));
        self.costs_hash = hash_words(self.block_costs.chunks(8).map(packed));
        let pairs = (0..).zip(old.iter().zip(&self.block_costs));
        self.edited.extend(pairs.filter(|(_, (old, new))| old != new).map(|(index, _)| index));
        old != self.block_costs
    }

    fn hash(&self) -> u64 {
        let Frame { width, height, wrap, .. } = self.frame;
        let [block_width, block_height] = self.mover.block();
        let shape = [width, height, wrap as i32, block_width, block_height, self.mover.diagonal().into()];
        let slack = self.mover.slack().into_iter().filter(|_| self.mover.is_any_angle());
        let header = shape.into_iter().chain(slack).map(|number| number as u64).chain([self.costs_hash]);
        hash_words(header.chain(self.open.iter().copied()))
    }
}

/// No words give 0. The terms are independent, so the processor overlaps them.
fn hash_words(words: impl Iterator<Item = u64>) -> u64 {
    (1..).zip(words).fold(0, |sum, (place, word)| sum.wrapping_add(scramble(word ^ scramble(place))))
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid").field("mover", &self.mover).field("frame", &self.frame).finish_non_exhaustive()
    }
}
