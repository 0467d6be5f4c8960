//! Takes hold of ladders, climbs them and lets go.

use super::collider::Collider;
use super::{BodyState, Motor, move_across};
use crate::base::fixed::{Fixed, HALF, TILE, cell_of};
use crate::{Footing, Intent};

/// The vertical axis must pass this to take hold of a ladder.
pub(super) const GRAB_AXIS: f32 = 0.5;

impl Motor {
    /// Takes hold of a ladder, or lets go of one.
    #[inline(always)]
    pub(crate) fn use_ladders(&self, collider: &Collider<'_>, body: &mut BodyState, intent: Intent) {
        if intent.drop {
            if body.footing == Footing::Ladder {
                (body.vx, body.vy, body.footing, body.spent_ladder) = (0, 0, Footing::Air, None);
            }
        } else if intent.y.abs() >= GRAB_AXIS && self.can_grab(collider, body, intent.y > 0.0) {
            self.support(body, Footing::Ladder);
        }
    }

    fn can_grab(&self, collider: &Collider<'_>, body: &BodyState, downward: bool) -> bool {
        let in_reach = if downward && body.footing == Footing::Ground {
            collider.ladder_underfoot(body.x, body.feet)
        } else {
            collider.on_ladder(body.x, body.feet)
        };
        self.physics.climb_speed > 0 && in_reach && body.spent_ladder() != Some(cell_of(body.x))
    }

    /// Returns whether it met a hazard on the way.
    #[inline(never)]
    pub(super) fn climb(&self, collider: &Collider<'_>, body: &mut BodyState, intent: Intent) -> bool {
        let speed = self.physics.climb_speed;
        (body.vx, body.vy) = (Intent::speed(intent.x, speed), Intent::speed(intent.y, speed));
        let blocked = || !collider.fits(body.x, body.feet + body.vy.signum());
        if body.vx == 0 && blocked() {
            // A thumb cannot line up with a one-tile hole, so the ladder does it.
            body.vx = (cell_of(body.x) * TILE + HALF - body.x).clamp(-speed, speed);
        }
        let mut touched = move_across(collider, body);
        let mut left = body.vy;
        while left != 0 && !touched {
            let piece = left.clamp(-HALF, HALF);
            let from = body.feet;
            body.feet = climb_by(collider, body.x, from, piece);
            left = if body.feet == from + piece { left - piece } else { 0 };
            touched = collider.touches_hazard(body.x, body.feet);
        }
        let holds = collider.on_ladder(body.x, body.feet);
        let stands = collider.is_supported(body.x, body.feet);
        if !holds || stands && body.vy >= 0 {
            // A ladder gives no momentum.
            (body.vx, body.vy) = (0, 0);
            body.footing = if stands { Footing::Ground } else { Footing::Air };
        }
        touched
    }
}

/// The feet after climbing by up to half a tile. The climb ends on top of the ladder, or of a
/// platform that caps it.
fn climb_by(collider: &Collider<'_>, x: Fixed, feet: Fixed, dy: Fixed) -> Fixed {
    if dy > 0 {
        let one_ways = !collider.ladder_underfoot(x, feet + dy);
        return collider.ground(x, feet, dy, one_ways).map_or(feet + dy, |ground| ground.y);
    }
    let reached = collider.ceiling(x, feet, -dy).unwrap_or(feet + dy);
    let top = cell_of(feet - 1) * TILE;
    if reached < top && !collider.on_ladder(x, top) { top } else { reached }
}
