//! The kinds of game that a level can belong to.

use std::fmt;
use std::str::FromStr;

use crate::message::{quote, suggest};

/// How bodies move in a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum World {
    /// Seen from the side, with gravity.
    Platformer,
    /// Seen from above.
    Topdown,
    /// Seen from the side, by ships that fly.
    Flight,
}

impl World {
    const ALL: [Self; 3] = [Self::Platformer, Self::Topdown, Self::Flight];

    /// The name used in files and flags.
    pub fn name(self) -> &'static str {
        match self {
            Self::Platformer => "platformer",
            Self::Topdown => "topdown",
            Self::Flight => "flight",
        }
    }
}

impl fmt::Display for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for World {
    type Err = UnknownWorld;

    fn from_str(name: &str) -> Result<Self, UnknownWorld> {
        Self::ALL.into_iter().find(|world| world.name() == name).ok_or_else(|| UnknownWorld(name.to_owned()))
    }
}

/// A name that is not a [`World`]'s. It displays with the valid names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownWorld(String);

impl fmt::Display for UnknownWorld {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is not a world; {}", quote(&self.0), suggest(&self.0, &World::ALL.map(World::name)))
    }
}

impl std::error::Error for UnknownWorld {}
