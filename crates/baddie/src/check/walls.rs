//! From above: the thinnest barrier between the reachable cells and each other region.

use std::collections::VecDeque;

use super::areas::AreaId;
use super::{Finding, Fix, Kind, cells};
use crate::base::area::Area;
use crate::level::Planes;
use crate::topdown::paths::Grid;
use crate::{Cell, Level, Tile};

/// A region behind a thicker wall than this is sealed.
const THICKEST: usize = 4;
const STEPS: [[i32; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];

const UNSEEN: u8 = u8::MAX;

/// A way into a region, if some cells were emptied.
pub(super) struct Breach {
    entry: Cell,
    blockers: Vec<Cell>,
    /// Whether the body is stopped only by its size.
    is_narrow: bool,
}

impl Breach {
    pub fn is_wall(&self, level: &Level) -> bool {
        !self.is_narrow && self.blockers.iter().all(|&cell| level.tile(cell) == Tile::Solid)
    }

    pub fn finding(self, level: &Level, cells: Vec<Cell>) -> Finding {
        let at = self.blockers.first().copied().unwrap_or(self.entry);
        let cause = match level.tile(at) {
            _ if self.is_narrow => "every way in is too narrow, and the easiest to open is".to_owned(),
            Tile::Empty | Tile::Solid | Tile::Floor(_) | Tile::OneWay | Tile::Ladder => {
                "a wall is in the way".to_owned()
            }
            tile @ (Tile::Water | Tile::Grass) => format!("{} is in the way", tile.name()),
            tile => format!("a {} is in the way", tile.name()),
        };
        let finding = Finding::new(Kind::Unreachable, cells, format!("{cause} at {at}"));
        Finding { at: self.entry, fix: Some(Fix::Clear(self.blockers)), ..finding }
    }
}

/// Dijkstra's search from the reachable regions, where a step costs the blockers that it newly covers.
pub(super) fn breaches(level: &Level, grid: &Grid, reached: &[bool]) -> Vec<(AreaId, Breach)> {
    let index = |cell: Cell| (cell.row * level.width() + cell.column) as usize;
    let [width, height] = grid.mover().block();
    let block = |cell: Cell| {
        (0..width * height).map(move |part| level.wrapped(cell.plus([part % width, part / width])))
    };
    let blockers = |place: Cell| {
        block(place)
            .flatten()
            .filter(|&cell| level.any(grid.mover().stopped_by().or(Planes::HAZARD), Area::of(cell)))
    };
    let slim = (width * height > 1).then(|| Grid::new(level, grid.mover().with_block([1, 1])));
    // For each place, the step by which the search came to it.
    let mut came_by = vec![UNSEEN; (level.width() * level.height()) as usize];
    let mut by_cost = vec![VecDeque::new(); THICKEST * width.max(height) as usize + 1];
    let is_reached = |cell: &Cell| grid.region(*cell).is_some_and(|region| reached[region as usize]);
    by_cost[0].extend(level.tiles().map(|(cell, _)| cell).filter(is_reached).map(|cell| (cell, 0)));
    // For each region that has been entered, the reachable cell that the way began in, and its blockers.
    let mut ways: Vec<Option<(Cell, Vec<Cell>)>> = vec![None; reached.len()];
    let mut found = Vec::new();

    for cost in 0..by_cost.len() {
        while let Some((cell, step)) = by_cost[cost].pop_front() {
            if came_by[index(cell)] != UNSEEN {
                continue;
            }
            came_by[index(cell)] = step;
            let is_new = |&region: &AreaId| !reached[region as usize] && ways[region as usize].is_none();
            if let Some(region) = grid.region(cell).filter(is_new) {
                let before = |place: &Cell| {
                    level.wrapped(place.plus(STEPS[usize::from(came_by[index(*place)])].map(|part| -part)))
                };
                let mut cleared = Vec::new();
                let mut origin = cell;
                for place in std::iter::successors(before(&cell), before) {
                    cleared.extend(blockers(place));
                    if let Some(earlier) = grid.region(place) {
                        let (first, more) = ways[earlier as usize].clone().unwrap_or((place, Vec::new()));
                        origin = first;
                        cleared.extend(more);
                        break;
                    }
                }
                let blockers = cells::sorted(cleared);
                let is_narrow = slim.as_ref().is_some_and(|slim| slim.is_connected(origin, cell));
                ways[region as usize] = Some((origin, blockers.clone()));
                found.push((region, Breach { entry: cell, blockers, is_narrow }));
            }
            for (step, offset) in (0..).zip(STEPS) {
                let fits =
                    |next: &Cell| came_by[index(*next)] == UNSEEN && block(*next).all(|part| part.is_some());
                let Some(next) =
                    level.wrapped(cell.plus(offset)).filter(fits).filter(|next| !is_reached(next))
                else {
                    continue;
                };
                let more =
                    blockers(next).filter(|&blocker| !block(cell).any(|part| part == Some(blocker))).count();
                by_cost.get_mut(cost + more).into_iter().for_each(|queue| queue.push_back((next, step)));
            }
        }
    }
    found
}
