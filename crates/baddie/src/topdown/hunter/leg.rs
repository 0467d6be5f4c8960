//! Straight moves: from cell to cell, onto a cell from between them, and the last bit to a target.

use crate::base::fixed::{Fixed, HALF, TILE, hypotenuse};
use crate::base::rect::Rect;
use crate::base::stored::stored;
use crate::topdown::Motor;
use crate::topdown::collider::Collider;
use crate::topdown::lattice::Lattice;
use crate::topdown::navigator::Slope;
use crate::topdown::paths::{Grid, STRAIGHT};
use crate::{Cell, Crowd, Facing, Level, Observation, Situation};

/// Other people's physics may take a body this far off its line before it thinks again.
pub(super) const DRIFT: Fixed = TILE / 16;
/// A leg is given up after this many ticks without moving. Some games obey an intent a tick late.
const PATIENCE: u8 = 3;

/// A move that has been claimed and begun.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    /// Where the body last was, and the rest of the move from there.
    pub from: [Fixed; 2],
    pub left: [Fixed; 2],
    stalled: u8,
}
stored!(Leg { from, left, stalled });

impl Leg {
    pub fn new(me: &Observation, by: [Fixed; 2]) -> Self {
        Self { from: me.centre(), left: by, stalled: 0 }
    }

    /// What is left of it, unless it is over or the body is blocked or off course.
    #[inline]
    pub fn continued(self, level: &Level, motor: &Motor, me: &Observation) -> Option<Self> {
        let moved = level.offset(self.from, me.centre());
        let left = [0, 1].map(|axis| self.left[axis] - moved[axis]);
        // A stepping body that has overshot would only overshoot again on the way back.
        let tolerance = motor.lattice(1).tolerance;
        let drift = if motor.steps_a_tile > 0 { tolerance } else { DRIFT };
        let on_course = |axis: usize| {
            (self.left[axis].min(0) - drift..=self.left[axis].max(0) + drift).contains(&left[axis])
        };
        let is_over = left.iter().all(|part| part.abs() <= tolerance);
        let stalled = if moved == [0; 2] { self.stalled.saturating_add(1) } else { 0 };
        let patience = (u32::from(PATIENCE) + motor.inertia.ticks_to_turn()).min(u8::MAX.into());
        (on_course(0) && on_course(1) && !is_over && u32::from(stalled) < patience).then_some(Self {
            from: me.centre(),
            left,
            stalled,
        })
    }

    /// One cell longer, unless a tick's move round a wrapped level could then be mistaken for a
    /// shorter one the other way.
    pub fn lengthened(self, level: &Level, heading: [i32; 2]) -> Option<Self> {
        let left = [0, 1].map(|axis| self.left[axis] + heading[axis] * TILE);
        (level.offset([0; 2], left) == left).then_some(Self { left, ..self })
    }
}

/// Up to four cells, each with the move to it.
pub(super) type Nearby = [Option<(Cell, [Fixed; 2])>; 4];

/// One body and what is round it.
#[derive(Clone, Copy)]
pub(super) struct Footwork<'a> {
    pub level: &'a Level,
    pub motor: &'a Motor,
    pub crowd: Option<&'a Crowd>,
    pub collider: Collider<'a>,
    pub id: u64,
    centre: [Fixed; 2],
    lattice: Lattice,
}

impl<'a> Footwork<'a> {
    #[inline]
    pub fn new(situation: &'a Situation<'_>, motor: &'a Motor) -> Self {
        let level = situation.level;
        let crowd = situation.crowd.as_deref();
        let me = &situation.me;
        let collider = motor.collider(level, crowd, me.id).wary();
        Self { level, motor, crowd, collider, id: me.id, centre: me.centre(), lattice: motor.lattice(1) }
    }

    /// The body's box now.
    pub fn rect(&self) -> Rect {
        self.motor.rect(self.centre)
    }

    /// Its box at a cell.
    pub fn rect_at(&self, cell: Cell) -> Rect {
        self.motor.rect(self.lattice.centre_at(cell))
    }

    /// The cell that it is on, or those round it that it can go straight to. A body that a game has
    /// left partly in a wall takes any that are open.
    pub fn cells_in_reach(&self, grid: &Grid) -> Nearby {
        let options = |axis: usize| match self.lattice.to_nearest(self.centre, axis) {
            0 => [Some(0), None],
            offset => [Some(offset), Some(offset - offset.signum() * TILE)],
        };
        let across = options(0);
        let down = options(1);
        let is_buried = self.collider.hits_terrain(self.rect());
        [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[x, y]| {
            let by = [across[x]?, down[y]?];
            let cell =
                grid.wrapped(self.lattice.cell_near([self.centre[0] + by[0], self.centre[1] + by[1]]))?;
            (grid.is_open(cell) && (is_buried || !self.collider.hits_terrain(self.rect().swept(by))))
                .then_some((cell, by))
        })
    }

    /// The one that gives the shortest whole way, preferring those that no other body blocks.
    pub fn best_cell(&self, cells: Nearby, slope: Slope<'_>) -> Option<(Cell, [Fixed; 2])> {
        if let [only, None, None, None] = cells {
            return only;
        }
        cells.into_iter().flatten().min_by_key(|&(cell, by)| {
            let length = hypotenuse(by[0], by[1]);
            let whole = i64::from(slope.cost(cell)) * i64::from(TILE) + length * i64::from(STRAIGHT);
            (self.collider.any_blocker(self.rect(), by, |_| true), whole, length)
        })
    }

    /// All of a move onto a cell, or as much as other bodies allow: one axis, or nothing.
    pub fn step_toward(&self, by: [Fixed; 2]) -> Option<[Fixed; 2]> {
        let mut moves = [by, [by[0], 0], [0, by[1]]].into_iter();
        moves.find(|&by| by != [0; 2] && !self.collider.any_blocker(self.rect(), by, |_| true))
    }

    /// Whether the body's centre is in the cell that this move leads to.
    pub fn is_within(&self, to_cell: [Fixed; 2]) -> bool {
        to_cell.iter().all(|part| part.abs() <= HALF)
    }

    /// The move that takes a body smaller than its block toward prey that overlaps only the block.
    pub fn close_in(&self, to_cell: [Fixed; 2], prey: &Observation) -> Option<[Fixed; 2]> {
        let to_prey = [0, 1].map(|axis| prey.centre()[axis] - self.centre[axis]);
        let by = if self.motor.steps_a_tile == 0 {
            [0, 1].map(|axis| {
                let slack = self.lattice.block[axis] * HALF - self.motor.half[axis];
                // Sidling up to one who is passing would only take it off its line and back.
                let is_passing = prey.velocity != [0; 2] && self.rect().gaps(prey.rect())[axis] < 0;
                (to_prey[axis] * i32::from(!is_passing)).clamp(to_cell[axis] - slack, to_cell[axis] + slack)
            })
        } else {
            let gaps = self.rect().gaps(prey.rect());
            let axis = usize::from(gaps[1] > gaps[0]);
            let way = Facing::along(axis, to_prey[axis]);
            let length = self.motor.lattice(self.motor.steps_a_tile).to_next(self.centre, way);
            let stays =
                (to_cell[axis] - way.sign() * length).abs() <= HALF && 2 * to_prey[axis].abs() > length;
            way.times(if stays { length } else { 0 })
        };
        let moves = by.iter().any(|part| part.abs() > self.lattice.tolerance);
        (moves && self.collider.is_free(self.rect(), by)).then_some(by)
    }

    /// The cell where a move ends, if it ends on one and runs along `heading`.
    pub fn cell_after(&self, grid: &Grid, by: [Fixed; 2], heading: [i32; 2]) -> Option<Cell> {
        let end = [0, 1].map(|axis| self.centre[axis] + by[axis]);
        let along = by[0].abs().max(by[1].abs());
        let is_straight = (0..2).all(|axis| {
            self.lattice.to_nearest(end, axis) == 0
                && (by[axis] - heading[axis] * along).abs() <= self.lattice.tolerance
        });
        grid.wrapped(self.lattice.cell_near(end)).filter(|_| is_straight)
    }
}
