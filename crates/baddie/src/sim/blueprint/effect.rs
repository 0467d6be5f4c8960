//! What passes between a brain and the world besides its intent.

use crate::base::fixed::{FAR, Fixed};
use crate::base::stored::stored;
use crate::{Facing, Missile, Noise, Vec2};

/// What a brain's actions ask of the world on one tick. A [`Sim`](crate::Sim) carries them out.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Effect {
    /// To launch this.
    Fire(Missile),
    /// To add the enemy of [`Custom::offspring`](super::Custom::offspring).
    Spawn(Offspring),
    /// To let its team hear this.
    Shout(Noise),
    /// To take it out.
    Die,
    /// To tell the game this.
    Tell(&'static str),
    /// To play this animation.
    Animate(&'static str),
    /// To let whoever has just touched it get clear, before its touch does any harm.
    Spare,
    /// It asked for more than [`Effect::MOST`], and the rest were dropped.
    Overflow,
}

impl Effect {
    /// The most missiles, spawns, shouts and events that one brain asks for in a tick.
    pub const MOST: usize = 256;
}

/// Where and how a spawned enemy starts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Offspring {
    pub(crate) state: u16,
    pub(crate) centre: [Fixed; 2],
    pub(crate) facing: Facing,
    pub(crate) size: f32,
    pub(crate) health: Option<u16>,
    pub(crate) most: Option<u32>,
}
stored!(Offspring { state, centre, facing, size, health, most } if |child| {
    child.centre.iter().all(|at| (-FAR..=FAR).contains(at)) && (0.1..=10.0).contains(&child.size) && child.health != Some(0)
});

impl Offspring {
    /// The centre of its box.
    pub fn position(&self) -> Vec2 {
        Vec2::from_fixed(self.centre[0], self.centre[1])
    }

    /// The way that it heads.
    pub fn facing(&self) -> Facing {
        self.facing
    }

    /// How many times as large as its parent it is.
    pub fn size(&self) -> f32 {
        self.size
    }

    /// Its health, unless that is the most that its parent can have.
    pub fn health(&self) -> Option<u16> {
        self.health
    }

    /// It is not to be added if so many that its parent has spawned are alive.
    pub fn most(&self) -> Option<u32> {
        self.most
    }
}

/// What has happened to a body since its brain last thought.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Feeling {
    /// It has lost health. A brain notices that by itself.
    Hurt,
    /// It has come down on the ground. A brain notices that too.
    Landed,
    /// An opponent has begun to touch it.
    Touched,
    /// An opponent has [landed on it](crate::Observation::stomps), which is also a touch.
    Stomped,
}

impl Feeling {
    pub(super) const fn bit(self) -> u8 {
        1 << self as u8
    }

    /// The feelings that come of the same thing, and are used up together.
    pub(super) const fn kin(self) -> u8 {
        match self {
            Self::Touched | Self::Stomped => Self::Touched.bit() | Self::Stomped.bit(),
            _ => self.bit(),
        }
    }
}
