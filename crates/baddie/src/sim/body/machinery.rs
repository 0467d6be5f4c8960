//! What a level's moving parts do to bodies, beyond their motors' steps.

use super::Frame;
use crate::base::fixed::TILE;
use crate::base::rect::Rect;
use crate::platformer::{BodyState, Motor};
use crate::{Death, Footing, Level, Tile};

/// How far from a floor a game's controller may leave the feet that stand on it.
const TOUCH: i32 = TILE / 64;

impl Frame {
    pub fn rides(&self, level: &Level, (mover, deck): (usize, Rect)) -> bool {
        let Self::Platformer { motor, state, .. } = self else { return false };
        (state.feet - deck.top).abs() <= TOUCH
            && motor.deck_of(level, level.tick(), state, TOUCH).is_some_and(|(block, _)| block == mover)
    }
}

/// Stands a body that has just been placed on any block whose top is in its cell.
pub(in crate::sim) fn on_deck(motor: &Motor, level: &Level, body: BodyState) -> BodyState {
    let deck = level.machinery().filter(|_| body.footing != Footing::Ground).and_then(|machinery| {
        machinery.deck(motor.rect_at(body.x, body.feet - TILE / 2 + TOUCH), TILE / 2, machinery.tick())
    });
    let standing = deck.map(|(_, deck)| motor.still(body.x, deck.top, Footing::Ground));
    standing.filter(|standing| motor.fits(level, standing)).unwrap_or(body)
}

/// The spring that has just thrown a body: it is rising faster than it was, and has yet to leave the floor.
#[inline]
pub(in crate::sim) fn spring_of(
    motor: &Motor,
    level: &Level,
    before: &BodyState,
    after: &BodyState,
) -> Option<usize> {
    let machinery =
        level.machinery().filter(|_| after.footing == Footing::Air && after.vy < before.vy.min(0))?;
    let spring = machinery.springs().iter().position(|spring| spring.at == after.cell())?;
    let is_down = motor.collider(level).ground(after.x, after.feet - TOUCH, 2 * TOUCH, true).is_some()
        || machinery.deck(motor.rect_at(after.x, after.feet), TOUCH, machinery.tick() + 1).is_some();
    is_down.then_some(spring)
}

/// What a box has flown into, so many ticks on from the level's.
#[inline]
pub(in crate::sim) fn crash(level: &Level, rect: Rect, ticks_on: u64) -> Option<Death> {
    let machinery = level.machinery()?;
    let meets = |tile| machinery.overlaps(rect, tile, machinery.tick() + ticks_on);
    if meets(Tile::Solid) { Some(Death::Terrain) } else { meets(Tile::Hazard).then_some(Death::Hazard) }
}
