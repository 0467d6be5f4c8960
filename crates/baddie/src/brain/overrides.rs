//! What a state of a brain changes about its body, for as long as it lasts.

use crate::Error;
use crate::base::params::params;
use crate::base::stored::stored;

params! {
    /// What a state changes about its body and its touch. A [`Sim`](crate::Sim) applies them. A game that moves the
    /// body itself reads them from [`Actor::overrides`](crate::Actor::overrides).
    pub struct Overrides {
        /// Its top speed, in place of its body's.
        speed: Option<f32> = None, 0.1..=200 "tiles a second";
        /// How high a held jump rises, in place of its body's.
        jump_height: Option<f32> = None, 0..=64 "tiles";
        /// Its gravity, in place of its body's. At 0 it floats.
        gravity: Option<f32> = None, 0..=1000 "tiles a second squared";
        /// Whether it passes through terrain. It floats too, unless it has a `gravity`.
        through: bool = false;
        /// Whether strikes, touches, gazes and missiles pass it by.
        invulnerable: bool = false;
        /// The health that its touch takes, in place of a catch.
        contact_damage: Option<u32> = None, 0..=65_535 "points";
        /// How far a touch that hurts throws its victim.
        contact_knockback: Option<f32> = None, 0..=64 "tiles";
        /// How long a touch that hurts stuns its victim.
        contact_stun: Option<f32> = None, 0..=600 "seconds";
        /// The health that its touch takes from its own team.
        ally_damage: u32 = 0, 0..=65_535 "points";
        /// How high an opponent who lands on it bounces, unharmed. Unset, that is a touch like any other.
        bounce: Option<f32> = None, 0..=64 "tiles";
    }
    check check_gravity;
}

/// A weaker one would keep a body in the air for minutes.
fn check_gravity(overrides: &Overrides) -> Result<(), Error> {
    let Some(gravity) = overrides.gravity.filter(|&gravity| gravity > 0.0 && gravity < 1.0) else {
        return Ok(());
    };
    Err(Error::Invalid {
        key: "gravity",
        message: format!("is {gravity}; use 0 to float, or else 1 or more"),
    })
}

/// The overrides that make another motor of a body's own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Movement {
    pub speed: Option<f32>,
    pub jump_height: Option<f32>,
    pub gravity: Option<f32>,
    pub floats: bool,
}
stored!(Movement { speed, jump_height, gravity, floats } if |movement| {
    let Movement { speed, jump_height, gravity, .. } = *movement;
    crate::Params::validate(&Overrides { speed, jump_height, gravity, ..Overrides::NONE }).is_ok()
});

impl Overrides {
    pub(crate) const NONE: Self = Self {
        speed: None,
        jump_height: None,
        gravity: None,
        through: false,
        invulnerable: false,
        contact_damage: None,
        contact_knockback: None,
        contact_stun: None,
        ally_damage: 0,
        bounce: None,
    };

    /// Whether the body's velocity is simply the stick times `speed`, on both axes. A brain that floats always gives a `speed`.
    pub fn floats(&self) -> bool {
        self.gravity.map_or(self.through, |gravity| gravity == 0.0)
    }

    pub(crate) fn movement(&self) -> Option<Movement> {
        let &Self { speed, jump_height, gravity, through, .. } = self;
        (through || speed.or(jump_height).or(gravity).is_some()).then(|| Movement {
            speed,
            jump_height,
            gravity,
            floats: self.floats(),
        })
    }
}
