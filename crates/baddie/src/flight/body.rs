//! How a ship flies and fires, in the designer's units.

use crate::base::names::named_enum;
use crate::base::params::{choice_field, params};

named_enum! {
    /// How much of a ship's motion its pilot controls.
    #[non_exhaustive]
    pub enum Flight {
        /// It moves in any direction, or hovers.
        Manual = "manual",
        /// It flies the way that it faces at a fixed speed, and steers only up and down.
        Auto = "auto",
    }
}
choice_field!(Flight);

params! {
    /// The size, speeds and gun of a ship. The fields are the keys of a body file.
    pub struct Body {
        /// The width of the box.
        width: f32 = 1.0, 0.05..=16 "tiles";
        /// The height of the box.
        height: f32 = 1.0, 0.05..=16 "tiles";
        /// Its horizontal speed.
        speed: f32 = 8.0, 0.1..=200 "tiles a second";
        /// Its vertical speed. Unset, it is as `speed`.
        vertical_speed: Option<f32> = None, 0.1..=200 "tiles a second";
        /// `manual` or `auto`. Unset, it is the brain's choice, or `manual` with no brain.
        flight: Option<Flight> = None;
        /// How fast its missiles fly. Unset, it is two and a half times `speed`.
        missile_speed: Option<f32> = None, 0.1..=500 "tiles a second";
        /// How far its missiles fly.
        missile_range: f32 = 24.0, 0..=1024 "tiles";
        /// The width of a missile's box.
        missile_width: f32 = 0.5, 0.05..=16 "tiles";
        /// The height of a missile's box.
        missile_height: f32 = 0.25, 0.05..=16 "tiles";
        /// The least time from one missile to the next.
        cooldown: f32 = 0.5, 0..=600 "seconds";
    }
}

impl Body {
    /// The same with this kind of flight, unless it has its own.
    pub(super) fn flying(&self, flight: Flight) -> Self {
        Self { flight: self.flight.or(Some(flight)), ..self.clone() }
    }
}
