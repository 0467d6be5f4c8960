//! The least time from some nodes to each spot near them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Graph;
use super::graph::gaits::{Cost, NodeId};
use super::graph::spots::SpotId;

/// It keeps its working space between runs.
#[derive(Clone, Default)]
pub(super) struct Race {
    pub starts: Vec<NodeId>,
    open: BinaryHeap<Reverse<(Cost, NodeId)>>,
    /// By node, and the nodes that have one.
    offers: Vec<Cost>,
    offered: Vec<NodeId>,
    /// By spot, and the spots that have one.
    times: Vec<Cost>,
    reached: Vec<SpotId>,
}

impl Race {
    /// Runs from the starts until a time, going on only from the nodes that pass a test.
    pub fn run(&mut self, graph: &Graph, limit: Cost, mut passes: impl FnMut(NodeId, Cost) -> bool) {
        for (times, set, count) in [
            (&mut self.offers, &mut self.offered, graph.node_count()),
            (&mut self.times, &mut self.reached, graph.spots.all.len()),
        ] {
            set.drain(..).for_each(|index| times[index as usize] = Cost::MAX);
            set.reserve(count);
            times.resize(count, Cost::MAX);
        }
        self.open.clear();
        (0..self.starts.len()).for_each(|index| self.offer(self.starts[index], 0));
        while let Some(Reverse((time, node))) = self.open.pop().filter(|next| next.0.0 <= limit) {
            if time == self.offers[node as usize] && passes(node, time) {
                let spot = graph.gaits.spot(node);
                if time < self.time(spot) {
                    self.times[spot as usize] = time;
                    self.reached.push(spot);
                }
                graph.outgoing(node).for_each(|link| self.offer(link.to, time.saturating_add(link.cost)));
            }
        }
    }

    /// `Cost::MAX` for a spot that was not reached.
    pub fn time(&self, spot: SpotId) -> Cost {
        self.times[spot as usize]
    }

    /// Those reached, soonest first.
    pub fn spots(&self) -> impl Iterator<Item = SpotId> + '_ {
        self.reached.iter().copied()
    }

    fn offer(&mut self, node: NodeId, time: Cost) {
        let known = &mut self.offers[node as usize];
        if time < *known {
            self.offered.extend((std::mem::replace(known, time) == Cost::MAX).then_some(node));
            self.open.push(Reverse((time, node)));
        }
    }
}
