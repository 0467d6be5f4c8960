//! Which nodes lead on from some others.

use super::Graph;
use super::gaits::NodeId;
use super::link::Link;

/// It keeps its working space between calls.
#[derive(Clone, Default)]
pub(crate) struct Flood {
    pub reached: Vec<bool>,
    open: Vec<NodeId>,
}

impl Flood {
    pub fn spread(
        &mut self,
        graph: &Graph,
        starts: impl IntoIterator<Item = NodeId>,
        usable: impl Fn(&Link) -> bool,
    ) {
        let Self { reached, open } = self;
        reached.clear();
        reached.resize(graph.node_count(), false);
        open.reserve(graph.node_count());
        let mut is_new = |node: &NodeId| !std::mem::replace(&mut reached[*node as usize], true);
        open.extend(starts.into_iter().filter(&mut is_new));
        while let Some(node) = open.pop() {
            open.extend(graph.outgoing(node).filter(&usable).map(|link| link.to).filter(&mut is_new));
        }
    }
}
