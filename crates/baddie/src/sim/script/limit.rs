//! The limits on what brains can ask for.

use std::fmt;

use crate::blueprint::Effect;

/// What a brain has asked for too much of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// [`Limit::MISSILES`] are in flight.
    Missiles,
    /// [`Limit::SPAWNS`] enemies that brains have spawned are alive.
    Spawns,
    /// It has asked for [`Effect::MOST`] things in this tick.
    Actions,
}

impl Limit {
    /// The most missiles in flight, beyond which brains' actions launch no more.
    pub const MISSILES: usize = 4096;
    /// The most living enemies that brains have spawned.
    pub const SPAWNS: usize = 1000;

    /// The name used in traces.
    pub fn name(self) -> &'static str {
        match self {
            Self::Missiles => "missiles",
            Self::Spawns => "spawns",
            Self::Actions => "actions",
        }
    }
}

/// What happened, and what to do about it.
impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missiles => write!(
                f,
                "{} missiles are in flight, so no more are launched; fire less often, or lower their `lifetime`",
                Self::MISSILES
            ),
            Self::Spawns => write!(
                f,
                "{} spawned enemies are alive, so no more are added; give `spawn` a `most`, or let them `die`",
                Self::SPAWNS
            ),
            Self::Actions => write!(
                f,
                "it asked for more than {} missiles, spawns, shouts and events in one tick, so the rest were dropped; spread them out",
                Effect::MOST
            ),
        }
    }
}
