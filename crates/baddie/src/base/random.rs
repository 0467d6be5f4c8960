//! Seeded randomness and hashing, both fixed for all time so that replays keep working.

use crate::base::stored::stored;

const GOLDEN_GAMMA: u64 = 0x9E37_79B9_7F4A_7C15;

/// The SplitMix64 finaliser: every input bit affects every output bit.
pub(crate) const fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}

/// A random number generator (SplitMix64) that gives the same sequence on every machine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rng {
    state: u64,
}
stored!(Rng { state });

impl Rng {
    /// The start of the sequence for this seed.
    pub const fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    /// 64 random bits.
    pub fn next_u64(&mut self) -> u64 {
        self.state = self.state.wrapping_add(GOLDEN_GAMMA);
        scramble(self.state)
    }

    /// A number from 0 up to but not including `bound`, or 0 if `bound` is 0.
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u128::from(self.next_u64()) * u128::from(bound)) >> 64) as u32
    }

    /// A number from 0 up to but not including 1.
    pub fn unit(&mut self) -> f32 {
        (self.next_u64() >> 40) as f32 / (1 << 24) as f32
    }

    pub(crate) fn state(&self) -> u64 {
        self.state
    }
}

/// A running hash of integers that, unlike `std`'s, is the same on every platform and version.
#[derive(Default)]
pub(crate) struct StateHash(u64);

impl StateHash {
    pub(crate) fn add(&mut self, value: impl Into<i128>) {
        self.0 = scramble(self.0.wrapping_add(GOLDEN_GAMMA) ^ value.into() as u64);
    }

    pub(crate) fn add_bytes(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        self.add(bytes.len() as u64);
        words.iter().for_each(|&word| self.add(u64::from_le_bytes(word)));
        self.add(rest.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
    }

    pub(crate) fn finish(&self) -> u64 {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_the_published_splitmix64_sequence() {
        let mut rng = Rng::new(1234567);
        assert_eq!(rng.next_u64(), 6457827717110365317);
        assert_eq!(rng.next_u64(), 3203168211198807973);
    }

    #[test]
    fn draws_cover_their_range_and_stay_in_it() {
        let mut rng = Rng::new(1);
        let seen: std::collections::BTreeSet<u32> = (0..200).map(|_| rng.below(5)).collect();
        assert_eq!(Vec::from_iter(seen), [0, 1, 2, 3, 4]);
        assert!((0..200).all(|_| (0.0..1.0).contains(&rng.unit())));
    }
}
