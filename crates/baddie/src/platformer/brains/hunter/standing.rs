//! Where a platformer hunter comes to rest among its pack.

use super::Hunter;
use crate::base::fixed::{Fixed, TILE};
use crate::brain::nav_graph::Place;
use crate::brain::pack::{Berth, Stand};
use crate::platformer::Graph;
use crate::platformer::terrain::{Side, Spot, side_index};
use crate::tactics::judgement::{Approach, Task};
use crate::{Footing, Observation, Target};

/// It asks its pack for a berth from this many cells away, and may be given one within so many.
const NEAR: usize = 8;
const ROOM: usize = 12;
/// It has stepped aside once it is this near to the place.
const THERE: Fixed = TILE / 16;

fn spot_of<'a>(graph: &'a Graph, body: &Observation) -> Option<&'a Spot> {
    graph.terrain.spot_of(&graph.motor().still(body.x, body.feet(), body.footing))
}

impl Hunter {
    /// Where it means to come to rest, if that is a short walk or climb away, or else where it is.
    pub(super) fn stand(&self, graph: &Graph, me: &Observation, task: &Task) -> Option<Stand> {
        let own = spot_of(graph, me)?;
        let is_ladder = own.id.is_ladder();
        let axis = usize::from(own.id.is_ladder());
        let centred = |length: Fixed| length - [0, me.half_height][axis];
        let room = [-1, 1].map(|way| centred(end_of_room(graph, own, way)));
        let pause = Stand {
            is_ladder,
            mark: me.centre()[axis],
            ground: me.feet(),
            room,
            standoff: 0,
            surrounds: false,
            is_pause: true,
        };
        let plan = self
            .follower
            .plan
            .as_ref()
            .filter(|plan| !plan.goal.is_any_rest() && !self.judgement.is_diverted());
        let end = plan.and(self.follower.last_mark());
        // It closes in on a body itself, and not on the end of its route there.
        let landing =
            self.anticipation.believed.filter(|_| end.is_some() && plan.is_some_and(|plan| plan.reaches));
        let landing = landing.map(|landing| [landing.at.0, landing.at.1][axis]);
        let stand = match (task, end) {
            (Task::Approach(Approach { body, gap, is_near, is_opponent }), _)
                if *is_near || landing.is_some() =>
            {
                Stand {
                    mark: centred(landing.unwrap_or([body.x, body.feet()][axis])),
                    ground: end.map_or(me.feet(), |end| end[1]),
                    standoff: [me.half_width + body.half_width, me.half_height][axis] + gap,
                    surrounds: *is_opponent
                        && !is_ladder
                        && body.footing == Footing::Ground
                        && body.velocity == [0; 2],
                    is_pause: false,
                    ..pause
                }
            }
            (_, Some(end)) => {
                let body = landing.filter(|_| matches!(task.target(), Target::Body(_)));
                Stand { mark: centred(body.unwrap_or(end[axis])), ground: end[1], is_pause: false, ..pause }
            }
            (_, None) => pause,
        };
        Some(if (stand.mark - pause.mark).abs() <= NEAR as Fixed * TILE { stand } else { pause })
    }

    /// The place to head for while it steps aside. Once it is there, it holds its ground until its pack next meets.
    pub(super) fn step_aside(&mut self, graph: &Graph, me: &Observation) -> Option<Place> {
        let Berth::Aside(place) = self.judgement.berth()? else { return None };
        let own = spot_of(graph, me);
        let axis = usize::from(me.footing == Footing::Ladder);
        let left = place - me.centre()[axis];
        let Some(own) = own.filter(|_| left.abs() > THERE || me.velocity[axis].abs() > TILE / 2) else {
            self.judgement.set_berth(own.map(|_| Berth::Short(NEAR as Fixed * TILE)));
            return None;
        };
        let off = |spot: &&Spot| ([spot.x, spot.feet - me.half_height][axis] - place).abs();
        let ends = [-1, 1].map(|way| end_of_room(graph, own, way) - [0, me.half_height][axis]);
        // The ground may have changed, or it may have been moved, since it was told.
        if !(ends[0]..=ends[1]).contains(&place) {
            self.judgement.set_berth(None);
            return None;
        }
        graph.terrain.along(own, left.signum()).take(ROOM + 1).min_by_key(off).map(|spot| spot.id.into())
    }
}

/// The furthest x from a spot where a body can stand with its centre over the ground, or the furthest feet on a ladder.
fn end_of_room(graph: &Graph, spot: &Spot, way: i32) -> Fixed {
    let end = graph.terrain.end(spot, way, ROOM);
    if spot.id.is_ladder() {
        return end.ends[side_index(way)] - way * TILE / 8;
    }
    let inset = match end.side(way) {
        Side::Lip => graph.motor().physics.half_width + TILE / 16,
        Side::Hazard => TILE / 8,
        Side::Open(_) | Side::Wall => 0,
    };
    let edge = end.span[side_index(way)] - way * inset;
    if (edge - end.x) * way < 0 { end.x } else { edge }
}
