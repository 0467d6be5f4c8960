//! The exact shortest way for a box at any angle: A* on the visibility graph of the obstacles, grown by the box.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use baddie::topdown::Trip;
use baddie::{Cell, Flag, Level};

type Point = [f64; 2];

/// A line may enter an obstacle by this much, so that it can run along one.
const GRAZE: f64 = 1e-7;

/// A level with no joined edges and no terrain costs, as one enemy's box sees it.
pub struct Visibility {
    sides: [i32; 2],
    is_blocked: Vec<bool>,
    half: Point,
    /// Each with the product of the signs of the way out from it.
    corners: Vec<(Point, f64)>,
}

impl Visibility {
    /// For a box of this size.
    pub fn new(level: &Level, size: [f32; 2]) -> Self {
        let blocks = |cell: Cell| level.has(cell, Flag::BlocksEnemies) || level.has(cell, Flag::Hazard);
        let mut graph = Self {
            sides: [level.width(), level.height()],
            is_blocked: level.tiles().map(|(cell, _)| blocks(cell)).collect(),
            half: size.map(|side| f64::from(side) / 2.0),
            corners: Vec::new(),
        };
        for (Cell { column, row }, _) in level.tiles().filter(|&(cell, _)| blocks(cell)) {
            for [dx, dy] in [[1, 1], [1, -1], [-1, 1], [-1, -1]] {
                let along =
                    |at: i32, out: i32, half: f64| f64::from(at) + 0.5 + f64::from(out) * (0.5 + half);
                let corner = [along(column, dx, graph.half[0]), along(row, dy, graph.half[1])];
                if !graph.blocks(column + dx, row)
                    && !graph.blocks(column, row + dy)
                    && graph.sees(corner, corner)
                {
                    graph.corners.push((corner, f64::from(dx * dy)));
                }
            }
        }
        graph
    }

    /// The length of the shortest way between the places where a body stands on two cells, unless it is over `most`.
    pub fn shortest(&self, from: Cell, to: Cell, most: f64) -> Option<f64> {
        let centre = |cell: Cell| {
            [0, 1].map(|axis| f64::from([cell.column, cell.row][axis]) + (2.0 * self.half[axis]).ceil() / 2.0)
        };
        let start = centre(from);
        let goal = centre(to);
        let mut nodes = vec![(start, 0.0), (goal, 0.0)];
        nodes
            .extend(self.corners.iter().filter(|(at, _)| distance(start, *at) + distance(*at, goal) <= most));
        let left = Vec::from_iter(nodes.iter().map(|&(at, _)| distance(at, goal)));
        let mut least = Vec::from_iter(left.iter().map(|left| most - left));
        least[0] = 0.0;
        // The bits of a positive float are in its order.
        let mut open = BinaryHeap::from([Reverse((left[0].to_bits(), 0))]);
        while let Some(Reverse((estimate, index))) = open.pop() {
            if index == 1 {
                return Some(least[1]);
            } else if estimate != (least[index] + left[index]).to_bits() {
                continue;
            }
            let (at, sign) = nodes[index];
            for (next, &(other, other_sign)) in nodes.iter().enumerate() {
                // A shortest way only ever grazes a corner.
                let slant = (other[0] - at[0]) * (other[1] - at[1]);
                if slant * sign > GRAZE || slant * other_sign > GRAZE {
                    continue;
                }
                let length = least[index] + distance(at, other);
                if length < least[next] - GRAZE && self.sees(at, other) {
                    least[next] = length;
                    open.push(Reverse(((length + left[next]).to_bits(), next)));
                }
            }
        }
        None
    }

    /// Whether the box can go in a straight line between two places.
    pub fn sees(&self, from: Point, to: Point) -> bool {
        let pieces = distance(from, to).ceil().max(1.0);
        let point = |piece: f64| [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * piece / pieces);
        (0..pieces as u32).all(|piece| {
            let one = point(piece.into());
            let other = point(f64::from(piece + 1));
            let [columns, rows] = [0, 1].map(|axis| {
                let low = one[axis].min(other[axis]);
                let high = one[axis].max(other[axis]);
                (low - self.half[axis]).floor() as i32..=(high + self.half[axis]).floor() as i32
            });
            let mut cells = rows.flat_map(|row| columns.clone().map(move |column| [column, row]));
            !cells.any(|cell| self.blocks(cell[0], cell[1]) && self.enters(from, to, cell))
        })
    }

    fn enters(&self, from: Point, to: Point, cell: [i32; 2]) -> bool {
        let mut first = 0.0_f64;
        let mut last = 1.0_f64;
        for axis in 0..2 {
            let middle = f64::from(cell[axis]) + 0.5 - from[axis];
            let reach = 0.5 + self.half[axis] - GRAZE;
            let [one, other] = [middle - reach, middle + reach].map(|edge| edge / (to[axis] - from[axis]));
            (first, last) = (first.max(one.min(other)), last.min(one.max(other)));
        }
        first < last
    }

    fn blocks(&self, column: i32, row: i32) -> bool {
        let is_within = (0..self.sides[0]).contains(&column) && (0..self.sides[1]).contains(&row);
        !is_within || self.is_blocked[(row * self.sides[0] + column) as usize]
    }
}

/// How far the body went on a trip that crossed no joined edge, added up tick by tick.
pub fn walked(trip: &Trip) -> f64 {
    let places =
        Vec::from_iter(trip.steps.iter().map(|step| <[f32; 2]>::from(step.body.position()).map(f64::from)));
    places.windows(2).map(|pair| distance(pair[0], pair[1])).sum()
}

fn distance(from: Point, to: Point) -> f64 {
    ((to[0] - from[0]).powi(2) + (to[1] - from[1]).powi(2)).sqrt()
}
