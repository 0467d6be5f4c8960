//! Finds the buttons for one move by searching on the controller, or finds that there are none.
//!
//! A [`Problem`] says where the move should end. A [`Search`] answers with a [`Script`], which a trial can
//! run again from any state. The graph proves its links this way, and the follower makes and mends its moves.

mod control;
mod envelope;
mod estimate;
mod search;
mod sweep;
mod target;
mod trial;
mod tries;
mod visits;

pub use control::Move;
pub(crate) use control::{AT_REST, Control, Phase, Press, Script, Steer};
pub(crate) use envelope::TakeOffs;
pub(crate) use search::{Effort, Search, Solution};
pub(crate) use sweep::{DEEPEST, HIGHEST, Label, Sweep, WIDEST, length};
pub(crate) use target::{Target, window};
pub(crate) use trial::{Cursor, can_stop};

use super::Motor;
use super::table::MoveTable;
use super::terrain::Terrain;
use crate::Level;
use crate::base::area::Area;

#[derive(Clone, Copy)]
pub(crate) struct Problem<'a> {
    /// What the body moves against, which can be newer than the terrain's.
    pub level: &'a Level,
    pub motor: &'a Motor,
    pub table: &'a MoveTable,
    pub terrain: &'a Terrain,
    pub target: &'a Target,
    /// The cells that the body's feet keep to.
    pub window: Area,
    pub guide: Option<&'a Sweep>,
    pub take_offs: Option<&'a TakeOffs>,
    /// Whether the move needs the room for error of the body's margin.
    pub is_strict: bool,
    /// Whether it may drop through platforms, let go of ladders, and move sideways on them.
    pub drops: bool,
    pub lets_go: bool,
    pub sidles: bool,
}
