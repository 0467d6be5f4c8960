//! What goes both ways between the header's types and the engine's: bodies and intents.

use baddie::Vec2;
use baddie::platformer::Motion;
use baddie_engine::{self as engine, Error, Result};

use crate::api::{Body, Facing, Footing, Intent, PlayStep};

const FOOTINGS: [(Footing, baddie::Footing); 3] = [
    (Footing::Ground, baddie::Footing::Ground),
    (Footing::Air, baddie::Footing::Air),
    (Footing::Ladder, baddie::Footing::Ladder),
];

const FACINGS: [(Facing, Option<baddie::Facing>); 5] = [
    (Facing::Auto, None),
    (Facing::Right, Some(baddie::Facing::Right)),
    (Facing::Down, Some(baddie::Facing::Down)),
    (Facing::Left, Some(baddie::Facing::Left)),
    (Facing::Up, Some(baddie::Facing::Up)),
];

/// Each table is in the order of its codes.
fn decode<C, T: Copy>(name: &str, table: &[(C, T)], code: u8) -> Result<T> {
    let unknown = || Error::invalid(format!("`{name}` is {code}; use 0 to {}", table.len() - 1));
    table.get(usize::from(code)).map(|&(_, value)| value).ok_or_else(unknown)
}

fn encode<C, T: PartialEq>(table: &[(C, T)], value: T) -> u8 {
    table.iter().position(|(_, known)| *known == value).unwrap_or(0) as u8
}

impl From<engine::Body> for Body {
    fn from(engine::Body { actor, position, velocity, footing, facing, .. }: engine::Body) -> Self {
        Self {
            actor,
            x: position.x,
            y: position.y,
            vx: velocity.x,
            vy: velocity.y,
            footing: encode(&FOOTINGS, footing),
            facing: encode(&FACINGS, facing),
        }
    }
}

impl Body {
    pub(crate) fn imagined(motion: &Motion) -> Self {
        engine::Body {
            velocity: motion.velocity,
            footing: motion.footing,
            ..engine::Body::at(0, motion.position)
        }
        .into()
    }

    /// A step function has no way to be refused, so a footing that is unknown holds nothing up.
    pub(crate) fn apply_to(&self, motion: &mut Motion) {
        motion.position = Vec2::new(self.x, self.y);
        motion.velocity = Vec2::new(self.vx, self.vy);
        motion.footing = decode("footing", &FOOTINGS, self.footing).unwrap_or(baddie::Footing::Air);
    }

    pub(crate) fn decoded(&self) -> Result<engine::Body> {
        Ok(engine::Body {
            actor: self.actor,
            position: Vec2::new(self.x, self.y),
            velocity: Vec2::new(self.vx, self.vy),
            footing: decode("footing", &FOOTINGS, self.footing)?,
            facing: decode("facing", &FACINGS, self.facing)?,
            size: None,
        })
    }
}

impl From<baddie::Intent> for Intent {
    fn from(baddie::Intent { x, y, jump, drop, attack, dash, look, .. }: baddie::Intent) -> Self {
        let [jump, drop, attack, dash] = [jump, drop, attack, dash].map(u8::from);
        Self { x, y, jump, drop, attack, dash, look: encode(&FACINGS, look) }
    }
}

impl Intent {
    pub(crate) fn decoded(&self) -> Result<baddie::Intent> {
        let mut intent = baddie::Intent::default();
        intent.x = self.x;
        intent.y = self.y;
        intent.jump = self.jump != 0;
        intent.drop = self.drop != 0;
        intent.attack = self.attack != 0;
        intent.dash = self.dash != 0;
        intent.look = decode("look", &FACINGS, self.look)?;
        Ok(intent)
    }
}

impl PlayStep {
    pub(crate) fn known_footing(&self) -> Result<Option<baddie::Footing>> {
        (self.has_footing != 0).then(|| decode("footing", &FOOTINGS, self.footing)).transpose()
    }
}
