//! The edges of some nodes that are extended together. Each stage is a loop of its own with no branch for clutter
//! to upset, so its reads of memory overlap.

use super::super::tree::{self, FineCost, State, Tree};
use super::graph::{CHUNK, Graph, List};
use super::place::Place;

/// The most nodes in a batch.
pub(super) const NODES: usize = 32;
/// The most edges that are relaxed at once. A `u8` numbers them with no check of bounds.
const EDGES: usize = 256;

pub(super) struct Batch<const DIAGONAL: bool> {
    goal: Place,
    /// By slot: each node's id and cost.
    ids: [u32; NODES],
    costs: [FineCost; NODES],
    /// By edge: its node's slot and cell, and the bits of the state that it leads to.
    slots: [u8; EDGES],
    starts: [Place; EDGES],
    states: [u32; EDGES],
    /// By edge: the cell that it leads to, and its cost.
    ends: [Place; EDGES],
    lengths: [u32; EDGES],
}

impl<const DIAGONAL: bool> Batch<DIAGONAL> {
    pub(super) fn new(goal: Place) -> Self {
        Self {
            goal,
            ids: [0; NODES],
            costs: [0; NODES],
            slots: [0; EDGES],
            starts: [Place::default(); EDGES],
            states: [0; EDGES],
            ends: [Place::default(); EDGES],
            lengths: [0; EDGES],
        }
    }

    /// The cost from one cell to another if nothing were in the way.
    #[inline(always)]
    pub(super) fn length(from: Place, to: Place) -> u32 {
        let [across, down] = from.gaps(to);
        tree::estimate(across, down, DIAGONAL)
    }

    /// Adds to the tree each route by these nodes' edges that is the best so far to its vertex.
    #[inline(always)]
    pub(super) fn extend(&mut self, graph: &Graph, tree: &mut Tree, ids: &[u32], lists: &[List]) {
        tree.cover(graph.vertex_count());
        let mut count = 0;
        for (slot, (&id, &list)) in (0..NODES).zip(ids.iter().zip(lists)) {
            let node = &tree.nodes[id as usize];
            let start = graph.place(node.state);
            self.ids[slot] = id;
            self.costs[slot] = node.cost;
            // A whole chunk is copied whatever the count, which is quicker than a loop that ends at random.
            let mut done = 0;
            loop {
                if count > EDGES - CHUNK {
                    self.relax(graph, tree, std::mem::take(&mut count));
                }
                self.slots[count..count + CHUNK].fill(slot as u8);
                self.starts[count..count + CHUNK].fill(start);
                self.states[count..count + CHUNK].copy_from_slice(graph.chunk(list, done));
                count += CHUNK.min(list.len() - done);
                done += CHUNK;
                if done >= list.len() {
                    break;
                }
            }
        }
        self.relax(graph, tree, count);
    }

    #[inline(never)]
    fn relax(&mut self, graph: &Graph, tree: &mut Tree, count: usize) {
        let count = count.min(EDGES);
        for edge in 0..count {
            self.ends[edge] = graph.place(State(self.states[edge]));
        }
        for edge in 0..count {
            self.lengths[edge] = Self::length(self.starts[edge], self.ends[edge]);
        }
        let slot = |edge: usize| usize::from(self.slots[edge]) % NODES;
        let cost = |edge: usize| self.costs[slot(edge)] + FineCost::from(self.lengths[edge]);
        let least = &mut tree.least[..];
        let mut gains = [0_u8; EDGES];
        let mut kept = 0;
        for edge in 0..count {
            let known = &mut least[State(self.states[edge]).vertex()];
            // Every edge is written, and only those that count are kept.
            gains[kept % EDGES] = edge as u8;
            kept += usize::from(cost(edge) < *known);
            *known = cost(edge).min(*known);
        }
        tree.extend(gains[..kept].iter().map(|&edge| {
            let edge = usize::from(edge);
            (
                State(self.states[edge]),
                cost(edge),
                Self::length(self.ends[edge], self.goal),
                self.ids[slot(edge)],
            )
        }));
    }
}
