//! A navigator's graph as [`NavGraph`].

use super::{Avoid, Navigator, Route};
use crate::base::area::Area;
use crate::brain::nav_graph::{
    Cost, Direction, Edge, End, Estimate, NavGraph, Place, STRIDE, Scratch, Unfinished,
};
use crate::platformer::graph::{Ends, Goal, Inbound, Link, Standing, TICK};
use crate::platformer::terrain::{Spot, SpotId};
use crate::{Footing, Observation};

/// Forward edges are known within this many columns and rows of the body.
const COLUMNS: i32 = 32;
const ROWS: i32 = 16;
/// Looking at so many edges takes about as long as a step of the motor.
const EDGES_A_STEP: u32 = 3;

pub(crate) struct GraphView<'a> {
    pub navigator: &'a mut Navigator,
    pub me: &'a Observation,
    /// Where its move ends, if it is making one.
    pub landing: Option<SpotId>,
    pub avoided: &'a [Avoid],
}

impl From<SpotId> for Place {
    #[inline]
    fn from(id: SpotId) -> Self {
        Self::new(id.cell(), id.is_ladder())
    }
}

impl Navigator {
    fn afford_links(&mut self, piece: SpotId) -> Result<(), Unfinished> {
        let is_affordable = self.graph.has_paid_for_links(piece) || self.budget.allowance() > 0;
        is_affordable.then(|| self.pay_for_links(piece)).ok_or(Unfinished)
    }

    #[inline]
    pub(crate) fn spot_at(&self, place: Place) -> Option<&Spot> {
        let terrain = &self.graph.terrain;
        terrain.block_of(place.cell())?;
        terrain.spot(SpotId::new(place.cell(), place.is_ladder()))
    }
}

/// The ticks that a link is known to take beyond its cost, or `None` if it is known not to hold.
fn delay_of(inbound: &Inbound, link: &Link) -> Option<Cost> {
    let Some((verdict, _)) = inbound.verdict(link.from).filter(|known| known.1 != Standing::Unpaid) else {
        return Some(0);
    };
    verdict.proof.as_ref().filter(|proof| proof.is_safe()).map(|proof| Cost::from(proof.delay) * TICK)
}

impl GraphView<'_> {
    /// Converts from the graph's costs.
    #[inline]
    fn scaled(&self, cost: u32) -> Cost {
        let tile = self.navigator.graph.step_cost(SpotId::default()).max(1);
        (u64::from(cost) * u64::from(STRIDE) / u64::from(tile)).min(1 << 28) as Cost
    }

    fn spot_of(&self, body: &Observation) -> Option<SpotId> {
        let graph = &self.navigator.graph;
        Some(graph.terrain.spot_of(&graph.motor().still(body.x, body.feet(), body.footing))?.id)
    }

    fn start(&self) -> Option<SpotId> {
        self.spot_of(self.me).or(self.landing).filter(|&id| self.navigator.graph.terrain.spot(id).is_some())
    }

    fn goal_of(&mut self, end: &End) -> Option<Goal> {
        match end {
            End::Target(target) => Some(self.navigator.destination(target)?.goal),
            End::Place(place) => self.navigator.spot_at(*place).map(Goal::rest_at),
        }
    }

    /// A choice is worth less than a route that someone is standing and waiting for.
    fn patiently<T>(&mut self, run: impl FnOnce(&mut Navigator) -> T) -> T {
        let was_patient = std::mem::replace(&mut self.navigator.budget.is_patient, true);
        let result = run(self.navigator);
        self.navigator.budget.is_patient = was_patient;
        result
    }
}

impl NavGraph for GraphView<'_> {
    fn tick_rate(&self) -> u32 {
        self.navigator.graph.motor().tick_rate()
    }

    fn cost_per_second(&self) -> Cost {
        self.scaled(self.tick_rate() * TICK)
    }

    fn bodies_overlap(&self) -> bool {
        true
    }

    fn stamp(&self) -> u64 {
        self.navigator.stamp()
    }

    fn here(&mut self) -> Option<Place> {
        self.start().map(Place::from)
    }

    fn place_of(&mut self, body: &Observation) -> Option<(Place, Cost)> {
        if let Some(spot) = self.spot_of(body) {
            return Some((spot.into(), 0));
        }
        let to = *self.navigator.destination_of(body)?;
        let graph = &self.navigator.graph;
        let under = graph.terrain.under(to.at.0, to.at.1).or_else(|| to.goal.spots(&graph.terrain).next());
        let below = || Goal::stop_in(graph, body.cell()).spots(&graph.terrain).next();
        let spot = under.or_else(|| (body.footing != Footing::Air).then(below)?)?;
        Some((spot.id.into(), self.scaled(to.ticks * TICK)))
    }

    fn estimate(&mut self, end: &End, is_eager: bool) -> Result<Estimate, Unfinished> {
        let from = self.start().ok_or(Unfinished)?;
        let avoided = self.avoided;
        let Some(goal) = self.goal_of(end) else { return Ok(Estimate::default()) };
        let route = match is_eager {
            true => self.patiently(|navigator| navigator.route(&goal, avoided, from)).ok(),
            false => self.navigator.known_route(&goal, avoided, from),
        };
        let Route { first, .. } = route.filter(|route| route.first.is_proven).ok_or(Unfinished)?;
        Ok(Estimate { reaches: first.reaches, cost: self.scaled(first.cost) })
    }

    fn trace(&mut self, end: &End, most: usize, path: &mut Vec<(Place, Cost)>) {
        path.clear();
        let Some(goal) = self.goal_of(end) else { return };
        let mut at = self.start();
        while let Some(from) = at.filter(|_| path.len() < most)
            && let Some(Route { first, .. }) = self.navigator.known_route(&goal, self.avoided, from)
        {
            let graph = &self.navigator.graph;
            let length = first.leg_end.place() - from.place();
            let spots =
                graph.terrain.spot(from).into_iter().flat_map(|spot| graph.terrain.along(spot, length));
            let spots = (0..=length.unsigned_abs()).zip(spots).take(most - path.len());
            let left = |steps: u32| first.cost.saturating_sub(steps * graph.step_cost(from));
            path.extend(spots.map(|(steps, spot)| (Place::from(spot.id), self.scaled(left(steps)))));
            at = first.landing;
        }
    }

    fn survey(&mut self) -> Result<(), Unfinished> {
        let area = Area::of(self.start().ok_or(Unfinished)?.cell()).grown(COLUMNS, ROWS);
        let budget = &mut self.navigator.budget;
        if budget.allowance() == 0 && !budget.is_frozen {
            budget.note_denial();
            return Err(Unfinished);
        }
        self.navigator.outbound.clear();
        for block in self.navigator.graph.terrain.blocks_in(area) {
            for index in 0..self.navigator.graph.terrain.spots_of(block).len() {
                let Spot { id, index: 0, .. } = self.navigator.graph.terrain.spots_of(block)[index] else {
                    continue;
                };
                self.navigator.afford_links(id)?;
                let Navigator { graph, outbound, .. } = &mut *self.navigator;
                let Some(inbound) = graph.inbound(id) else { continue };
                let links = inbound.links.iter().flat_map(|links| &links.all);
                outbound
                    .extend(links.filter(|link| delay_of(inbound, link).is_some()).map(|&link| (link, id)));
            }
        }
        self.navigator.outbound.sort_unstable_by_key(|link| (link.0.from, link.1));
        self.navigator.budget.spend(self.navigator.outbound.len() as u32);
        Ok(())
    }

    fn edges(&mut self, place: Place, direction: Direction, edges: &mut Vec<Edge>) -> Result<(), Unfinished> {
        let Some(&spot) = self.navigator.spot_at(place) else { return Ok(()) };
        if direction == Direction::Backward {
            self.navigator.afford_links(spot.piece)?;
        }
        let Navigator { graph, outbound, .. } = &*self.navigator;
        let cost = self.scaled(graph.step_cost(spot.id));
        let walks = [-1, 1].into_iter().filter_map(|way| spot.next(way));
        edges.extend(walks.map(|next| Edge { place: next.into(), cost, is_link: false }));
        // Only the best spot of the piece at a link's other end, as the rest are a walk from there.
        let mut add = |piece: SpotId, delay: Cost, cost: &dyn Fn(usize) -> Option<Cost>| {
            let costs = graph
                .terrain
                .piece(piece)
                .iter()
                .filter_map(|other| Some((cost(other.index.into())?, other.id)));
            edges.extend(costs.min().map(|(cost, id)| Edge {
                place: id.into(),
                cost: self.scaled(cost + delay),
                is_link: true,
            }));
        };
        let own = usize::from(spot.index);
        if direction == Direction::Forward {
            let leaving = outbound[outbound.partition_point(|link| link.0.from < spot.piece)..].iter();
            for (link, piece) in leaving.take_while(|link| link.0.from == spot.piece) {
                add(*piece, 0, &|to| link.cost(own, to));
            }
        } else if let Some(inbound) = graph.inbound(spot.piece) {
            for link in inbound.links.iter().flat_map(|links| &links.all) {
                delay_of(inbound, link)
                    .into_iter()
                    .for_each(|delay| add(link.from, delay, &|from| link.cost(from, own)));
            }
        }
        Ok(())
    }

    fn holds(&mut self, from: Place, to: Place) -> Result<bool, Unfinished> {
        let [Some(&from), Some(&to)] = [from, to].map(|place| self.navigator.spot_at(place)) else {
            return Ok(false);
        };
        let ends = Ends { from: from.piece, to: to.piece };
        if [-1, 1].into_iter().any(|way| from.next(way) == Some(to.id)) {
            return Ok(true);
        } else if self.avoided.iter().any(|avoid| avoid.bars_link(&self.navigator.graph, ends)) {
            return Ok(false);
        }
        self.patiently(|navigator| {
            Ok(navigator.verdict(ends)?.0.proof.as_ref().is_some_and(|proof| proof.is_safe()))
        })
    }

    #[inline]
    fn least(&self, from: Place, to: Place) -> Cost {
        // A run-up or a dash can carry it further than a run would.
        from.cell().column.abs_diff(to.cell().column) * STRIDE * 3 / 4
    }

    fn is_restful(&self, place: Place) -> bool {
        let half_width = self.navigator.graph.motor().physics.half_width;
        !place.is_ladder()
            && self.navigator.spot_at(place).is_some_and(|spot| !spot.is_precarious(half_width))
    }

    fn spend(&mut self, edges: u32) {
        self.navigator.budget.spend(edges / EDGES_A_STEP);
    }

    fn scratch(&mut self) -> &mut Scratch {
        &mut self.navigator.searches
    }
}
