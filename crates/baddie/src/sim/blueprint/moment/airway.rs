//! The way round the terrain for a body that floats.

use super::Moment;
use crate::base::fixed::{HALF, TILE, cell_of};
use crate::base::rect::Rect;
use crate::{Cell, Facing, Intent, Vec2};

/// It searches a square of this many cells, between it and its goal.
const SIDE: i32 = 64;
/// The length of a step along a line that is tested, and the most of them.
const PROBE: f32 = 0.25;
const MOST_PROBES: f32 = 256.0;

/// A bit for each cell of the square.
type Cells = [u64; SIDE as usize];

impl Moment<'_, '_> {
    /// As [`Moment::go_to`] for one that floats, to any point. It looks for a way within about 30 tiles of the straight line's middle.
    pub fn fly_to(&mut self, goal: Vec2) -> Intent {
        let tick = self.ticks_in_state() as f32;
        let offset = self.offset_to(goal);
        let [.., x, y, until, is_round] = *self.locals();
        let mut waypoint = (is_round > 0.0).then_some(Vec2::new(x, y));
        if tick >= until || waypoint.is_some_and(|point| self.offset_to(point).length() < PROBE / 2.0) {
            // A goal may be nearer to a wall than this body can get.
            waypoint = if self.is_clear(offset, 2.0) { None } else { self.detour(offset) };
            let Vec2 { x, y } = waypoint.unwrap_or_default();
            let until = tick + self.tick_rate() as f32 / 5.0;
            self.locals()[4..].copy_from_slice(&[x, y, until, waypoint.is_some().into()]);
        }
        let intent = self
            .fly((self.offset_to(waypoint.unwrap_or(goal)) * self.tick_rate() as f32).limited(self.speed()));
        let is_stuck = self.blackboard.stalled >= self.tick_rate() / 2 || intent == Intent::default();
        self.set_finished(offset.length() < 1.0 / 64.0 || is_stuck);
        intent
    }

    /// Whether it can make a straight move, but for its last `spared` steps.
    fn is_clear(&self, offset: Vec2, spared: f32) -> bool {
        let rect = self.me().rect();
        let steps = (offset.length() / PROBE).ceil();
        // A game's own physics may have left it a hair inside the terrain.
        let rect = if self.is_open(rect) { rect } else { self.inner_rect() };
        let step = (offset / steps).to_fixed();
        let is_open = |index: i32| self.is_open(rect.shifted(step.map(|part| part * index)).swept(step));
        self.overrides().through || (0..(steps - spared).min(MOST_PROBES) as i32).all(is_open)
    }

    /// The next place on the shortest way through whole cells.
    fn detour(&self, offset: Vec2) -> Option<Vec2> {
        let me = self.me();
        let block = [me.half_width, me.half_height].map(|half| cell_of(2 * half + TILE - 1));
        let cell_near = |point: Vec2| {
            let centre = point.to_fixed();
            Cell::from([0, 1].map(|axis| cell_of(centre[axis] - (block[axis] - 1) * HALF)))
        };
        let start = cell_near(self.position());
        let goal = cell_near(self.position() + offset);
        let corner =
            cell_near(self.position() + (offset / 2.0).limited(SIDE as f32 / 2.0 - 2.0)).plus([-SIDE / 2; 2]);
        let open: Cells = std::array::from_fn(|row| {
            let is_open = |&column: &i32| self.is_open(Rect::block(corner.plus([column, row as i32]), block));
            (0..SIDE).filter(is_open).fold(0, |bits, column| bits | 1 << column)
        });
        let inside =
            |cell: Cell| [cell.column - corner.column, cell.row - corner.row].map(|at| at.clamp(0, SIDE - 1));
        let next = corner.plus(first_step(&open, inside(start), inside(goal))?);
        let centre =
            |cell: Cell| Vec2::from(Rect::block(cell, block).centre().map(crate::base::fixed::to_tiles));
        // From the side of its own cell it could catch a corner.
        Some(centre(if self.is_clear(self.offset_to(centre(next)), 0.0) { next } else { start }))
    }
}

/// Floods outward from the goal, a row at a time, until a neighbour of the start is reached.
fn first_step(open: &Cells, start: [i32; 2], goal: [i32; 2]) -> Option<[i32; 2]> {
    let mut reached: Cells = [0; _];
    reached[goal[1] as usize] = 1 << goal[0];
    loop {
        let holds = |cells: &Cells, [column, row]: [i32; 2]| {
            (0..SIDE).contains(&column) && cells.get(row as usize).is_some_and(|bits| bits >> column & 1 != 0)
        };
        let mut neighbours = Facing::ALL.iter().map(|way| Cell::from(start).plus(way.times(1)).into());
        if let Some(next) = neighbours.find(|&cell| holds(&reached, cell)) {
            return Some(next);
        }
        let row_of = |row: usize| reached.get(row).copied().unwrap_or(0);
        let wider: Cells = std::array::from_fn(|row| {
            let beside =
                reached[row] << 1 | reached[row] >> 1 | row_of(row.wrapping_sub(1)) | row_of(row + 1);
            reached[row] | beside & open[row]
        });
        if std::mem::replace(&mut reached, wider) == wider {
            return None;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, VecDeque};

    use super::*;
    use crate::Rng;

    #[test]
    fn each_step_is_one_nearer_by_a_plain_search() {
        let mut rng = Rng::new(1);
        let mut found = 0;
        for _ in 0..60 {
            let open: Cells = std::array::from_fn(|_| rng.next_u64() | rng.next_u64());
            let [start, goal] = [(); 2].map(|()| [(); 2].map(|()| rng.below(64) as i32));
            let around = |cell: [i32; 2]| {
                Facing::ALL.iter().map(move |way| <[i32; 2]>::from(Cell::from(cell).plus(way.times(1))))
            };
            let mut steps = BTreeMap::from([(goal, 0)]);
            let mut queue = VecDeque::from([goal]);
            while let Some(cell) = queue.pop_front() {
                for next @ [x, y] in around(cell) {
                    let is_inside = (0..SIDE).contains(&x) && (0..SIDE).contains(&y);
                    if is_inside && open[y as usize] >> x & 1 != 0 && !steps.contains_key(&next) {
                        steps.insert(next, steps[&cell] + 1);
                        queue.push_back(next);
                    }
                }
            }
            let least = around(start).filter_map(|cell: [i32; 2]| steps.get(&cell)).min();
            assert_eq!(first_step(&open, start, goal).map(|cell| &steps[&cell]), least);
            found += usize::from(least.is_some());
        }
        assert!(found > 40, "{found}");
    }
}
