//! The graph as plain nodes and links, for checking a level.

use std::ops::Range;

use super::Graph;
use super::gaits::{Cost, NodeId};
use super::link::Link;
use crate::draw::{Layer, Shape};
use crate::platformer::BodyState;
use crate::platformer::goal::can_stop;
use crate::{Cell, Footing};

/// A flight after which the body can stop.
#[derive(Clone, Copy)]
pub(crate) struct Hop {
    link: Link,
    pub take_off: NodeId,
    /// The nodes for resting where it starts and where it ends.
    pub ends: [NodeId; 2],
    pub cost: Cost,
}

impl Graph {
    pub(crate) fn nodes(&self) -> Range<NodeId> {
        0..self.node_count() as NodeId
    }

    pub(crate) fn successors(&self, node: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        self.outgoing(node).map(|link| link.to)
    }

    /// The nodes by which a body in any state joins the graph.
    pub(crate) fn joins(&self, body: &BodyState) -> Vec<NodeId> {
        self.first_nodes(body)
    }

    /// Each cell that the body stands in, with the nodes of a spot there, rest first. The cell past
    /// a lip is left out, as a body placed there would fall.
    pub(crate) fn footholds(&self) -> impl Iterator<Item = (Range<NodeId>, Cell)> + '_ {
        let stands = |cell: &Cell| {
            self.motor.place(&self.level, *cell).is_ok_and(|body| body.footing == Footing::Ground)
                && self.level.tile(*cell) != crate::Tile::Hazard
        };
        self.spots.ids().filter(|&id| self.spots[id].footing == Footing::Ground).flat_map(move |id| {
            let [first, second] = self.spots[id].cells();
            let cells = [first].into_iter().chain((second != first).then_some(second)).filter(stands);
            cells.map(move |cell| (self.gaits.at_rest(id)..self.gaits.at_rest(id + 1), cell))
        })
    }

    /// The node for resting where a node of another graph is.
    pub(crate) fn resting_node_like(&self, other: &Self, node: NodeId) -> Option<NodeId> {
        let spot = &other.spots[other.gaits.spot(node)];
        let mut same = self.spots.within(spot.x..=spot.x, spot.feet..=spot.feet);
        same.next().or_else(|| self.spots.under(spot.x, spot.feet)).map(|id| self.gaits.at_rest(id))
    }

    pub(crate) fn hops(&self) -> impl Iterator<Item = Hop> + '_ {
        self.links().filter(|link| link.kind.is_flight() && can_stop(self, link.to)).map(|link| Hop {
            link,
            take_off: link.from,
            ends: [link.from, link.to].map(|node| self.gaits.at_rest(self.gaits.spot(node))),
            cost: link.cost,
        })
    }

    /// A flight's ends, as cells that a designer drew, and its path.
    pub(crate) fn describe(&self, hop: Hop) -> ([Cell; 2], Shape) {
        let ends = hop.ends.map(|node| self.drawn_cell(self.gaits.spot(node)));
        (ends, self.link_shape(&hop.link, Layer::Findings))
    }
}
