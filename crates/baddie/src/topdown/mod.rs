//! The world seen from above.
//!
//! A [`Body`] says how a character walks, and its [`Motor`] moves it, freely or in steps. The brains
//! are the chasers [`Alma`], [`Skull`] and [`Leeper`], the gazers [`Medusa`] and [`DonMedusa`], the
//! maze [`Ghost`], the [`Guard`] and the [`Hunter`]. Those that find paths share a [`Navigator`],
//! which is built on the tools in [`paths`].

mod body;
mod chasers;
mod collider;
mod companion;
mod gazers;
mod ghost;
mod guard;
mod hunter;
mod lattice;
mod motor;
mod navigator;
pub mod paths;
mod runner;
mod stride;
mod sweep;
mod timing;
mod vector;

pub use body::Body;
pub use chasers::{Alma, AlmaParams, ChaserState, Leeper, Skull};
pub use companion::{Companion, CompanionParams};
pub use gazers::{Axis, DonMedusa, DonMedusaParams, GazerState, Medusa, MedusaParams};
pub use ghost::{Ghost, GhostParams, GhostState, Personality};
pub use guard::{Guard, GuardParams};
pub use hunter::{Hunter, HunterParams, Trip, TripStep};
pub(crate) use motor::turn;
pub use motor::{BodyState, Motor};
pub(crate) use navigator::Ledger;
pub use navigator::Navigator;
pub use runner::{Runner, RunnerParams};
