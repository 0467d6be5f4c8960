//! The same searches, made with other crates.

use std::f64::consts::SQRT_2;

use baddie::{Cell, Flag, Level};
use bracket_pathfinding::prelude::{BaseMap, DijkstraMap, SmallVec};
use pathfinding::prelude::astar;

/// `pathfinding` needs costs that are `Ord`, so they are integers.
const STRAIGHT: u32 = 13_860;
const DIAGONAL: u32 = 19_601;

/// A flat array of open cells with a closed border, so that finding neighbours is cheap.
pub(super) struct Map {
    open: Vec<bool>,
    width: usize,
    diagonal: bool,
}

impl Map {
    pub(super) fn new(level: &Level, diagonal: bool) -> Self {
        let width = level.width() as usize + 2;
        let mut map = Self { open: vec![false; width * (level.height() as usize + 2)], width, diagonal };
        for (cell, _) in level.tiles() {
            let index = map.index(cell);
            map.open[index] = !level.has(cell, Flag::BlocksEnemies);
        }
        map
    }

    pub(super) fn index(&self, cell: Cell) -> usize {
        (cell.row + 1) as usize * self.width + cell.column as usize + 1
    }

    /// The length of the route that `pathfinding`'s A* finds with the octile heuristic.
    pub(super) fn astar(&self, from: Cell, to: Cell) -> Option<f64> {
        let [from, to, width] = [self.index(from), self.index(to), self.width].map(|number| number as u32);
        let successors = |&index: &u32| {
            let mut moves = SmallVec::<[(u32, u32); 8]>::new();
            self.each_move(index as usize, [STRAIGHT, DIAGONAL], |to, cost| moves.push((to as u32, cost)));
            moves
        };
        let column = to % width;
        let row = to / width;
        let octile = |&index: &u32| {
            let across = (index % width).abs_diff(column);
            let down = (index / width).abs_diff(row);
            across.max(down) * STRAIGHT + across.min(down) * (DIAGONAL - STRAIGHT)
        };
        let (_, cost) = astar(&from, successors, octile, |&index| index == to)?;
        Some(f64::from(cost) / f64::from(STRAIGHT))
    }

    pub(super) fn dijkstra_map(&self) -> DijkstraMap {
        DijkstraMap::new_empty(self.width, self.open.len() / self.width, f32::MAX)
    }

    /// Refills `bracket-pathfinding`'s field in place.
    pub(super) fn fill(&self, field: &mut DijkstraMap, goal: Cell) {
        DijkstraMap::clear(field);
        DijkstraMap::build(field, &[self.index(goal)], self);
    }

    #[inline]
    fn each_move<C: Copy>(&self, index: usize, costs: [C; 2], mut visit: impl FnMut(usize, C)) {
        let width = self.width;
        for to in [index + 1, index + width, index - 1, index - width] {
            if self.open[to] {
                visit(to, costs[0]);
            }
        }
        if self.diagonal {
            for side in [index + 1, index - 1] {
                for (other, to) in [(index + width, side + width), (index - width, side - width)] {
                    if self.open[side] && self.open[other] && self.open[to] {
                        visit(to, costs[1]);
                    }
                }
            }
        }
    }
}

impl BaseMap for Map {
    fn get_available_exits(&self, index: usize) -> SmallVec<[(usize, f32); 10]> {
        let mut exits = SmallVec::new();
        self.each_move(index, [1.0, SQRT_2 as f32], |to, cost| exits.push((to, cost)));
        exits
    }
}
