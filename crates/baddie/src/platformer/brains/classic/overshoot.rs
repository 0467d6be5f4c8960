//! Keeps a walker from flying or sliding past a ledge that it would have stopped at on foot.
//!
//! It brakes in the air as late as it can. One that cannot does not take off. A `way` is -1 or 1.

use super::surroundings::Surroundings;
use super::trial::holds_jump;
use crate::platformer::BodyState;
use crate::{Cell, Footing, Hint};

/// It looks no further ahead, in seconds.
const LONGEST: u32 = 3;

/// Which ledges a walker stops at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heeds {
    Nothing,
    EdgeHints,
    AllLedges,
}

impl Surroundings<'_> {
    /// How to lean in the air: `way`, unless it is time to brake.
    pub fn lean(&self, body: BodyState, way: i32) -> i32 {
        let brakes = self.overshoots(body, way) && self.ticks_to_brake(body, way) == Some(0);
        if brakes { self.brake(body, way) } else { way }
    }

    /// Whether a body that has just left the ground will overshoot however it brakes.
    pub fn is_doomed(&self, body: BodyState, way: i32) -> bool {
        self.overshoots(body, way) && self.ticks_to_brake(body, way).is_none()
    }

    /// Whether holding on carries it past a ledge that it heeds: to its death, or in a skid.
    fn overshoots(&self, mut body: BodyState, way: i32) -> bool {
        let mut has_passed = false;
        let mut has_landed = false;
        if self.heeds == Heeds::Nothing {
            return false;
        }
        for _ in self.ticks() {
            let next = if body.footing == Footing::Air {
                if has_landed {
                    return has_passed;
                }
                has_passed |= self.trial.below(&body, way).is_some_and(|at| self.heeds(at, way));
                self.fly(body, way)
            } else if self.is_on(&body, Hint::jump(way)) {
                return false;
            } else {
                has_landed = true;
                has_passed |= self.heeds(self.trial.underfoot(&body), way);
                if body.vx == 0 {
                    return has_passed && self.trial.overhangs(&body, way);
                }
                self.trial.step(body, 0, false)
            };
            let Some(next) = next else { return has_passed };
            body = next;
        }
        false
    }

    fn ticks(&self) -> std::ops::Range<u32> {
        0..LONGEST * self.trial.motor.tick_rate()
    }

    fn heeds(&self, ground: Cell, way: i32) -> bool {
        let has = |hint| self.hints.is_some_and(|hints| hints.has(ground, hint));
        !has(Hint::jump(way)) && (self.heeds == Heeds::AllLedges || has(Hint::edge(way)))
    }

    /// For how long it can hold on and still stop: clear of the lip if it can, or else at all. Any time
    /// over 0 may be short of the longest.
    fn ticks_to_brake(&self, mut body: BodyState, way: i32) -> Option<u32> {
        let mut best = None;
        for tick in self.ticks() {
            if body.footing != Footing::Air || best.is_some_and(|(is_clear, tick)| is_clear && tick > 0) {
                break;
            }
            best = best.max(self.stop(body, way).map(|stop| (!self.trial.overhangs(&stop, way), tick)));
            let Some(next) = self.fly(body, way) else { break };
            body = next;
        }
        best.map(|(_, tick)| tick)
    }

    /// Where a body that brakes from now on comes to rest, unless that is back on a jump hint.
    fn stop(&self, mut body: BodyState, way: i32) -> Option<BodyState> {
        for _ in self.ticks() {
            if body.footing != Footing::Air {
                break;
            }
            body = self.fly(body, self.brake(body, way))?;
        }
        self.trial.skid(body).filter(|stop| !self.is_on(stop, Hint::jump(way)))
    }

    /// Letting go or leaning back, whichever leaves it slower.
    fn brake(&self, body: BodyState, way: i32) -> i32 {
        let speed = |lean| self.fly(body, lean).map_or(i32::MAX, |next| next.vx.abs());
        if speed(-way) < speed(0) { -way } else { 0 }
    }

    fn fly(&self, body: BodyState, lean: i32) -> Option<BodyState> {
        self.trial.step(body, lean, body.jump_held && holds_jump(self.trial.motor, &body))
    }
}
