//! Where to wait for a goal that no route leads to: as near as can be without giving up the way back.

use super::{Avoid, Navigator, Route};
use crate::base::fixed::{TILE, hypotenuse};
use crate::brain::nav_graph::Unfinished;
use crate::platformer::graph::Goal;
use crate::platformer::terrain::{Spot, SpotId};

/// How far along a surface it looks for the place, in cells.
const WIDEST: usize = 64;

impl Navigator {
    /// As [`Navigator::route`], but one that does not reach its goal ends where the body can come back from.
    #[inline]
    pub(crate) fn prudent_route(
        &mut self,
        goal: &Goal,
        avoided: &[Avoid],
        from: SpotId,
    ) -> Result<Route, Unfinished> {
        let route = self.route(goal, avoided, from)?;
        if route.first.reaches || route.first.landing.is_none() {
            return Ok(route);
        }
        self.stop_short(goal, avoided, from, route)
    }

    #[inline(never)]
    fn stop_short(
        &mut self,
        goal: &Goal,
        avoided: &[Avoid],
        from: SpotId,
        whole: Route,
    ) -> Result<Route, Unfinished> {
        if !whole.first.is_proven {
            return Ok(Route { starts_well: false, ..whole });
        }
        // Those on one piece share the search for the way back to it.
        let home = Goal::rest_at(self.graph.terrain.piece(from).first().ok_or(Unfinished)?);
        if self.reaches(&home, avoided, whole.first.end)? {
            return Ok(whole);
        }
        let mut best = self.nearest_along(goal, from);
        let mut next = whole.first.landing;
        while let Some(landing) = next
            && self.reaches(&home, avoided, landing)?
        {
            best = best.min(self.nearest_along(goal, landing));
            next = self.route(goal, avoided, landing)?.first.landing;
        }
        let place = Goal::rest_at(self.graph.terrain.spot(best.1).ok_or(Unfinished)?);
        let mut route = self.route(&place, avoided, from)?;
        route.first.reaches = false;
        Ok(route)
    }

    fn reaches(&mut self, goal: &Goal, avoided: &[Avoid], from: SpotId) -> Result<bool, Unfinished> {
        let first = self.route(goal, avoided, from)?.first;
        if first.is_proven || !first.reaches { Ok(first.reaches) } else { Err(Unfinished) }
    }

    /// The best place to wait on a spot's surface or ladder, after its distance from a goal.
    fn nearest_along(&self, goal: &Goal, from: SpotId) -> (i64, SpotId) {
        let terrain = &self.graph.terrain;
        let half_width = self.graph.motor().physics.half_width;
        let rank = |spot: &Spot| {
            let penalty = if spot.is_precarious(half_width) { 2 * i64::from(TILE) } else { 0 };
            (hypotenuse(spot.x - goal.centre.0, spot.feet - goal.centre.1) + penalty, spot.id)
        };
        let along = |spot| [-1, 1].into_iter().flat_map(move |way| terrain.along(spot, way).take(WIDEST));
        terrain.spot(from).into_iter().flat_map(along).map(rank).min().unwrap_or((i64::MAX, from))
    }
}
