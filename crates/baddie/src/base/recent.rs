//! A small cache that reuses the memory of what it forgets.

use std::hash::{Hash, Hasher};

const HINT_BITS: u32 = 10;

/// Values for the most recently used keys.
#[derive(Clone)]
pub(crate) struct Recent<K, V> {
    /// Each value's key, if it is current, and when it was last used.
    keys: Vec<(Option<K>, u64)>,
    values: Vec<V>,
    capacity: usize,
    latest: usize,
    /// By a hash of a key, the index where such a key last was.
    hints: Box<[u16; 1 << HINT_BITS]>,
    uses: u64,
}

impl<K: Copy + PartialEq + Hash, V: Default> Recent<K, V> {
    pub fn new(capacity: usize) -> Self {
        let capacity = capacity.max(1);
        let hints = Box::new([0; _]);
        Self { keys: Vec::new(), values: Vec::new(), capacity, latest: 0, hints, uses: 0 }
    }

    /// The value for a key. If there is none, `restart` makes it out of the least recently used.
    #[inline]
    pub fn get(&mut self, key: K, restart: impl FnOnce(&mut V)) -> &mut V {
        if !self.holds(self.latest, &key) {
            self.turn_to(key, restart);
        }
        &mut self.values[self.latest]
    }

    #[inline]
    fn holds(&self, index: usize, key: &K) -> bool {
        self.keys.get(index).is_some_and(|known| known.0.as_ref() == Some(key))
    }

    #[inline(never)]
    fn turn_to(&mut self, key: K, restart: impl FnOnce(&mut V)) {
        let mut hash = Mixer(0);
        key.hash(&mut hash);
        let slot = (hash.finish() >> (u64::BITS - HINT_BITS)) as usize;
        let mut places = [self.hints[slot].into()].into_iter().chain(0..self.keys.len());
        self.latest = places.find(|&index| self.holds(index, &key)).unwrap_or_else(|| {
            let index = self.spare();
            restart(&mut self.values[index]);
            index
        });
        self.uses += 1;
        (self.hints[slot], self.keys[self.latest]) = (self.latest as u16, (Some(key), self.uses));
    }

    pub fn forget(&mut self) {
        self.keys.fill((None, 0));
    }

    /// Forgets the values that fail a test.
    pub fn retain(&mut self, mut keep: impl FnMut(&mut V) -> bool) {
        for (key, value) in self.keys.iter_mut().zip(&mut self.values) {
            if key.0.is_some() && !keep(value) {
                *key = (None, 0);
            }
        }
    }

    fn spare(&mut self) -> usize {
        if self.keys.len() < self.capacity && self.keys.iter().all(|key| key.0.is_some()) {
            self.keys.push((None, 0));
            self.values.push(V::default());
        }
        (0..self.keys.len()).min_by_key(|&index| self.keys[index].1).unwrap_or(0)
    }
}

/// A hash of a few words, at a multiplication each. It only makes a search shorter, so it may differ
/// between machines.
struct Mixer(u64);

impl Hasher for Mixer {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let word = bytes.iter().rfold(0, |word: u64, &byte| word.rotate_left(8) ^ u64::from(byte));
        self.0 = (self.0.rotate_left(23) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn it_forgets_what_a_list_in_order_of_use_would() {
        let (mut recent, mut list, mut rng) = (Recent::<u32, u32>::new(100), Vec::new(), Rng::new(1));
        for _ in 0..20_000 {
            let key = rng.below(150);
            let mut restarted = false;
            assert_eq!(*recent.get(key, |value| (*value, restarted) = (key, true)), key);
            assert_eq!(restarted, !list.contains(&key));
            list.retain(|&known| known != key);
            list.insert(0, key);
            list.truncate(100);
        }
    }
}
