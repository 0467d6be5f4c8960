//! The slow reference: a breadth-first search of every input on every tick.
//!
//! It is meant for bodies under two tiles wide that move less than a tile a tick.
//!
//! It knows nothing of the graph. Axes are -1, 0 or 1, and states are merged when they fall in the
//! same bucket: 1/20 tile across, 1/32 tile in height, 1/8 tile a second across and 1/2 vertically.

use std::collections::BTreeMap;

use baddie::platformer::{Body, BodyState, Motor};
use baddie::{Cell, Flag, Footing, Intent, Level};
use rustc_hash::FxHashSet;

/// What the search found.
pub struct Reach {
    /// The first tick on which the body stands in each cell.
    pub ticks: BTreeMap<Cell, u32>,
    /// The number of distinct states.
    pub states: usize,
}

/// Searches from a body placed at `start`.
///
/// # Panics
/// If the body is invalid or cannot be placed there.
pub fn search(level: &Level, body: &Body, start: Cell) -> Reach {
    let motor = crate::bodies::motor(body);
    let first = motor.place(level, start).expect("a start that the body fits");
    let inputs = [false, true].map(|climbs| [false, true].map(|drops| every_input(climbs, drops)));
    let mut seen = FxHashSet::from_iter([bucket(&motor, &first, false)]);
    let (mut ticks, mut tick) = (BTreeMap::new(), 0);
    let mut frontier = vec![(first, Intent::default(), false)];
    while !frontier.is_empty() {
        let mut next = Vec::new();
        for (state, last_input, creeping) in frontier {
            if state.footing() == Footing::Ground {
                ticks.entry(state.cell()).or_insert(tick);
            }
            let here = bucket(&motor, &state, last_input.jump);
            // The jump button does nothing unless it starts a jump or keeps one rising.
            let jump_matters = match last_input.jump {
                true => body.variable_jump && motor.observe(&state).velocity().y < 0.0,
                false => state.footing() != Footing::Air || state.air_jumps_left() > 0,
            };
            let climbs = is_near(level, body, &state, Flag::Ladder, 0);
            let drops = state.footing() == Footing::Ladder || is_near(level, body, &state, Flag::OneWay, 2);
            for &input in inputs[usize::from(climbs)][usize::from(drops)]
                .iter()
                .filter(|input| jump_matters || !input.jump)
            {
                let mut moved = state;
                if creeping && input != last_input || motor.step(level, &mut moved, input).is_some() {
                    continue;
                }
                // One tick of gentle acceleration may not leave the bucket, so it is held until it does.
                let there = bucket(&motor, &moved, input.jump);
                let creeps = there == here && moved != state;
                if creeps || seen.insert(there) {
                    next.push((moved, input, creeps));
                }
            }
        }
        (frontier, tick) = (next, tick + 1);
    }
    Reach { ticks, states: seen.len() }
}

/// Whether a flag is this many columns or fewer from the body's, between its head and just below
/// its feet.
fn is_near(level: &Level, body: &Body, state: &BodyState, flag: Flag, columns: i32) -> bool {
    let Cell { column, row } = state.cell();
    let rows = if flag == Flag::Ladder { row - body.height.ceil() as i32..=row + 1 } else { row..=row + 1 };
    { rows }.any(|row| (column - columns..=column + columns).any(|column| level.has([column, row], flag)))
}

/// Leaves out what cannot matter away from ladders, or with nothing to drop from.
fn every_input(climbs: bool, drops: bool) -> Vec<Intent> {
    let mut inputs = Vec::new();
    for x in [-1.0, 1.0, 0.0] {
        for y in [0.0, -1.0, 1.0].into_iter().filter(|&y| climbs || y == 0.0) {
            for (jump, drop) in [(false, false), (true, false), (false, true), (true, true)] {
                inputs.extend((drops || !drop).then_some(Intent::new(x, y).with_jump(jump).with_drop(drop)));
            }
        }
    }
    inputs
}

fn bucket(motor: &Motor, state: &BodyState, jump_held: bool) -> u128 {
    let seen = motor.observe(state);
    let (position, velocity) = (seen.position(), seen.velocity());
    // Shifted to be positive, so that the cast rounds the same way everywhere.
    let index = |value: f32, per_unit: f64| u128::from((f64::from(value) * per_unit + 500_000.5) as u32);
    let rest = (state.spent_ladder().unwrap_or(-1) + 1) as u128
        | u128::from(state.air_jumps_left()) << 16
        | (state.footing() as u128) << 24
        | u128::from(jump_held) << 28;
    let parts =
        [index(position.x, 20.0), index(position.y, 32.0), index(velocity.x, 8.0), index(velocity.y, 2.0)];
    parts.into_iter().fold(rest, |key, part| key << 21 | part)
}
