//! How a platformer character runs and jumps, in the designer's units.

use crate::error::check_range;
use crate::names::named_enum;
use crate::params::{choice_field, params};
use crate::{Error, Params};

named_enum! {
    /// What the axes of an intent can be.
    #[non_exhaustive]
    pub enum Steering {
        /// Any share of the top speed, as from a stick.
        Analog = "analog",
        /// Only -1, 0 or 1, as from keys.
        Digital = "digital",
    }
}
choice_field!(Steering);

params! {
    /// The size and abilities of a platformer character, in tiles and seconds. The fields are the keys
    /// of a body file.
    ///
    /// ```
    /// let mut heavy = baddie::platformer::Body::default();
    /// heavy.jump_height = 2.25;
    /// heavy.acceleration = Some(20.0);
    /// heavy.validate()?;
    /// # Ok::<(), baddie::Error>(())
    /// ```
    pub struct Body {
        /// The width of the box. Over 1, it no longer fits a one-tile gap.
        width: f32 = 0.75, 0.05..=16 "tiles";
        /// The height of the box.
        height: f32 = 0.875, 0.05..=16 "tiles";
        /// The top speed on the ground.
        run_speed: f32 = 6.0, 0.1..=200 "tiles a second";
        /// The top sideways speed in the air. Unset, it is as `run_speed`.
        air_speed: Option<f32> = None, 0..=200 "tiles a second";
        /// The rate of speeding up and of braking on the ground. Unset, it is instant. A low rate needs
        /// long run-ups, and makes the graph larger and slower to bake.
        acceleration: Option<f32> = None, 0.5..=100_000 "tiles a second squared";
        /// The same in the air, where 0 gives no steering. Unset, it is as `acceleration`.
        air_acceleration: Option<f32> = None, 0..=100_000 "tiles a second squared";
        /// In the air, no input keeps the speed, and steering applies only when it reverses or speeds
        /// up the body.
        keep_momentum: bool = false;
        /// How far the feet rise; 0 cannot jump. A whole number clears a ledge of that height for a tick
        /// or two only, so add a quarter. A jump must land within 12 seconds.
        jump_height: f32 = 3.25, 0..=64 "tiles";
        /// Letting go of the button halves the upward speed.
        variable_jump: bool = false;
        /// Extra jumps in the air.
        air_jumps: u32 = 0, 0..=8 "jumps";
        /// Its downward acceleration. More makes the same jump quicker, and so shorter.
        gravity: f32 = 50.0, 1..=2000 "tiles a second squared";
        /// The fastest fall.
        max_fall_speed: f32 = 20.0, 0.5..=200 "tiles a second";
        /// The body slides off steeper ground, and cannot jump from it.
        max_slope: f32 = 50.0, 0..=90 "degrees";
        /// The speed on a ladder, in any direction; 0 cannot use ladders.
        climb_speed: f32 = 4.0, 0..=200 "tiles a second";
        /// Whether the drop button passes through one-way platforms.
        drop_through: bool = true;
        /// For a game with its own physics: the share by which its speeds, accelerations, gravity and
        /// jump height may be off these numbers. Above 0, the graph keeps only the links that work
        /// across that range, clear of edges. Too high, and places are given up as out of reach.
        margin: f32 = 0.0, 0..=0.3 "a share of the other numbers";
        /// With `digital`, each axis of an intent is only ever -1, 0 or 1, as on a keyboard.
        steering: Steering = Steering::Analog;
    }
    check Body::check_jump;
}

/// No body moves faster, in tiles a second.
pub(super) const TOP_SPEED: f32 = 200.0;

/// In seconds. Every jump is run tick by tick, so a longer one would take minutes to bake.
const LONGEST_JUMP: f32 = 12.0;

impl Body {
    /// Checks every number against its range.
    ///
    /// # Errors
    /// Names the first key that is NaN or out of range.
    pub fn validate(&self) -> Result<(), Error> {
        Params::validate(self)
    }

    fn check_jump(&self) -> Result<(), Error> {
        let unit = "tiles, for a jump that lands within 12 seconds at this `gravity` and `max_fall_speed`";
        check_range("jump_height", self.jump_height, (0.0, self.highest_jump()), unit)
    }

    /// Solves `2 √(2h / gravity) + h / max_fall_speed = LONGEST_JUMP`, a bound on the time in the air.
    fn highest_jump(&self) -> f32 {
        let half_slope = (2.0 / self.gravity).sqrt() * self.max_fall_speed;
        let root = (half_slope * half_slope + LONGEST_JUMP * self.max_fall_speed).sqrt() - half_slope;
        (root * root * 10.0).floor() / 10.0
    }
}
