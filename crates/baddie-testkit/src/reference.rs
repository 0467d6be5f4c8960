//! The slow reference: a breadth-first search of every input on every tick.
//!
//! It is meant for levels up to 800×400, and bodies under two tiles wide and 32 tiles a second.
//!
//! It knows nothing of the graph. Axes are -1, 0 or 1, and states are merged when they fall in the
//! same bucket: 1/20 tile across, 1/32 tile in height, 1/8 tile a second across and 1/2 vertically.
//! A body with a wall jump, a dash, or both acceleration and an air jump has far more states, so its
//! buckets are 1/10 tile, 1/8 tile and 2 tiles a second. The timers of jumps and dashes must match exactly.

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
    let inputs = [false, true]
        .map(|climbs| [false, true].map(|drops| every_input(climbs, drops, body.dash_speed > 0.0)));
    let mut seen = FxHashSet::from_iter([bucket(&motor, body, &first, false)]);
    let mut ticks = BTreeMap::new();
    let mut tick = 0;
    let mut frontier = vec![(first, Intent::default(), false)];
    while !frontier.is_empty() {
        let mut next = Vec::new();
        for (state, last_input, creeping) in frontier {
            if state.footing() == Footing::Ground && level.contains(state.cell()) {
                ticks.entry(state.cell()).or_insert(tick);
            }
            let here = bucket(&motor, body, &state, last_input.jump);
            let jump_matters = jump_matters(&motor, body, &state, last_input.jump);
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
                let is_doubtful = input.dash || input.jump && !last_input.jump && !has_jump(&state);
                if is_doubtful && is_wasted(level, &motor, [state, moved], input) {
                    continue;
                }
                // One tick of gentle acceleration may not leave the bucket, so it is held until it does.
                let there = bucket(&motor, body, &moved, input.jump);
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

fn has_jump(state: &BodyState) -> bool {
    state.footing() != Footing::Air || state.air_jumps_left() > 0
}

/// The jump button does nothing unless it starts a jump or keeps one rising.
pub(crate) fn jump_matters(motor: &Motor, body: &Body, state: &BodyState, is_held: bool) -> bool {
    if is_held {
        let rising = motor.observe(state).velocity().y;
        let is_shaped = body.variable_jump || body.jump_hold > 0.0 || body.release_gravity.is_some();
        is_shaped && rising < 0.0 || body.apex_gravity.is_some() && rising < body.apex_speed
    } else {
        has_jump(state)
            || body.wall_jump_height > 0.0
            || body.coyote_time > 0.0
            || body.apex_gravity.is_some()
    }
}

/// Whether a press of jump or dash did nothing but hold the button down.
fn is_wasted(level: &Level, motor: &Motor, [mut state, pressed]: [BodyState; 2], input: Intent) -> bool {
    motor.step(level, &mut state, input.with_jump(false).with_dash(false));
    motor.observe(&state) == motor.observe(&pressed) && state.timers() >> 2 == pressed.timers() >> 2
}

/// Whether a flag is this many columns or fewer from the body's, between its head and just below
/// its feet.
pub(crate) fn is_near(level: &Level, body: &Body, state: &BodyState, flag: Flag, columns: i32) -> bool {
    let Cell { column, row } = state.cell();
    let rows = if flag == Flag::Ladder { row - body.height.ceil() as i32..=row + 1 } else { row..=row + 1 };
    { rows }.any(|row| (column - columns..=column + columns).any(|column| level.has([column, row], flag)))
}

/// Leaves out what cannot matter away from ladders, or with nothing to drop from.
pub(crate) fn every_input(climbs: bool, drops: bool, dashes: bool) -> Vec<Intent> {
    let mut inputs = Vec::new();
    for x in [-1.0, 1.0, 0.0] {
        for y in [0.0, -1.0, 1.0].into_iter().filter(|&y| climbs || y == 0.0) {
            for (jump, drop) in [(false, false), (true, false), (false, true), (true, true)] {
                inputs.extend((drops || !drop).then_some(Intent::new(x, y).with_jump(jump).with_drop(drop)));
            }
        }
    }
    // A dash ignores the other buttons, and with the stick held needs no memory of the way last steered.
    inputs.extend([-1.0, 1.0].map(|x| Intent::new(x, 0.0).with_dash(true)).into_iter().filter(|_| dashes));
    inputs
}

/// What cannot affect the future is left out: the sideways speed of a body that turns instantly,
/// a jump button that has nothing left to do, and the way last steered.
fn bucket(motor: &Motor, body: &Body, state: &BodyState, jump_held: bool) -> (u64, u64) {
    let seen = motor.observe(state);
    let position = seen.position();
    let velocity = seen.velocity();
    let rates = [body.acceleration, body.braking, body.turn_acceleration];
    let air_rates = [body.air_acceleration, body.air_braking, body.air_turn_acceleration];
    let instant =
        rates == [None; 3] && air_rates == [None; 3] && !body.keep_momentum && !state.is_committed();
    let spent = state.footing() == Footing::Air
        && state.air_jumps_left() == 0
        && velocity.y >= 0.0
        && body.wall_jump_height == 0.0;
    let is_agile = body.wall_jump_height > 0.0
        || body.dash_speed > 0.0
        || body.acceleration.is_some() && body.air_jumps > 0;
    let [across, down, sideways, vertical] =
        if is_agile { [10.0, 8.0, 0.5, 0.5] } else { [20.0, 32.0, 8.0, 2.0] };
    // Shifted to be positive, so that the cast rounds the same way everywhere.
    let index = |value: f32, per_unit: f64| (f64::from(value) * per_unit + 65_536.5) as u64;
    let parts = [
        (index(position.x, across), 14),
        (index(position.y, down), 14),
        (index(if instant { 0.0 } else { velocity.x }, sideways), 9),
        (index(velocity.y, vertical), 9),
        ((state.spent_ladder().unwrap_or(-1) + 1) as u64, 10),
        (state.air_jumps_left().into(), 4),
        (state.footing() as u64, 2),
        (u64::from(jump_held && !spent), 1),
    ];
    let key = parts.into_iter().fold(0, |key, (part, bits)| (key << bits) | (part % (1 << bits)));
    // The set's hash is weak, so the high bits are folded into the low. No two keys collide.
    (key ^ key >> 32, state.timers() >> 1)
}
