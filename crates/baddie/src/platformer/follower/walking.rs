//! Steers along a surface or a ladder, never faster than it can stop before the ground ends.

use super::leg::{Leg, Stage, Walk};
use super::planning::REFRESH;
use super::{FailedLink, Follower, Scene};
use crate::base::fixed::{Fixed, HALF, TILE, from_tiles, to_tiles};
use crate::brain::pack::Berth;
use crate::platformer::graph::Ending;
use crate::platformer::navigator::Scope;
use crate::platformer::prover::{AT_REST, can_stop};
use crate::platformer::table::MoveTable;
use crate::platformer::terrain::Spot;
use crate::platformer::{BodyState, Move};
use crate::{Footing, Intent, Observation};

/// It looks for a move from this far before the link's own start, and as far again as it needs to stop.
const LOOK_AHEAD: Fixed = 3 * TILE - TILE / 4;
/// In a game's own physics, a body that has stopped stays put within this distance of its mark.
const SETTLED: Fixed = TILE / 4;
/// The gap that a game may keep between two bodies that collide.
const SKIN: Fixed = TILE / 16;

impl Follower {
    /// The input for a tick on which there is nothing to decide, as on most.
    #[inline(always)]
    pub(super) fn go_on_walking(&self, scene: &Scene<'_>, walk: &Walk) -> Option<Intent> {
        let is_due = self.ticks_since_plan.is_multiple_of(REFRESH)
            && (scene.navigator.budget.is_limited()
                || walk.hop.is_some_and(|hop| hop.stage == Stage::FromRest));
        if is_due || !self.is_current(scene) {
            return None;
        }
        let body = &self.tracker.state.body;
        let table = &scene.navigator.graph.table;
        let intent = steer(table, walk, body, scene, 0);
        let is_plain = body.footing == if walk.is_ladder { Footing::Ladder } else { Footing::Ground };
        let is_closing = walk.closing.is_some() && scene.destination.goal.holds(body);
        let is_quiet = if intent.x != 0.0 || intent.y != 0.0 {
            (body.vx != 0 || body.vy != 0) && self.doing.is_some() != is_closing
        } else {
            self.doing.is_none() && body.vx == 0
        };
        (is_plain && is_quiet && !is_at_take_off(table, walk, body) && !self.needs_care(scene, walk))
            .then_some(intent)
    }

    /// `None` if it has begun a move instead.
    pub(super) fn walk(&mut self, scene: &mut Scene<'_>, spot: &Spot) -> Option<Intent> {
        let body = self.tracker.state.body;
        if let Leg::Walk(walk) = &self.leg {
            let table = &scene.navigator.graph.table;
            // Stopping is slow with inertia, so it keeps looking for a move that needs no stop.
            let looks_again = walk.hop.is_some_and(|hop| hop.stage == Stage::FromRest)
                && !table.ground.is_instant
                && body.vx != 0
                && self.ticks_since_plan.is_multiple_of(REFRESH);
            if looks_again || is_at_take_off(table, walk, &body) {
                self.take_off(scene, spot);
            }
        }
        let table = &scene.navigator.graph.table;
        let walk = match self.leg {
            Leg::Walk(walk) => walk,
            Leg::Move(_) => return None,
            Leg::None => {
                self.doing = None;
                return self.brake(scene);
            }
        };
        let near = self.tracker.drift.as_ref().map_or(0, |drift| drift.nearest(table));
        // A body that coasts on further than expected would otherwise go to and fro for ever.
        let has_stopped = near > 0 && self.doing.is_none() && walk.hop.is_none() && walk.closing.is_none();
        let intent = steer(table, &walk, &body, scene, if has_stopped { near.max(SETTLED) } else { near });
        let is_still = intent == Intent::default() && body.vx.abs() <= AT_REST;
        let is_closing = walk.closing.is_some() && scene.destination.goal.holds(&body);
        let is_waiting = walk.hop.is_none_or(|hop| hop.stage == Stage::Held);
        self.doing = (!(is_still && is_waiting || is_closing)).then_some(if walk.is_ladder {
            Move::Climb
        } else {
            Move::Walk
        });
        if is_still && walk.hop.is_some_and(|hop| hop.stage == Stage::FromRest) {
            self.take_off_from_rest(scene, spot);
            return (!matches!(self.leg, Leg::Move(_))).then_some(intent);
        } else if self.is_loose(scene.navigator) && self.is_stuck(scene, spot, intent) {
            return (!matches!(self.leg, Leg::Move(_))).then(Intent::default);
        } else if self.needs_care(scene, &walk) && !self.can_stop_after(scene, Some(intent)) {
            // The ground is not as the navigator has it.
            if scene.navigator.is_behind(scene.level) && !scene.navigator.budget.is_frozen {
                scene.navigator.take_level(scene.level);
            }
            return self.brake(scene);
        }
        Some(intent)
    }

    /// `None` if it is too late for that, and it has begun a move instead.
    fn brake(&mut self, scene: &mut Scene<'_>) -> Option<Intent> {
        let body = self.tracker.state.body;
        if body.footing == Footing::Ground && body.vx != 0 && !self.can_stop(scene) {
            self.recover(scene);
        }
        let axis = if body.footing == Footing::Ladder {
            0.0
        } else {
            scene.navigator.graph.table.ground.halt(body.vx)
        };
        (!matches!(self.leg, Leg::Move(_))).then_some(Intent::new(axis, 0.0))
    }

    /// Whether the table is not enough to show that the next step is safe.
    #[inline(always)]
    fn needs_care(&self, scene: &Scene<'_>, walk: &Walk) -> bool {
        let body = &self.tracker.state.body;
        let ground = &scene.navigator.graph.table.ground;
        let is_racing = walk.closing.is_some() && scene.destination.goal.ending == Ending::Flying;
        let is_near_edge = || {
            let speed = to_tiles(body.vx).abs() + ground.first_tick;
            let room = from_tiles(1.25 * ground.stopping_distance(speed) + 2.0 * speed);
            body.x - room <= walk.limits[0] && body.vx <= 0 || body.x + room >= walk.limits[1] && body.vx >= 0
        };
        let is_exact = ground.is_instant && ground.is_proportional;
        !walk.is_ladder
            && !is_racing
            && (scene.navigator.is_behind(scene.level) || !is_exact && is_near_edge())
    }

    pub(super) fn can_stop(&self, scene: &Scene<'_>) -> bool {
        self.tracker.state.body.footing == Footing::Ladder || self.can_stop_after(scene, None)
    }

    fn can_stop_after(&self, scene: &Scene<'_>, intent: Option<Intent>) -> bool {
        let graph = &scene.navigator.graph;
        let motor = if self.is_unsure(graph) { &graph.wary } else { graph.motor() };
        let mut state = self.tracker.state.clone();
        intent.is_none_or(|intent| motor.advance(scene.level, &mut state, intent).is_none())
            && can_stop(scene.level, motor, (&graph.table, &graph.terrain), &mut state).0
    }

    /// Whether it is held up by a body that the game does not let it into. That is not being stuck.
    #[inline(always)]
    pub fn leans_on(&mut self, me: &Observation, other: &Observation) -> bool {
        let Leg::Walk(walk) = &mut self.leg else { return false };
        let is_held = walk.stuck_for > 0.0 && walk.hop.is_none() && self.tracker.state.body.vx == 0;
        let leans = is_held && me.rect().grown(SKIN).overlaps(other.rect());
        if leans {
            walk.stuck_for = f32::MIN_POSITIVE;
        }
        leans
    }

    /// Whether something that the level does not show is in the way. It tries a hop, and then gives up.
    fn is_stuck(&mut self, scene: &mut Scene<'_>, spot: &Spot, intent: Intent) -> bool {
        let body = self.tracker.state.body;
        let elapsed = self.tracker.elapsed();
        let graph = &scene.navigator.graph;
        let Leg::Walk(walk) = &mut self.leg else { return false };
        let second = graph.motor().tick_rate() as f32;
        let way = if walk.is_ladder { intent.y } else { intent.x };
        let enough = (graph.table.ground.top_speed * 2).clamp(1, TILE / 8);
        let offset = if walk.is_ladder { walk.to[1] - body.feet } else { walk.to[0] - body.x };
        if way == 0.0 || (body.x - walk.stuck_at[0]).abs().max((body.feet - walk.stuck_at[1]).abs()) > enough
        {
            (walk.stuck_at, walk.stuck_for) = ([body.x, body.feet], 0.0);
            return false;
        }
        let before = walk.stuck_for;
        walk.stuck_for += elapsed;
        let passes = |share: f32| before < share * second && before + elapsed >= share * second;
        let direction = if way < 0.0 { -1 } else { 1 };
        let next = spot.next(direction).and_then(|id| graph.terrain.spot(id)).copied();
        if passes(0.25) && offset.abs() <= HALF {
            // It is as near as it can get.
            (walk.to, walk.closing) = ([body.x, body.feet], None);
        } else if passes(0.25) && !walk.is_ladder {
            let ahead = if (spot.x - body.x) * direction > HALF { Some(*spot) } else { next };
            return ahead.is_some_and(|ahead| self.hop_to(scene, [spot, &ahead]));
        } else if passes(1.0) {
            let kind = if walk.is_ladder { Move::Climb } else { Move::Walk };
            let to = next.unwrap_or(*spot).id.cell();
            self.fail(
                scene.navigator,
                FailedLink { from: spot.id.cell(), to, kind, failures: 1 },
                Scope::Step,
            );
            // A link that ended short of its mark has failed too, if the rest of the way is blocked.
            let is_short = |last: &mut FailedLink| {
                last.to.row == to.row && (last.to.column - spot.id.cell().column) * direction > 0
            };
            if let Some(last) = self.last_link.take_if(is_short) {
                self.fail(scene.navigator, FailedLink { failures: 2, ..last }, Scope::Link);
            }
            return true;
        }
        false
    }
}

#[inline(always)]
fn is_at_take_off(table: &MoveTable, walk: &Walk, body: &BodyState) -> bool {
    if walk.hop.is_none_or(|hop| hop.stage != Stage::Approach) {
        return false;
    } else if walk.is_ladder {
        return (walk.to[1] - body.feet).abs() <= LOOK_AHEAD;
    }
    let ground = &table.ground;
    let dx = walk.to[0] - body.x;
    let stop = if ground.is_instant {
        0
    } else {
        from_tiles(1.25 * ground.stopping_distance(to_tiles(body.vx).abs()))
    };
    dx.abs() <= LOOK_AHEAD + stop + 3 * body.vx.abs()
}

/// It is content within `near` of its mark.
#[inline(always)]
fn steer(table: &MoveTable, walk: &Walk, body: &BodyState, scene: &Scene<'_>, near: Fixed) -> Intent {
    let destination = scene.destination;
    let mut to = walk.to;
    if let Some(berth) = scene.berth.filter(|_| walk.hop.is_none()) {
        to[usize::from(walk.is_ladder)] = stop_for(berth, walk, body, scene);
    } else if let Some([least, most]) = walk.closing {
        let goal = &destination.goal;
        let way = i32::from(body.x < goal.xs.0) - i32::from(body.x > goal.xs.1);
        if walk.is_ladder {
            to[1] = destination.at.1.min(most).max(least);
        } else if goal.ending == Ending::Flying && way != 0 {
            return Intent::new(way as f32, 0.0);
        } else {
            // It need not slow down for a body, only for what is beyond.
            let lead = if table.ground.is_instant {
                0
            } else {
                from_tiles(table.ground.stopping_distance(table.ground.speed()))
            };
            let at = destination.at.0.min(most).max(least);
            to[0] = if (at - body.x) * way > 0 {
                (at + way * lead).min(walk.limits[1].max(at)).max(walk.limits[0].min(at))
            } else {
                at
            };
        }
    }
    let off = |by: Fixed| if by.abs() <= near { 0 } else { by };
    if walk.is_ladder {
        Intent::new(
            table.ladder.toward(off(to[0] - body.x), 0),
            table.ladder.toward(off(to[1] - body.feet), 0),
        )
    } else {
        Intent::new(table.ground.toward(off(to[0] - body.x), body.vx), 0.0)
    }
}

/// The x, or on a ladder the feet, where a last walk ends for one who has been given a berth.
fn stop_for(berth: Berth, walk: &Walk, body: &BodyState, scene: &Scene<'_>) -> Fixed {
    let axis = usize::from(walk.is_ladder);
    let (x, feet) = scene.destination.at;
    let now = [body.x, body.feet][axis];
    match berth {
        Berth::Aside(centre) => centre + [0, scene.navigator.graph.motor().physics.height / 2][axis],
        Berth::Short(gap) => {
            let mark = if walk.closing.is_some() { [x, feet][axis] } else { walk.to[axis] };
            let end = walk.closing.map_or(mark, |[least, most]| mark.min(most).max(least));
            let way = (mark - now).signum();
            now + way * ((mark - now).abs() - gap).min((end - now) * way).max(0)
        }
    }
}
