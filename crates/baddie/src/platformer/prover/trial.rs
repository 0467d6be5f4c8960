//! Runs a script on the controller, and judges where it ends.

use super::{AT_REST, Problem, Script};
use crate::base::fixed::{Fixed, HALF, TILE, cell_of};
use crate::base::stored::stored;
use crate::platformer::motor::State;
use crate::platformer::motor::collider::Collider;
use crate::platformer::table::MoveTable;
use crate::platformer::terrain::{Side, Spot, Terrain};
use crate::platformer::{BodyState, Motor};
use crate::{Footing, Intent, Level};

/// A script's last phase may run over by this many ticks.
const GRACE: u32 = 24;
/// The longest that a skid is followed, in seconds.
const LONGEST_SKID: u32 = 12;

/// A place in a script.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cursor {
    pub phase: u8,
    /// The ticks that the phase has been held.
    pub tick: u16,
}
stored!(Cursor { phase, tick });

impl Cursor {
    pub fn ticks_left(self, script: &Script) -> u32 {
        let rest = script.iter().skip(self.phase.into()).map(|phase| u32::from(phase.ticks));
        rest.sum::<u32>().saturating_sub(self.tick.into())
    }

    /// One tick later. `None` once the script is long over.
    #[inline]
    pub fn next(self, script: &Script) -> Option<Self> {
        let ticks = script.get(usize::from(self.phase))?.ticks;
        let tick = self.tick.checked_add(1)?;
        if tick >= ticks && usize::from(self.phase) + 1 < script.len() {
            return Some(Self { phase: self.phase + 1, tick: 0 });
        }
        (u32::from(tick) <= u32::from(ticks) + GRACE).then_some(Self { tick, ..self })
    }
}

/// Whether a body on the ground comes to rest on its surface if it brakes now. Also returns the steps that took.
pub(crate) fn can_stop(
    level: &Level,
    motor: &Motor,
    (table, terrain): (&MoveTable, &Terrain),
    state: &mut State,
) -> (bool, u32) {
    let mut was_still = motor.custom.is_none();
    for steps in 1..LONGEST_SKID * motor.tick_rate() {
        let intent = Intent::new(table.ground.halt(state.body.vx), 0.0);
        let is_dead = motor.advance(level, state, intent).is_some();
        let body = &state.body;
        // A game's own body may skip down a slope.
        if is_dead
            || body.footing == Footing::Air
                && (motor.custom.is_none() || terrain.under(body.x, body.feet).is_none())
        {
            return (false, steps);
        }
        let is_still = body.footing != Footing::Air && body.vx.abs() <= AT_REST;
        if is_still && std::mem::replace(&mut was_still, true) {
            return (true, steps);
        }
    }
    (false, LONGEST_SKID * motor.tick_rate())
}

impl<'a> Problem<'a> {
    /// Steps a body, and says whether the move can go on.
    #[inline(always)]
    pub(super) fn step(&self, state: &mut State, intent: Intent) -> bool {
        let was = state.body;
        let is_alive = self.motor.advance(self.level, state, intent).is_none();
        let body = &state.body;
        let is_barred = was.footing == Footing::Ladder && self.is_ignored(intent, [was.x, body.x]);
        is_alive
            && self.window.contains(body.cell())
            && !is_barred
            && !(self.is_strict && self.is_risky(&was, body))
    }

    /// Whether a step from a ladder is one that the game has been seen not to make.
    fn is_ignored(&self, intent: Intent, xs: [Fixed; 2]) -> bool {
        let [before, after] = xs.map(|x| (x - cell_of(xs[0]) * TILE - HALF).abs());
        !intent.jump && if intent.drop { !self.lets_go } else { !self.sidles && after > before }
    }

    /// Whether a step leaves no room for error.
    fn is_risky(&self, was: &BodyState, body: &BodyState) -> bool {
        let jumps = was.footing == Footing::Ground && body.footing == Footing::Air && body.vy < 0;
        jumps && self.terrain.spot_of(was).is_some_and(|spot| !self.has_room(was, spot))
            || self.grazes_hazard(body)
            // Each game has its own line for a fall out of the level.
            || body.feet > self.level.height() * TILE
            || self.grazes_overhang(was, body)
            || self.jumps_from_foot_of_wall(was, body)
    }

    /// Whether its head rises past the corner of a ceiling, with room to spare on the other side.
    fn grazes_overhang(&self, was: &BodyState, body: &BodyState) -> bool {
        let physics = &self.motor.physics;
        let [below, head] = [was, body].map(|body| cell_of(body.feet - physics.height));
        let is_solid = |side: i32, clearance: Fixed, row: i32| {
            self.level.tile([cell_of(body.x + side * (physics.half_width + clearance)), row]).fills_cell()
        };
        let grazes = |side: i32| {
            is_solid(side, physics.clearance, head)
                && !is_solid(side, physics.clearance, below)
                && !is_solid(-side, 2 * physics.clearance, head)
        };
        head < below && (grazes(-1) || grazes(1))
    }

    /// A body that slides for a moment longer would be past such a wall.
    fn jumps_from_foot_of_wall(&self, was: &BodyState, body: &BodyState) -> bool {
        let lower = cell_of(was.feet - self.motor.physics.height / 2 + TILE / 4);
        let is_wall = |side: i32| {
            let column = cell_of(was.x + side * (self.motor.physics.half_width + TILE / 8));
            self.level.tile([column, lower]).fills_cell()
        };
        let jumps = was.footing == Footing::Air && was.vy >= 0 && body.vy < 0;
        jumps
            && was.air_jumps_left == body.air_jumps_left
            && self.is_at_wall(was)
            && !is_wall(-1)
            && !is_wall(1)
    }

    fn grazes_hazard(&self, body: &BodyState) -> bool {
        let collider = self.motor.collider(self.level);
        let half_width = collider.half_width + self.motor.physics.clearance * 3 / 4;
        Collider { half_width, ..collider }.touches_hazard(body.x, body.feet)
    }

    /// Whether a body on a spot is as far from its edges as it should be.
    pub(super) fn has_room(&self, body: &BodyState, spot: &Spot) -> bool {
        // Spots keep the body's own clearance, which is none if it has no margin.
        let slack: Fixed = self.terrain.physics.clearance - self.motor.physics.clearance * 3 / 4;
        let is_past = |side: usize, way: i32| {
            matches!(spot.sides[side], Side::Lip | Side::Hazard) && (body.x - spot.span[side]) * way > slack
        };
        !self.is_strict || !is_past(0, -1) && !is_past(1, 1)
    }

    /// Whether a body that has reached the target can do what it must there, and the steps that took.
    pub(super) fn ends_well(&self, state: &mut State, spot: &Spot) -> (bool, u32) {
        if state.body.footing == Footing::Ladder {
            return (true, 0);
        } else if !self.has_room(&state.body, spot) {
            return (false, 0);
        }
        let Some([left, right]) = self.target.finish else {
            return can_stop(self.level, self.motor, (self.table, self.terrain), state);
        };
        let way = if state.body.x < left { 1 } else { -1 };
        self.run_on(state, way, |body| (left..=right).contains(&body.x))
    }

    /// Runs along the ground until the body `is_there`.
    pub(super) fn run_on(
        &self,
        state: &mut State,
        way: i32,
        mut is_there: impl FnMut(&BodyState) -> bool,
    ) -> (bool, u32) {
        for steps in 0..LONGEST_SKID * self.motor.tick_rate() {
            let x = state.body.x;
            if state.body.footing != Footing::Ground || is_there(&state.body) {
                return (state.body.footing == Footing::Ground, steps);
            }
            let is_alive = self.motor.advance(self.level, state, Intent::new(way as f32, 0.0)).is_none();
            if !is_alive || steps > 2 && state.body.x == x || cell_of(state.body.x - x).abs() > 32 {
                return (false, steps);
            }
        }
        (false, LONGEST_SKID * self.motor.tick_rate())
    }

    /// Runs the rest of a script. Returns the spot that it ends well on, if it does, and the steps that took.
    pub fn play(
        &self,
        state: &mut State,
        (script, cursor): (&Script, Cursor),
        mut visit: impl FnMut(&BodyState),
    ) -> (Option<&'a Spot>, u32) {
        let mut cursor = Some(cursor);
        let mut steps = 0;
        while let Some((at, phase)) = cursor.and_then(|at| Some((at, script.get(usize::from(at.phase))?))) {
            let intent = phase.control.intent(self.table, self.target, &state.body, at.tick.into());
            let goes_on = self.step(state, intent);
            (cursor, steps) = (at.next(script), steps + 1);
            visit(&state.body);
            if !goes_on {
                break;
            } else if let Some(spot) = self.arrival(&state.body, script, at) {
                let (is_good, more) = self.ends_well(state, spot);
                return (is_good.then_some(spot), steps + more);
            }
        }
        (None, steps)
    }

    /// The spot that ends a script after the tick at a cursor. It may cross the target before its last phase.
    #[inline]
    pub fn arrival(&self, body: &BodyState, script: &Script, at: Cursor) -> Option<&'a Spot> {
        let is_due = self.target.piece.is_some() || usize::from(at.phase) + 1 >= script.len();
        (body.footing != Footing::Air && is_due).then(|| self.target.reached(self.terrain, body))?
    }
}
