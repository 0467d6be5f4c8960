//! Jump point search: A* that queues only the corners of obstacles. It needs plain ground and no
//! joined edges.
//!
//! The edges from a jump point are found when a search first needs them, and kept until an edit comes
//! near. The search extends several nodes at a time, so that their reads of memory overlap.

mod batch;
mod changes;
mod graph;
mod place;
mod scan;

use super::path::MoveCounts;
use super::tree::{self, NONE, Tree};
use super::{Grid, Path};
use crate::Cell;
use batch::{Batch, NODES};
use graph::Graph;
use place::Place;

/// How many grids it keeps a graph for.
const GRAPHS: usize = 4;
/// A batch grows by one for this many nodes, as a short search does best to follow a single route.
const NODES_TO_WIDEN: usize = 16;
/// A bucket spans two thirds of a tile or so, to hold a whole batch.
const BUCKET_SHIFT: u32 = 17;

/// The graphs, and working memory.
#[derive(Clone, Default)]
pub(super) struct JumpSearch {
    /// The last that was used comes first.
    graphs: Vec<Graph>,
    corners: Vec<Cell>,
}

impl JumpSearch {
    /// The cells must be connected.
    pub(super) fn search(&mut self, grid: &Grid, tree: &mut Tree, from: Cell, goal: Cell) -> Path {
        if scan::reaches(grid, from, goal) {
            return trace(grid, &[from, goal]);
        }
        let graph = graph_for(&mut self.graphs, grid);
        if grid.mover().diagonal() {
            grow::<true>(grid, graph, tree, from, goal);
        } else {
            grow::<false>(grid, graph, tree, from, goal);
        }
        self.corners.clear();
        self.corners.push(goal);
        self.corners.extend(tree.route_back().map(|node| graph.place(node.state).cell()));
        self.corners.reverse();
        trace(grid, &self.corners)
    }
}

fn graph_for<'a>(graphs: &'a mut Vec<Graph>, grid: &Grid) -> &'a mut Graph {
    match graphs.iter().position(|graph| graph.suits(grid)) {
        Some(place) => graphs[..=place].rotate_right(1),
        None => {
            graphs.truncate(GRAPHS - 1);
            graphs.insert(0, Graph::new(grid));
        }
    }
    graphs[0].follow(grid);
    &mut graphs[0]
}

/// Searches until the tree holds a cheapest route.
fn grow<const DIAGONAL: bool>(grid: &Grid, graph: &mut Graph, tree: &mut Tree, from: Cell, goal: Cell) {
    let estimate = Batch::<DIAGONAL>::length(Place::of(from), Place::of(goal));
    tree.restart(grid.frame(), estimate, BUCKET_SHIFT);
    let (origin, list) = graph.set_origin(grid, from);
    let mut ids = [tree.push(origin, 0, estimate, NONE); NODES];
    let mut lists = [list; NODES];
    let mut batch = Batch::<DIAGONAL>::new(Place::of(goal));
    batch.extend(graph, tree, &ids[..1], &lists[..1]);
    graph.drop_origin(list);
    loop {
        graph.trim();
        let most = NODES.min(1 + tree.nodes.len() / NODES_TO_WIDEN);
        let count = tree.pop(&mut ids[..most]);
        if count == 0 {
            return;
        }
        // In a loop of their own, these reads all wait for memory at once.
        for (list, &id) in lists.iter_mut().zip(&ids[..count]) {
            *list = graph.list(tree.nodes[id as usize].state);
        }
        for (list, &id) in lists.iter_mut().zip(&ids[..count]) {
            let node = tree.nodes[id as usize];
            if !list.is_known() {
                *list = graph.learn(grid, node.state);
            }
            let is_near = node.estimate <= tree::estimate(list.reach(), list.reach(), DIAGONAL);
            if is_near && scan::reaches(grid, graph.place(node.state).cell(), goal) {
                tree.finish(id);
            }
        }
        batch.extend(graph, tree, &ids[..count], &lists[..count]);
    }
}

/// Fills in the cells between the corners.
fn trace(grid: &Grid, corners: &[Cell]) -> Path {
    let mover = grid.mover();
    let mut moves = MoveCounts::default();
    for pair in corners.windows(2) {
        let [sweep, jump] = scan::legs(pair[0], pair[1], mover.diagonal());
        moves.add(mover.diagonal(), sweep.moves as u32);
        moves.add(false, jump.moves as u32);
    }
    let mut cells = Vec::with_capacity((moves.straight + moves.diagonal) as usize + 1);
    let mut cell = grid.frame().in_level(corners[0]);
    cells.push(cell);
    for pair in corners.windows(2) {
        for leg in scan::legs(pair[0], pair[1], mover.diagonal()) {
            cells.extend((0..leg.moves).map(|_| {
                cell = scan::moved(cell, leg.by, 1);
                cell
            }));
        }
    }
    Path { cells, moves, weighted: moves, mover, lines: None }
}
