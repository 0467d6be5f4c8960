//! Where a mover is, and whether timed tiles are there, on any tick.

use super::{Mover, Timed};
use crate::base::fixed::{Fixed, TILE, from_tiles, hypotenuse};
use crate::base::rect::Rect;

/// A time in parts of a tick, so that laps do not drift from a game's own clock.
pub(super) type Phase = i64;
pub(super) const TICK: Phase = 1 << 10;

fn phase_of(seconds: f64, tick_rate: u32) -> Phase {
    (seconds * f64::from(tick_rate) * TICK as f64).round() as Phase
}

/// One lap.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Schedule {
    /// When it is at each corner, and how far that is from its start. The last is the start again.
    pub keys: Vec<(Phase, [Fixed; 2])>,
    pub period: Phase,
}

impl Schedule {
    pub fn new(mover: &Mover, tick_rate: u32) -> Self {
        let places =
            mover.path.iter().map(|place| [place.x - mover.at.x, place.y - mover.at.y].map(from_tiles));
        let mut keys = vec![(0, [0; 2])];
        let mut go = |places: &mut dyn Iterator<Item = [Fixed; 2]>, pause: f32| {
            let (mut time, mut at): (Phase, [Fixed; 2]) = keys[keys.len() - 1];
            for place in places {
                let tiles = hypotenuse(place[0] - at[0], place[1] - at[1]) as f64 / f64::from(TILE);
                (time, at) = (time + phase_of(tiles / f64::from(mover.speed), tick_rate).max(1), place);
                keys.push((time, at));
            }
            keys.extend(
                Some(phase_of(pause.into(), tick_rate))
                    .filter(|&rest| rest > 0)
                    .map(|rest| (time + rest, at)),
            );
        };
        if mover.is_loop {
            go(&mut places.chain([[0; 2]]), mover.pause);
        } else {
            go(&mut places.clone(), mover.pause);
            go(&mut places.rev().skip(1).chain([[0; 2]]), mover.pause);
        }
        Self { period: keys[keys.len() - 1].0, keys }
    }

    pub fn ticks(&self) -> u64 {
        (self.period as u64).div_ceil(TICK as u64)
    }

    /// How far from its start it is at a time, which may be in any lap.
    #[inline]
    pub fn shift(&self, phase: Phase) -> [Fixed; 2] {
        let phase = phase.rem_euclid(self.period);
        let next = self.keys.partition_point(|key| key.0 <= phase);
        let [(start, from), (end, to)] = [self.keys[next - 1], self.keys[next]];
        let share = (phase - start) as f64 / (end - start) as f64;
        [0, 1].map(|axis| from[axis] + (f64::from(to[axis] - from[axis]) * share) as Fixed)
    }

    pub fn bounds(&self, home: Rect) -> Rect {
        self.keys.iter().map(|key| home.shifted(key.1)).fold(home, |all, rect| Rect {
            left: all.left.min(rect.left),
            top: all.top.min(rect.top),
            right: all.right.max(rect.right),
            bottom: all.bottom.max(rect.bottom),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Blink {
    pub on: Phase,
    pub period: Phase,
    pub offset: Phase,
}

impl Blink {
    pub fn new(timed: &Timed, tick_rate: u32) -> Self {
        let [on, off, offset] =
            [timed.on, timed.off, timed.offset].map(|time| phase_of(time.into(), tick_rate));
        Self { on, period: on + off, offset }
    }

    pub fn ticks(self) -> u64 {
        (self.period as u64).div_ceil(TICK as u64)
    }

    #[inline]
    pub fn is_on(self, tick: u64) -> bool {
        (tick as Phase * TICK - self.offset).rem_euclid(self.period) < self.on
    }
}
