//! How missiles fly in every world, a ship's gun, and whether two moving boxes have met.

use super::motor::{nose, per_tick};
use super::scan::distance_ahead;
use super::{Body, Motor};
use crate::base::fixed::{FAR, Fixed, TILE, from_tiles, ticks};
use crate::base::stored::stored;
use crate::level::Planes;
use crate::senses::first_stop;
use crate::{Cell, Flag, Level, Missile, Observation};

/// What stops a missile.
pub(super) const SHIELD: Planes = Planes::of(Flag::BlocksShots);
/// A missile's speed as a multiple of its ship's, unless the body gives one.
const SPEED_RATIO: f32 = 2.5;

/// Per second.
const FASTEST_FALL: Fixed = 600 * TILE;

/// A ship's gun, in exact units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Launcher {
    pub half: [Fixed; 2],
    speed: Fixed,
    pub range: Fixed,
    pub cooldown: u32,
}
stored!(Launcher { half, speed, range, cooldown });

impl Launcher {
    pub fn new(body: &Body, tick_rate: u32) -> Self {
        Self {
            half: [body.missile_width, body.missile_height].map(|size| from_tiles(size / 2.0)),
            speed: per_tick(body.missile_speed.unwrap_or(SPEED_RATIO * body.speed), tick_rate),
            range: from_tiles(body.missile_range),
            cooldown: ticks(body.cooldown, tick_rate),
        }
    }
}

impl Motor {
    /// A missile with its tip at the ship's nose, and the ticks until the next can be fired.
    pub(crate) fn launch(&self, ship: &Observation) -> (Missile, u32) {
        let Launcher { half, speed, range, cooldown } = self.launcher;
        let way = nose(ship.facing);
        let body = Observation {
            velocity: [(way * speed + self.drift) * self.tick_rate, 0],
            facing: ship.facing,
            ..Observation::exact([ship.x + way * (ship.half_width - half[0]), ship.y], half)
        };
        let ticks_left = (range as u32).div_ceil(speed as u32);
        (Missile { body, owner: Some(ship.id), ticks_left, shot: None }, cooldown)
    }
}

impl Missile {
    /// Flies for a tick. Returns whether terrain stopped it, and then its velocity is what it made.
    pub(crate) fn fly(&mut self, level: &Level, tick_rate: i32) -> bool {
        let fall = self.shot.map_or(0, |shot| shot.gravity / tick_rate);
        self.body.velocity[1] = self.body.velocity[1].saturating_add(fall).min(FASTEST_FALL);
        let per_tick = self.body.velocity.map(|speed| speed / tick_rate);
        let stop = if self.passes_through() { None } else { self.stop(level, per_tick) };
        let moved = stop.unwrap_or(per_tick);
        if stop.is_some() {
            self.body.velocity = moved.map(|moved| moved * tick_rate);
        }
        let centre = [self.body.x + moved[0], self.body.y + moved[1]].map(|at| at.clamp(-FAR, FAR));
        [self.body.x, self.body.y] = level.wrapped_point(centre);
        self.ticks_left = self.ticks_left.saturating_sub(1);
        stop.is_some() || self.shot.is_some() && self.has_left(level)
    }

    /// How much of a move it makes, if terrain stops it. A ship's is stopped by its box, as pilots count on. Any other
    /// is stopped by its centre, so that it goes wherever there is a line of fire, as along a slope.
    fn stop(&self, level: &Level, per_tick: [Fixed; 2]) -> Option<[Fixed; 2]> {
        if self.shot.is_some() {
            return first_stop(level, Flag::BlocksShots, self.body.centre(), per_tick);
        }
        let rect = self.body.rect();
        let way = per_tick[0].signum();
        let room = || distance_ahead(level, SHIELD, rect, way, per_tick[0].abs());
        level
            .blocks(SHIELD, rect.swept(per_tick).cells())
            .then(|| [room().map_or(per_tick[0], |room| room * way), 0])
    }

    /// One that will come down again may go over the top.
    fn has_left(&self, level: &Level) -> bool {
        let Cell { column, row } = self.body.cell();
        let is_leaving = |axis: usize, line: i32| {
            let speed = self.body.velocity[axis];
            line < 0 && speed <= 0 && (axis == 0 || self.gravity() == 0.0)
                || line >= level.sides()[axis] && speed >= 0
        };
        is_leaving(0, column) || is_leaving(1, row)
    }
}

/// Whether two boxes overlapped at any time in the tick that has just brought them where they are.
pub(crate) fn met(level: &Level, a: &Observation, b: &Observation, tick_rate: i32) -> bool {
    let offset = level.offset(a.centre(), b.centre());
    let reach = [a.half_width + b.half_width, a.half_height + b.half_height];
    // Times are fractions of a tick, counted backward from now.
    let mut from = (0_i64, 1_i64);
    let mut until = (1_i64, 1_i64);
    let is_less = |a: (i64, i64), b: (i64, i64)| a.0 * b.1 < b.0 * a.1;
    for axis in 0..2 {
        let moved = i64::from(b.velocity[axis] / tick_rate - a.velocity[axis] / tick_rate);
        let offset = i64::from(offset[axis]);
        let reach = i64::from(reach[axis]);
        if offset.abs() >= reach + moved.abs() {
            return false;
        } else if moved != 0 {
            let [enter, leave] = [-reach, reach].map(|side| (offset * moved.signum() + side, moved.abs()));
            from = if is_less(from, enter) { enter } else { from };
            until = if is_less(leave, until) { leave } else { until };
        }
    }
    is_less(from, until)
}
