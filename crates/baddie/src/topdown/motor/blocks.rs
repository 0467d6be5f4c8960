//! What a level's movers and timed tiles do to a body. They move first, and the body then moves among them.

use super::{BodyState, Motor};
use crate::base::fixed::Fixed;
use crate::base::rect::Rect;
use crate::level::Planes;
use crate::level::machinery::Machinery;
use crate::topdown::collider::{Collider, GRAZE};
use crate::topdown::sweep::plus;
use crate::{Death, Facing, Intent, Tile};

impl Motor {
    #[inline(never)]
    pub(super) fn advance_among(
        &self,
        (collider, machinery): (&Collider<'_>, &Machinery),
        body: &mut BodyState,
        intent: Intent,
    ) -> Option<Death> {
        let tick = machinery.tick();
        let start = self.rect(body.centre);
        for (index, _) in machinery.near(start).filter(|(_, block)| block.tile == Tile::Solid) {
            let rect = self.rect(body.centre);
            if let Some(block) = machinery.rect(index, tick + 1).filter(|it| it.overlaps(rect.grown(-GRAZE)))
                && let Some(by) = way_out(collider, rect, machinery.rect(index, tick), block)
            {
                (body.centre, body.stride, body.carried) = (plus(body.centre, by), None, 0);
            }
        }
        let pushed = self.rect(body.centre).grown(-GRAZE);
        if machinery.overlaps(pushed, Tile::Solid, tick + 1) {
            return Some(Death::Crushed);
        }
        let death = self.advance_alone(collider, body, intent);
        let is_cut = machinery.overlaps(self.rect(body.centre).grown(-GRAZE), Tile::Hazard, tick + 1)
            || collider.level.any_wrapped(Planes::HAZARD, pushed.cells());
        death.or(is_cut.then_some(Death::Hazard))
    }
}

/// The shortest move out of a block that there is room for. A mover pushes only from the sides that it came at, and
/// tiles that appear push no further than the body is long.
fn way_out(collider: &Collider<'_>, rect: Rect, before: Option<Rect>, block: Rect) -> Option<[Fixed; 2]> {
    let depth = |block: Rect, way: Facing| {
        let (low, high) = rect.span(way.axis());
        let (near, far) = block.span(way.axis());
        if way.sign() > 0 { far - low } else { high - near }
    };
    let before = before.filter(|before| !before.overlaps(rect.grown(-GRAZE)));
    let is_open = |&way: &Facing| {
        let (low, high) = rect.span(way.axis());
        let length = depth(block, way);
        before.map_or(length <= high - low, |before| depth(before, way) <= GRAZE)
            && collider.room_in_terrain(rect, way, length) == length
    };
    let way = Facing::ALL.iter().copied().filter(is_open).min_by_key(|&way| depth(block, way))?;
    Some(way.times(depth(block, way)))
}
