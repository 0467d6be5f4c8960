//! Why no body can be fitted to a log of play.

use std::fmt;

use crate::Vec2;

/// The least that can be fitted: seconds of movement, and jumps.
pub(crate) const LEAST_SECONDS: f32 = 10.0;
pub(crate) const LEAST_JUMPS: usize = 5;

/// Why a log cannot be fitted. It displays as the cause and the fix.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Unfit {
    /// There is too little play.
    #[non_exhaustive]
    TooShort {
        /// How long the body moved for.
        seconds: f32,
        /// How often it jumped from the ground.
        jumps: usize,
    },
    /// The times are not in seconds.
    #[non_exhaustive]
    TimeUnit {
        /// How far apart they are.
        step: f32,
    },
    /// The log fits the level only with y growing the other way.
    #[non_exhaustive]
    YDirection {
        /// Whether it should grow upward.
        y_up: bool,
    },
    /// The log fits the level only with another size of tile.
    #[non_exhaustive]
    TileSize {
        /// That size.
        size: Vec2,
        /// Whether y then grows upward.
        y_up: bool,
    },
    /// The log does not fit the level in any units that were tried.
    #[non_exhaustive]
    OtherLevel {
        /// The share of its places that are in a wall or beyond the level's sides.
        buried: f32,
        /// The share of the places where it stood that have no ground.
        afloat: f32,
    },
    /// No body moves like that with those buttons.
    #[non_exhaustive]
    Unexplained {
        /// As [`Fit::error`](crate::platformer::Fit::error), for the nearest.
        error: f32,
    },
}

impl fmt::Display for Unfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let way = |y_up: bool| if y_up { "upward" } else { "downward" };
        match *self {
            Self::TooShort { seconds, jumps } => write!(
                f,
                "the log is too short: it has {seconds:.1} seconds of movement and {jumps} jumps, and needs {LEAST_SECONDS} and {LEAST_JUMPS}; run and jump about for a minute"
            ),
            Self::TimeUnit { step } => {
                write!(
                    f,
                    "the log's times are {step:.4} apart; give them in seconds, with a row for every physics step"
                )
            }
            Self::YDirection { y_up } => write!(
                f,
                "the log has the wrong y direction: it fits the level only if y grows {}; say that it does",
                way(y_up)
            ),
            Self::TileSize { size, y_up } => write!(
                f,
                "the log has the wrong tile size: it fits the level with tiles of {}×{}, and y growing {}; use that",
                size.x,
                size.y,
                way(y_up)
            ),
            Self::OtherLevel { buried, afloat } => write!(
                f,
                "the log seems to be for another level: {:.0}% of its places are in walls, and {:.0}% of those where it stands have no ground; check the level, the origin, the size, and that positions are the centre of the box",
                100.0 * buried,
                100.0 * afloat
            ),
            Self::Unexplained { error } => write!(
                f,
                "the buttons do not explain the movement: the nearest body's jumps are {error:.1} tiles off; check that `move_x` is positive to the right, and that `jump` is true for as long as it is held"
            ),
        }
    }
}
