//! A route down is a chain of falls, and each landing loses the body its speed. So it flies past those that it can.

use super::leg::{Hop, Leg, Stage};
use super::searching::LOOK;
use super::{Follower, Scene};
use crate::base::fixed::TILE;
use crate::platformer::graph::{Cost, TICK};
use crate::platformer::prover::Cursor;
use crate::platformer::terrain::SpotId;

/// It tries this many of the landings after the one that it is bound for, one a tick.
pub(super) const SHORTCUTS: u8 = 3;
/// In cells: the least fall that is worth it, and the longest walk that it may replace.
const LEAST_DEPTH: i32 = 5;
const LONGEST_WALK: u32 = 8;

impl Follower {
    #[inline(never)]
    pub(super) fn look_for_shortcut(&mut self, scene: &mut Scene<'_>) {
        let Leg::Move(attempt) = self.leg else { return };
        if self.afford(scene.navigator, LOOK).most < LOOK.most {
            return;
        }
        // Only a proven link is known to have the room for error that a margin asks for.
        let is_bold = !self.is_unsure(&scene.navigator.graph);
        let hop = is_bold.then(|| self.later_hop(scene, attempt.landing, attempt.shortcuts)).flatten();
        let Some((hop, before)) = hop else {
            return self.leg.amend(|attempt| attempt.shortcuts = SHORTCUTS);
        };
        let terrain = &scene.navigator.graph.terrain;
        let body = self.tracker.state.body;
        let is_deep =
            terrain.spot(hop.landing).is_some_and(|spot| spot.feet - body.feet >= LEAST_DEPTH * TILE);
        let aim = terrain
            .spot(hop.take_off)
            .filter(|_| is_deep)
            .and_then(|spot| self.aim(scene, (spot, body.cell()), &hop));
        let left = attempt.done.map_or(0, |done| done.ticks_left(&attempt.script));
        if aim.and_then(|aim| self.search(scene, aim, (&[], Cursor::default()), LOOK)).is_some()
            && let Leg::Move(shortcut) = self.leg
            && let Some(after) = self.cost_from(scene, shortcut.landing)
            && after.saturating_add(Cursor::default().ticks_left(&shortcut.script) * TICK)
                < before.saturating_add((left + 2) * TICK)
        {
            self.link.iter_mut().for_each(|link| link.to = hop.landing.cell());
            return self.leg.amend(|own| (own.has_left, own.kind) = (true, attempt.kind.and(own.kind)));
        }
        self.leg = Leg::Move(attempt);
        self.leg.amend(|attempt| attempt.shortcuts += 1);
    }

    fn cost_from(&self, scene: &mut Scene<'_>, spot: SpotId) -> Option<Cost> {
        Some(scene.navigator.known_route(&self.plan?.goal, self.avoided(), spot)?.first.cost)
    }

    /// The hop after so many more from a landing, if they all go down, and what the route from that landing costs.
    fn later_hop(&self, scene: &mut Scene<'_>, mut at: SpotId, skipped: u8) -> Option<(Hop, Cost)> {
        let goal = self.plan.filter(|plan| plan.is_proven && plan.reaches)?.goal;
        let mut found = None::<(Hop, Cost)>;
        for _ in 0..=skipped {
            let route = scene.navigator.known_route(&goal, self.avoided(), at)?;
            let first = route.first;
            let second = route.second?;
            let landing = route.first.landing?;
            let is_down = landing.cell().row > at.cell().row
                && first.leg_end.place().abs_diff(at.place()) <= LONGEST_WALK;
            let hop = Hop {
                take_off: first.leg_end,
                landing,
                onward: second.leg_end,
                beyond: second.landing,
                stage: Stage::Approach,
            };
            found = Some((hop, found.map_or(first.cost, |earlier| earlier.1)));
            at = (is_down && first.is_proven).then_some(landing)?;
        }
        found
    }
}
