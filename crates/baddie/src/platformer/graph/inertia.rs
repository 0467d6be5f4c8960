//! What speeding up and braking add to a route, whose links and steps are costed at top speed.
//!
//! A route is a chain of runs, each from rest to where it turns round. A run loses time by its length alone.

use super::links::{Cost, TICK, cost_of};
use crate::platformer::table::MoveTable;

/// A run of more columns loses no more.
const LONGEST: i32 = 32;

/// The first run of a route.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Run {
    /// Negative to the left.
    columns: i8,
    /// Whether the body has to brake for its end, where no wall or ladder stops it.
    brakes: bool,
}

impl Run {
    pub fn ending(brakes: bool) -> Self {
        Self { columns: 0, brakes }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Inertia {
    /// By whether it brakes, and by columns.
    losses: [[Cost; LONGEST as usize + 1]; 2],
    column: Cost,
}

impl Inertia {
    pub fn of(MoveTable { ground, .. }: &MoveTable) -> Self {
        let top = ground.speed().max(1e-4);
        let loss = |brakes: bool, length: f32| {
            let ticks = if brakes { ground.ticks_to_rest(length, 0.0) } else { ground.ticks(length, 0.0) };
            cost_of(ticks - length / top)
        };
        let losses = [false, true].map(|brakes| std::array::from_fn(|columns| loss(brakes, columns as f32)));
        Self { losses, column: cost_of(1.0 / top) }
    }

    /// Puts a step or a link of so many columns before a run. Returns the first run then, and the cost with its loss.
    #[inline]
    pub fn extend(&self, then: Run, columns: i32, is_walled: bool, cost: Cost) -> (Run, Cost) {
        let then = if columns * i32::from(then.columns) < 0 { Run::ending(!is_walled) } else { then };
        let run = Run { columns: (i32::from(then.columns) + columns).clamp(-LONGEST, LONGEST) as i8, ..then };
        let loss = |run: Run| self.losses[usize::from(run.brakes)][usize::from(run.columns.unsigned_abs())];
        // Some of it falls in time that a flight has to spend in the air anyway.
        let spare = cost.saturating_sub(columns.unsigned_abs() * self.column + 3 * TICK) / 2;
        (run, cost + loss(run).saturating_sub(loss(then) + spare))
    }
}
