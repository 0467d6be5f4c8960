//! Asks the navigator for the next leg, and decides what to do while it has no answer.

use super::leg::{Hop, Leg, Stage, Walk};
use super::{FailedLink, Follower, Plan, Scene};
use crate::base::fixed::{FAR, Fixed, TILE};
use crate::platformer::Graph;
use crate::platformer::graph::{Cost, Ending, Ends, Goal, TICK};
use crate::platformer::navigator::Route;
use crate::platformer::terrain::{Side, Spot};

/// It asks again this often though nothing has changed, so that the navigator keeps its field.
pub(super) const REFRESH: u32 = 16;
/// In parts of a second: how long it stands before it sets off on a route that is not all proven, and before it
/// sets off with none.
const FOR_PROOF: u32 = 8;
const FOR_ROUTE: u32 = 5;
/// It keeps to a move that it has begun unless another way is this much quicker.
const LOYALTY: Cost = 12 * TICK;

impl Follower {
    /// Whether the plan is for this goal on this level.
    #[inline(always)]
    pub(super) fn is_current(&self, scene: &Scene<'_>) -> bool {
        let Some(plan) = &self.plan else { return false };
        let is_recent = (self.ticks_since_plan as f32) + 0.5 < scene.plan_interval;
        (is_recent | (plan.goal == scene.destination.goal))
            & plan.is_proven
            & (plan.stamp == scene.navigator.stamp())
    }

    pub(super) fn plan_from(&mut self, scene: &mut Scene<'_>, spot: &Spot) {
        let has_leg = !matches!(self.leg, Leg::None);
        let is_current = self.is_current(scene);
        if is_current && has_leg {
            return self.keep_field(scene, spot);
        }
        let goal = self
            .searching
            .take()
            .unwrap_or(self.plan.filter(|_| is_current).map_or(scene.destination.goal, |plan| plan.goal));
        if goal == Goal::ANY_REST {
            return self.stand(scene, spot);
        }
        let second = scene.navigator.graph.motor().tick_rate();
        let avoided = self.setbacks.as_ref().map_or(&[][..], |setbacks| &setbacks.avoided);
        let is_held = matches!(self.leg, Leg::Walk(Walk { hop: Some(Hop { stage: Stage::Held, .. }), .. }));
        let has_way =
            has_leg && !is_held && self.doing.is_some() && self.plan.is_some_and(|plan| plan.goal == goal);
        scene.navigator.budget.is_patient = has_way;
        let mut answer =
            scene.navigator.prudent_route(&goal, avoided, spot.id).ok().map(|route| (goal, route));
        if answer.is_none() {
            self.searching = Some(goal);
            let earlier = self
                .plan
                .map(|plan| plan.goal)
                .filter(|&earlier| earlier != goal && earlier != Goal::ANY_REST);
            answer =
                earlier.and_then(|goal| Some((goal, scene.navigator.known_route(&goal, avoided, spot.id)?)));
            answer.take_if(|(_, route)| !route.first.reaches && route.first.landing.is_some());
        }
        let is_proven = self.searching.is_none() && answer.is_some_and(|(_, route)| route.first.is_proven);
        self.ticks_waited = if is_proven { 0 } else { self.ticks_waited.saturating_add(1) };
        let is_under_way = self.doing.is_some() || self.ticks_waited * FOR_PROOF > second;
        // An unproven route can change on any tick, and turning round each time would look like a twitch.
        let may_change = !has_leg || self.doing.is_none() || self.ticks_since_plan * 3 > second;
        match answer {
            Some((goal, route))
                if is_proven || is_under_way && (may_change || is_held && self.goes_on(&route)) =>
            {
                self.adopt(scene, spot, goal, &route);
            }
            None if !has_leg && self.ticks_waited * FOR_ROUTE >= second => self.head_for_target(scene, spot),
            _ => {}
        }
    }

    fn goes_on(&self, route: &Route) -> bool {
        matches!(self.leg, Leg::Walk(Walk { hop: Some(hop), .. }) if hop.take_off == route.first.leg_end)
    }

    /// Only a navigator with a budget forgets a field that is not asked of.
    fn keep_field(&mut self, scene: &mut Scene<'_>, spot: &Spot) {
        if let Some(plan) = self
            .plan
            .filter(|plan| self.ticks_since_plan.is_multiple_of(REFRESH) && plan.goal != Goal::ANY_REST)
        {
            scene.navigator.known_route(&plan.goal, self.avoided(), spot.id);
        }
    }

    /// Has the search for where a move lands under way before it does.
    pub(super) fn plan_ahead(&mut self, scene: &mut Scene<'_>, landing: crate::platformer::terrain::SpotId) {
        let goal = self.searching.take().unwrap_or(scene.destination.goal);
        if goal != Goal::ANY_REST && scene.navigator.graph.terrain.spot(landing).is_some() {
            self.searching = scene.navigator.route(&goal, self.avoided(), landing).is_err().then_some(goal);
        }
    }

    fn stand(&mut self, scene: &Scene<'_>, spot: &Spot) {
        let goal = Goal::ANY_REST;
        let stamp = scene.navigator.stamp();
        self.plan = Some(Plan { goal, reaches: true, end: spot.id.cell(), cost: 0, is_proven: true, stamp });
        (self.ticks_waited, self.ticks_since_plan) = (0, 0);
        if !matches!(self.leg, Leg::Move(_)) || self.can_stop(scene) {
            (self.leg, self.link) = (Leg::None, None);
        }
    }

    fn head_for_target(&mut self, scene: &Scene<'_>, spot: &Spot) {
        let graph = &scene.navigator.graph;
        let (x, feet) = scene.destination.at;
        let offset = if spot.id.is_ladder() { feet - spot.feet } else { x - spot.x };
        let end = graph.terrain.end(spot, offset.signum(), (offset.abs() / TILE).min(64) as usize);
        self.leg = Leg::Walk(walk_to(graph, spot, end));
    }

    /// A move can end a little short, where the quickest way is to go back and make it again. That could go on for
    /// ever, so it takes the route from where it should have ended.
    fn without_going_back(
        &self,
        scene: &mut Scene<'_>,
        spot: &Spot,
        goal: &Goal,
        route: &Route,
    ) -> Option<Route> {
        let FailedLink { from, to, .. } = self.last_link?;
        let terrain = &scene.navigator.graph.terrain;
        let is_near = |spot: &Spot, cell| {
            [-1, 1]
                .into_iter()
                .flat_map(|way| terrain.along(spot, way).take(8))
                .find(|spot| spot.id.cell() == cell)
                .map(|spot| spot.id)
        };
        is_near(terrain.spot(route.first.landing?)?, from)?;
        let meant = is_near(spot, to)?;
        scene.navigator.known_route(goal, self.avoided(), meant).filter(|route| route.first.reaches)
    }

    fn adopt(&mut self, scene: &mut Scene<'_>, spot: &Spot, goal: Goal, route: &Route) {
        let earlier = self.plan;
        let stamp = scene.navigator.stamp();
        self.last_link.take_if(|_| earlier.is_none_or(|plan| plan.goal != goal));
        let Route { first, second, starts_well } =
            self.without_going_back(scene, spot, &goal, route).unwrap_or(*route);
        let is_proven = first.is_proven && self.searching.is_none();
        self.plan = Some(Plan {
            goal,
            reaches: first.reaches,
            end: first.end.cell(),
            cost: first.cost,
            is_proven,
            stamp,
        });
        self.ticks_since_plan = 0;
        if let Leg::Move(attempt) = self.leg {
            let onward =
                scene.navigator.known_route(&goal, self.avoided(), attempt.landing).map(|route| route.first);
            let left = attempt.done.unwrap_or_default().ticks_left(&attempt.script) * TICK;
            let is_wanted = onward.is_some_and(|onward| {
                onward.end == first.end
                    && onward.cost.saturating_add(left) <= first.cost.saturating_add(LOYALTY)
            });
            if is_wanted || earlier.is_some_and(|plan| plan.goal == goal) || !self.can_stop(scene) {
                return;
            }
            self.link = None;
        }
        let graph = &scene.navigator.graph;
        let Some(end) = graph.terrain.spot(first.leg_end) else { return self.leg = Leg::None };
        let mut walk = walk_to(graph, spot, end);
        if let Some((landing, second)) = first.landing.and_then(|id| graph.terrain.spot(id)).zip(second) {
            let stage = if first.is_proven || starts_well { Stage::Approach } else { Stage::Held };
            walk.hop = Some(Hop {
                take_off: end.id,
                landing: landing.id,
                onward: second.leg_end,
                beyond: second.landing,
                stage,
            });
            let proof = scene.navigator.paid_proof(Ends { from: end.piece, to: landing.piece });
            if let Some(start) = proof
                .filter(|proof| proof.delay > 0 && proof.rungs == 0)
                .and_then(|proof| graph.terrain.spot(proof.start))
            {
                walk = Walk { hop: walk.hop, ..walk_to(graph, spot, start) };
            }
        } else if first.landing.is_some_and(|id| id.stop().is_some()) {
            // Only a timetable boards a part, so it goes as far as the take-off.
        } else if first.reaches && goal.ending != Ending::AtRest {
            walk.closing = Some(closing(graph, &goal, end));
        } else if first.reaches && goal.xs.0 == goal.xs.1 {
            walk.to[0] = goal.xs.0;
        }
        self.leg = Leg::Walk(match self.leg {
            Leg::Walk(old)
                if continues(
                    graph,
                    &old,
                    &walk,
                    first.reaches || earlier.is_none_or(|plan| plan.reaches),
                ) =>
            {
                old
            }
            Leg::Walk(old) => Walk { stuck_at: old.stuck_at, stuck_for: old.stuck_for, ..walk },
            _ => walk,
        });
    }
}

/// Whether to keep a walk in place of a new one.
fn continues(graph: &Graph, old: &Walk, new: &Walk, is_exact: bool) -> bool {
    let piece = |id| graph.terrain.spot(id).map(|spot| spot.piece);
    match (old.hop, new.hop) {
        (Some(old), Some(new)) => {
            old.stage == Stage::FromRest
                && new.stage != Stage::Held
                && piece(old.landing).is_some()
                && piece(old.landing) == piece(new.landing)
        }
        // It should not copy every shuffle of a player that it cannot get to.
        (None, None) => {
            let is_ground = graph.terrain.under(old.to[0], old.to[1]).is_some();
            !is_exact && is_ground && (0..2).all(|axis| (old.to[axis] - new.to[axis]).abs() <= TILE)
        }
        _ => false,
    }
}

pub(super) fn walk_to(graph: &Graph, from: &Spot, to: &Spot) -> Walk {
    let ground = &graph.table.ground;
    let look =
        if ground.is_instant { 0 } else { ground.stopping_distance(ground.speed()).min(40.0) as usize + 2 };
    let [left, right] = if from.x < to.x { [from, to] } else { [to, from] };
    let limit = |spot: &Spot, direction: i32| {
        let end = graph.terrain.end(spot, direction, look);
        if end.side(direction) == Side::Wall { direction * FAR } else { end.span[usize::from(direction > 0)] }
    };
    Walk {
        to: [to.x, to.feet],
        is_ladder: from.id.is_ladder(),
        limits: [limit(left, -1), limit(right, 1)],
        closing: None,
        hop: None,
        stuck_at: [from.x, from.feet],
        stuck_for: 0.0,
    }
}

/// The stretch of a surface or ladder that is in a goal.
fn closing(graph: &Graph, goal: &Goal, end: &Spot) -> [Fixed; 2] {
    [(-1, 0), (1, 1)].map(|(direction, side)| {
        let last = graph
            .terrain
            .along(end, direction)
            .take(4)
            .take_while(|spot| goal.includes(spot))
            .last()
            .unwrap_or(end);
        if last.id.is_ladder() {
            return last.ends[side] - direction * TILE / 8;
        }
        // With keys it cannot stop at the very lip.
        let inset = if graph.table.is_digital && last.side(direction) != Side::Wall { TILE / 8 } else { 0 };
        let edge = last.span[side] - direction * inset;
        // Only part of a slope may be at the right height.
        let is_level = |&x: &Fixed| (goal.feet.0..=goal.feet.1).contains(&last.feet_at(x));
        (0..24).map(|steps| edge - direction * steps * TILE / 16).find(is_level).unwrap_or(edge)
    })
}
