//! What can be wrong with a level, a body or a placement.

use std::fmt;

use super::geometry::{MAX_CELLS, MAX_SIDE};
use super::unfit::Unfit;
use crate::{Cell, ParamKind, World};

/// Input that the library refuses. The message names the cause and the fix.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// A number is NaN or outside its range.
    #[non_exhaustive]
    OutOfRange {
        /// The field's name, which is also its key in files.
        key: &'static str,
        /// What was given.
        value: f32,
        /// The smallest value allowed.
        min: f32,
        /// The largest value allowed.
        max: f32,
        /// The unit of all three.
        unit: &'static str,
    },
    /// A parameter was given a value of a kind that it does not take.
    #[non_exhaustive]
    WrongKind {
        /// Its key.
        key: &'static str,
        /// What it takes.
        kind: ParamKind,
    },
    /// A parameter's value is in range, but breaks another rule.
    #[non_exhaustive]
    Invalid {
        /// Its key.
        key: &'static str,
        /// The rule and the fix.
        message: String,
    },
    /// No parameter has this key.
    #[non_exhaustive]
    UnknownParam {
        /// What was given.
        key: String,
        /// The keys that there are.
        known: Vec<&'static str>,
    },
    /// A level has no cells or too many.
    #[non_exhaustive]
    LevelSize {
        /// The columns asked for.
        width: usize,
        /// The rows asked for.
        height: usize,
    },
    /// A text level holds a character that has no meaning.
    #[non_exhaustive]
    UnknownCharacter {
        /// The character.
        character: char,
        /// Its line in the text, from 1.
        line: usize,
        /// Its place in the line, from 1.
        column: usize,
    },
    /// A cell is not in the level.
    #[non_exhaustive]
    OutsideLevel {
        /// The cell.
        cell: Cell,
        /// The level's bottom right cell.
        last: Cell,
    },
    /// A body placed at this cell would overlap a solid.
    #[non_exhaustive]
    InsideWall {
        /// The cell.
        cell: Cell,
    },
    /// Other bodies leave no room at or near this cell.
    #[non_exhaustive]
    Crowded {
        /// The cell.
        cell: Cell,
    },
    /// A brain was given the body of another world.
    #[non_exhaustive]
    WrongWorld {
        /// The brain's name.
        brain: &'static str,
        /// The brain's world.
        world: World,
        /// The body's world.
        body: World,
    },
    /// An actor was removed, or belongs to another simulation.
    UnknownActor,
    /// A snapshot, recording or baked graph cannot be used.
    #[non_exhaustive]
    Unreadable {
        /// What it should have been.
        what: &'static str,
        /// Why not.
        cause: crate::Unreadable,
    },
    /// No body can be fitted to a log of play.
    Unfit(Unfit),
    /// A tick went differently when it was run again.
    #[non_exhaustive]
    OutOfSync {
        /// Which.
        tick: u64,
        /// The name of the first actor that differs, if one does.
        actor: Option<String>,
    },
    /// No team has this name.
    #[non_exhaustive]
    UnknownTeam {
        /// What was given.
        name: String,
        /// The names that there are.
        known: Vec<String>,
    },
    /// A call that needs a living actor was given a dead player.
    #[non_exhaustive]
    Dead {
        /// Its name.
        name: String,
    },
}

impl Error {
    /// The key of the body, parameter or setting at fault, if one is.
    pub fn key(&self) -> Option<&'static str> {
        match self {
            Self::OutOfRange { key, .. } | Self::WrongKind { key, .. } | Self::Invalid { key, .. } => {
                Some(key)
            }
            Self::UnknownTeam { .. } => Some("team"),
            _ => None,
        }
    }
}

pub(crate) fn check_range(
    key: &'static str,
    value: f32,
    (min, max): (f32, f32),
    unit: &'static str,
) -> Result<(), Error> {
    if (min..=max).contains(&value) { Ok(()) } else { Err(Error::OutOfRange { key, value, min, max, unit }) }
}

pub(crate) fn check_tick_rate(tick_rate: u32) -> Result<(), Error> {
    check_range("tick_rate", tick_rate as f32, (10.0, 240.0), "ticks a second")
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutOfRange { key, value, min, max, unit } => {
                if value.abs() < 1e9 {
                    write!(f, "`{key}` is {value}")?;
                } else {
                    write!(f, "`{key}` is {value:e}")?;
                }
                write!(f, "; use a number from {min} to {max} ({unit})")?;
                if value.is_nan() {
                    Ok(())
                } else {
                    write!(f, ", the nearest being {}", value.clamp(*min, *max))
                }
            }
            Self::WrongKind { key, kind } => write!(f, "`{key}` cannot take that value; use {kind}"),
            Self::Invalid { key, message } => write!(f, "`{key}` {message}"),
            Self::UnknownParam { key, known } if known.is_empty() => {
                write!(f, "{key:?} is not a parameter, and there are none; remove it")
            }
            Self::UnknownParam { key, known } => {
                write!(f, "{key:?} is not a parameter; use one of `{}`", known.join("`, `"))
            }
            Self::LevelSize { width, height } if *width == 0 || *height == 0 => {
                write!(f, "the level is empty; give it at least one row of tiles")
            }
            Self::LevelSize { width, height } => write!(
                f,
                "the level is {width}×{height} tiles; split it into levels of at most {} tiles a side and {} in all",
                MAX_SIDE, MAX_CELLS
            ),
            Self::UnknownCharacter { character, line, column } => write!(
                f,
                "{character:?} at line {line}, column {column} is not a known tile; replace it, or give it a meaning in a legend"
            ),
            Self::OutsideLevel { cell, last } => {
                write!(f, "cell {cell} is outside the level; use a cell from 0,0 to {last}")
            }
            Self::InsideWall { cell } => write!(
                f,
                "a body at cell {cell} is inside a wall; choose an open cell with room for it, or make the body smaller"
            ),
            Self::Crowded { cell } => {
                write!(f, "other bodies fill all the room at cell {cell}; choose another cell, or add fewer")
            }
            Self::WrongWorld { brain, world, body } => {
                write!(f, "this `{brain}` is a {world} brain, and has a {body} body; give it a {world} one")
            }
            Self::Unreadable { what, cause } => cause.describe(what, f),
            Self::Unfit(cause) => cause.fmt(f),
            Self::OutOfSync { tick, actor } => {
                write!(f, "tick {tick} went differently when it was run again")?;
                actor.iter().try_for_each(|name| write!(f, ", first for {name:?}"))?;
                write!(f, "; make each behaviour and condition of your own depend only on its `Moment`")
            }
            Self::UnknownTeam { name, known } => {
                let known = Vec::from_iter(known.iter().map(|name| format!("{name:?}"))).join(", ");
                write!(f, "there is no team {name:?}; use one of {known}, or add it to the teams first")
            }
            Self::Dead { name } => write!(f, "{name:?} is dead; revive it first, or give it health"),
            Self::UnknownActor => {
                write!(
                    f,
                    "there is no such actor; use an id that this simulation returned and has not removed"
                )
            }
        }
    }
}

impl std::error::Error for Error {}
