//! Enemy AI for 2D tile games. Give it a level and a body, and it says which buttons to press.
//!
//! There are two ways in:
//!
//! - **Brains only.** Your game keeps its entities and physics. Each tick, pass an [`Observation`]
//!   in a [`Situation`] to a brain of [`platformer`], [`topdown`] or [`flight`], or one made from a
//!   [`blueprint`], and apply the [`Intent`] that comes back.
//! - **Whole simulation.** A [`Sim`] moves the bodies too, reports [`Event`]s, and can be saved in a
//!   [`Snapshot`] or a [`Recording`].
//!
//! Lengths are in tiles and times in seconds. x grows rightward and y downward. There is no clock,
//! file access, global state or unseeded randomness, so the same calls give the same results.
//!
//! | Feature | Adds |
//! |---|---|
//! | `threads` | Baking on every core, with the same result |
//! | `serde` | `Serialize` and `Deserialize` for bodies, parameters, cells, intents and snapshots |
//! | `mint` | Conversions between [`Vec2`] and `mint`'s points and vectors |

// Each layer uses only those before it.
mod base;

mod level;
pub mod machine;

mod brain;

pub mod senses;

mod tactics;

pub mod flight;
pub mod platformer;
pub mod topdown;

mod sim;

pub mod check;

pub use base::draw;
pub use base::error::Error;
pub use base::geometry::{Cell, Vec2};
pub use base::id::ActorId;
pub use base::kinds::{Death, Role, World};
pub use base::names::Named;
pub use base::params::{Param, ParamKind, ParamValue, Params};
pub use base::random::Rng;
pub use base::stored::Unreadable;
pub use brain::{
    Crowd, Facing, Focus, Footing, HunterState, Intent, Missile, Noise, Observation, Overrides, Pack,
    Presence, Situation, Target, Units,
};
pub use level::machinery;
pub use level::{Flag, Floor, Hint, Hints, Level, Mark, TextLevel, Tile, Wrap};
pub use sim::{
    Actor, Adapted, AnyBody, Brain, Event, FightParams, InUnits, Legs, Limit, Outcome, Placement, Push,
    Recording, Replayed, Sim, SimConfig, Snapshot, Team, Transit, blueprint,
};
pub use tactics::attack::AttackParams;
pub use tactics::companion::{CompanionState, EscortParams};
pub use tactics::guard::{DutyParams, GuardState};
pub use tactics::runner::{FleeParams, RunnerState};
