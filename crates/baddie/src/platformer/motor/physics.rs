//! A body's numbers as integers per tick, and the laws of motion that need no terrain.

use super::body::TOP_SPEED;
use super::collider::last_where;
use super::margin::clearance;
use super::moves::Moves;
use super::{Body, Steering};
use crate::base::error::check_tick_rate;
use crate::base::fixed::{FAR, Fixed, TILE, from_tiles, ticks};
use crate::base::stored::Stored;
use crate::brain::overrides::Movement;
use crate::level::Floor;
use crate::{Error, Intent};

/// An acceleration that reverses any speed in one tick.
pub(crate) const INSTANT: Fixed = 1024 * TILE;

/// No speed is higher: the highest jump, made in one tick.
pub(crate) const SWIFTEST: Fixed = 64 * TILE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Physics {
    pub tick_rate: i32,
    pub half_width: Fixed,
    /// Even, so that the centre is a whole number.
    pub height: Fixed,
    pub run_speed: Fixed,
    pub air_speed: Fixed,
    pub acceleration: Fixed,
    pub air_acceleration: Fixed,
    /// Enough room to stop from any speed of its own, in the air and on the ground.
    pub braking_lengths: [Fixed; 2],
    pub keep_momentum: bool,
    /// Whether the speed that a body has on one tick limits what it can do on the next.
    pub has_inertia: bool,
    pub jump_speed: Fixed,
    pub jump_height: Fixed,
    pub variable_jump: bool,
    pub air_jumps: u8,
    pub gravity: Fixed,
    pub max_fall_speed: Fixed,
    pub max_rise: u8,
    pub climb_speed: Fixed,
    pub drop_through: bool,
    /// In ten-thousandths.
    pub margin: u16,
    /// How far it keeps from edges. Only the built-in motor with no margin has none.
    pub clearance: Fixed,
    /// Whether each axis is rounded to -1, 0 or 1.
    pub digital: bool,
    pub moves: Option<Moves>,
}

/// Stands where the tick rate would, which is never this, and says that the extensions come first.
const IS_EXTENDED: u8 = 0;

/// Stores the fields that every body has, after the extensions of one that has any.
macro_rules! stored_physics {
    ($($field:ident),+ $(,)?) => {
        impl Stored for Physics {
            fn save(&self, out: &mut Vec<u8>) {
                if self.is_extended() {
                    (IS_EXTENDED, self.digital, self.moves).save(out);
                }
                $(self.$field.save(out);)+
            }

            fn load(input: &mut &[u8]) -> Option<Self> {
                let is_extended = input.first() == Some(&IS_EXTENDED);
                let (_, digital, moves) = if is_extended { Stored::load(input)? } else { (0_u8, false, None) };
                Some(Self { $($field: Stored::load(input)?,)+ digital, moves }).filter(Self::is_sound)
            }
        }
    };
}
stored_physics! {
    tick_rate, half_width, height, run_speed, air_speed, acceleration, air_acceleration, braking_lengths,
    keep_momentum, has_inertia, jump_speed, jump_height, variable_jump, air_jumps, gravity, max_fall_speed,
    max_rise, climb_speed, drop_through, margin, clearance,
}

/// Turns tiles and seconds into units and ticks, at a tick rate.
#[derive(Clone, Copy)]
pub(crate) struct Units(u32);

impl Units {
    pub fn speed(self, speed: f32) -> Fixed {
        Self::divided(speed.min(TOP_SPEED), self.0)
    }

    pub fn acceleration(self, acceleration: f32) -> Fixed {
        Self::divided(acceleration, self.0 * self.0)
    }

    pub fn ticks(self, seconds: f32) -> u32 {
        ticks(seconds, self.0)
    }

    /// Nothing above zero may round to zero.
    fn divided(value: f32, by: u32) -> Fixed {
        from_tiles(f64::from(value) / f64::from(by)).max(Fixed::from(value > 0.0))
    }
}

impl Physics {
    pub fn new(body: &Body, tick_rate: u32) -> Result<Self, Error> {
        body.validate()?;
        check_tick_rate(tick_rate)?;
        let units = Units(tick_rate);
        let speed = |value: f32| units.speed(value);
        let rate_of = |value: Option<f32>| value.map_or(INSTANT, |value| units.acceleration(value));
        let gravity = rate_of(Some(body.gravity));
        let jump_height = from_tiles(body.jump_height);
        let run_speed = speed(body.run_speed);
        let air_speed = speed(body.air_speed.unwrap_or(body.run_speed));
        let rates = [body.air_acceleration.or(body.acceleration), body.acceleration].map(rate_of);
        let mut physics = Self {
            tick_rate: tick_rate as i32,
            half_width: from_tiles(body.width / 2.0),
            height: 2 * from_tiles(body.height / 2.0),
            run_speed,
            air_speed,
            acceleration: rates[1],
            air_acceleration: rates[0],
            braking_lengths: [0; 2],
            keep_momentum: body.keep_momentum,
            has_inertia: false,
            jump_speed: launch_speed(jump_height, gravity),
            jump_height,
            variable_jump: body.variable_jump,
            air_jumps: if jump_height > 0 { body.air_jumps as u8 } else { 0 },
            gravity,
            max_fall_speed: speed(body.max_fall_speed),
            max_rise: max_rise(body.max_slope),
            climb_speed: speed(body.climb_speed),
            drop_through: body.drop_through,
            margin: (body.margin * 10_000.0).round() as u16,
            clearance: if body.margin > 0.0 {
                clearance(body.margin, from_tiles(body.width / 2.0))
            } else {
                0
            },
            digital: body.steering == Steering::Digital,
            moves: None,
        };
        physics.weigh_inertia();
        if let Some(moves) = Moves::new(body, &physics, units) {
            physics.jump_speed = moves.launch_speed(&physics, jump_height);
            physics.moves = Some(moves);
            physics.weigh_inertia();
        }
        Ok(physics)
    }

    /// Works out what follows from its speeds and accelerations.
    fn weigh_inertia(&mut self) {
        let fastest = i64::from(self.run_speed.max(self.air_speed));
        let braking_length = |rate: Fixed| fastest + fastest * fastest / (2 * i64::from(rate).max(1));
        let rates = [self.air_acceleration, self.acceleration];
        let finer =
            self.moves.iter().flat_map(|moves| moves.braking.into_iter().chain(moves.turning).flatten());
        self.braking_lengths = rates.map(|rate| braking_length(rate).min(FAR.into()) as Fixed);
        self.has_inertia = rates.into_iter().chain(finer).any(|rate| i64::from(rate) < 2 * fastest)
            || self.keep_momentum && self.run_speed > self.air_speed;
    }

    /// Another gravity keeps the height of its jump, and takes the place of any finer ones.
    pub fn overridden(mut self, movement: &Movement) -> Self {
        let units = Units(self.tick_rate as u32);
        if let Some(speed) = movement.speed.map(|speed| units.speed(speed)) {
            (self.run_speed, self.air_speed) = (speed, speed);
            self.weigh_inertia();
        }
        let gravity = movement.gravity.filter(|&gravity| gravity > 0.0);
        if let Some(gravity) = gravity {
            self.gravity = units.acceleration(gravity);
            for moves in self.moves.iter_mut() {
                (moves.fall_gravity, moves.release_gravity, moves.apex) = (None, None, None);
            }
        }
        if gravity.or(movement.jump_height).is_some() {
            self.jump_height = movement.jump_height.map_or(self.jump_height, from_tiles);
            self.jump_speed = match self.moves {
                Some(moves) => moves.launch_speed(&self, self.jump_height),
                None => launch_speed(self.jump_height, self.gravity),
            };
        }
        self
    }

    /// Whether the motor can use these numbers without overflow.
    fn is_sound(&self) -> bool {
        let within = |values: &[Fixed], most: Fixed| values.iter().all(|value| (0..=most).contains(value));
        (10..=240).contains(&self.tick_rate)
            && [self.half_width, self.height, self.gravity].iter().all(|&value| value > 0)
            && within(&[self.half_width, self.height], 16 * TILE)
            && within(&[self.run_speed, self.air_speed, self.climb_speed], SWIFTEST - 1)
            && within(&[self.jump_speed, self.jump_height, self.max_fall_speed], SWIFTEST)
            && within(&[self.acceleration, self.air_acceleration, self.gravity], INSTANT)
            && within(&self.braking_lengths, FAR)
            && within(&[self.clearance], TILE / 4)
            && self.margin <= 3000
    }

    /// Whether a step is more than the plain one.
    #[inline(always)]
    pub fn is_extended(&self) -> bool {
        self.digital | self.moves.is_some()
    }

    /// The most that it moves in a tick, in any direction.
    pub fn fastest(&self) -> Fixed {
        let dash = self.moves.and_then(|moves| moves.dash).map_or(0, |dash| dash.speed);
        [self.run_speed, self.air_speed, self.jump_speed, self.max_fall_speed, self.climb_speed]
            .into_iter()
            .fold(dash, Fixed::max)
    }

    pub fn has_dash(&self) -> bool {
        self.moves.as_ref().is_some_and(|moves| moves.dash.is_some())
    }

    /// An intent as this body reads it.
    #[inline(always)]
    pub fn rounded(&self, intent: Intent) -> Intent {
        Intent { x: self.rounded_axis(intent.x), y: self.rounded_axis(intent.y), ..intent }
    }

    #[inline(always)]
    fn rounded_axis(&self, axis: f32) -> f32 {
        if self.digital { f32::from(i8::from(axis >= 0.5) - i8::from(axis <= -0.5)) } else { axis }
    }

    /// The top sideways speed and the acceleration.
    #[inline(always)]
    pub fn control(&self, grounded: bool) -> (Fixed, Fixed) {
        if grounded { (self.run_speed, self.acceleration) } else { (self.air_speed, self.air_acceleration) }
    }

    /// The sideways speed after one tick of an axis.
    pub fn steer(&self, vx: Fixed, axis: f32, grounded: bool) -> Fixed {
        let axis = self.rounded_axis(axis);
        self.moves.as_ref().map_or_else(
            || self.steer_plain(vx, axis, grounded),
            |moves| moves.steer(self, vx, axis, grounded),
        )
    }

    #[inline(always)]
    pub(crate) fn steer_plain(&self, vx: Fixed, axis: f32, grounded: bool) -> Fixed {
        let (top_speed, acceleration) = self.control(grounded);
        let wanted = Intent::speed(axis, top_speed);
        let slows = wanted == 0 || (wanted > 0) == (vx > 0) && wanted.abs() < vx.abs();
        if self.keep_momentum && !grounded && slows {
            vx
        } else {
            wanted.clamp(vx - acceleration, vx + acceleration)
        }
    }

    #[inline(always)]
    pub(crate) fn fall_plain(&self, vy: Fixed, released_jump: bool) -> Fixed {
        (self.cut(vy, released_jump) + self.gravity).min(self.max_fall_speed)
    }

    /// The vertical speed that letting go of the button leaves.
    #[inline(always)]
    pub fn cut(&self, vy: Fixed, released_jump: bool) -> Fixed {
        if released_jump && self.variable_jump && vy < 0 { vy / 2 } else { vy }
    }
}

/// The least speed whose ticks of rising add up to `height`. The closed form for smooth motion
/// would be 5% off.
pub(crate) fn launch_speed(height: Fixed, gravity: Fixed) -> Fixed {
    last_where(height, -1, |speed| rise(speed, gravity) >= height.into())
}

fn rise(speed: Fixed, gravity: Fixed) -> i64 {
    let speed = i64::from(speed.max(0));
    let gravity = i64::from(gravity);
    let ticks = speed / gravity + 1;
    ticks * speed - gravity * ticks * (ticks - 1) / 2
}

/// The tangent of an angle in floor steps, by its continued fraction: `f64::tan` differs between
/// platforms.
fn max_rise(degrees: f32) -> u8 {
    let angle = f64::from(degrees.min(45.0)).to_radians();
    let tangent =
        angle / (0..8).rev().fold(17.0, |rest, term| f64::from(2 * term + 1) - angle * angle / rest);
    (tangent * f64::from(Floor::STEPS) + 1e-6) as u8
}
