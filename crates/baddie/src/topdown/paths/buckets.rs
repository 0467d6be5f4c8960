//! The queue of a flood: cells in buckets one tile wide.
//!
//! No move costs less than a tile, so no cell can improve another of its own bucket. That makes
//! Dijkstra's search exact with no sorting at all.

use super::direction::Direction;
use super::{Cost, DIAGONAL, STRAIGHT};

/// A cell that waits to be expanded. It is stale if the cell has since been given a lower cost.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Entry {
    pub cost: Cost,
    index_and_arrival: u32,
}

impl Entry {
    #[inline(always)]
    pub(super) fn new(index: usize, cost: Cost, arrival: Direction) -> Self {
        Self { cost, index_and_arrival: (index << 4 | arrival) as u32 }
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.index_and_arrival as usize >> 4
    }

    #[inline(always)]
    pub(super) fn arrival(self) -> Direction {
        self.index_and_arrival as Direction & 15
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Buckets {
    /// The length is a power of two.
    ring: Vec<Vec<Entry>>,
    /// The number of the bucket in hand: its costs in whole tiles.
    current: u32,
    waiting: usize,
}

impl Buckets {
    /// Empties it, for moves over terrain that costs at most `dearest`.
    pub(super) fn reset(&mut self, dearest: Cost) {
        self.ring.iter_mut().for_each(Vec::clear);
        self.ring.resize_with((dearest * DIAGONAL / STRAIGHT + 2).next_power_of_two() as usize, Vec::new);
        (self.current, self.waiting) = (0, 0);
    }

    /// Makes room for this many entries in each bucket. It must be empty.
    pub(super) fn reserve(&mut self, entries: usize) {
        self.ring.iter_mut().for_each(|bucket| bucket.reserve(entries));
    }

    /// Every cost below this is final.
    pub(super) fn horizon(&self) -> Cost {
        if self.is_empty() { Cost::MAX } else { (self.current + 1).saturating_mul(STRAIGHT) }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.waiting == 0
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = Entry> + '_ {
        self.ring.iter().flatten().copied()
    }

    #[inline(always)]
    pub(super) fn push(&mut self, entry: Entry) {
        let place = self.place(entry.cost / STRAIGHT);
        self.ring[place].push(entry);
        self.waiting += 1;
    }

    /// Gives up to `most` entries of the bucket in hand to `expand`, and says how many.
    #[inline(always)]
    pub(super) fn advance(&mut self, most: usize, expand: impl FnOnce(&[Entry], &mut Self)) -> usize {
        let place = self.place(self.current);
        let mut bucket = std::mem::take(&mut self.ring[place]);
        let left = bucket.len().saturating_sub(most);
        let count = bucket.len() - left;
        expand(&bucket[left..], self);
        bucket.truncate(left);
        self.ring[place] = bucket;
        self.waiting -= count;
        while !self.is_empty() && self.ring[self.place(self.current)].is_empty() {
            self.current += 1;
        }
        count
    }

    /// Lends the two buckets after the one in hand, which are all that plain ground adds to, along
    /// with the least cost that belongs in the second.
    #[inline(always)]
    pub(super) fn fill_next_two(&mut self, fill: impl FnOnce(&mut Vec<Entry>, &mut Vec<Entry>, Cost)) {
        let places = [1, 2].map(|ahead| self.place(self.current + ahead));
        let [mut next, mut after] = places.map(|place| std::mem::take(&mut self.ring[place]));
        self.waiting -= next.len() + after.len();
        fill(&mut next, &mut after, (self.current + 2) * STRAIGHT);
        self.waiting += next.len() + after.len();
        (self.ring[places[0]], self.ring[places[1]]) = (next, after);
    }

    #[inline(always)]
    fn place(&self, bucket: u32) -> usize {
        bucket as usize & (self.ring.len() - 1)
    }
}
