//! The room that a block passes through.

use super::{Machinery, Motion};
use crate::base::fixed::{Fixed, TILE, hypotenuse};
use crate::base::rect::Rect;

const MOST_STRETCHES: i64 = 256;

/// A stretch of a mover's way, or the place of a block that stays.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sweep {
    /// Where it is at the start of the stretch.
    pub rect: Rect,
    /// The ticks into its lap at which the stretch starts.
    pub start: u32,
}

impl Machinery {
    /// A block's lap, in stretches of a tile, or more for a very long one. One that is switched off or is timed has one, or none if it is gone.
    pub fn sweeps(&self, index: usize) -> Vec<Sweep> {
        let block = &self.blocks[index];
        let Motion::Moves(schedule) = &block.motion else {
            return vec![Sweep { rect: block.home, start: 0 }];
        };
        if self.tracking[index].state != super::MoverState::Running {
            return Vec::from_iter(self.rect(index, self.tick).map(|rect| Sweep { rect, start: 0 }));
        }
        let legs = schedule.keys.windows(2).filter(|leg| leg[0].1 != leg[1].1);
        let lap: i64 =
            legs.clone().map(|leg| hypotenuse(leg[1].1[0] - leg[0].1[0], leg[1].1[1] - leg[0].1[1])).sum();
        let stretch = (lap / MOST_STRETCHES).max(TILE.into()) as u64;
        let stretches = legs.flat_map(|leg| {
            let [(start, from), (end, to)] = [leg[0], leg[1]];
            let count = (hypotenuse(to[0] - from[0], to[1] - from[1]) as u64).div_ceil(stretch) as i64;
            let at = move |part: i64| {
                [0, 1].map(|axis| from[axis] + (i64::from(to[axis] - from[axis]) * part / count) as Fixed)
            };
            (0..count).map(move |part| Sweep {
                rect: block.home.shifted(at(part)),
                start: ((start + (end - start) / count * part) / super::schedule::TICK).min(1 << 24) as u32,
            })
        });
        stretches.collect()
    }
}
