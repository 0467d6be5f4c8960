//! How a platformer character runs and jumps, in the designer's units.

use crate::base::error::check_range;
use crate::base::names::named_enum;
use crate::base::params::{choice_field, params};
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
        /// How far the feet rise with the button held; 0 cannot jump. A whole number clears a ledge of
        /// that height for a tick or two only, so add a quarter. A jump must land within 12 seconds.
        jump_height: f32 = 3.25, 0..=64 "tiles";
        /// Letting go of the button cuts the upward speed, by `jump_cut`.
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
        /// jump height may be off these numbers. Above 0, routes prefer the links that work
        /// across that range, clear of edges. Too high, and jumps over pits and hazards are given up.
        margin: f32 = 0.0, 0..=0.3 "a share of the other numbers";
        /// With `digital`, each axis of an intent is only ever -1, 0 or 1, as on a keyboard.
        steering: Steering = Steering::Analog;
        /// The rate of slowing on the ground with no input. Unset, it is as `acceleration`. Too low, and
        /// the body skates off ledges; too high, and it stops dead.
        braking: Option<f32> = None, 0..=100_000 "tiles a second squared";
        /// The same in the air, unless it has `keep_momentum`. Unset, it is as `air_acceleration`. Too
        /// low, and it overshoots small platforms; too high, and it drops straight down on release.
        air_braking: Option<f32> = None, 0..=100_000 "tiles a second squared";
        /// The sideways speed lost on the ground, in proportion to that speed. To ease toward
        /// `run_speed`, set `acceleration` to `drag` times `run_speed` and `braking` to 0. Any higher, and
        /// the body never reaches `run_speed`; too low, and it drifts a long way.
        drag: f32 = 0.0, 0..=200 "times its speed, a second";
        /// The same in the air. Too high, and jumps fall short; too low, and it sails on.
        air_drag: f32 = 0.0, 0..=200 "times its speed, a second";
        /// Gravity on the way down. Unset, it is as `gravity`. Too high, and jumps fall short; too low,
        /// and the body floats.
        fall_gravity: Option<f32> = None, 1..=2000 "tiles a second squared";
        /// How long holding the button keeps up a jump's speed, against gravity. The full jump still
        /// rises `jump_height`. Too high, and it rises like a lift; too low, and a tap is a full jump.
        jump_hold: f32 = 0.0, 0..=1 "seconds";
        /// The share of its upward speed that a `variable_jump` keeps on release. Near 1 there are no
        /// short hops; near 0 the body seems to hit a ceiling.
        jump_cut: f32 = 0.5, 0..=1 "a share of the speed";
        /// How far a jump in the air rises. Unset, it is as `jump_height`. Too low, and it only delays a
        /// fall; too high, and it skips the level's climbs.
        air_jump_height: Option<f32> = None, 0..=64 "tiles";
        /// The fastest fall while steering into a wall, where 0 clings. Unset, walls do not slow it. Too
        /// high leaves no time for a wall jump; too low, and walls feel sticky.
        wall_slide_speed: Option<f32> = None, 0..=200 "tiles a second";
        /// How far a jump from a wall rises; 0 has none. Too low gains
        /// no height across a shaft; too high, and any one wall can be climbed.
        wall_jump_height: f32 = 0.0, 0..=64 "tiles";
        /// A wall jump's speed away from the wall. Too low, and the body climbs a single wall; too high,
        /// and it crosses a shaft before it has risen.
        wall_jump_speed: f32 = 0.0, 0..=200 "tiles a second";
        /// How long steering is ignored after a wall jump. Too low, and steering undoes the push at
        /// once; too high, and the body cannot aim its landing.
        wall_jump_lock: f32 = 0.0, 0..=1 "seconds";
        /// The speed of a level dash, on a press of the dash button; 0 has none. It goes the way last
        /// steered. Under `run_speed` it is only a hover; too high, and it overshoots platforms.
        dash_speed: f32 = 0.0, 0..=200 "tiles a second";
        /// How long a dash lasts, with no gravity, steering or jumping. Too low gains no distance; too
        /// high, and it carries the body into hazards.
        dash_time: f32 = 0.15, 0.01..=1 "seconds";
        /// The wait from the end of one dash to the next. Too low, and dashing replaces running; too
        /// high, and the body stands waiting before each gap.
        dash_cooldown: f32 = 0.2, 0..=10 "seconds";
        /// The dashes that it can start in the air before it lands. With 0 it dashes only from the
        /// ground or a ladder; with many, no gap stops it.
        air_dashes: u32 = 1, 0..=8 "dashes";
        /// The rate of slowing on the ground while steering the other way. Unset, it is as
        /// `acceleration`. Too low, and it skids a long way; too high, and turns have no weight.
        turn_acceleration: Option<f32> = None, 0.5..=100_000 "tiles a second squared";
        /// The same in the air. Unset, it is as `air_acceleration`. Too low, and a jump cannot be taken
        /// back; too high, and it has no momentum.
        air_turn_acceleration: Option<f32> = None, 0..=100_000 "tiles a second squared";
        /// How long after walking off an edge it can still jump. Too low, and late presses are lost;
        /// too high, and it jumps from thin air.
        coyote_time: f32 = 0.0, 0..=1 "seconds";
        /// A jump's upward speed at up to 16 even steps through `jump_hold`, the last at its end. Empty,
        /// the speed is steady. Low shares put the rise in the first ticks, so that a tap goes high; high
        /// ones make a slow start.
        jump_curve: Vec<f32> = Vec::new(), 0..=2 "shares of the first tick's speed";
        /// The most upward speed that a `variable_jump` keeps on release, after `jump_cut`. Too high
        /// does nothing; too low, and the body seems to hit a ceiling.
        jump_cut_speed: Option<f32> = None, 0..=200 "tiles a second";
        /// Gravity near the top of a jump, while the button is held. Unset, it is as elsewhere. Too low,
        /// and the body hangs; too high, and it snaps over the top.
        apex_gravity: Option<f32> = None, 1..=2000 "tiles a second squared";
        /// `apex_gravity` applies under this speed, up or down. Too low, and it lasts only a tick; too
        /// high, and it covers the whole jump.
        apex_speed: f32 = 2.0, 0..=200 "tiles a second";
        /// The vertical speed lost in proportion to that speed. Too high, and the body sinks like a
        /// feather; too low, and only `max_fall_speed` limits a fall.
        vertical_drag: f32 = 0.0, 0..=200 "times its speed, a second";
        /// If set, walls count only this long after a jump, and then take hold even of a body that rises or is
        /// not steering. Too low, and a jump beside a wall is cut short; too high, and it falls before it can jump again.
        wall_grab_delay: Option<f32> = None, 0..=1 "seconds";
        /// A jump goes the way that is held at take-off, at `air_speed`, and cannot be steered. A step off a ledge
        /// drops straight down.
        committed_jump: bool = false;
        /// Whether a bump on the head ends `jump_hold`. If not, the body skims the ceiling for as long as that lasts.
        ceiling_ends_hold: bool = true;
        /// Gravity on the way up once the button is let go, which is another way to make short hops. Unset, it is as
        /// `gravity`. Too low, and a tap is a full jump; too high, and the body seems to hit a ceiling.
        release_gravity: Option<f32> = None, 1..=2000 "tiles a second squared";
    }
    check Body::check_jump;
}

/// No body moves faster, in tiles a second.
pub(crate) const TOP_SPEED: f32 = 200.0;

/// The most points in a `jump_curve`.
pub(crate) const LONGEST_CURVE: usize = 16;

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
        let heights = (0.0, self.highest_jump());
        check_range("jump_height", self.jump_height, heights, unit)?;
        check_range("air_jump_height", self.air_jump_height.unwrap_or(0.0), heights, unit)?;
        check_range("wall_jump_height", self.wall_jump_height, heights, unit)?;
        if self.jump_curve.len() > LONGEST_CURVE {
            let message = format!("has {} numbers, and the most is {LONGEST_CURVE}", self.jump_curve.len());
            return Err(Error::Invalid { key: "jump_curve", message });
        }
        Ok(())
    }

    /// Solves `2 √(2h / gravity) + h / max_fall_speed = LONGEST_JUMP`, a bound on the time in the air.
    fn highest_jump(&self) -> f32 {
        let gravity = [self.fall_gravity, self.apex_gravity, self.release_gravity]
            .into_iter()
            .flatten()
            .fold(self.gravity, f32::min);
        let terminal_speed = self.fall_gravity.unwrap_or(self.gravity) / self.vertical_drag.abs();
        let fall_speed = self.max_fall_speed.min(terminal_speed);
        let half_slope = (2.0 / gravity).sqrt() * fall_speed;
        let root = (half_slope * half_slope + LONGEST_JUMP * fall_speed).sqrt() - half_slope;
        (root * root * 10.0).floor() / 10.0
    }
}
