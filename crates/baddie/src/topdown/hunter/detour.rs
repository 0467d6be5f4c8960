//! A hunter's own way round other bodies, in four bytes a move.

use crate::Cell;
use crate::base::reuse::clone_in_place;
use crate::base::stored::stored;
use crate::topdown::paths::Step;

/// Enough for any column or row.
const BITS: u32 = 14;
/// Rows this far from the last number are negative: those of the sky.
const SKY: i32 = 64;

/// Moves, without their costs.
#[derive(Debug, Default)]
pub(super) struct Detour {
    /// The next is last.
    moves: Vec<u32>,
}
clone_in_place!(Detour { moves });
stored!(Detour { moves });

fn unpack(bits: u32) -> Step {
    let part = |shift: u32, length: u32| (bits >> shift & ((1 << length) - 1)) as i32;
    let row = (part(4, BITS) + SKY) % (1 << BITS) - SKY;
    Step { to: Cell::new(part(4 + BITS, BITS), row), by: [part(2, 2) - 1, part(0, 2) - 1], cost: 0 }
}

impl Detour {
    pub fn is_empty(&self) -> bool {
        self.moves.is_empty()
    }

    pub fn clear(&mut self) {
        self.moves.clear();
    }

    /// Adds a move before all the others.
    pub fn prepend(&mut self, Step { to, by, .. }: Step) {
        let cell = (to.column as u32) << BITS | to.row.rem_euclid(1 << BITS) as u32;
        self.moves.push(cell << 4 | ((by[0] + 1) << 2 | (by[1] + 1)) as u32);
    }

    pub fn next(&self) -> Option<Step> {
        self.moves.last().copied().map(unpack)
    }

    pub fn end(&self) -> Option<Step> {
        self.moves.first().copied().map(unpack)
    }

    pub fn take_next(&mut self) -> Option<Step> {
        self.moves.pop().map(unpack)
    }

    pub fn steps(&self) -> impl Iterator<Item = Step> + Clone {
        self.moves.iter().rev().copied().map(unpack)
    }

    /// Keeps only the first moves.
    pub fn truncate(&mut self, count: usize) {
        self.moves.drain(..self.moves.len().saturating_sub(count));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Level;

    #[test]
    fn moves_come_back_from_every_corner_of_the_largest_level() {
        let last = Level::MAX_SIDE as i32 - 1;
        let steps = [([0, last], [-1, 1]), ([last, 0], [1, -1]), ([last, last], [0, 1]), ([0, -16], [-1, 0])]
            .map(|(to, by)| Step { to: to.into(), by, cost: 0 });
        let mut detour = Detour::default();
        steps.iter().rev().for_each(|&step| detour.prepend(step));
        assert!(detour.steps().eq(steps));
        detour.truncate(2);
        assert_eq!((detour.next(), detour.end()), (Some(steps[0]), Some(steps[1])));
    }
}
