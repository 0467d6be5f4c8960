//! Notices when a game rounds the stick to keys, and then presses keys itself.

use crate::Footing;
use crate::Intent;
use crate::base::fixed::Fixed;
use crate::base::stored::stored;
use crate::platformer::{BodyState, Motor};

/// The steps that must have gone as a key would take them, and not as the stick would.
const PROOF: i8 = 2;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stick {
    evidence: i8,
}
stored!(Stick { evidence });

impl Stick {
    pub fn is_rounded(self) -> bool {
        self.evidence >= PROOF
    }

    /// Weighs a step on which the axis was a fraction. `moved` says how far any axis would have taken the body.
    pub fn weigh(&mut self, axis: f32, seen: Fixed, moved: impl Fn(f32) -> Fixed) {
        if axis.fract() == 0.0 || self.is_rounded() {
            return;
        }
        let by_stick = (moved(axis) - seen).abs();
        let by_key = [0.0, axis.signum()].map(|key| (moved(key) - seen).abs()).into_iter().min().unwrap_or(0);
        // A wall stops it whatever is pressed, and then neither is the better.
        let vote = i8::from(by_stick > 3 * by_key + 64) - i8::from(by_key > 3 * by_stick + 64);
        self.evidence = self.evidence.saturating_add(vote).max(-4);
    }

    /// The keys that come nearest to an intent, if the game has only those.
    pub fn press(self, motor: &Motor, body: &BodyState, intent: Intent) -> Intent {
        if !self.is_rounded() {
            return intent;
        }
        let speed = |axis: f32| motor.physics.steer(body.vx, axis, body.footing == Footing::Ground);
        let keys = [0.0, intent.x.signum()].into_iter().filter(|_| intent.x.fract() != 0.0);
        let nearest = keys.min_by_key(|&key| (speed(key) - speed(intent.x)).abs());
        let x = nearest.filter(|_| body.footing != Footing::Ladder).unwrap_or(intent.x.round());
        Intent { x, y: intent.y.round(), ..intent }
    }
}
