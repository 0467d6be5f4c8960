//! When a block is in a box, worked out a leg of its path at a time.

use super::schedule::{Phase, TICK};
use super::{Block, Machinery, Motion};
use crate::Tile;
use crate::base::fixed::Fixed;
use crate::base::rect::Rect;

impl Block {
    /// Whether it matters to a body that is seen from above.
    #[inline]
    pub fn obstructs(&self) -> bool {
        self.tile != Tile::OneWay
    }

    /// Whether its path ever takes it into a box, even if it is switched off now.
    pub fn ever_enters(&self, rect: Rect) -> bool {
        self.bounds.overlaps(rect)
            && match &self.motion {
                Motion::Blinks(_) => true,
                Motion::Moves(schedule) => schedule
                    .keys
                    .windows(2)
                    .any(|leg| shares(self.home, [leg[0].1, leg[1].1], rect).is_some()),
            }
    }
}

impl Machinery {
    /// Gives the first and last tick, counted from now, of each stay that a block makes in a box within `horizon` ticks.
    /// They come in no order, and may overlap.
    pub fn spells(&self, index: usize, rect: Rect, horizon: u32, mut found: impl FnMut(i64, i64)) {
        let block = &self.blocks[index];
        let end = Phase::from(horizon) * TICK;
        let mut repeat = |first: Phase, length: Phase, period: Phase| {
            let starts = (first.rem_euclid(period) - period..=end).step_by(period.max(1) as usize);
            for start in starts.filter(|start| start + length >= 0) {
                found(start.div_euclid(TICK), (start + length + TICK - 1).div_euclid(TICK));
            }
        };
        match &block.motion {
            Motion::Blinks(blink) if block.home.overlaps(rect) => {
                repeat(blink.offset - self.tick as Phase * TICK, blink.on, blink.period);
            }
            Motion::Moves(schedule) if !self.tracking[index].is_held() => {
                let tracking = &self.tracking[index];
                for leg in schedule.keys.windows(2) {
                    let Some(shares) = shares(block.home.shifted(tracking.error), [leg[0].1, leg[1].1], rect)
                    else {
                        continue;
                    };
                    let [enters, leaves] =
                        shares.map(|share| ((leg[1].0 - leg[0].0) as f64 * share) as Phase);
                    repeat(leg[0].0 + enters - tracking.phase(self.tick), leaves - enters, schedule.period);
                }
            }
            _ if self.rect(index, self.tick).is_some_and(|block| block.overlaps(rect)) => {
                found(0, horizon.into())
            }
            _ => {}
        }
    }
}

/// The shares of a straight move between which a block overlaps a box.
fn shares(home: Rect, [from, to]: [[Fixed; 2]; 2], rect: Rect) -> Option<[f64; 2]> {
    let block = home.shifted(from);
    let mut enters = 0.0_f64;
    let mut leaves = 1.0_f64;
    for axis in 0..2 {
        let near = rect.span(axis).0 - block.span(axis).1;
        let far = rect.span(axis).1 - block.span(axis).0;
        let by = f64::from(to[axis] - from[axis]);
        if by != 0.0 {
            let one = f64::from(near) / by;
            let other = f64::from(far) / by;
            (enters, leaves) = (enters.max(one.min(other)), leaves.min(one.max(other)));
        } else if near >= 0 || far <= 0 {
            return None;
        }
    }
    (enters < leaves).then_some([enters, leaves])
}

#[cfg(test)]
mod tests {
    use crate::base::rect::Rect;
    use crate::machinery::{Mover, MoverState, Timed};
    use crate::{Cell, Level, Rng, Tile};

    #[test]
    fn spells_are_the_ticks_of_overlap_to_within_one() {
        for seed in 0..100 {
            let mut rng = Rng::new(seed);
            let mut level = Level::new(6, 6).unwrap();
            let mut place = || [rng.below(10) as f32 / 2.0, rng.below(10) as f32 / 2.0];
            let mut mover = Mover::new([5.0, 5.0], [1.5, 1.0], [place(), place()]);
            (mover.is_loop, mover.pause, mover.speed) =
                (seed % 2 == 0, (seed % 3) as f32, 1.0 + 5.0 * rng.unit());
            let mut timed = Timed::new([1, 1], [3, 3], Tile::Hazard, 0.1 + rng.unit(), 0.1 + rng.unit());
            timed.offset = 4.0 * rng.unit() - 2.0;
            level.add_mover(mover).and(level.add_timed(timed)).unwrap();
            level.set_clock(rng.below(1000).into(), 60).unwrap();
            match seed % 5 {
                0 => level.set_mover_state(0, MoverState::Stopped).unwrap(),
                1 => level.report_mover(0, [3.0, 3.0]).unwrap(),
                _ => {}
            }
            let rect = Rect::block(Cell::new(rng.below(5) as i32, rng.below(5) as i32), [1, 1]);
            let machinery = level.machinery().unwrap();
            for block in 0..2 {
                let mut spells = Vec::new();
                machinery.spells(block, rect, 600, |first, last| spells.push(first..=last));
                let is_in = |tick: i64, rect: Rect| {
                    machinery.rect(block, machinery.tick + tick as u64).is_some_and(|it| it.overlaps(rect))
                };
                for tick in 1..600 {
                    let is_listed = spells.iter().any(|spell| spell.contains(&tick));
                    let is_near = (tick - 1..=tick + 1).any(|tick| is_in(tick, rect.grown(1 << 13)));
                    assert!(if is_listed { is_near } else { !is_in(tick, rect) }, "{seed} {block} {tick}");
                }
            }
        }
    }
}
