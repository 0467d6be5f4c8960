//! Sets of cells, kept as sorted lists.

use crate::{Cell, Vec2};

pub(super) fn sorted(cells: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
    let mut cells: Vec<_> = cells.into_iter().collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}

pub(super) fn has(set: &[Cell], cell: Cell) -> bool {
    set.binary_search(&cell).is_ok()
}

pub(super) fn without(set: &[Cell], others: &[Cell]) -> Vec<Cell> {
    let mut others = others.iter().peekable();
    let is_kept = |cell: &Cell| {
        while others.next_if(|other| *other < cell).is_some() {}
        others.peek() != Some(&cell)
    };
    set.iter().copied().filter(is_kept).collect()
}

/// The groups of cells that touch by a side or a corner.
pub(super) fn clusters(set: &[Cell]) -> Vec<Vec<Cell>> {
    let mut pool = Pool::new(set);
    let grow = |&seed: &Cell| {
        let mut cluster = pool.take([seed]);
        let mut done = 0;
        while let Some(&cell) = cluster.get(done) {
            cluster.extend(pool.take((0..9).map(|index| cell.plus([index % 3 - 1, index / 3 - 1]))));
            done += 1;
        }
        (done > 0).then(|| sorted(cluster))
    };
    set.iter().filter_map(grow).collect()
}

/// Shares out a set, so that each cell goes to the first who asks for it.
pub(super) struct Pool<'a> {
    set: &'a [Cell],
    is_taken: Vec<bool>,
}

impl<'a> Pool<'a> {
    pub fn new(set: &'a [Cell]) -> Self {
        Self { set, is_taken: vec![false; set.len()] }
    }

    pub fn take(&mut self, wanted: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
        let is_free = |cell: &Cell| {
            self.set
                .binary_search(cell)
                .is_ok_and(|index| !std::mem::replace(&mut self.is_taken[index], true))
        };
        sorted(wanted.into_iter().filter(is_free))
    }
}

/// The edges between a set and the rest of the level, each as long as it can be.
pub(super) fn outline(set: &[Cell]) -> impl Iterator<Item = [Vec2; 2]> + '_ {
    let sides = [([0, -1], [1, 0]), ([0, 1], [1, 0]), ([-1, 0], [0, 1]), ([1, 0], [0, 1])];
    sides.into_iter().flat_map(move |(outward, along): ([i32; 2], [i32; 2])| {
        let is_on_edge = move |cell: Cell| has(set, cell) && !has(set, cell.plus(outward));
        let starts = set
            .iter()
            .filter(move |&&cell| is_on_edge(cell) && !is_on_edge(cell.plus(along.map(|step| -step))));
        starts.map(move |&first| {
            let mut end = first;
            while is_on_edge(end) {
                end = end.plus(along);
            }
            [first, end]
                .map(|cell| cell.plus(outward.map(|step| step.max(0))))
                .map(|corner| Vec2::new(corner.column as f32, corner.row as f32))
        })
    })
}
