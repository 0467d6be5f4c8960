//! Runs the motor through a log, and measures how far it strays.
//!
//! The body keeps its own speeds and timers, but is put on a floor, at a wall or in open air as the log has it.
//! So nothing depends on how a game's collisions differ from ours.

use super::FittedJump;
use super::events::Launch;
use super::ticks::{Play, Tick};
use crate::base::fixed::{TILE, from_tiles, to_tiles};
use crate::platformer::{Body, BodyState, Motor};
use crate::{Footing, Intent, Level, Tile, Vec2};

const SIDE: i32 = 64;
/// An error fades in about this many seconds, so that it counts against the part of the motion that made it.
const MEMORY: f32 = 0.25;

pub(super) struct Rig<'a> {
    pub play: &'a Play,
    room: Option<Level>,
}

impl<'a> Rig<'a> {
    pub fn new(play: &'a Play) -> Self {
        let mut room = Level::new(SIDE, SIDE).ok();
        let mut floor_and_walls = (0..SIDE).flat_map(|at| [[at, SIDE - 1], [0, at], [SIDE - 1, at]]);
        room.take_if(|room| floor_and_walls.any(|cell| room.set(cell, Tile::Solid).is_err()));
        Self { play, room }
    }

    /// Fills in the error on each axis of each tick, in tiles. Returns `None` for a body that is not valid.
    pub fn errors(&self, body: &Body, errors: &mut Vec<f32>) -> Option<()> {
        let kept = 1.0 - 1.0 / (MEMORY * self.play.rate as f32);
        let mut sums = [0.0; 2];
        errors.clear();
        self.run(body, |_, misses| {
            sums = [0, 1].map(|axis| misses[axis].map_or(0.0, |miss| sums[axis] * kept + miss));
            errors.extend(sums);
        })
    }

    /// Each jump from the ground until it lands, as it was logged and as a body makes it.
    pub fn jumps(&self, body: &Body) -> Vec<FittedJump> {
        let mut jumps = Vec::new();
        let mut open = None::<(FittedJump, [f32; 2])>;
        self.run(body, |tick, misses| {
            if tick.launch == Some(Launch::Jump) {
                open = Some((FittedJump { logged: vec![tick.at], fitted: vec![tick.at] }, [0.0; 2]));
            }
            let Some((jump, off)) = open.as_mut().filter(|_| tick.is_known) else { return open = None };
            *off = [0, 1].map(|axis| misses[axis].map_or(off[axis], |miss| off[axis] + miss));
            let to = Vec2::new(tick.at.x + tick.by.x, tick.at.y + tick.by.y);
            jump.logged.push(to);
            jump.fitted.push(Vec2::new(to.x + off[0], to.y + off[1]));
            if tick.after.footing != Footing::Air {
                jumps.extend(open.take().map(|open| open.0));
            }
        });
        jumps
    }

    /// Visits each tick with how much further the body went than the log, on each axis that nothing blocked.
    #[inline(always)]
    fn run(&self, body: &Body, mut visit: impl FnMut(&Tick, [Option<f32>; 2])) -> Option<()> {
        let motor = Motor::new(body, self.play.rate).ok()?;
        let room = self.room.as_ref()?;
        let mut state = motor.still(0, 0, Footing::Ground);
        let mut was_known = false;
        for tick in &self.play.ticks {
            if !(std::mem::replace(&mut was_known, tick.is_known) && tick.is_known) {
                state = BodyState { vx: from_tiles(tick.by.x), ..motor.still(0, 0, Footing::Ground) };
                if tick.launch.is_none() || !tick.is_known {
                    visit(tick, [None; 2]);
                    continue;
                }
            }
            let intent = pose(&motor, tick, &mut state);
            let from = (state.x, state.feet);
            motor.step(room, &mut state, intent);
            let side = i32::from(if tick.after.wall == 0 { tick.before.wall } else { tick.after.wall });
            let is_blocked = side != 0 && tick.by.x * side as f32 >= -0.002;
            let is_held = tick.after.footing != Footing::Air || tick.after.ceiling && tick.by.y <= 0.0;
            let across = (!is_blocked).then(|| to_tiles(state.x - from.0) - tick.by.x);
            // Games differ in when a wall holds a body that only brushes it.
            let is_brushing =
                tick.before.wall != 0 && !is_held && tick.launch.is_none() && !tick.leans_on_wall();
            visit(
                tick,
                [across, (!is_held && !is_brushing).then(|| to_tiles(state.feet - from.1) - tick.by.y)],
            );
            if is_brushing && tick.by.y != 0.0 {
                state.vy = from_tiles(tick.by.y);
            }
            if is_blocked && state.vx * side >= 0 {
                state.vx = if tick.after.wall == 0 { from_tiles(tick.by.x) } else { 0 };
            }
            if is_held && state.footing == Footing::Air {
                let mut seen = motor.observe(&state).with_footing(tick.after.footing);
                seen.velocity[1] =
                    if tick.after.footing == Footing::Air { seen.velocity[1].max(0) } else { 0 };
                motor.adopt(&mut state, &seen);
            }
        }
        Some(())
    }
}

/// Puts a body where it has the tick's contacts, and returns the buttons that start just what was seen to start.
#[inline(always)]
fn pose(motor: &Motor, tick: &Tick, state: &mut BodyState) -> Intent {
    let wall = if tick.launch == Some(Launch::AirJump) { 0 } else { i32::from(tick.before.wall) };
    state.x = SIDE * TILE / 2 + wall * (SIDE * TILE / 2 - TILE - motor.physics.half_width);
    let stands = tick.before.footing == Footing::Ground && tick.after.footing != Footing::Air;
    state.feet = if stands { (SIDE - 1) * TILE } else { SIDE * TILE / 2 };
    let jumps = tick.launch.is_some_and(|launch| launch != Launch::Dash);
    state.jump_held = !jumps && (state.jump_held || tick.intent.jump);
    state.air_jumps_left = u8::from(tick.launch == Some(Launch::AirJump));
    state.footing = if tick.launch == Some(Launch::Jump) { Footing::Ground } else { tick.before.footing };
    let intent = Intent::new(tick.intent.x, 0.0).with_jump(jumps || tick.intent.jump);
    intent.with_dash(tick.launch == Some(Launch::Dash))
}
