//! A baked graph as plain nodes and the ways out of each, for questions about a whole level.

use std::borrow::Cow;
use std::ops::Range;

use super::{Cost, Ends, Graph, Proof, TICK};
use crate::base::fixed::cell_of;
use crate::draw::{Layer, Shape};
use crate::platformer::BodyState;
use crate::platformer::prover::{Effort, Search, Target};
use crate::platformer::terrain::{Spot, SpotId};
use crate::{Cell, Footing, Tile};

/// Each spot has two: one for a body that can stop there, and the next for one that only runs across it.
pub(crate) type NodeId = u32;

pub(crate) struct Network<'a> {
    pub graph: Cow<'a, Graph>,
    /// In order of id.
    spots: Vec<Spot>,
    /// Each node with one that it leads to, in order.
    ways: Vec<(NodeId, NodeId)>,
}

/// A flight after which the body can stop.
#[derive(Clone, Copy)]
pub(crate) struct Hop<'a> {
    link: Ends,
    proof: &'a Proof,
    pub ends: [NodeId; 2],
    pub cost: Cost,
}

impl<'a> Network<'a> {
    pub fn new(graph: Cow<'a, Graph>) -> Self {
        let mut spots = Vec::from_iter(graph.terrain.spots_in(graph.terrain.whole()).copied());
        spots.sort_unstable_by_key(|spot| spot.id);
        let mut network = Self { graph, spots, ways: Vec::new() };
        let graph = &network.graph;
        let mut ways = Vec::new();
        for (node, spot) in (0..).step_by(2).zip(&network.spots) {
            let beside = [-1, 1].into_iter().filter_map(|direction| network.node(spot.next(direction)?));
            ways.extend(beside.map(|next| (node, next)));
        }
        for (ends, proof) in graph.proofs() {
            let is_reached = |spot: &&Spot| proof.is_safe() || proof.touches >> spot.index & 1 != 0;
            let reached = graph.terrain.piece(ends.to).iter().filter(is_reached).take(if proof.is_safe() {
                1
            } else {
                4
            });
            let nodes = reached.filter_map(|spot| Some((network.node(ends.from)?, network.node(spot.id)?)));
            ways.extend(nodes.map(|(from, to)| (from, to + NodeId::from(!proof.is_safe()))));
        }
        ways.sort_unstable();
        network.ways = ways;
        network
    }

    /// The same with the ways that moving parts may give.
    pub fn with_parts(mut self) -> Self {
        let edges = self.graph.machine_edges().into_iter();
        self.ways.extend(Vec::from_iter(edges.filter_map(|[from, to]| self.node(from).zip(self.node(to)))));
        self.ways.sort_unstable();
        self
    }

    pub fn nodes(&self) -> Range<NodeId> {
        0..2 * self.spots.len() as NodeId
    }

    /// The node for resting on a spot.
    pub fn node(&self, spot: SpotId) -> Option<NodeId> {
        self.spots.binary_search_by_key(&spot, |spot| spot.id).ok().map(|index| 2 * index as NodeId)
    }

    pub(super) fn spot(&self, node: NodeId) -> &Spot {
        &self.spots[node as usize / 2]
    }

    pub fn successors(&self, node: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        let start = self.ways.partition_point(|way| way.0 < node);
        self.ways[start..].iter().take_while(move |way| way.0 == node).map(|way| way.1)
    }

    /// For each node, whether it can be reached from any of these.
    pub fn flood(&self, mut open: Vec<NodeId>) -> Vec<bool> {
        let mut reached = vec![false; self.nodes().len()];
        while let Some(node) = open.pop() {
            if !std::mem::replace(&mut reached[node as usize], true) {
                open.extend(self.successors(node));
            }
        }
        reached
    }

    /// For each node, whether it leads to any of these.
    pub(super) fn flood_back(&self, ends: Vec<NodeId>) -> Vec<bool> {
        let mut ways = Vec::from_iter(self.ways.iter().map(|&(from, to)| (to, from)));
        ways.sort_unstable();
        Network { graph: Cow::Borrowed(&self.graph), spots: self.spots.clone(), ways }.flood(ends)
    }

    /// The nodes by which a body in any state joins the graph.
    pub fn joins(&self, body: &BodyState) -> Vec<NodeId> {
        let graph = &self.graph;
        if let Some(spot) = graph.terrain.spot_of(body) {
            return Vec::from_iter(self.node(spot.id));
        }
        let target = Target::anywhere([body.x, body.feet]);
        let mut search = Search::default();
        let problem = graph.problem(&target, graph.terrain.whole().grown(0, 256), false);
        search.reset();
        search.add_start(&problem, &(*body).into(), 0.0);
        search.run(&problem, Effort::LANDING, u32::MAX);
        search.solutions.iter().filter_map(|solution| self.node(solution.landing)).collect()
    }

    /// The cells that a body stands in at a node.
    pub fn cells(&self, node: NodeId) -> impl Iterator<Item = Cell> + use<> {
        let spot = *self.spot(node);
        spot.cells().filter(move |cell| {
            !spot.id.is_ladder() && (node.is_multiple_of(2) || cell.column == cell_of(spot.x))
        })
    }

    /// Each cell that the body stands in, with the nodes of a spot there, rest first. The cell past
    /// a lip is left out, as a body placed there would fall.
    pub fn footholds(&self) -> impl Iterator<Item = (Range<NodeId>, Cell)> + '_ {
        let level = self.graph.level();
        let motor = self.graph.motor();
        let stands = move |cell: &Cell| {
            motor.place(level, *cell).is_ok_and(|body| body.footing == Footing::Ground)
                && level.tile(*cell) != Tile::Hazard
        };
        self.nodes()
            .step_by(2)
            .flat_map(move |node| self.cells(node).filter(stands).map(move |cell| (node..node + 2, cell)))
    }

    /// The node for resting where a node of another network is.
    pub fn resting_node_like(&self, other: &Network<'_>, node: NodeId) -> Option<NodeId> {
        self.node(other.spot(node).id)
    }

    pub fn hops(&self) -> impl Iterator<Item = Hop<'_>> {
        // A perch that a body cannot be placed on is not one that the designer drew.
        let is_drawn = |spot: SpotId| {
            self.graph
                .motor()
                .place(self.graph.level(), spot.cell())
                .is_ok_and(|body| body.footing != Footing::Air)
        };
        let is_hop = move |proof: &Proof| {
            proof.kind.is_flight() && proof.is_safe() && is_drawn(proof.start) && is_drawn(proof.landing)
        };
        self.graph.proofs().filter(move |(_, proof)| is_hop(proof)).filter_map(|(link, proof)| {
            let ends = [self.node(proof.start)?, self.node(proof.landing)?];
            Some(Hop { link, proof, ends, cost: Cost::from(proof.ticks) * TICK })
        })
    }

    /// A flight's ends, as cells that a designer drew, and its path.
    pub fn describe(&self, hop: Hop<'_>) -> ([Cell; 2], Shape) {
        let (shape, take_off) = self.graph.proof_shape(hop.link, hop.proof, Layer::Findings);
        ([take_off.unwrap_or(hop.proof.start), hop.proof.landing].map(SpotId::cell), shape)
    }
}
