//! The side-view world with gravity.
//!
//! A [`Body`] says how a character runs and jumps, and its [`Motor`] moves it, by the built-in rules or a game's own
//! [`Controller`]. A [`Graph`] holds the moves that the motor can make in a level, a [`Navigator`] searches it, and a
//! [`Hunter`] presses the buttons that follow the result. A [`Guard`] and a [`RayFighter`] travel the same way.
//! A [`Patrol`] and a [`HintChaser`] need only the motor and some [hints](crate::Hint). A [`Fitter`] learns a body from play.

// The stages, each of which uses only those before it.
mod motor;

mod fit;

mod terrain;

mod table;

mod prover;

mod graph;

mod navigator;

mod timing;

mod follower;

mod brains;

pub use crate::base::unfit::Unfit;
pub use brains::classic::{
    BeatParams, Guide, HintChaser, HintChaserParams, HintChaserState, HintSource, Patrol, PatrolParams,
    PatrolState,
};
pub use brains::companion::{Companion, CompanionParams};
pub use brains::guard::{Guard, GuardParams};
pub use brains::hunter::{Hunter, HunterParams, Trip, TripStep};
pub use brains::ray_fighter::{RayFighter, RayFighterParams, RayFighterState};
pub use brains::runner::{Runner, RunnerParams};
pub use fit::{Fit, FittedJump, Fitter, PlayStep, Unseen};
pub use follower::FailedLink;
pub(crate) use graph::Network;
pub use graph::{Baker, Graph, Progress, Reason, Refusal};
pub use motor::Motor;
pub use motor::body::{Body, Steering};
pub use motor::controller::{Controller, Memory, Motion};
pub use motor::state::BodyState;
pub(crate) use motor::{OFF_GRID, State};
pub use navigator::Navigator;
pub(crate) use navigator::{Budget, Ledger};
pub use prover::Move;
pub(crate) use timing::HORIZON;
