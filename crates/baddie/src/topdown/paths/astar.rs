//! A*, a cell at a time: for terrain costs and joined edges.

use super::direction::{self, Direction, START, is_diagonal};
use super::path::MoveCounts;
use super::tree::{self, FineCost, NONE, State, Tree};
use super::{Grid, Path};
use crate::Cell;

/// A bucket spans a third of a tile or so.
const BUCKET_SHIFT: u32 = 16;

/// The cells must be connected.
pub(super) fn search(grid: &Grid, tree: &mut Tree, from: Cell, goal: Cell) -> Path {
    let frame = grid.frame();
    let diagonal = grid.mover().diagonal();
    let estimate = |cell: Cell| {
        tree::estimate(frame.gap(0, cell.column, goal.column), frame.gap(1, cell.row, goal.row), diagonal)
    };
    let add = |tree: &mut Tree, cell: Cell, cost: FineCost, arrival: Direction, parent: u32| {
        let index = frame.index_within(cell);
        tree.least[index] = cost;
        let id = tree.push(State::new(index, arrival), cost, estimate(cell), parent);
        if cell == goal {
            tree.finish(id);
        }
    };
    tree.restart(frame, estimate(from), BUCKET_SHIFT);
    tree.cover(frame.cell_count());
    add(tree, from, 0, START, NONE);
    let mut next = [NONE];
    while tree.pop(&mut next) > 0 {
        let node = tree.nodes[next[0] as usize];
        let cell = frame.cell(node.state.vertex());
        // With terrain costs, the order of two moves matters, so every exit has to be tried.
        let arrival = if grid.is_plain() { node.state.arrival() } else { START };
        let exits = grid.exits()[node.state.vertex()];
        for direction in direction::each(grid.onward()[arrival][usize::from(exits)]) {
            let to = frame.beside(cell, direction);
            let index = frame.index_within(to);
            let cost = node.cost + FineCost::from(tree::length(direction) * grid.terrain(index));
            if cost < tree.least[index] {
                add(tree, to, cost, direction, next[0]);
            }
        }
    }
    trace(grid, tree)
}

fn trace(grid: &Grid, tree: &Tree) -> Path {
    let frame = grid.frame();
    let states = tree.route_back().map(|node| node.state);
    let mut moves = MoveCounts::default();
    let mut weighted = MoveCounts::default();
    for state in states.clone().filter(|state| state.arrival() != START) {
        moves.add(is_diagonal(state.arrival()), 1);
        weighted.add(is_diagonal(state.arrival()), grid.terrain(state.vertex()));
    }
    let mut cells = Vec::with_capacity((moves.straight + moves.diagonal) as usize + 1);
    cells.extend(states.map(|state| frame.in_level(frame.cell(state.vertex()))));
    cells.reverse();
    Path { cells, moves, weighted, mover: grid.mover(), lines: None }
}
