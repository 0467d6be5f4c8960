//! The description of a body of any world.

use crate::{Error, Param, ParamValue, Params, World, flight, platformer, topdown};

/// The body of any world. Each world's own converts into one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum AnyBody {
    /// It runs and jumps.
    Platformer(platformer::Body),
    /// It walks, or flies without gravity.
    Topdown(topdown::Body),
    /// It is a ship.
    Flight(flight::Body),
}

impl AnyBody {
    /// A world's default body.
    pub fn of(world: World) -> Self {
        match world {
            World::Platformer => Self::Platformer(Default::default()),
            World::Topdown => Self::Topdown(Default::default()),
            World::Flight => Self::Flight(Default::default()),
        }
    }

    /// The world whose motor moves it.
    pub fn world(&self) -> World {
        match self {
            Self::Platformer(_) => World::Platformer,
            Self::Topdown(_) => World::Topdown,
            Self::Flight(_) => World::Flight,
        }
    }
}

impl From<platformer::Body> for AnyBody {
    fn from(body: platformer::Body) -> Self {
        Self::Platformer(body)
    }
}

impl From<topdown::Body> for AnyBody {
    fn from(body: topdown::Body) -> Self {
        Self::Topdown(body)
    }
}

impl From<flight::Body> for AnyBody {
    fn from(body: flight::Body) -> Self {
        Self::Flight(body)
    }
}

/// Those of the body inside.
impl Params for AnyBody {
    fn list(&self) -> Vec<Param> {
        match self {
            Self::Platformer(body) => body.list(),
            Self::Topdown(body) => body.list(),
            Self::Flight(body) => body.list(),
        }
    }

    fn set(&mut self, key: &str, value: ParamValue) -> Result<(), Error> {
        match self {
            Self::Platformer(body) => body.set(key, value),
            Self::Topdown(body) => body.set(key, value),
            Self::Flight(body) => body.set(key, value),
        }
    }

    fn validate(&self) -> Result<(), Error> {
        match self {
            Self::Platformer(body) => body.validate(),
            Self::Topdown(body) => body.validate(),
            Self::Flight(body) => body.validate(),
        }
    }
}
