//! A missile in flight, whoever fired it.

use crate::base::fixed::{Fixed, TILE, to_tiles};
use crate::base::stored::{Stored, load_bytes, save_bytes, stored};
use crate::{Observation, Vec2};

/// A missile in flight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Missile {
    pub(crate) body: Observation,
    pub(crate) owner: Option<u64>,
    pub(crate) ticks_left: u32,
    /// A ship's gun gives none.
    pub(crate) shot: Option<Shot>,
}
stored!(Missile { body, owner, ticks_left } added "missile" { shot });

/// What the action `fire` gives a missile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shot {
    pub name: Label,
    /// Per second squared.
    pub gravity: Fixed,
    pub through: bool,
    /// For a lob seen from above: its ticks in the air, and its greatest height.
    pub aloft: Option<(u32, Fixed)>,
    pub damage: u16,
    /// In tiles and seconds, as lengths are kept.
    pub knockback: Fixed,
    pub stun: Fixed,
    /// The team that it passes by.
    pub team: u16,
}
stored!(Shot { name, gravity, through, aloft, damage, knockback, stun, team } if |shot| {
    [shot.gravity, shot.knockback, shot.stun].iter().all(|value| (0..=1000 * TILE).contains(value))
});

/// A short name that is copied and stored with its missile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Label {
    bytes: [u8; Self::LONGEST],
    length: u8,
}

impl Label {
    pub const LONGEST: usize = 23;

    pub fn new(text: &str) -> Option<Self> {
        let mut bytes = [0; Self::LONGEST];
        bytes.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
        Some(Self { bytes, length: text.len() as u8 })
    }

    fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length.into()]).unwrap_or_default()
    }
}

impl Stored for Label {
    fn save(&self, out: &mut Vec<u8>) {
        save_bytes(self.as_str().as_bytes(), out);
    }

    fn load(input: &mut &[u8]) -> Option<Self> {
        Self::new(str::from_utf8(load_bytes(input)?).ok()?)
    }
}

impl Missile {
    /// A box of this size with its centre at `position`, moving at this many tiles a second.
    pub fn new(position: impl Into<Vec2>, size: impl Into<Vec2>, velocity: impl Into<Vec2>) -> Self {
        let body = Observation::new(position, size).with_velocity(velocity);
        Self { body, owner: None, ticks_left: u32::MAX, shot: None }
    }

    /// The same, fired by the body with this [`Observation::id`], which does not dodge it.
    #[must_use]
    pub fn with_owner(self, id: u64) -> Self {
        Self { owner: Some(id), ..self }
    }

    /// The [`Observation::id`] of the body that fired it.
    pub fn owner(&self) -> Option<u64> {
        self.owner
    }

    /// Its box and velocity.
    pub fn observation(&self) -> Observation {
        self.body
    }

    /// The `name` that it was fired with, to pick a sprite by. It is `missile` unless it was given one.
    pub fn name(&self) -> &str {
        self.shot.as_ref().map_or("missile", |shot| shot.name.as_str())
    }

    /// What is added to its downward speed in a second, in tiles a second. Each tick's share comes before its move.
    pub fn gravity(&self) -> f32 {
        self.shot.map_or(0.0, |shot| to_tiles(shot.gravity))
    }

    /// The health that it takes.
    pub fn damage(&self) -> u16 {
        self.shot.map_or(1, |shot| shot.damage)
    }

    /// Whether terrain lets it by.
    pub fn passes_through(&self) -> bool {
        self.shot.is_some_and(|shot| shot.through || shot.aloft.is_some())
    }

    /// The ticks until it is gone, if it hits nothing.
    pub fn ticks_left(&self) -> u32 {
        self.ticks_left
    }

    /// For a lob that is seen from above, its height over the ground in tiles. It hits only where it lands.
    pub fn altitude(&self) -> Option<f32> {
        let (ticks, height) = self.shot?.aloft?;
        let share = (self.ticks_left as f32 / ticks.max(1) as f32).min(1.0);
        Some(4.0 * to_tiles(height) * share * (1.0 - share))
    }
}
