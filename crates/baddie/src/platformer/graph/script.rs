//! The inputs of one flight, and the steering that both proves and follows them.
//!
//! A script is an aim and a list of phases. Each phase holds some buttons and keeps the body
//! between two bounds. Steering heads for the aim as fast as the bounds still to come allow, from
//! wherever the body is, so it corrects small errors by itself.

use crate::fixed::{FAR, Fixed};
use crate::platformer::BodyState;
use crate::platformer::physics::Physics;
use crate::stored::stored;
use crate::{Footing, Intent};

/// A bit for each, which keeps a [`Phase`] to 12 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Buttons {
    pub bits: u8,
}
stored!(Buttons { bits } if |buttons| buttons.bits >> Buttons::COUNT == 0);

impl Buttons {
    pub const NONE: Self = Self { bits: 0 };
    pub const JUMP: Self = Self { bits: 1 };
    pub const DROP: Self = Self { bits: 2 };
    pub const CLIMB_DOWN: Self = Self { bits: 4 };
    pub const COUNT: u8 = 3;

    #[inline]
    pub fn has(self, button: Self) -> bool {
        self.bits & button.bits != 0
    }

    #[inline]
    pub fn with(self, button: Self, held: bool) -> Self {
        Self { bits: self.bits & !button.bits | if held { button.bits } else { 0 } }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Phase {
    /// The last tick of the phase. The first tick of a flight is 1.
    pub until: u16,
    pub buttons: Buttons,
    pub min_x: Fixed,
    pub max_x: Fixed,
}
stored!(Phase { until, buttons, min_x, max_x });

/// Further than any level goes. A phase that heads here, or for its negative, runs flat out.
pub(crate) const RUN_UP: Fixed = FAR - 2;

impl Phase {
    pub const fn free(until: u16, buttons: Buttons) -> Self {
        Self { until, buttons, min_x: -FAR, max_x: FAR }
    }

    /// A phase that does nothing but head for `x`.
    pub fn toward(until: u16, x: Fixed) -> Self {
        Self { until, buttons: Buttons::default(), min_x: x, max_x: x }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Script<'a> {
    pub phases: &'a [Phase],
    pub aim: Fixed,
    /// Whether it ends by taking hold of a ladder.
    pub grabs: bool,
}

impl Script<'_> {
    pub fn ticks(&self) -> u32 {
        self.phases.last().map_or(0, |phase| phase.until.into())
    }

    /// The ticks spent running or climbing flat out before the flight proper.
    pub fn lead_in(&self) -> u32 {
        let runs = |phase: &&Phase| phase.min_x == phase.max_x && phase.min_x.abs() == RUN_UP;
        self.phases.first().filter(runs).map_or(0, |phase| phase.until.into())
    }

    /// The phases still to finish after `done` ticks.
    #[inline(always)]
    pub fn ahead(&self, done: u32) -> &[Phase] {
        &self.phases[self.phases.iter().take_while(|phase| u32::from(phase.until) <= done).count()..]
    }

    /// Where a body with no inertia heads. Nearer bounds are applied last, so they win.
    #[inline(always)]
    pub fn aim_within(&self, ahead: &[Phase]) -> Fixed {
        ahead.iter().rfold(self.aim, |aim, phase| aim.min(phase.max_x).max(phase.min_x))
    }

    /// The input for the tick after `done` ticks.
    #[inline(always)]
    pub fn intent(&self, physics: &Physics, body: &BodyState, done: u32) -> Intent {
        let ahead = self.ahead(done);
        if ahead.is_empty() && self.grabs && !physics.is_loose() {
            return Intent::new(0.0, -1.0);
        }
        let buttons = ahead.first().map_or(Buttons::default(), |phase| phase.buttons);
        let grounded = body.footing == Footing::Ground && !buttons.has(Buttons::JUMP);
        let speed = if physics.has_inertia {
            self.speed_with_inertia(physics, ahead, body.x, done, grounded)
        } else {
            self.aim_within(ahead) - body.x
        };
        let vx = if body.footing == Footing::Ladder { 0 } else { body.vx };
        let axis = physics.axis_for(vx, speed, grounded);
        let intent = Intent::new(axis, buttons.has(Buttons::CLIMB_DOWN).into())
            .with_jump(buttons.has(Buttons::JUMP))
            .with_drop(buttons.has(Buttons::DROP));
        if physics.is_loose() { self.loosen(intent, body, done) } else { intent }
    }

    /// The number of ticks done, above `done`, at which the jump button next changes or the script ends.
    pub fn next_jump_change(&self, done: u32) -> u32 {
        let mut ahead = self.phases.iter().skip_while(|phase| u32::from(phase.until) <= done).peekable();
        let held = ahead.peek().is_some_and(|phase| phase.buttons.has(Buttons::JUMP));
        ahead
            .take_while(|phase| phase.buttons.has(Buttons::JUMP) == held)
            .last()
            .map_or(self.ticks(), |phase| phase.until.into())
    }

    #[inline(always)]
    fn speed_with_inertia(
        &self,
        physics: &Physics,
        ahead: &[Phase],
        x: Fixed,
        done: u32,
        grounded: bool,
    ) -> Fixed {
        let (acceleration, braking_length) =
            (physics.control(grounded).1, physics.braking_lengths[usize::from(grounded)]);
        // Most bounds are too far off to slow the body, and need no square root.
        let pace = |distance: Fixed, ticks: u32| match distance.abs() > braking_length {
            true => distance.signum() * FAR,
            false => pace(distance, ticks, acceleration),
        };
        let mut speed = pace(self.aim - x, u32::MAX);
        for (index, phase) in ahead.iter().enumerate().rev() {
            // A bound must be kept until its phase ends, or met by the time that it starts.
            let limit = |distance: Fixed, inside: bool| {
                let starts = index.checked_sub(1).map_or(done, |before| ahead[before].until.into()) + 1;
                pace(distance, if inside { phase.until.into() } else { starts } - done)
            };
            if phase.max_x < FAR {
                speed = speed.min(limit(phase.max_x - x, x <= phase.max_x));
            }
            if phase.min_x > -FAR {
                speed = speed.max(limit(phase.min_x - x, x >= phase.min_x));
            }
        }
        speed
    }

    /// Whether a body that has run `done` ticks of the script has come down.
    #[inline]
    pub fn is_over(&self, body: &BodyState, done: u32, was_airborne: bool) -> bool {
        body.footing != Footing::Air && (was_airborne || done >= self.ticks())
    }
}

/// The speed from which full braking covers exactly `distance`, by coming to rest or within `ticks`.
#[inline]
pub(crate) fn pace(distance: Fixed, ticks: u32, acceleration: Fixed) -> Fixed {
    let length = distance.abs();
    if length <= acceleration {
        return distance;
    }
    let (length, rate) = (f64::from(length), f64::from(acceleration));
    let to_rest = ((2.0 * length / rate + 0.25).sqrt() - 0.5) as u32 as f64 + 1.0;
    let ticks = to_rest.min(f64::from(ticks));
    let speed = (length / ticks + rate * (ticks - 1.0) / 2.0).min(f64::from(FAR));
    // Without steering in the air, the speed only has to point the right way.
    distance.signum() * (speed as Fixed).max(1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn pace_is_the_fastest_speed_that_braking_keeps_within_the_distance() {
        let mut rng = Rng::new(3);
        for _ in 0..2000 {
            let (distance, ticks, rate) =
                (rng.below(400_000) as Fixed, 1 + rng.below(90), 1 + rng.below(900) as Fixed);
            let covered =
                |speed: Fixed| (0..ticks as Fixed).map(|tick| (speed - tick * rate).max(0)).sum::<Fixed>();
            let speed = pace(distance, ticks, rate);
            assert!(covered(speed) <= distance && covered(speed + 1) > distance, "{distance} {ticks} {rate}");
        }
    }
}
