//! The moves that are worth a thought from a node.

use super::manoeuvre::Style;
use super::perch::places;
use super::tree::Node;
use super::{Forecast, Manoeuvre, Perch, Site};
use crate::base::fixed::{TILE, to_tiles};
use crate::base::rect::Rect;
use crate::base::stored::stored;
use crate::platformer::graph::{Ends, Kind, Standing, TICK};
use crate::platformer::terrain::Spot;
use crate::{Cell, Footing};

/// It hops over parts to at most so many spots along a surface.
const LONGEST_HOP: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Way {
    /// In one style only.
    Plain,
    /// A flight that the graph has a link for.
    Link,
    /// One that has to be guessed at.
    Flight,
    /// The same, to whichever place on a deck is nearest.
    Boarding,
}
stored!(enum Way { 0 => Plain, 1 => Link, 2 => Flight, 3 => Boarding });

type Offer<'a> = dyn FnMut(Way, Manoeuvre) + 'a;

fn flight(to: Perch) -> Manoeuvre {
    Manoeuvre { to, style: Style::Fly, ticks: 1 }
}

impl Site<'_> {
    /// Offers them. Without an outlook it is only making for safety. Returns the steps that it counts for.
    pub(super) fn candidates(
        &self,
        node: &Node,
        forecast: Option<&Forecast<'_>>,
        offer: &mut Offer<'_>,
    ) -> u32 {
        let body = &node.state.body;
        let terrain = &self.graph.terrain;
        let way =
            node.perch.block().map_or(self.rect_of(body), |block| self.machinery.blocks()[block].bounds);
        let near = self.graph.within_flight(way, self.thrown(node));
        let mut steps = 4;
        if body.footing != Footing::Air {
            self.walks(node, offer);
        }
        for (block, _) in self
            .machinery
            .near(near)
            .filter(|(index, block)| block.carries() && Some(*index) != node.perch.block())
        {
            offer(Way::Boarding, flight(Perch::Deck(block as u16, 0)));
            // On a long one it matters where.
            let count = places(self.machinery.blocks()[block].home);
            for place in (1..count - 1).step_by(2).filter(|_| count > 3) {
                offer(Way::Flight, flight(Perch::Deck(block as u16, place as u8)));
            }
        }
        match node.perch {
            Perch::Spot(id) if body.footing != Footing::Air => {
                let Some(spot) = terrain.spot(id) else { return steps };
                self.hops(spot, offer);
                steps += forecast.map_or(0, |forecast| self.links(spot, near, forecast, offer));
            }
            _ => {
                for spot in terrain.spots_in(near.cells()) {
                    offer(Way::Flight, flight(Perch::Spot(spot.id)));
                    steps += 1;
                }
            }
        }
        steps
    }

    fn walks(&self, node: &Node, offer: &mut Offer<'_>) {
        let body = &node.state.body;
        let table = &self.graph.table;
        let handling = if node.perch.is_ladder() { &table.ladder } else { &table.ground };
        let has_inertia = !table.ground.is_instant && !node.perch.is_ladder();
        for way in [-1, 1] {
            let next = match node.perch {
                Perch::Spot(id) => {
                    self.graph.terrain.spot(id).and_then(|spot| spot.next(way)).map(Perch::Spot)
                }
                Perch::Deck(block, place) => {
                    let place = i32::from(place) + way;
                    let count = places(self.machinery.blocks()[usize::from(block)].home);
                    (0..count).contains(&place).then_some(Perch::Deck(block, place as u8))
                }
                Perch::Air => None,
            };
            let Some((to, ledge)) = next.and_then(|to| Some((to, self.ledge(to, node.tick)?))) else {
                continue;
            };
            let distance = to_tiles((ledge.x - body.x).abs().max((ledge.feet - body.feet).abs()));
            let speed = to_tiles(body.vx * way);
            let belt = self
                .machinery
                .belt_under(self.rect_of(body), TILE / 16)
                .map_or(0.0, |belt| to_tiles(belt * way));
            let ticks = |ticks: f32| {
                (ticks * handling.speed() / (handling.speed() + belt).max(1e-3)).min(4000.0) as u32
            };
            offer(
                Way::Plain,
                Manoeuvre { to, style: Style::Walk, ticks: ticks(handling.ticks(distance, speed)) },
            );
            if has_inertia && speed >= 0.0 && handling.stopping_distance(speed) <= distance {
                offer(
                    Way::Plain,
                    Manoeuvre {
                        to,
                        style: Style::Sidle,
                        ticks: ticks(handling.ticks_to_rest(distance, speed)),
                    },
                );
            }
        }
        if has_inertia && !self.is_resting(body) {
            let speed = to_tiles(body.vx).abs();
            let ticks = (2.0 * handling.stopping_distance(speed) / speed.max(1e-4)).min(4000.0) as u32;
            offer(Way::Plain, Manoeuvre { to: node.perch, style: Style::Halt, ticks });
        }
    }

    /// Over a part that is on its own surface. The graph has no links for that.
    fn hops(&self, spot: &Spot, offer: &mut Offer<'_>) {
        let is_busy = |spot: &Spot| self.machinery.is_busy(self.motor.rect_at(spot.x, spot.feet));
        for way in [-1, 1].into_iter().filter(|_| !spot.id.is_ladder()) {
            let along = self.graph.terrain.along(spot, way).take(LONGEST_HOP + 1);
            if along.clone().take(3).any(is_busy) {
                along.skip(2).for_each(|to| offer(Way::Flight, flight(Perch::Spot(to.id))));
            }
        }
    }

    /// The graph's links from a spot, and the level's.
    fn links(&self, spot: &Spot, near: Rect, forecast: &Forecast<'_>, offer: &mut Offer<'_>) -> u32 {
        let graph = self.graph;
        let mut steps = 0;
        let source = graph.terrain.piece(spot.id);
        for piece in graph.terrain.pieces_near(near.cells()) {
            steps += 1;
            let is_known = || piece.iter().any(|to| forecast.cost(to.id).is_some());
            let links = graph.inbound(piece[0].id).and_then(|inbound| inbound.links.as_ref());
            let Some(link) = links
                .and_then(|links| links.all.iter().find(|link| link.from == spot.piece))
                .filter(|_| is_known())
            else {
                continue;
            };
            let verdict = graph.verdict(Ends { from: spot.piece, to: piece[0].id });
            let is_refused = verdict
                .is_some_and(|(verdict, standing)| *standing == Standing::Applied && verdict.proof.is_none());
            let best = |from: &Spot| {
                let costs = piece.iter().filter_map(|to| {
                    let cost = link.cost(from.index.into(), to.index.into())?;
                    Some((cost + forecast.cost(to.id)?, cost, to.id))
                });
                costs.min()
            };
            // A walk to a better take-off is found as a walk.
            let step = graph.step_cost(spot.id);
            let Some((whole, cost, to)) = best(spot).filter(|_| !is_refused) else { continue };
            let is_worse = |other: &Spot| {
                best(other).is_some_and(|other_best| {
                    other_best.0 + step * u32::from(other.index.abs_diff(spot.index)) + 8 * TICK < whole
                })
            };
            if !source.iter().any(is_worse) {
                offer(
                    Way::Link,
                    Manoeuvre { to: Perch::Spot(to), style: Style::Fly, ticks: cost / TICK + 1 },
                );
            }
        }
        let first = self.machinery.blocks().len() + self.machinery.springs().len();
        for (id, stop) in
            (first..first + self.machinery.links().len()).flat_map(|part| graph.stops.of_part(part))
        {
            let entrance = Cell::new(stop.rect.left / TILE, stop.rect.top / TILE - 1);
            let exit = || forecast.field.entry(graph, id).filter(|_| forecast.cost(id).is_some())?.landing;
            if let (Kind::Link(_, cost), Some(exit)) =
                (stop.kind, (entrance == spot.id.cell()).then(exit).flatten())
            {
                offer(
                    Way::Plain,
                    Manoeuvre { to: Perch::Spot(exit), style: Style::Enter, ticks: cost / TICK },
                );
            }
        }
        steps
    }
}
