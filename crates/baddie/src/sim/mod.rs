//! The whole simulation: brains decide, motors move, and what happens is reported as events.
//!
//! A [`Sim`] only holds its parts. `step` says in what order they run, and `api` passes a game's calls on to them.
//! No part sees the `Sim`: each is lent the others that it needs.

// What there is.
pub mod blueprint;
mod body;
mod brains;
mod cast;
mod event;
mod stage;

// What happens in a tick.
mod contacts;
mod fight;
mod missiles;
mod movement;
mod perception;
mod script;
mod step;

// What a game does between ticks.
mod api;
mod drawing;
mod saving;

pub use body::{AnyBody, InUnits};
pub use brains::{Brain, Legs};
pub(crate) use brains::{Range, Threat};
pub use cast::{Actor, Placement, Team};
pub use event::{Event, Outcome};
pub use fight::{FightParams, Push};
pub use movement::Transit;
pub use saving::{Adapted, Recording, Replayed, Snapshot};
pub use script::Limit;
pub use stage::SimConfig;

use crate::Rng;

/// A level with its players and enemies. The same calls give the same bits on every machine.
#[derive(Clone, Debug)]
pub struct Sim {
    stage: stage::Stage,
    cast: cast::Cast,
    rng: Rng,
    navigators: brains::Navigators,
    perception: perception::Perception,
    scripts: script::Scripts,
    riders: movement::Riders,
    missiles: missiles::Missiles,
    contacts: contacts::Contacts,
    fights: fight::Fights,
    blueprints: saving::Blueprints,
    controllers: body::Controllers,
    /// Off, except while a recording steps it.
    tape: saving::Tape,
    events: Vec<Event>,
    /// What the game has done since the last tick.
    pending: Vec<Event>,
}
