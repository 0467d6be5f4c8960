//! A*, a cell at a time: for terrain costs and joined edges.

use super::direction::{self, START, is_diagonal};
use super::path::MoveCounts;
use super::tree::{self, FineCost, Tree};
use super::{Grid, Path};

pub(super) fn search(grid: &Grid, tree: &mut Tree) -> Path {
    let frame = grid.frame();
    while let Some((id, node)) = tree.pop() {
        // With terrain costs, the order of two moves matters, so every exit has to be tried.
        let arrival = if grid.is_plain() { node.arrival() } else { START };
        let exits = grid.exits()[frame.index_within(node.cell())];
        for direction in direction::each(grid.onward()[arrival][usize::from(exits)]) {
            let to = frame.beside(node.cell(), direction);
            let cost = tree::length(direction) * FineCost::from(grid.terrain(frame.index_within(to)));
            tree.offer(to, node.cost + cost, direction, id);
        }
    }
    trace(grid, tree)
}

fn trace(grid: &Grid, tree: &Tree) -> Path {
    let mut moves = MoveCounts::default();
    let mut weighted = MoveCounts::default();
    for node in tree.route_back().filter(|node| node.arrival() != START) {
        moves.add(is_diagonal(node.arrival()), 1);
        weighted.add(is_diagonal(node.arrival()), grid.terrain(grid.frame().index_within(node.cell())));
    }
    let mut cells = Vec::with_capacity((moves.straight + moves.diagonal) as usize + 1);
    cells.extend(tree.route_back().map(|node| node.cell()));
    cells.reverse();
    Path { cells, moves, weighted, mover: grid.mover(), lines: None }
}
