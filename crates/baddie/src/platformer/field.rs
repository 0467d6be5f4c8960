//! The time to a goal from every node: Dijkstra's search, run backward and only as far as asked.
//!
//! Nodes settle in the same order however often the search pauses, so an answer never depends on
//! who asked before.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::avoided::{Avoided, is_avoided};
use super::goal::Goal;
use super::graph::gaits::{Cost, NodeId};
use super::graph::link::Link;
use super::graph::spots::SpotId;
use super::{Graph, Move};
use crate::Footing;

const UNKNOWN: Cost = Cost::MAX;

/// Steps are taken this many at a time.
const BATCH: u32 = 16;

/// Why a search stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Search {
    /// The best of the options, and the whole time by it.
    Found {
        index: usize,
        cost: Cost,
    },
    NoRoute,
    OutOfSteps,
}

#[derive(Clone, Copy)]
struct Entry {
    cost: Cost,
    /// The first move and where it leads, or `None` at the goal.
    next: Option<(Move, NodeId)>,
    leg_end: NodeId,
}

#[derive(Clone, Default)]
pub(super) struct Field {
    entries: Vec<Entry>,
    touched: Vec<NodeId>,
    open: BinaryHeap<Reverse<u64>>,
    /// The least cost that was open before each batch.
    fronts: Vec<Cost>,
    avoided: Vec<Avoided>,
    /// For a surface with no route, the nearest spot to the goal that it does lead to.
    pub fallbacks: Vec<(u32, SpotId)>,
}

impl Field {
    pub fn restart(&mut self, graph: &Graph, goal: &Goal) {
        self.restart_avoiding(graph, goal, &[]);
    }

    pub fn restart_avoiding(&mut self, graph: &Graph, goal: &Goal, avoided: &[Avoided]) {
        avoided.clone_into(&mut self.avoided);
        self.touched.drain(..).for_each(|node| self.entries[node as usize].cost = UNKNOWN);
        self.entries.resize(graph.node_count(), Entry { cost: UNKNOWN, next: None, leg_end: 0 });
        self.touched.reserve(graph.node_count());
        self.fronts.reserve(graph.node_count() / BATCH as usize);
        self.open.clear();
        self.fronts.clear();
        self.fallbacks.clear();
        goal.nodes(graph).for_each(|node| self.offer(node, 0, None));
    }

    /// Searches until the best of some nodes, each with the time to get to it, is certain. It allows
    /// this many steps since the start, whoever took them.
    #[inline]
    pub fn best(&mut self, graph: &Graph, options: &[(NodeId, Cost)], allowance: u32) -> Search {
        let batches = allowance.div_ceil(BATCH) as usize;
        loop {
            let total = |(index, &(node, cost)): (usize, &(NodeId, Cost))| {
                u64::from(self.entries[node as usize].cost.saturating_add(cost)) << 32 | index as u64
            };
            let Some(least) = options.iter().enumerate().map(total).min() else { return Search::NoRoute };
            let (cost, index) = ((least >> 32) as Cost, least as u32 as usize);
            match self.open.peek().map(|&Reverse(next)| (next >> 32) as Cost).filter(|&front| front <= cost) {
                Some(front) if self.fronts.len() < batches => self.fronts.push(front),
                Some(_) => return Search::OutOfSteps,
                None if self.fronts.get(batches).is_some_and(|&front| front <= cost) => {
                    return Search::OutOfSteps;
                }
                None if cost == UNKNOWN => return Search::NoRoute,
                None => return Search::Found { index, cost },
            }
            self.settle_batch(graph);
        }
    }

    #[inline(never)]
    fn settle_batch(&mut self, graph: &Graph) {
        (0..BATCH).for_each(|_| self.settle_next(graph));
    }

    pub fn cost(&self, node: NodeId) -> Cost {
        self.entries[node as usize].cost
    }

    /// The first move from a settled node, or `None` at the goal.
    #[inline]
    pub fn next(&self, from: NodeId) -> Option<Link> {
        let (kind, to) = self.entries[from as usize].next?;
        Some(Link { from, to, cost: self.cost(from) - self.cost(to), kind })
    }

    /// The end of the straight run or climb that starts at a settled node.
    pub fn leg_end(&self, node: NodeId) -> NodeId {
        self.entries[node as usize].leg_end
    }

    /// The nodes that the search has come to.
    pub fn touched(&self) -> &[NodeId] {
        &self.touched
    }

    fn settle_next(&mut self, graph: &Graph) {
        let Some(Reverse(key)) = self.open.pop() else { return };
        let (cost, node) = ((key >> 32) as Cost, key as NodeId);
        if cost > self.cost(node) {
            return;
        }
        self.entries[node as usize].leg_end = match self.next(node) {
            Some(link) if self.next(link.to).is_some_and(|next| in_line(graph, &link, &next)) => {
                self.leg_end(link.to)
            }
            Some(link) => link.to,
            None => node,
        };
        for link in graph.incoming(node) {
            if !is_avoided(&self.avoided, graph, &link) {
                self.offer(link.from, cost.saturating_add(link.cost.max(1)), Some((link.kind, node)));
            }
        }
    }

    #[inline]
    fn offer(&mut self, node: NodeId, cost: Cost, next: Option<(Move, NodeId)>) {
        let entry = &mut self.entries[node as usize];
        if cost < entry.cost {
            if entry.cost == UNKNOWN {
                self.touched.push(node);
            }
            (entry.cost, entry.next) = (cost, next);
            self.open.push(Reverse(u64::from(cost) << 32 | u64::from(node)));
        }
    }
}

/// The way that a walk is going when it ends.
#[inline]
pub(super) fn heading(graph: &Graph, from_x: i32, to: NodeId) -> i32 {
    match graph.gaits.speed(to) {
        0 => (graph.spots[graph.gaits.spot(to)].x - from_x).signum(),
        speed => speed.signum(),
    }
}

/// Whether a body can make two links as one, with no pause between.
fn in_line(graph: &Graph, first: &Link, second: &Link) -> bool {
    let [start, middle, end] =
        [first.from, first.to, second.to].map(|node| &graph.spots[graph.gaits.spot(node)]);
    match (first.kind, second.kind) {
        (Move::Walk, Move::Walk) => heading(graph, start.x, first.to) == heading(graph, middle.x, second.to),
        (Move::Climb, Move::Climb) => {
            middle.footing == Footing::Ladder
                && (start.x, end.x) == (middle.x, middle.x)
                && (start.feet < middle.feet) == (middle.feet < end.feet)
        }
        _ => false,
    }
}
