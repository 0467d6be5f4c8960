//! A body's numbers, bent: to the worst that its margin allows, or to a step of another length.

use super::physics::{INSTANT, Physics, launch_speed};
use crate::base::fixed::{FAR, Fixed, TILE, from_tiles};

/// The room that any physics but our own needs beside an edge.
pub(crate) const LEAST_CLEARANCE: Fixed = TILE / 16;

/// The margin that is allowed for when a body that has none turns out to need one.
pub(crate) const USUAL: f32 = 0.05;

/// No speed is scaled beyond this, so that an axis can still name it.
pub(crate) const FASTEST: Fixed = 63 * TILE;

/// How far a body with this margin keeps from edges. A narrow one has less foot to spare.
pub(crate) fn clearance(margin: f32, half_width: Fixed) -> Fixed {
    from_tiles(2.5 * margin).clamp(LEAST_CLEARANCE, TILE / 4).min(half_width * 2 / 3)
}

/// Nothing above zero becomes zero.
pub(crate) fn scale(value: Fixed, factor: f32) -> Fixed {
    let scaled = (f64::from(value) * f64::from(factor)).round() as Fixed;
    scaled.clamp(-FAR, FAR).max(if value > 0 { 1 } else { -FAR })
}

/// An acceleration, in steps that last this many ticks.
pub(crate) fn stretched_rate(rate: Fixed, ticks: f32) -> Fixed {
    if rate >= INSTANT / 2 { rate } else { scale(rate, ticks * ticks).min(INSTANT) }
}

impl Physics {
    /// The margin as a share.
    pub fn margin(&self) -> f32 {
        f32::from(self.margin) / 10_000.0
    }

    /// Whether the body may be moved by something other than the built-in motor.
    #[inline(always)]
    pub fn is_loose(&self) -> bool {
        self.clearance > 0
    }

    /// The body that the margin allows to be slowest to run, to turn and to stop.
    pub fn slowest(&self) -> Self {
        if self.margin == 0 {
            return *self;
        }
        let less = 1.0 - self.margin();
        let more = 1.0 + self.margin();
        let slower = self.with_speeds(less);
        Self {
            acceleration: scale(self.acceleration, less),
            air_acceleration: scale(self.air_acceleration, less),
            braking_lengths: self.braking_lengths.map(|length| scale(length, more * more / less)),
            moves: slower.moves.map(|moves| moves.slackened(less)),
            ..slower
        }
    }

    /// The slowest, heaviest body with the lowest jump that the margin allows.
    pub fn weakest(&self) -> Self {
        if self.margin == 0 {
            return *self;
        }
        let less = 1.0 - self.margin();
        let more = 1.0 + self.margin();
        let slowest = self.slowest();
        let gravity = scale(self.gravity, more);
        let jump_height = scale(self.jump_height, less);
        let moves = slowest.moves.map(|moves| moves.heavier(more));
        Self { jump_speed: launch_speed(jump_height, gravity), jump_height, gravity, moves, ..slowest }
            .relaunched(self, less)
    }

    /// The weakest body, with the usual margin if it has none.
    pub fn wary(&self) -> Self {
        let usual =
            Self { margin: (USUAL * 10_000.0) as u16, clearance: clearance(USUAL, self.half_width), ..*self };
        if self.margin > 0 { self } else { &usual }.weakest()
    }

    /// The weakest body, given the highest jump: the one that meets what is overhead.
    pub fn loftiest(&self) -> Self {
        let heights = (1.0 + self.margin()) / (1.0 - self.margin());
        Self { jump_speed: scale(self.jump_speed, heights.sqrt()), ..*self }.relaunched(self, heights)
    }

    pub fn with_speeds(&self, factor: f32) -> Self {
        let [run_speed, air_speed, climb_speed] =
            [self.run_speed, self.air_speed, self.climb_speed].map(|speed| scale(speed, factor).min(FASTEST));
        let moves = self.moves.map(|moves| moves.with_speeds(factor));
        Self { run_speed, air_speed, climb_speed, moves, ..*self }
    }

    /// The same motion, in steps that last this many ticks.
    pub fn stretched(&self, ticks: f32) -> Self {
        let rate = |rate: Fixed| stretched_rate(rate, ticks);
        let launch =
            (self.jump_speed - scale(self.gravity, (ticks - 1.0) / 2.0)).clamp(0, 8 * self.jump_speed);
        let faster = self.with_speeds(ticks);
        let stretched = Self {
            acceleration: rate(self.acceleration),
            air_acceleration: rate(self.air_acceleration),
            gravity: rate(self.gravity),
            jump_speed: scale(launch, ticks),
            max_fall_speed: scale(self.max_fall_speed, ticks),
            moves: faster.moves.map(|moves| moves.stretched(ticks)),
            ..faster
        };
        stretched.relaunched(self, 1.0)
    }
}
