//! A graph boiled down to areas: sets of nodes that all lead to each other.

use crate::Cell;

pub(super) type AreaId = u32;

const UNSET: u32 = u32::MAX;

/// Which links a flood follows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    Forward,
    Backward,
    Either,
}

/// The areas of a level, and the one-way links between them. A cell can be in several, since what a
/// body can do there depends on its speed.
pub(super) struct Areas {
    pub count: usize,
    next: Vec<(AreaId, AreaId)>,
    previous: Vec<(AreaId, AreaId)>,
    cells: Vec<(AreaId, Cell)>,
}

impl Areas {
    pub fn new(count: usize, links: Vec<(AreaId, AreaId)>, cells: Vec<(AreaId, Cell)>) -> Self {
        let next = filed(links);
        let previous = filed(next.iter().map(|&(from, to)| (to, from)).collect());
        Self { count, next, previous, cells: filed(cells) }
    }

    pub fn ids(&self) -> std::ops::Range<AreaId> {
        0..self.count as AreaId
    }

    pub fn cells(&self, area: AreaId) -> impl ExactSizeIterator<Item = Cell> + '_ {
        filed_under(&self.cells, area)
    }

    pub fn all_cells(&self) -> &[(AreaId, Cell)] {
        &self.cells
    }

    pub fn next(&self, area: AreaId) -> impl Iterator<Item = AreaId> + '_ {
        filed_under(&self.next, area)
    }

    /// For each area, whether a flood from these comes to it.
    pub fn flood(&self, from: impl IntoIterator<Item = AreaId>, way: Way) -> Vec<bool> {
        let mut seen = vec![false; self.count];
        self.spread(from, way, &mut seen);
        seen
    }

    /// Floods the areas that are not yet `seen`, marks them, and lists them.
    pub fn spread(&self, from: impl IntoIterator<Item = AreaId>, way: Way, seen: &mut [bool]) -> Vec<AreaId> {
        let mut open: Vec<_> = from.into_iter().collect();
        let mut found = Vec::new();
        while let Some(area) = open.pop() {
            if !std::mem::replace(&mut seen[area as usize], true) {
                found.push(area);
                open.extend(filed_under(&self.next, area).filter(|_| way != Way::Backward));
                open.extend(filed_under(&self.previous, area).filter(|_| way != Way::Forward));
            }
        }
        found
    }
}

fn filed<T: Ord>(mut pairs: Vec<(AreaId, T)>) -> Vec<(AreaId, T)> {
    pairs.sort_unstable();
    pairs.dedup();
    pairs
}

fn filed_under<T: Copy>(pairs: &[(AreaId, T)], area: AreaId) -> impl ExactSizeIterator<Item = T> + '_ {
    let rest = &pairs[pairs.partition_point(|pair| pair.0 < area)..];
    rest[..rest.partition_point(|pair| pair.0 == area)].iter().map(|pair| pair.1)
}

/// Each node's area, and how many there are, by Tarjan's algorithm with a stack of its own.
pub(super) fn components<I: Iterator<Item = u32>>(
    nodes: u32,
    next: impl Fn(u32) -> I,
) -> (Vec<AreaId>, usize) {
    let mut area_of = vec![UNSET; nodes as usize];
    let mut order = vec![UNSET; nodes as usize];
    let mut areas = 0;
    let mut visited = 0;
    let mut waiting = Vec::new();
    let mut path = Vec::new();
    for root in 0..nodes {
        let mut entering = (order[root as usize] == UNSET).then_some(root);
        loop {
            if let Some(node) = entering.take() {
                order[node as usize] = visited;
                waiting.push(node);
                path.push((node, visited, next(node)));
                visited += 1;
            }
            let Some((node, earliest, links)) = path.last_mut() else { break };
            match links.next() {
                Some(to) if order[to as usize] == UNSET => entering = Some(to),
                Some(to) if area_of[to as usize] == UNSET => *earliest = order[to as usize].min(*earliest),
                Some(_) => {}
                None => {
                    let own = order[*node as usize];
                    let earliest = *earliest;
                    path.pop();
                    if earliest == own {
                        while let Some(member) = waiting.pop_if(|member| order[*member as usize] >= own) {
                            area_of[member as usize] = areas;
                        }
                        areas += 1;
                    } else if let Some(parent) = path.last_mut() {
                        parent.1 = parent.1.min(earliest);
                    }
                }
            }
        }
    }
    (area_of, areas as usize)
}
