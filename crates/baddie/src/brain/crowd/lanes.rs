//! The lanes that have been posted, filed by place.

use super::END;
use crate::Level;
use crate::base::fixed::{Fixed, TILE};
use crate::base::random::scramble;
use crate::base::rect::Rect;
use crate::brain::right_of_way::Lane;

/// A lane is filed by its middle in squares of this size, if it goes no further from there than `REACH`.
const SQUARE: Fixed = 16 * TILE;
const REACH: Fixed = 14 * TILE;
/// A square's hash picks one of so many lists. One more holds the lanes that go further, and one the free slots.
const LISTS: usize = 512;
const LONG: usize = LISTS;
const FREE: usize = LISTS + 1;

#[derive(Clone, Debug, Default)]
pub(super) struct Lanes {
    slots: Vec<Slot>,
    /// The first slot of each list.
    lists: Vec<u32>,
    count: usize,
}

#[derive(Clone, Copy, Debug)]
struct Slot {
    lane: Lane,
    bounds: Rect,
    next: u32,
}

fn list_at(column: i32, row: i32) -> usize {
    (scramble(u64::from(row as u32)).wrapping_add(u64::from(column as u32)) % LISTS as u64) as usize
}

fn list_of(bounds: Rect) -> usize {
    if bounds.right.abs_diff(bounds.left).max(bounds.bottom.abs_diff(bounds.top)) >= 2 * REACH as u32 {
        return LONG;
    }
    let [column, row] = [bounds.left, bounds.top].map(|low| low.saturating_add(REACH).div_euclid(SQUARE));
    list_at(column, row)
}

impl Lanes {
    pub fn get(&self, slot: u32) -> &Lane {
        &self.slots[slot as usize].lane
    }

    /// Returns its slot.
    pub fn add(&mut self, lane: Lane) -> u32 {
        self.lists.resize(FREE + 1, END);
        let bounds = lane.bounds();
        let list = list_of(bounds);
        let new = Slot { lane, bounds, next: self.lists[list] };
        let mut slot = self.lists[FREE];
        if let Some(free) = self.slots.get_mut(slot as usize) {
            self.lists[FREE] = std::mem::replace(free, new).next;
        } else {
            slot = self.slots.len() as u32;
            self.slots.push(new);
        }
        self.lists[list] = slot;
        self.count += 1;
        slot
    }

    pub fn remove(&mut self, slot: u32) {
        let list = list_of(self.slots[slot as usize].bounds);
        let free = std::mem::replace(&mut self.lists[FREE], slot);
        let after = std::mem::replace(&mut self.slots[slot as usize].next, free);
        self.count -= 1;
        if self.lists[list] == slot {
            return self.lists[list] = after;
        }
        let mut before = self.lists[list] as usize;
        while self.slots[before].next != slot {
            before = self.slots[before].next as usize;
        }
        self.slots[before].next = after;
    }

    /// Whether `test` holds for any lane that may [meet](Lane::meets) a box. The order is arbitrary, and one may be shown twice.
    #[inline]
    pub fn any_near(&self, level: &Level, rect: Rect, mut test: impl FnMut(&Lane) -> bool) -> bool {
        if self.count == 0 {
            return false;
        }
        let is_joined = level.wrap().joins(0) || level.wrap().joins(1);
        let mut any_in = |list: usize| {
            let first = self.slots.get(self.lists[list] as usize);
            let mut slots = std::iter::successors(first, |slot| self.slots.get(slot.next as usize));
            slots.any(|slot| (is_joined || slot.bounds.overlaps(rect)) && test(&slot.lane))
        };
        let lines = |axis: usize| {
            let side = level.sides()[axis] * TILE;
            let (low, high) = rect.grown(REACH).span(axis);
            // A lane starts in the level, so its middle is near that.
            let [first, last] = [-2 * REACH, side + 2 * REACH];
            let is_joined = level.wrap().joins(axis);
            let is_whole = is_joined && side < 4 * REACH;
            let laps = i32::from(is_joined && !is_whole);
            (-laps..=laps).flat_map(move |lap| {
                let low = if is_whole { first } else { low.saturating_add(lap * side).max(first) };
                let high = if is_whole { last } else { high.saturating_add(lap * side).min(last) };
                low.div_euclid(SQUARE)..=high.div_euclid(SQUARE)
            })
        };
        any_in(LONG) || lines(1).any(|row| lines(0).any(|column| any_in(list_at(column, row))))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;
    use crate::brain::right_of_way::Rank;
    use crate::{Cell, Facing, Rng, Wrap};

    #[test]
    fn it_finds_the_lanes_that_a_look_at_each_does() {
        let mut rng = Rng::new(1);
        let mut meetings = 0;
        for round in 0..40 {
            let mut level = Level::new(3 + rng.below(150), 3 + rng.below(150)).unwrap();
            level.set_wrap(Wrap::ALL[round % 4]);
            let anywhere =
                |rng: &mut Rng| Cell::from(level.sides().map(|side| rng.below(side as u32) as i32));
            let mut lanes = Lanes::default();
            let mut posted = BTreeMap::new();
            for _ in 0..300 {
                let owner = rng.below(80).into();
                posted.remove(&owner).into_iter().for_each(|slot| lanes.remove(slot));
                let mut at = anywhere(&mut rng);
                let [block, stride] = [1 + rng.below(3) as i32, 1 + rng.below(3) as i32];
                let ways = [(); 2].map(|()| Facing::ALL[rng.below(4) as usize]);
                let moves = (0..rng.below(25)).map(|_| {
                    let by = ways[rng.below(2) as usize].times(stride);
                    let from = at;
                    at = level.wrapped(at.plus(by)).filter(|_| round % 8 < 4).unwrap_or(at.plus(by));
                    Rect::block(from, [block; 2]).swept(by.map(|part| part * TILE))
                });
                posted.insert(owner, lanes.add(Lane::new(owner, Rank::default(), moves)));

                let rect = Rect::block(anywhere(&mut rng), [1 + rng.below(9) as i32, 2]);
                let meets = |lane: &Lane| lane.meets(&level, rect).is_some();
                let mut found = BTreeSet::new();
                lanes.any_near(&level, rect, |lane| {
                    found.extend(meets(lane).then_some(lane.owner));
                    false
                });
                let slow =
                    posted.iter().filter(|&(_, &slot)| meets(lanes.get(slot))).map(|(&owner, _)| owner);
                assert_eq!(found, slow.collect());
                meetings += found.len();
            }
        }
        assert!(meetings > 5000, "{meetings}");
    }
}
