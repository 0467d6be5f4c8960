//! The search for the jump points that follow a cell.
//!
//! It *sweeps* along diagonals, a cell at a time, and from each cell of a sweep *jumps* along the row
//! and the column. With four directions it sweeps along rows and jumps along columns.

use super::super::Grid;
use super::super::direction::{self, DOWN, Direction, Directions, LEFT, OFFSETS, RIGHT, UP};
use crate::Cell;
use crate::base::area::Area;

/// Gives `found` each jump point, with the direction of arrival. Returns an area that holds every
/// cell that it came to.
#[inline]
pub(super) fn successors(
    grid: &Grid,
    from: Cell,
    arrival: Direction,
    found: impl FnMut(Cell, Direction),
) -> Area {
    let diagonal = grid.mover().diagonal();
    let mut scan = Scan { grid, found, area: Area::new((from.column, from.column), (from.row, from.row)) };
    for direction in direction::each(grid.onward()[arrival][usize::from(exits(grid, from))]) {
        // Each arm is compiled for its own directions.
        match direction {
            RIGHT if diagonal => scan.jump(from, RIGHT),
            LEFT if diagonal => scan.jump(from, LEFT),
            DOWN => scan.jump(from, DOWN),
            UP => scan.jump(from, UP),
            RIGHT | LEFT => scan.sweep(from, direction, [DOWN, UP]),
            4 => scan.sweep(from, 4, direction::sides(4)),
            5 => scan.sweep(from, 5, direction::sides(5)),
            6 => scan.sweep(from, 6, direction::sides(6)),
            _ => scan.sweep(from, 7, direction::sides(7)),
        }
    }
    scan.area
}

/// Whether one sweep and one jump lead from a cell to another.
pub(super) fn reaches(grid: &Grid, from: Cell, to: Cell) -> bool {
    let [sweep, jump] = legs(from, to, grid.mover().diagonal());
    let can_leave = |cell: Cell, direction: Direction| exits(grid, cell) >> direction & 1 != 0;
    let turn = moved(from, sweep.by, sweep.moves);
    let can_jump = |direction: Direction| {
        can_leave(turn, direction) && grid.stops().run(grid.frame(), turn, direction) >= jump.moves
    };
    let can_sweep =
        |direction| (0..sweep.moves).all(|done| can_leave(moved(from, sweep.by, done), direction));
    (jump.moves == 0 || can_jump(direction::of(jump.by))) && can_sweep(direction::of(sweep.by))
}

/// Some moves in one direction.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub by: [i32; 2],
    pub moves: i32,
}

/// The sweep and then the jump from a cell to another.
#[inline(always)]
pub(super) fn legs(from: Cell, to: Cell, diagonal: bool) -> [Leg; 2] {
    let across = to.column - from.column;
    let down = to.row - from.row;
    let sweep = if diagonal {
        Leg { by: [across.signum(), down.signum()], moves: across.abs().min(down.abs()) }
    } else {
        Leg { by: [across.signum(), 0], moves: across.abs() }
    };
    let rest = [across - sweep.by[0] * sweep.moves, down - sweep.by[1] * sweep.moves];
    [sweep, Leg { by: [rest[0].signum(), rest[1].signum()], moves: (rest[0] + rest[1]).abs() }]
}

#[inline(always)]
pub(super) fn moved(cell: Cell, by: [i32; 2], times: i32) -> Cell {
    Cell::new(cell.column + by[0] * times, cell.row + by[1] * times)
}

#[inline(always)]
fn exits(grid: &Grid, cell: Cell) -> Directions {
    grid.exits()[grid.frame().index_within(cell)]
}

struct Scan<'a, F> {
    grid: &'a Grid,
    found: F,
    area: Area,
}

impl<F: FnMut(Cell, Direction)> Scan<'_, F> {
    #[inline(always)]
    fn sweep(&mut self, mut cell: Cell, direction: Direction, sides: [Direction; 2]) {
        loop {
            cell = moved(cell, OFFSETS[direction], 1);
            let exits = exits(self.grid, cell);
            if exits >> sides[0] & 1 != 0 {
                self.jump(cell, sides[0]);
            }
            if exits >> sides[1] & 1 != 0 {
                self.jump(cell, sides[1]);
            }
            if exits >> direction & 1 == 0 {
                return self.cover(cell, direction);
            }
        }
    }

    #[inline(always)]
    fn jump(&mut self, from: Cell, direction: Direction) {
        let run = self.grid.stops().run(self.grid.frame(), from, direction);
        let to = moved(from, OFFSETS[direction], run);
        self.cover(to, direction);
        if self.grid.onward()[direction][usize::from(exits(self.grid, to))] != 0 {
            (self.found)(to, direction);
        }
    }

    /// Stretches the area in one direction, as far as a cell.
    #[inline(always)]
    fn cover(&mut self, cell: Cell, direction: Direction) {
        let Area { left, right, top, bottom } = &mut self.area;
        let [across, down] = OFFSETS[direction];
        match across {
            1 => *right = cell.column.max(*right),
            -1 => *left = cell.column.min(*left),
            _ => {}
        }
        match down {
            1 => *bottom = cell.row.max(*bottom),
            -1 => *top = cell.row.min(*top),
            _ => {}
        }
    }
}
