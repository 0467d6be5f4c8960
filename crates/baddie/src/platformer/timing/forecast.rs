//! What a field says of the way on from a perch.

use super::{Perch, Site};
use crate::base::fixed::{Fixed, TILE, from_tiles};
use crate::platformer::graph::{Cost, TICK};
use crate::platformer::navigator::{Avoid, Field, Scope};
use crate::platformer::terrain::{Spot, SpotId};

/// A route is looked along for so many tenths of a second. Any less, and it passes turnings that would have saved it a wait.
const FORESIGHT: u32 = 80;

#[derive(Clone, Copy)]
pub(crate) struct Forecast<'a> {
    pub site: Site<'a>,
    pub field: &'a Field,
    /// The field is known up to this cost.
    pub most: Cost,
}

impl Site<'_> {
    /// The spot or the stop that stands for a perch in a field.
    pub fn node_of(&self, perch: Perch, tick: u64) -> Option<SpotId> {
        match perch {
            Perch::Spot(id) => Some(id),
            Perch::Deck(block, _) => {
                let [now, next] = [tick, tick + 1].map(|tick| self.machinery.rect(block.into(), tick));
                self.graph.stops.nearest(block.into(), [now?, next.or(now)?])
            }
            Perch::Air => None,
        }
    }

    /// Whether a part can meet a body between two places, each an x and the feet.
    pub fn is_busy_between(&self, from: [Fixed; 2], to: [Fixed; 2], flies: bool) -> bool {
        let way = self.motor.rect_at(from[0], from[1]).swept([to[0] - from[0], to[1] - from[1]]);
        let peak = from[1] - self.motor.physics.height - from_tiles(self.graph.table.highest().min(64.0));
        let way = if flies {
            way.swept([0, (peak - way.top).min(0)]).swept([TILE, 0]).swept([-TILE, 0])
        } else {
            way
        };
        self.machinery.is_busy(way.swept([TILE / 8, 0]).swept([-TILE / 8, 0]))
    }
}

impl Forecast<'_> {
    /// The cost to the goal, with time left out.
    pub fn cost(&self, node: SpotId) -> Option<Cost> {
        let entry = self.field.entry(self.site.graph, node)?;
        (entry.reaches && entry.cost <= self.most).then_some(entry.cost)
    }

    /// The same from a perch on a tick. The end of a deck that is nearer to where the route goes next is better.
    pub fn cost_on(&self, perch: Perch, tick: u64) -> Option<Cost> {
        let site = &self.site;
        let node = self.site.node_of(perch, tick)?;
        let x_of = |id: SpotId| {
            site.graph.stops.get(id).map(|stop| stop.rect.centre()[0]).or(site
                .graph
                .terrain
                .spot(id)
                .map(|spot| spot.x))
        };
        let gain = || {
            let middle = x_of(node)?;
            let next = x_of(self.field.entry(site.graph, node)?.landing?)?;
            let off = site.ledge(perch, tick)?.x - site.machinery.rect(perch.block()?, tick)?.centre()[0];
            Some(
                off / (TILE / 16) * (next - middle).signum() * site.graph.step_cost(SpotId::default()) as i32
                    / 16,
            )
        };
        Some(self.cost(node)?.saturating_add_signed(-gain().unwrap_or(0)))
    }

    /// The least that it can be from a perch.
    pub fn least(&self, perch: Perch) -> Option<Cost> {
        match perch {
            Perch::Deck(block, _) => {
                self.site.graph.stops.of_part(block.into()).filter_map(|(id, _)| self.cost(id)).min()
            }
            _ => self.cost(self.site.node_of(perch, 0)?),
        }
    }

    /// Whether a route ends on a spot.
    pub fn is_end(&self, spot: SpotId) -> bool {
        self.field.entry(self.site.graph, spot).is_some_and(|entry| entry.reaches && entry.end == spot)
    }

    /// Each step of the route from a spot or a stop, for as long as it is looked along, and whether it is a link.
    fn route(&self, from: SpotId) -> impl Iterator<Item = (SpotId, SpotId, bool)> + '_ {
        let graph = self.site.graph;
        let nearest = self.cost(from).unwrap_or(0).saturating_sub(self.site.tenths(FORESIGHT) as Cost * TICK);
        let next = move |at: SpotId| {
            let entry = self.field.entry(graph, at).filter(|entry| entry.reaches && entry.cost >= nearest)?;
            match graph.terrain.spot(at).filter(|_| entry.leg_end != at) {
                Some(spot) => Some((at, spot.next(entry.leg_end.place() - at.place())?, false)),
                None => Some((at, entry.landing?, true)),
            }
        };
        std::iter::successors(next(from), move |step| next(step.1)).take(4096)
    }

    fn is_busy(&self, (from, to, is_link): (SpotId, SpotId, bool)) -> bool {
        let at = |id: SpotId| self.site.graph.terrain.spot(id).map(|spot: &Spot| [spot.x, spot.feet]);
        at(from).zip(at(to)).is_none_or(|(from, to)| self.site.is_busy_between(from, to, is_link))
    }

    /// Whether the route from a spot keeps away from all parts for some time.
    pub fn is_clear(&self, from: SpotId) -> bool {
        !self.route(from).any(|step| self.is_busy(step))
    }

    /// What to leave out of routes, after a search from a spot or a stop has got only as far as some perches.
    pub fn obstacle(&self, from: SpotId, has_reached: impl Fn(Perch) -> bool) -> Option<Avoid> {
        let part = |id: SpotId| self.site.graph.stops.get(id).map(|stop| stop.part);
        let blocks = self.site.machinery.blocks().len() as u32;
        let is_reached = |id: SpotId| match part(id) {
            Some(part) => part >= blocks || has_reached(Perch::Deck(part as u16, 0)),
            None => has_reached(Perch::Spot(id)),
        };
        let Some(step @ (from, to, is_link)) = self.route(from).find(|step| !is_reached(step.1)) else {
            // What stopped it is further along a ride than it looks.
            return self.route(from).last().and_then(|step| part(step.1)).map(Avoid::part);
        };
        let scope = if is_link { Scope::Link } else { Scope::Step };
        let tiles =
            || self.is_busy(step).then_some(Avoid { from: from.cell(), to: to.cell(), scope, within: 0 });
        part(to).or(part(from)).map(Avoid::part).or_else(tiles)
    }
}
