//! The eight directions, sets of them, and which are worth trying after which.

use super::{Cost, DIAGONAL, STRAIGHT};

/// 0 to 3 go clockwise from right. 4 to 7 are the diagonals that follow each of those.
pub(super) type Direction = usize;

pub(super) const RIGHT: Direction = 0;
pub(super) const DOWN: Direction = 1;
pub(super) const LEFT: Direction = 2;
pub(super) const UP: Direction = 3;
/// How a search arrives at the cell that it starts from.
pub(super) const START: Direction = 8;

pub(super) const OFFSETS: [[i32; 2]; 8] =
    [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

/// A bit for each direction.
pub(super) type Directions = u8;

pub(super) const STRAIGHTS: Directions = 0b1111;

pub(super) const fn is_diagonal(direction: Direction) -> bool {
    direction >= 4
}

/// The direction of a move. No move counts as one to the right.
#[inline]
pub(super) const fn of([across, down]: [i32; 2]) -> Direction {
    [6, UP, 7, LEFT, RIGHT, RIGHT, 5, DOWN, 4][(3 * down + across + 4) as usize]
}

pub(super) const fn length(direction: Direction) -> Cost {
    if is_diagonal(direction) { DIAGONAL } else { STRAIGHT }
}

/// The two straight directions that make up a diagonal.
pub(super) const fn sides(diagonal: Direction) -> [Direction; 2] {
    [diagonal % 4, (diagonal + 1) % 4]
}

#[inline]
pub(super) fn each(mut set: Directions) -> impl Iterator<Item = Direction> {
    std::iter::from_fn(move || {
        (set != 0).then(|| {
            let direction = set.trailing_zeros() as Direction;
            set &= set - 1;
            direction
        })
    })
}

/// The directions to try from a cell, by the direction of arrival and the cell's exits.
///
/// Over plain ground, many routes are equally short. These keep only the one that takes its
/// diagonals as early as it can (with four directions, its moves along rows), so that most cells
/// are tried once.
pub(super) type Onward = [[Directions; 256]; START + 1];

pub(super) fn onward(diagonal: bool) -> &'static Onward {
    static TABLES: [Onward; 2] = [table(false), table(true)];
    &TABLES[usize::from(diagonal)]
}

const fn table(diagonal: bool) -> Onward {
    let allowed = if diagonal { Directions::MAX } else { STRAIGHTS };
    let mut table = [[0; 256]; START + 1];
    let mut entry = 0;
    while entry < table.len() * 256 {
        let arrival = entry / 256;
        let exits = entry as Directions;
        table[arrival][exits as usize] = worth_trying(arrival, exits, diagonal) & exits & allowed;
        entry += 1;
    }
    table
}

const fn worth_trying(arrival: Direction, exits: Directions, diagonal: bool) -> Directions {
    match arrival {
        START => Directions::MAX,
        RIGHT | LEFT if !diagonal => 1 << arrival | 1 << DOWN | 1 << UP,
        RIGHT | DOWN | LEFT | UP => {
            let clockwise = (arrival + 1) % 4;
            let back = (arrival + 2) % 4;
            let anticlockwise = (arrival + 3) % 4;
            // A turn is needed only just past a corner, where it could not have been made sooner.
            let mut set = 1 << arrival;
            if exits >> (4 + clockwise) & 1 == 0 {
                set |= 1 << clockwise | 1 << (4 + arrival);
            }
            if exits >> (4 + back) & 1 == 0 {
                set |= 1 << anticlockwise | 1 << (4 + anticlockwise);
            }
            set
        }
        _ => 1 << arrival | 1 << sides(arrival)[0] | 1 << sides(arrival)[1],
    }
}
