//! Jump point search: A* that queues only the corners of obstacles. It needs plain ground and no
//! joined edges.
//!
//! From each corner it *sweeps* along diagonals, a cell at a time, and from each cell of a sweep
//! *jumps* along the row and the column. With four directions it sweeps along rows and jumps along
//! columns.

use super::direction::{self, DOWN, Direction, Directions, LEFT, OFFSETS, Onward, RIGHT, UP};
use super::frame::Frame;
use super::path::MoveCounts;
use super::stops::Stops;
use super::tree::{self, FineCost, Tree};
use super::{Grid, Mover, Path};
use crate::Cell;

pub(super) fn search(grid: &Grid, tree: &mut Tree) -> Path {
    let frame = grid.frame();
    let diagonal = grid.mover().diagonal();
    let exits = grid.exits();
    let stops = grid.stops();
    let onward = grid.onward();
    while let Some((parent, node)) = tree.pop() {
        let mut scan = Scan { frame, exits, stops, onward, tree, parent };
        let cell = node.cell();
        let cost = node.cost;
        let directions = onward[node.arrival()][usize::from(scan.exits(cell))];
        for direction in direction::each(directions) {
            // Each arm is compiled for its own directions.
            match direction {
                RIGHT if diagonal => scan.jump(cell, cost, RIGHT),
                LEFT if diagonal => scan.jump(cell, cost, LEFT),
                DOWN => scan.jump(cell, cost, DOWN),
                UP => scan.jump(cell, cost, UP),
                RIGHT | LEFT => scan.sweep(cell, cost, direction, [DOWN, UP]),
                4 => scan.sweep(cell, cost, 4, direction::sides(4)),
                5 => scan.sweep(cell, cost, 5, direction::sides(5)),
                6 => scan.sweep(cell, cost, 6, direction::sides(6)),
                _ => scan.sweep(cell, cost, 7, direction::sides(7)),
            }
        }
    }
    trace(tree, grid.mover())
}

/// The search for the corners that follow one node.
struct Scan<'a> {
    frame: Frame,
    exits: &'a [Directions],
    stops: &'a Stops,
    onward: &'a Onward,
    tree: &'a mut Tree,
    parent: u32,
}

impl Scan<'_> {
    #[inline(always)]
    fn exits(&self, cell: Cell) -> Directions {
        self.exits[self.frame.index_within(cell)]
    }

    #[inline(always)]
    fn sweep(&mut self, mut cell: Cell, mut cost: FineCost, direction: Direction, sides: [Direction; 2]) {
        loop {
            (cell, cost) = (moved(cell, OFFSETS[direction], 1), cost + tree::length(direction));
            if cell == self.tree.goal() {
                return self.tree.offer(cell, cost, direction, self.parent);
            }
            let exits = self.exits(cell);
            if exits >> sides[0] & 1 != 0 {
                self.jump(cell, cost, sides[0]);
            }
            if exits >> sides[1] & 1 != 0 {
                self.jump(cell, cost, sides[1]);
            }
            if exits >> direction & 1 == 0 {
                return;
            }
        }
    }

    #[inline(always)]
    fn jump(&mut self, from: Cell, cost: FineCost, direction: Direction) {
        let by = OFFSETS[direction];
        let goal = self.tree.goal();
        let mut run = self.stops.run(self.frame, from, direction);
        let to_goal = (goal.column - from.column) * by[0] + (goal.row - from.row) * by[1];
        let in_line = if by[1] == 0 { goal.row == from.row } else { goal.column == from.column };
        if in_line && (1..=run).contains(&to_goal) {
            run = to_goal;
        } else if self.onward[direction][usize::from(self.exits(moved(from, by, run)))] == 0 {
            return;
        }
        let cost = cost + run as FineCost * tree::length(direction);
        self.tree.offer(moved(from, by, run), cost, direction, self.parent);
    }
}

#[inline(always)]
fn moved(cell: Cell, by: [i32; 2], times: i32) -> Cell {
    Cell::new(cell.column + by[0] * times, cell.row + by[1] * times)
}

/// Fills in the cells between the corners.
fn trace(tree: &Tree, mover: Mover) -> Path {
    let diagonal = mover.diagonal();
    let corners = tree.route_back().map(|node| node.cell());
    let legs = corners.clone().zip(corners.skip(1)).flat_map(|(end, start)| legs_back(end, start, diagonal));
    let mut moves = MoveCounts::default();
    legs.clone().for_each(|(by, count)| moves.add(by[0] * by[1] != 0, count as u32));
    let mut cells = Vec::with_capacity((moves.straight + moves.diagonal) as usize + 1);
    cells.push(tree.goal());
    for (by, count) in legs {
        let from = cells[cells.len() - 1];
        cells.extend((1..count + 1).map(|times| moved(from, by, times)));
    }
    cells.reverse();
    Path { cells, moves, weighted: moves, mover, lines: None }
}

/// The jump and then the sweep that lead back from a corner to the one before, as a move and a count.
fn legs_back(end: Cell, start: Cell, diagonal: bool) -> [([i32; 2], i32); 2] {
    let across = start.column - end.column;
    let down = start.row - end.row;
    let (sweep, swept) = if diagonal {
        ([across.signum(), down.signum()], across.abs().min(down.abs()))
    } else {
        ([across.signum(), 0], across.abs())
    };
    let rest = [across - sweep[0] * swept, down - sweep[1] * swept];
    [(rest.map(i32::signum), rest[0].abs() + rest[1].abs()), (sweep, swept)]
}
