//! The places where two parts of a graph come closest through the air.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::{Network, NodeId};
use crate::Cell;

/// Each step through the air, with its cost. A jump goes further than it rises, and falling is easy.
const STEPS: [([i32; 2], u32); 4] = [([1, 0], 2), ([-1, 0], 2), ([0, 1], 1), ([0, -1], 3)];

/// Two resting nodes with no link between them.
#[derive(Clone, Copy)]
pub(crate) struct Gap {
    pub from: NodeId,
    pub to: NodeId,
    /// The sum of the [`STEPS`] between them.
    pub cost: u32,
}

impl Network<'_> {
    /// For each spot whose resting node is `wanted`, the gap to it from the closest that is
    /// `usable`. The closest come first. Distance is counted through open cells, so that two
    /// places with a wall between them are not taken for neighbours.
    pub(crate) fn gaps(
        &self,
        usable: impl Fn(NodeId) -> bool,
        wanted: impl Fn(NodeId) -> bool,
    ) -> impl Iterator<Item = Gap> {
        let mut near = BTreeMap::<_, Vec<_>>::new();
        let mut far = BTreeMap::<_, Vec<_>>::new();
        for id in self.nodes().step_by(2) {
            // The sky above the level is one more row.
            let cell = Cell { row: self.spot(id).id.cell().row.max(-1), ..self.spot(id).id.cell() };
            if usable(id) {
                near.entry(cell).or_default().push(id);
            } else if wanted(id) {
                far.entry(cell).or_default().push(id);
            }
        }
        let level = self.graph.level();
        let index = |cell: Cell| ((cell.row + 1) * level.width() + cell.column) as usize;
        let is_open = |cell: Cell| {
            cell.row >= -1 && level.contains([cell.column, cell.row.max(0)]) && !level.tile(cell).fills_cell()
        };
        let mut visited = vec![false; (level.width() * (level.height() + 1)) as usize];
        let mut open: BinaryHeap<_> =
            near.keys().filter(|&&cell| is_open(cell)).map(|&cell| Reverse((0, cell, cell))).collect();
        let arrivals = std::iter::from_fn(move || {
            while !far.is_empty() {
                let Reverse((cost, cell, origin)) = open.pop()?;
                if std::mem::replace(&mut visited[index(cell)], true) {
                    continue;
                }
                let steps = STEPS.into_iter().map(|(step, more)| (cost + more, cell.plus(step), origin));
                open.extend(
                    steps.filter(|&(_, next, _)| is_open(next) && !visited[index(next)]).map(Reverse),
                );
                if let Some(ends) = far.remove(&cell) {
                    return Some(self.narrowest_first(&near[&origin], &ends, cost));
                }
            }
            None
        });
        arrivals.flatten()
    }

    fn narrowest_first(&self, starts: &[NodeId], ends: &[NodeId], cost: u32) -> Vec<Gap> {
        let mut gaps: Vec<_> =
            starts.iter().flat_map(|&from| ends.iter().map(move |&to| Gap { from, to, cost })).collect();
        gaps.sort_by_key(|gap| (self.spot(gap.from).x - self.spot(gap.to).x).abs());
        gaps
    }
}
