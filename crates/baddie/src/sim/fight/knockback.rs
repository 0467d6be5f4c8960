//! Knock-back, which moves a body whether or not it has any inertia of its own.
//!
//! A push slows at one rate in both worlds. A top-down motor slides by itself. A platformer body is stepped as usual,
//! and then moved on by as much as that fell short of the push, so its motor and the planner know nothing of it.

use crate::base::error::check_range;
use crate::base::fixed::{Fixed, HALF, TILE, from_tiles, hypotenuse};
use crate::base::stored::Stored;
use crate::platformer::{BodyState, Motor};
use crate::sim::body::{Frame, SLACK};
use crate::sim::cast::Cast;
use crate::sim::stage::Stage;
use crate::{Actor, ActorId, Death, Error, Event, Footing, Intent, Level, Observation, Vec2, World};

/// How fast a push slows, in tiles a second squared. The top-down motor's friction is the same.
const FRICTION: i32 = 40;
/// No push is faster, in tiles a second.
const FASTEST: i32 = 600;
/// A blow lifts a platformer body at half its sideways speed, and no faster than this.
const MOST_LIFT: Fixed = 8 * TILE;

/// The velocity that a knock-back gives a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Push(pub(super) [Fixed; 2]);

impl Stored for Push {
    fn save(&self, out: &mut Vec<u8>) {
        self.0.save(out);
    }

    fn load(input: &mut &[u8]) -> Option<Self> {
        Stored::load(input).map(Self).filter(|&push| push == Self::limited(push.0))
    }
}

impl Push {
    /// In tiles a second, with y downward.
    pub fn velocity(self) -> Vec2 {
        Vec2::from_fixed(self.0[0], self.0[1])
    }

    #[inline]
    pub(in crate::sim) fn is_some(self) -> bool {
        self.0 != [0; 2]
    }

    pub(in crate::sim) fn limited(velocity: [Fixed; 2]) -> Self {
        Self(velocity.map(|part| part.clamp(-FASTEST * TILE, FASTEST * TILE)))
    }

    /// That which carries a victim `distance` tiles away from an attacker.
    pub(super) fn away(
        level: &Level,
        from: &Observation,
        victim: &Actor,
        distance: f32,
        tick_rate: u32,
    ) -> Self {
        let body = victim.observation();
        // Each tick's move is at its first speed, which adds half a tick to the smooth answer.
        let half_tick = f64::from(FRICTION) / f64::from(2 * tick_rate);
        let speed = from_tiles(
            (f64::from(2 * FRICTION) * f64::from(distance) + half_tick * half_tick).sqrt() - half_tick,
        );
        let offset = level.offset(from.centre(), body.centre());
        match victim.world() {
            World::Platformer => {
                let way = if offset[0] == 0 { from.facing.sign() } else { offset[0].signum() };
                let rise =
                    if body.footing == Footing::Air { body.velocity[1] } else { -(speed / 2).min(MOST_LIFT) };
                if speed == 0 { Self::default() } else { Self::limited([way * speed, rise]) }
            }
            World::Topdown => {
                Self(if offset == [0; 2] { from.facing.times(speed) } else { scaled(offset, speed.into()) })
            }
            World::Flight => Self::default(),
        }
    }

    fn slowed(self, tick_rate: u32) -> Self {
        let speed = hypotenuse(self.0[0], self.0[1]) - i64::from(FRICTION * TILE) / i64::from(tick_rate);
        if speed > 0 { Self(scaled(self.0, speed)) } else { Self::default() }
    }
}

fn scaled(vector: [Fixed; 2], length: i64) -> [Fixed; 2] {
    vector.map(|part| (i64::from(part) * length / hypotenuse(vector[0], vector[1])) as Fixed)
}

impl Actor {
    /// What is left of its knock-back, in tiles a second; in a platformer, only the sideways part. A game whose bodies
    /// have no inertia can move an [observed](crate::Sim::observe) one at this velocity until it is zero.
    pub fn knockback(&self) -> Vec2 {
        self.cold.fight.push.velocity()
    }

    /// What it may press: nothing if it is stunned, and nothing that would fight a push.
    #[inline]
    pub(in crate::sim) fn allowed(&self, intent: Intent) -> Intent {
        if !self.is_reeling() {
            intent
        } else if self.is_stunned() {
            Intent::default()
        } else {
            let x = if intent.x * self.cold.fight.push.0[0] as f32 > 0.0 { intent.x } else { 0.0 };
            Intent { x, y: 0.0, dash: false, ..intent }
        }
    }

    /// Carries on a knock-back, after the body's own step from `start`.
    #[cold]
    pub(in crate::sim) fn reel(&mut self, level: &Level, start: Fixed, tick_rate: u32) -> Option<Death> {
        let push = self.cold.fight.push;
        self.cold.fight.push = push.slowed(tick_rate);
        if !push.is_some() || self.observed.is_some() {
            return None;
        }
        let Frame::Platformer { motor, state, .. } = &mut self.frame else {
            let moved = self.frame.observe().velocity;
            self.cold.fight.push.0 =
                [0, 1].map(|axis| self.cold.fight.push.0[axis] * Fixed::from(moved[axis] != 0));
            return None;
        };
        let speed = push.0[0] / tick_rate as i32;
        let short = speed - (state.x - start);
        if short.signum() != speed.signum() {
            return None;
        }
        let death = shove(motor, level, state, short);
        if state.x - start == speed {
            state.vx = speed;
        } else {
            (state.vx, self.cold.fight.push) = (0, Push::default());
        }
        death
    }
}

/// Moves a body sideways as far as the terrain lets it.
fn shove(motor: &Motor, level: &Level, body: &mut BodyState, mut left: Fixed) -> Option<Death> {
    let collider = motor.collider(level);
    // A game's controller may leave the feet a hair inside the floor.
    let sunk = if collider.fits(body.x, body.feet) { 0 } else { SLACK };
    while left != 0 {
        let piece = left.clamp(-HALF, HALF);
        let (x, feet) = collider.slide(body.x, body.feet - sunk, piece, body.footing == Footing::Ground);
        left = if x == body.x + piece { left - piece } else { 0 };
        (body.x, body.feet) = (x, feet + sunk);
        if collider.touches_hazard(x, feet) {
            return Some(Death::Hazard);
        }
    }
    if body.footing == Footing::Ground && motor.custom.is_none() && !collider.is_supported(body.x, body.feet)
    {
        body.footing = Footing::Air;
    }
    None
}

impl Cast {
    /// Throws a living actor, as the game has asked.
    pub fn knock_back(&mut self, index: usize, velocity: Vec2, stage: &Stage) -> Result<Event, Error> {
        let velocity = <[f32; 2]>::from(velocity);
        let range = (-FASTEST as f32, FASTEST as f32);
        velocity.iter().try_for_each(|&part| check_range("velocity", part, range, "tiles a second"))?;
        if self.actors[index].world() == World::Flight {
            let message = "cannot throw a ship, which has no inertia; move it with `knock`".into();
            return Err(Error::Invalid { key: "velocity", message });
        }
        Ok(self.throw(index, None, Push(velocity.map(from_tiles)), stage))
    }

    pub(super) fn throw(&mut self, index: usize, by: Option<ActorId>, push: Push, stage: &Stage) -> Event {
        let actor = &mut self.actors[index];
        let seen = actor.frame.observe();
        let stays_down = seen.footing == Footing::Ground && push.0[1] >= 0;
        let footing = if stays_down { Footing::Ground } else { Footing::Air };
        let thrown = Observation { velocity: push.0, footing, ..seen };
        match &mut actor.frame {
            _ if actor.observed.is_some() => {}
            Frame::Platformer { motor, state, .. } => motor.adopt(state, &thrown),
            Frame::Topdown { motor, state, .. } => {
                *state = motor.thrown(&stage.level, &thrown).unwrap_or(*state)
            }
            Frame::Flight { .. } => {}
        }
        let id = actor.id;
        self.begin_push(index, push, stage);
        Event::Knocked { actor: id, by, push }
    }

    /// For a body that has just been given this velocity.
    pub fn begin_push(&mut self, index: usize, push: Push, stage: &Stage) {
        let actor = self.mark_busy(index);
        actor.cold.fight.push = match actor.world() {
            World::Platformer => Push([push.0[0], 0]),
            World::Topdown => push,
            World::Flight => return,
        };
        self.interrupt(index, stage);
    }
}
