//! Counts how often a search has been in much the same state.

const SLOT_BITS: u32 = 13;

/// Two states that share a slot push each other out, which only costs some repeated work.
#[derive(Clone, Default)]
pub(super) struct Visits {
    /// Part of a hash, and the count in the lowest byte.
    slots: Vec<u32>,
    used: Vec<u16>,
}

impl Visits {
    pub fn clear(&mut self) {
        self.slots.resize(1 << SLOT_BITS, 0);
        self.used.drain(..).for_each(|slot| self.slots[usize::from(slot)] = 0);
    }

    /// Adds so many visits, and returns how many there were before.
    #[inline]
    pub fn add(&mut self, state: [i32; 6], visits: u32) -> u32 {
        let mix = |hash: u64, &part: &i32| {
            (hash.rotate_left(23) ^ u64::from(part as u32)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        };
        let hash = state.iter().fold(0, mix);
        let index = (hash >> (64 - SLOT_BITS)) as usize;
        let tag = (hash >> 16) as u32 & !0xFF;
        let slot = &mut self.slots[index];
        let before = if *slot & !0xFF == tag { *slot & 0xFF } else { 0 };
        if visits > 0 {
            self.used.extend((*slot == 0).then_some(index as u16));
            *slot = tag | (before + visits).min(0xFF);
        }
        before
    }
}
