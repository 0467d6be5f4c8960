//! The way to run from a threat.
//!
//! A first flood finds the threat's distance to each cell, and the *refuges*. A second spreads back
//! from those, best first, to every cell from which a body would get there with a lead on the
//! threat. A body that can win no such race just moves away.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::cost_table::CostTable;
use super::threat::{Threat, cells_within, neighbours};
use super::{Cost, Grid, STRAIGHT, Step};
use crate::Cell;
use crate::draw::Shape;

/// The lead worth risking a move toward the threat for. No body moves to within this of it.
const LEAD: Cost = 3 * STRAIGHT;
/// The far side of a loop is no place to rest if it is nearer than this.
const ROOMY: Cost = 6 * STRAIGHT;
/// In tiles. It keeps distances, refuges and danger in separate bits of a cost.
const MAX_RANGE: f32 = 100_000.0;
const REFUGE_SHIFT: u32 = 26;
const DANGER_SHIFT: u32 = 28;

/// Best first. Any refuge of a better kind beats all those of a worse.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Refuge {
    Loop,
    /// Out of range. It may yet turn out to be a dead end.
    Beyond,
    TightLoop,
    DeadEnd,
}

impl Refuge {
    fn cost(self, distance: Cost, range: Cost) -> Cost {
        // Depth counts double, or the walk to a deeper dead end would cancel its gain.
        let weight = if self == Self::DeadEnd { 2 } else { 1 };
        ((self as Cost) << REFUGE_SHIFT) + weight * range.saturating_sub(distance) + 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Escape {
    cost: Cost,
    index: u32,
    /// How far ahead of the threat a body from here would reach the refuge.
    lead: Cost,
}

/// The way to run from one threat, for everyone near it.
///
/// A body makes for the far side of a loop, where it cannot be cornered. Failing that it leaves the
/// threat's range, and failing that it takes the deepest dead end. It heads only for places that
/// it can reach before a threat as fast as itself. Terrain costs are ignored.
///
/// ```
/// use baddie::topdown::paths::{FleeField, Grid, Mover};
/// use baddie::{Cell, Level};
///
/// let level: Level = "........\n##.#####\n#...####\n#.#.####\n#...####".parse()?;
/// let grid = Grid::new(&level, Mover::default());
/// let field = FleeField::new(&grid, [0, 0], 20.0);
/// assert_eq!(field.next(&grid, [2, 0]), Some(Cell::new(2, 1)));
/// # Ok::<(), baddie::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct FleeField {
    threat: Threat,
    table: CostTable,
    queue: BinaryHeap<Reverse<Escape>>,
}

impl FleeField {
    /// A field for this threat. See [`FleeField::restart`].
    pub fn new(grid: &Grid, threat: impl Into<Cell>, range: f32) -> Self {
        let mut field = Self::default();
        field.restart(grid, threat, range);
        field
    }

    /// Works out the field for the cells within `range` tiles' walk of the threat. Bodies farther
    /// off are safe, and stay. If the mover does not fit where the threat is, the walk starts from
    /// the nearest cells where it does.
    pub fn restart(&mut self, grid: &Grid, threat: impl Into<Cell>, range: f32) {
        let range = (range.clamp(0.0, MAX_RANGE) * STRAIGHT as f32) as Cost;
        self.threat.flood(grid, threat.into(), range);
        self.table.reset(grid.frame());
        self.table.note(self.threat.cells());
        self.queue.reserve(cells_within(grid, range) / 2);
        self.find_refuges(grid, range);
        self.spread(grid, range);
        for index in self.threat.cells() {
            let distance = self.threat.distance(index);
            let cost = &mut self.table.costs[index];
            let danger = LEAD.saturating_sub(distance).div_ceil(STRAIGHT);
            *cost = if distance >= range { 0 } else { *cost + (danger << DANGER_SHIFT) };
        }
    }

    /// The cell to move to, or `None` to stay. While the threat is still, following it always ends.
    pub fn next(&self, grid: &Grid, cell: impl Into<Cell>) -> Option<Cell> {
        self.best_move(grid, cell.into()).map(|step| step.to)
    }

    /// Adds a short line from each cell toward its next.
    pub fn draw(&self, grid: &Grid, shapes: &mut Vec<Shape>) {
        self.draw_within(grid, None, shapes);
    }

    pub(crate) fn draw_within(
        &self,
        grid: &Grid,
        area: Option<crate::base::area::Area>,
        shapes: &mut Vec<Shape>,
    ) {
        self.table.draw(area, |cell| self.best_move(grid, cell), shapes);
    }

    /// Lower is better, and the next cell is the lowest neighbour. `Cost::MAX` out of range.
    #[inline]
    pub(crate) fn cost(&self, cell: impl Into<Cell>) -> Cost {
        self.table.get(cell.into())
    }

    fn best_move(&self, grid: &Grid, cell: Cell) -> Option<Step> {
        let here = Some(self.cost(cell)).filter(|&cost| cost != Cost::MAX)?;
        grid.moves(cell).min_by_key(|step| self.cost(step.to)).filter(|step| self.cost(step.to) < here)
    }

    fn find_refuges(&mut self, grid: &Grid, range: Cost) {
        for index in self.threat.cells() {
            let distance = self.threat.distance(index);
            let refuge = if distance >= range {
                Some(Refuge::Beyond)
            } else if distance >= LEAD && self.threat.closes_loop(grid, index) {
                Some(if distance >= ROOMY { Refuge::Loop } else { Refuge::TightLoop })
            } else {
                let is_end =
                    neighbours(grid, index).all(|(other, _)| self.threat.distance(other) <= distance);
                is_end.then_some(Refuge::DeadEnd)
            };
            // Until a refuge claims it, a cell is as good as a dead end at its own distance.
            let cost = refuge.unwrap_or(Refuge::DeadEnd).cost(distance, range);
            self.table.costs[index] = cost;
            if refuge.is_some() {
                self.queue.push(Reverse(Escape { cost, index: index as u32, lead: distance }));
            }
        }
    }

    fn spread(&mut self, grid: &Grid, range: Cost) {
        while let Some(Reverse(escape)) = self.queue.pop() {
            if self.table.costs[escape.index as usize] != escape.cost {
                continue;
            }
            for (index, length) in neighbours(grid, escape.index as usize) {
                let distance = self.threat.distance(index);
                let cost = escape.cost + length;
                // A body that is already too near need only keep the lead that it has.
                let keeps_lead = escape.lead >= length + distance.min(LEAD);
                if distance < range && keeps_lead && cost < self.table.costs[index] {
                    self.table.costs[index] = cost;
                    self.queue.push(Reverse(Escape {
                        cost,
                        index: index as u32,
                        lead: escape.lead - length,
                    }));
                }
            }
        }
    }
}
