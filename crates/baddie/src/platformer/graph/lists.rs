//! Many short lists in one allocation.

use std::ops::Range;

use crate::stored::{Stored, stored};

/// Lists, end to end. Items are pushed onto an open list, which `close` adds to the others.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Lists<T> {
    pub items: Vec<T>,
    ends: Vec<u32>,
}

impl<T: Copy + Default> Lists<T> {
    /// Lists of these lengths, and where each starts among the items.
    pub fn with_lengths(mut lengths: Vec<u32>) -> (Self, Vec<u32>) {
        let mut total = 0;
        let ends = lengths.iter_mut().map(|length| {
            total += std::mem::replace(length, total);
            total
        });
        (Self { ends: ends.collect(), items: vec![T::default(); total as usize] }, lengths)
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub fn get(&self, index: usize) -> &[T] {
        &self.items[self.start(index)..self.ends[index] as usize]
    }

    pub fn close(&mut self) {
        self.ends.push(self.items.len() as u32);
    }

    /// Puts all the lists of another in place of some of its own.
    pub fn replace(&mut self, lists: Range<usize>, new: &Self) {
        let (start, end) = (self.start(lists.start), self.start(lists.end));
        let growth = (new.items.len() as u32).wrapping_sub((end - start) as u32);
        self.ends[lists.end..].iter_mut().for_each(|end| *end = end.wrapping_add(growth));
        self.ends.splice(lists, new.ends.iter().map(|end| end + start as u32));
        self.items.splice(start..end, new.items.iter().copied());
    }

    pub fn shrink_to_fit(&mut self) {
        self.items.shrink_to_fit();
        self.ends.shrink_to_fit();
    }

    pub fn heap_bytes(&self) -> usize {
        self.items.capacity() * size_of::<T>() + self.ends.capacity() * size_of::<u32>()
    }

    #[inline]
    fn start(&self, index: usize) -> usize {
        index.checked_sub(1).map_or(0, |before| self.ends[before] as usize)
    }

    fn is_whole(&self) -> bool {
        self.ends.is_sorted() && self.start(self.len()) == self.items.len()
    }
}

stored!(Lists<u32> { items, ends } if Lists::is_whole);

impl Stored for Lists<u8> {
    fn save(&self, out: &mut Vec<u8>) {
        crate::stored::save_bytes(&self.items, out);
        self.ends.save(out);
    }

    fn load(input: &mut &[u8]) -> Option<Self> {
        let items = crate::stored::load_bytes(input)?.to_vec();
        Some(Self { items, ends: Stored::load(input)? }).filter(Self::is_whole)
    }
}
