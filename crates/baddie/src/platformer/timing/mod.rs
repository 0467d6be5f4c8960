//! Plans through time, where a route meets moving parts: safe-interval path planning, on the real controller.
//!
//! A node is a body on a [`Perch`], with how long it can stay there. Only the earliest arrival in each such interval is kept,
//! so waiting costs no search. `reach` guesses when a move from one perch to another could work, and only then is it run as a
//! [`Manoeuvre`]. The navigator's field, which leaves time out, is the heuristic.

mod attempt;
mod candidates;
mod forecast;
mod manoeuvre;
mod perch;
mod reach;
mod search;
mod tree;
mod trial;

pub(crate) use forecast::Forecast;
pub(crate) use manoeuvre::{Manoeuvre, Progress};
pub(crate) use perch::Perch;
pub(crate) use search::{Answer, Search};
pub(crate) use trial::Step;

use super::{Graph, Motor};
use crate::Level;
use crate::level::machinery::Machinery;

/// A tick that does not come.
pub(crate) const NEVER: u64 = u64::MAX;

/// In tenths of a second: the longest that a plan takes, and how long a place has to be safe for one to end or change there.
pub(crate) const HORIZON: u32 = 900;
const REFUGE: u32 = 60;

/// One body's level.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub level: &'a Level,
    pub machinery: &'a Machinery,
    pub graph: &'a Graph,
    /// The best guess at what moves it, and whether that or a part can be expected to be a little off.
    pub motor: &'a Motor,
    pub is_loose: bool,
}

impl Site<'_> {
    /// The ticks in so many tenths of a second.
    pub fn tenths(&self, count: u32) -> u64 {
        (u64::from(self.motor.tick_rate()) * u64::from(count)).div_ceil(10)
    }
}
