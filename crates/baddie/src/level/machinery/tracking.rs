//! Keeps a mover's schedule in step with a game that moves it, or switches it on and off.
//!
//! Each report finds the time in the lap that fits the place and the way that it is going. From there it is expected to
//! go on as declared. One that stands where it should not is expected to stay.

use super::MoverState;
use super::schedule::{Phase, Schedule, TICK};
use crate::base::fixed::{Fixed, TILE, hypotenuse};
use crate::base::stored::stored;

/// A report that is this near to the schedule agrees with it.
const HAIR: i64 = TILE as i64 / 256;
/// The furthest from its path that it is believed to be.
const ASTRAY: Fixed = 64 * TILE;
/// It has stalled after standing for this part of a second too long.
const STALL: u32 = 5;
const MOST_DOUBT: Phase = 1 << 24;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Tracking {
    pub state: MoverState,
    /// How late it is.
    delay: Phase,
    /// The time in the lap at which it is standing.
    held: Option<Phase>,
    /// How far it is from its path.
    pub error: [Fixed; 2],
    /// The last report and its tick, and the ticks for which it has stood when it should be moving.
    seen: Option<([Fixed; 2], u64)>,
    overdue: u32,
    /// How far the delay has been corrected in about the last second.
    doubt: Phase,
}
stored!(Tracking { state, delay, held, error, seen, overdue, doubt } if |it| {
    [it.delay, it.held.unwrap_or(0)].iter().all(|phase| phase.unsigned_abs() < 1 << 60)
        && (0..=MOST_DOUBT).contains(&it.doubt)
        && it.error.iter().all(|part| (-ASTRAY..=ASTRAY).contains(part))
        && it.seen.iter().flat_map(|seen| seen.0).all(|part| part.unsigned_abs() <= 10_000 << 16)
});

impl Tracking {
    #[inline]
    pub fn phase(&self, tick: u64) -> Phase {
        self.held.unwrap_or(tick as Phase * TICK - self.delay)
    }

    #[inline]
    pub fn shift(&self, schedule: &Schedule, tick: u64) -> Option<[Fixed; 2]> {
        let [x, y] = (self.state != MoverState::Gone).then(|| schedule.shift(self.phase(tick)))?;
        Some([x + self.error[0], y + self.error[1]])
    }

    pub fn is_held(&self) -> bool {
        self.held.is_some()
    }

    pub fn is_reported(&self) -> bool {
        self.seen.is_some()
    }

    pub fn doubt(&self) -> u32 {
        (self.doubt / TICK) as u32
    }

    pub fn switch(&mut self, state: MoverState, tick: u64) {
        let phase = self.phase(tick);
        (self.state, self.delay, self.overdue) = (state, tick as Phase * TICK - phase, 0);
        self.held = (state != MoverState::Running).then_some(phase);
    }

    /// Takes in that it is this far from its start.
    pub fn report(&mut self, schedule: &Schedule, shift: [Fixed; 2], tick: u64, tick_rate: u32) {
        let expected = self.phase(tick);
        let last = self.seen.replace((shift, tick)).filter(|last| last.1 < tick);
        let moved = last.map(|(from, _)| [shift[0] - from[0], shift[1] - from[1]]);
        let elapsed = last.map_or(0, |last| (tick - last.1).min(tick_rate.into()) as u32);
        let is_off = |phase: Phase| distance(schedule.shift(phase), shift) > HAIR;
        let is_still = moved == Some([0; 2]);
        // A game that rounds to pixels stands still between them.
        let phase = if is_off(expected) || self.is_held() && !is_still {
            nearest(schedule, shift, moved, expected)
        } else {
            expected
        };
        let should_move = schedule.shift(phase + 2 * TICK) != schedule.shift(phase);
        self.overdue = if is_still && should_move { self.overdue.saturating_add(elapsed) } else { 0 };
        let is_held = self.state != MoverState::Running || self.overdue > tick_rate / STALL;
        let correction = if last.is_some() && !is_held { (phase - expected).abs().min(8 * TICK) } else { 0 };
        let faded = self.doubt - self.doubt * Phase::from(elapsed) / Phase::from(tick_rate);
        self.doubt = (faded + correction).min(MOST_DOUBT);
        (self.delay, self.held) = (tick as Phase * TICK - phase, is_held.then_some(phase));
        let on_path = schedule.shift(phase);
        self.error = [0, 1].map(|axis| (shift[axis] - on_path[axis]).clamp(-ASTRAY, ASTRAY));
    }
}

fn distance(one: [Fixed; 2], other: [Fixed; 2]) -> i64 {
    hypotenuse(one[0] - other[0], one[1] - other[1])
}

/// The time, near the one expected, at which the schedule is nearest to a place and going the same way.
fn nearest(schedule: &Schedule, shift: [Fixed; 2], moved: Option<[Fixed; 2]>, expected: Phase) -> Phase {
    let dot = |one: [Fixed; 2], other: [Fixed; 2]| {
        f64::from(one[0]) * f64::from(other[0]) + f64::from(one[1]) * f64::from(other[1])
    };
    let half = schedule.period / 2;
    let fits = schedule.keys.windows(2).map(|leg| {
        let [(start, from), (end, to)] = [leg[0], leg[1]];
        let along = [to[0] - from[0], to[1] - from[1]];
        let off = [shift[0] - from[0], shift[1] - from[1]];
        let phase = match along {
            [0, 0] => expected.rem_euclid(schedule.period).clamp(start, end),
            _ => {
                start
                    + ((end - start) as f64 * (dot(off, along) / dot(along, along)).clamp(0.0, 1.0)) as Phase
            }
        };
        let late = (phase - expected + half).rem_euclid(schedule.period) - half;
        let is_against = moved.is_some_and(|moved| dot(moved, along) < 0.0);
        let miss = distance(schedule.shift(phase), shift) / HAIR + if is_against { 32 } else { 0 };
        (miss, late.abs(), expected + late)
    });
    fits.min().map_or(expected, |fit| fit.2)
}
