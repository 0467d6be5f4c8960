//! Moves for a body that other physics may carry: near enough counts, and edges are given room.

use super::ground::{Terrain, climb_intent};
use super::prover::fly;
use super::script::{Buttons, Script};
use super::spans::Extent;
use super::spots::{Side, Spot, SpotId};
use crate::fixed::{Fixed, HALF, TILE};
use crate::platformer::physics::Physics;
use crate::platformer::{BodyState, Motor};
use crate::{Footing, Intent};

/// A body this close to a spot is at it.
pub(crate) const NEAR: Fixed = TILE / 16;

pub(crate) fn is_near(body: &BodyState, spot: &Spot) -> bool {
    let rise = if spot.footing == Footing::Ladder { NEAR } else { 2 * NEAR };
    body.footing == spot.footing && (spot.x - body.x).abs() <= NEAR && (spot.feet - body.feet).abs() <= rise
}

/// As [`climb_intent`], but it comes at ground from just above, since no float lands on it exactly.
pub(crate) fn loose_climb_intent(physics: &Physics, body: &BodyState, to: &Spot) -> Intent {
    let (dx, dy) = (to.x - body.x, to.feet - body.feet);
    match (body.footing, to.footing) {
        (Footing::Ground, Footing::Ground) if dy.abs() <= 2 * NEAR => {
            Intent::new(Intent::axis(dx, physics.run_speed), 0.0)
        }
        (Footing::Ladder, Footing::Ground) => {
            let feet = if dx.abs() <= NEAR && dy >= 0 { to.feet + NEAR } else { to.feet - NEAR / 2 };
            climb_intent(physics, body, &Spot { feet, ..*to })
        }
        _ => climb_intent(physics, body, to),
    }
}

impl Terrain<'_> {
    /// Runs a climb to near a spot.
    pub(super) fn loose_climb_ticks(&self, from: &BodyState, to: &Spot, longest: u32) -> Option<u32> {
        // Only a game's own code can have put the body this far off, and the climb would take an age to run.
        if (to.x - from.x).abs().max((to.feet - from.feet).abs()) > 32 * TILE {
            return None;
        }
        let mut body = *from;
        for ticks in 0..=longest + 2 {
            if is_near(&body, to) {
                return Some(ticks);
            }
            let intent = loose_climb_intent(&self.motor.physics, &body, to);
            if self.motor.step(self.level, &mut body, intent).is_some() || body.footing == Footing::Air {
                break;
            }
        }
        None
    }

    /// Whether the game's own code, if there is any, walks from one spot to another of its surface.
    pub(super) fn can_walk(&self, from: SpotId, to: SpotId) -> bool {
        if self.motor.custom.is_none() {
            return true;
        }
        let (from, to) = (&self.spots[from], &self.spots[to]);
        let (mut body, direction) =
            (self.motor.still(from.x, from.feet, from.footing), (to.x - from.x).signum());
        let run_speed = self.motor.physics.run_speed;
        for _ in 0..16 + 4 * self.gaits.run((to.x - from.x).abs(), 0, None) / super::gaits::TICK {
            if (to.x - body.x) * direction <= NEAR {
                return (to.feet - body.feet).abs() <= HALF + run_speed;
            }
            let intent = Intent::new(Intent::axis(to.x - body.x, run_speed), 0.0);
            if self.motor.step(self.level, &mut body, intent).is_some() {
                break;
            }
        }
        false
    }

    /// Whether a body that has landed is at least half its clearance from any drop or hazard.
    pub fn has_room(&self, landed: &BodyState) -> bool {
        let Some(spot) =
            self.spots.under(landed.x, landed.feet).filter(|_| landed.footing == Footing::Ground)
        else {
            return true;
        };
        [-1, 1].into_iter().all(|direction| {
            let end = self.spots.end(spot, direction);
            end.side(direction) == Side::Wall
                || (landed.x - end.x) * direction <= self.motor.physics.clearance / 2
        })
    }

    /// Whether a jump that the weakest body lands at `spot` gets there too if it goes as high as the
    /// margin allows.
    pub(super) fn has_headroom(
        &self,
        from: &BodyState,
        script: &Script<'_>,
        spot: SpotId,
        seen: &mut Extent,
    ) -> bool {
        let motor = Motor::of(self.motor.physics.loftiest());
        let landing =
            fly(&Terrain { motor: &motor, ..*self }, from, script, 0, |body| seen.add(body.x, body.feet));
        landing.is_some_and(|(landed, _)| match landed.footing {
            Footing::Ladder => script.grabs,
            _ => self.spots.under(landed.x, landed.feet).is_some_and(|under| {
                script.grabs && (landed.x - script.aim).abs() < TILE && landed.feet < self.spots[spot].feet
                    || self.spots.surface_id(under) == self.spots.surface_id(spot)
            }),
        })
    }
}

impl Script<'_> {
    /// Presses the buttons that need only be down at the right moment a little before and after it.
    #[inline(never)]
    pub(super) fn loosen(&self, mut intent: Intent, body: &BodyState, done: u32) -> Intent {
        if body.footing != Footing::Air {
            return intent;
        }
        let mut starts = 0;
        for phase in self.phases {
            let early = if starts == 0 { 0 } else { 2 };
            intent.drop |=
                phase.buttons.has(Buttons::DROP) && starts <= done + early && done <= phase.until.into();
            starts = phase.until.into();
        }
        if self.grabs && done + 2 >= self.ticks() && body.x / TILE == self.aim / TILE {
            (intent.y, intent.drop) = (-1.0, false);
        }
        intent
    }
}
