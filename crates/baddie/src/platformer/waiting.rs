//! Where to wait for a target that no route leads to.

use super::avoided::{Avoided, is_avoided};
use super::field::Search;
use super::goal::{Goal, can_stop};
use super::graph::flood::Flood;
use super::graph::gaits::{Cost, NodeId};
use super::graph::spots::{Side, SpotId};
use super::navigator::Fields;
use super::{Graph, Navigator};
use crate::fixed::{Fixed, TILE, hypotenuse};

/// One-way drops can part a crowd into regions that each reach different places.
const MOST_REGIONS: usize = 16;

/// The last floods that avoided no link. They outlive goals, since a crowd shut out by one wall would
/// otherwise flood the level from each surface whenever its target moved.
#[derive(Clone, Default)]
pub(super) struct Outside {
    flood: Flood,
    regions: Vec<Region>,
    /// The index of the region to replace next.
    oldest: usize,
}

#[derive(Clone, Default)]
struct Region {
    reached: Vec<bool>,
    size: usize,
    /// The stamp of the graph that it holds for.
    stamp: u64,
    /// The last point asked about, and its nearest spot to that.
    nearest: ((Fixed, Fixed), Option<SpotId>),
}

impl Outside {
    fn nearest(
        &mut self,
        graph: &Graph,
        fields: &mut Fields,
        starts: &[(NodeId, Cost)],
        goal: &Goal,
    ) -> Option<SpotId> {
        let nodes = starts.iter().map(|start| start.0);
        // All that they lead to is then in the region, so its nearest is theirs if they can get there.
        let around = self.regions.iter_mut().filter(|region| {
            region.stamp == graph.stamp() && nodes.clone().all(|node| region.reached[node as usize])
        });
        if let Some(region) = around.min_by_key(|region| region.size) {
            if region.nearest.0 != goal.centre {
                region.nearest = (goal.centre, nearest_in(graph, &region.reached, goal));
            }
            let nearest = region.nearest.1?;
            let way = fields.get(graph, &Goal::rest_at(graph, nearest)).best(graph, starts, u32::MAX);
            if let Search::Found { .. } = way {
                return Some(nearest);
            }
        }
        self.nearest_from(graph, nodes, goal, &fields.avoided)
    }

    fn nearest_from(
        &mut self,
        graph: &Graph,
        starts: impl IntoIterator<Item = NodeId>,
        goal: &Goal,
        avoided: &[Avoided],
    ) -> Option<SpotId> {
        self.flood.spread(graph, starts, |link| !is_avoided(avoided, graph, link));
        let nearest = nearest_in(graph, &self.flood.reached, goal);
        if avoided.is_empty() {
            self.keep_flood(graph, (goal.centre, nearest));
        }
        nearest
    }

    fn keep_flood(&mut self, graph: &Graph, nearest: ((Fixed, Fixed), Option<SpotId>)) {
        let index =
            self.regions.iter().position(|region| region.stamp != graph.stamp()).unwrap_or_else(|| {
                if self.regions.len() < MOST_REGIONS {
                    self.regions.push(Region::default());
                    return self.regions.len() - 1;
                }
                let next = (self.oldest + 1) % MOST_REGIONS;
                std::mem::replace(&mut self.oldest, next)
            });
        let region = &mut self.regions[index];
        region.reached.clone_from(&self.flood.reached);
        region.size = region.reached.iter().filter(|&&reached| reached).count();
        (region.stamp, region.nearest) = (graph.stamp(), nearest);
    }
}

impl Navigator {
    /// Of the places to rest that `options` lead to, the nearest to a goal that they do not.
    pub(super) fn nearest(&mut self, goal: &Goal) -> Option<SpotId> {
        let Self { graph, options, fields, outside, .. } = self;
        // Everyone who can stop on one surface shares one answer.
        let surface_of = |node: NodeId| graph.spots.surface_id(graph.gaits.spot(node));
        let nodes = options.iter().map(|option| option.0);
        let stop = nodes.clone().find(|&node| can_stop(graph, node));
        let Some(node) = stop.filter(|&stop| nodes.clone().all(|node| surface_of(node) == surface_of(stop)))
        else {
            return outside.nearest(graph, fields, options, goal);
        };
        let spot = graph.gaits.spot(node);
        // An avoided run cuts a surface in two, so each spot then has its own answer.
        let surface = if fields.avoided.is_empty() { surface_of(node) } else { spot };
        if let Some(known) = fields.get(graph, goal).fallbacks.iter().find(|known| known.0 == surface) {
            return Some(known.1);
        }
        let nearest = outside.nearest(graph, fields, &[(graph.gaits.at_rest(spot), 0)], goal)?;
        fields.get(graph, goal).fallbacks.push((surface, nearest));
        Some(nearest)
    }
}

fn nearest_in(graph: &Graph, reached: &[bool], goal: &Goal) -> Option<SpotId> {
    let mut best = (i64::MAX, None);
    for id in graph.spots.ids().filter(|&id| reached[graph.gaits.at_rest(id) as usize]) {
        let spot = &graph.spots[id];
        if i64::from(spot.x - goal.centre.0).abs() >= best.0 {
            continue;
        }
        let distance = hypotenuse(spot.x - goal.centre.0, spot.feet - goal.centre.1);
        if distance < best.0 {
            let distance = distance + if is_precarious(graph, id) { 2 * i64::from(TILE) } else { 0 };
            best = if distance < best.0 { (distance, Some(id)) } else { best };
        }
    }
    best.1
}

/// Whether a body waiting here would hang over a drop or brush a hazard.
pub(super) fn is_precarious(graph: &Graph, id: SpotId) -> bool {
    [-1, 1].into_iter().any(|direction| {
        let end = graph.spots.end(id, direction);
        let overhang = if end.side(direction) == Side::Lip { graph.motor().physics.half_width } else { 0 };
        end.side(direction) != Side::Wall && (end.x - graph.spots[id].x).abs() < overhang + TILE / 16
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platformer::{Body, Motor};
    use crate::{Level, Rng, Tile};

    #[test]
    fn a_shared_flood_gives_what_a_flood_of_ones_own_does() {
        let (mut rng, motor) = (Rng::new(1), Motor::new(&Body::default(), 60).unwrap());
        for _ in 0..12 {
            let mut level = Level::new(30, 24).unwrap();
            for _ in 0..70 {
                let tile = [Tile::Solid, Tile::Solid, Tile::OneWay, Tile::Ladder][rng.below(4) as usize];
                level.set([rng.below(30) as i32, rng.below(24) as i32], tile).unwrap();
            }
            let mut navigator = Navigator::new(&level, &motor);
            for turn in 1..300 {
                if turn % 100 == 0 {
                    level.set([rng.below(30) as i32, rng.below(24) as i32], Tile::Solid).unwrap();
                    navigator.update(&level);
                }
                let count = navigator.graph.spots.ids().end;
                let goal = Goal::rest_at(&navigator.graph, rng.below(4) * (count / 4));
                navigator.options = Vec::from_iter((0..=rng.below(2)).map(|_| (rng.below(count), 0)));
                let starts = navigator.options.iter().map(|option| option.0);
                let alone = Outside::default().nearest_from(&navigator.graph, starts, &goal, &[]);
                assert_eq!(navigator.nearest(&goal), alone);
            }
        }
    }
}
