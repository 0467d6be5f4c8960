//! How a walker sees moving parts: standing still where they are now, and from the one that it rides.

use super::trial::Trial;
use crate::base::fixed::{Fixed, TILE};
use crate::base::rect::Rect;
use crate::level::machinery::Machinery;
use crate::platformer::BodyState;
use crate::{Death, Footing, Intent, Observation, Tile};

/// A body this near to the top of a block is on it, in a trial and in a game's own physics.
const GRIP: Fixed = TILE / 64;
const SLACK: Fixed = TILE / 6;

impl Trial<'_> {
    /// An observed body.
    pub fn read(&self, seen: &Observation) -> BodyState {
        let body = self.motor.read(self.level, seen);
        let Some(parts) = self.parts.filter(|_| seen.footing == Footing::Ground) else { return body };
        let standing = BodyState { footing: Footing::Ground, vy: 0, ..body };
        let deck = self.motor.deck_of(self.level, parts.tick(), &standing, SLACK);
        deck.map_or(body, |(_, deck)| BodyState { feet: deck.top, ..standing })
    }

    /// The block that a body stands on, or the timed tiles that are about to appear under it, and where that is.
    #[inline]
    pub(super) fn deck(&self, body: &BodyState) -> Option<(usize, Rect)> {
        let tick = self.parts?.tick();
        let appears =
            || self.motor.deck_of(self.level, tick + 1, body, GRIP).filter(|deck| !self.is_mover(deck.0));
        self.motor.deck_of(self.level, tick, body, GRIP).or_else(appears)
    }

    /// The same, if it moves.
    #[inline]
    pub(super) fn ride(&self, body: &BodyState) -> Option<(usize, Rect)> {
        self.deck(body).filter(|&(index, _)| self.is_mover(index))
    }

    fn is_mover(&self, block: usize) -> bool {
        block < self.level.movers().len()
    }

    /// How far the floor carries a body in a tick.
    #[inline]
    pub(super) fn belt(&self, body: &BodyState) -> Fixed {
        let parts = self.parts.filter(|_| body.footing == Footing::Ground);
        parts.and_then(|parts| parts.belt_under(self.motor.rect_at(body.x, body.feet), GRIP)).unwrap_or(0)
    }

    /// Whether a body that moved so far sideways would be in a solid block.
    #[inline]
    pub(super) fn meets_block(&self, body: &BodyState, by: Fixed) -> bool {
        let rect = self.motor.rect_at(body.x + by, body.feet).grown(-GRIP / 2);
        self.parts.is_some_and(|parts| parts.overlaps(rect, Tile::Solid, parts.tick()))
    }

    /// A step, after which the block that the body is on goes back to where it was, and takes the body with it.
    pub(super) fn step_among(
        &self,
        parts: &Machinery,
        body: &mut BodyState,
        intent: Intent,
    ) -> Option<Death> {
        let before = self.deck(body).map(|deck| deck.0);
        let tick = parts.tick();
        let death = self.motor.step(self.level, body, intent);
        if let Some((index, to)) = self.motor.deck_of(self.level, tick + 1, body, GRIP)
            && let Some(from) = parts.rect(index, tick)
        {
            body.x -= if before == Some(index) { to.left - from.left } else { 0 };
            body.feet = from.top;
        }
        death
    }

    /// Where a body on a conveyor gets to before it can hold its ground.
    pub(super) fn stem(&self, mut body: BodyState) -> Option<BodyState> {
        let drift = |body: &BodyState| (body.vx + self.belt(body)).signum();
        let way = drift(&body);
        for _ in self.ticks() {
            let next = self.step(body, -way, false)?;
            if drift(&next) != way || way == 0 || next.x == body.x {
                return Some(body);
            }
            body = Some(next).filter(|next| next.footing == Footing::Ground)?;
        }
        Some(body)
    }
}
