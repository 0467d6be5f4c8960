//! The buttons that players and enemies share.

use crate::base::fixed::{Fixed, TILE};
use crate::base::names::named_enum;
use crate::base::stored::stored;

/// What a gamepad could say on one tick. The default presses nothing.
///
/// ```
/// let leap = baddie::Intent::new(1.0, 0.0).with_jump(true);
/// assert!(leap.jump && leap.x > 0.0);
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct Intent {
    /// From -1 (left) to 1 (right). A fraction asks for that fraction of the top speed.
    pub x: f32,
    /// From -1 (up) to 1 (down). In a platformer it climbs ladders.
    pub y: f32,
    /// Held. A jump starts on the tick when this turns true.
    pub jump: bool,
    /// Held. Passes down through one-way platforms, and lets go of a ladder.
    pub drop: bool,
    /// Held.
    pub attack: bool,
    /// Held. A top-down body moves at its `dash_speed`, and a platformer body dashes when it is pressed.
    pub dash: bool,
    /// Turns the body this way, whichever way it moves.
    pub look: Option<Facing>,
}
stored!(Intent { x, y, jump, drop, attack, dash, look });

/// A hunter compares intents on every tick, and a call would need them in memory.
impl PartialEq for Intent {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        let Self { x, y, jump, drop, attack, dash, look } = *self;
        let has_buttons =
            (jump == other.jump) & (drop == other.drop) & (attack == other.attack) & (dash == other.dash);
        (x == other.x) & (y == other.y) & has_buttons & (look == other.look)
    }
}

impl Intent {
    /// These axes and no buttons.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y, jump: false, drop: false, attack: false, dash: false, look: None }
    }

    /// The same with the jump button set.
    #[must_use]
    pub const fn with_jump(self, jump: bool) -> Self {
        Self { jump, ..self }
    }

    /// The same with the drop button set.
    #[must_use]
    pub const fn with_drop(self, drop: bool) -> Self {
        Self { drop, ..self }
    }

    /// The same with the attack button set.
    #[must_use]
    pub const fn with_attack(self, attack: bool) -> Self {
        Self { attack, ..self }
    }

    /// The same with the dash button set.
    #[must_use]
    pub const fn with_dash(self, dash: bool) -> Self {
        Self { dash, ..self }
    }

    /// The same, looking this way.
    #[must_use]
    pub const fn with_look(self, way: Facing) -> Self {
        Self { look: Some(way), ..self }
    }

    /// The share of `top_speed` that an axis asks for. NaN asks for nothing.
    #[inline]
    pub(crate) fn speed(axis: f32, top_speed: Fixed) -> Fixed {
        // The common cases are branches, which a processor can run ahead of.
        if axis >= 1.0 {
            return top_speed;
        } else if axis <= -1.0 {
            return -top_speed;
        } else if axis == 0.0 {
            return 0;
        }
        let speed = f64::from(axis) * f64::from(top_speed);
        (speed + 0.5_f64.copysign(speed)) as Fixed
    }

    /// The axis that asks for exactly `speed`, or as near as the top speed allows.
    #[inline]
    pub(crate) fn axis(speed: Fixed, top_speed: Fixed) -> f32 {
        debug_assert!(top_speed < 64 * TILE, "too fast for an f32 axis to name every speed");
        if speed == 0 || speed.abs() >= top_speed {
            speed.signum() as f32
        } else {
            speed as f32 / top_speed as f32
        }
    }
}

named_enum! {
    /// The way that a body looks. Only a top-down body faces up or down.
    #[derive(Default)]
    pub enum Facing {
        /// Toward larger x.
        #[default]
        Right = "right",
        /// Toward larger y.
        Down = "down",
        /// Toward smaller x.
        Left = "left",
        /// Toward smaller y.
        Up = "up",
    }
}

impl Facing {
    /// The way that a side-view body faces after steering. A light touch, such as a correction in
    /// the air, does not turn it.
    #[must_use]
    pub fn steered(self, intent: Intent) -> Self {
        match (intent.look, intent.x) {
            (Some(way @ (Self::Left | Self::Right)), _) => way,
            (_, ..-0.15) => Self::Left,
            (_, 0.15..) => Self::Right,
            _ => self,
        }
    }

    /// After this many quarter turns clockwise.
    #[inline]
    pub(crate) const fn turned(self, quarters: i32) -> Self {
        Self::ALL[(self as i32 + quarters).rem_euclid(4) as usize]
    }

    /// 0 for x and 1 for y.
    #[inline]
    pub(crate) const fn axis(self) -> usize {
        self as usize % 2
    }

    /// 1 if it looks toward larger numbers, or else -1.
    #[inline]
    pub(crate) const fn sign(self) -> i32 {
        1 - (self as i32 & 2)
    }

    /// The way along an axis that has this sign.
    #[inline]
    pub(crate) const fn along(axis: usize, sign: i32) -> Self {
        Self::ALL[axis + if sign < 0 { 2 } else { 0 }]
    }

    /// A move of this length.
    #[inline]
    pub(crate) const fn times(self, length: i32) -> [i32; 2] {
        if self.axis() == 0 { [self.sign() * length, 0] } else { [0, self.sign() * length] }
    }
}

/// Holds the stick that way.
impl From<Facing> for Intent {
    fn from(way: Facing) -> Self {
        let [x, y] = way.times(1);
        Self::new(x as f32, y as f32)
    }
}

/// One tile that way.
impl From<Facing> for crate::Vec2 {
    fn from(way: Facing) -> Self {
        let [x, y] = way.times(1);
        Self::new(x as f32, y as f32)
    }
}
