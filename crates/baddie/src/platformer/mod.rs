//! The side-view world with gravity.
//!
//! A [`Body`] says how a character runs and jumps, and its [`Motor`] moves it. A [`Graph`] holds
//! every move that the motor can make in a level, a [`Navigator`] searches it, and a [`Hunter`]
//! presses the buttons that follow the result. A [`Guard`] and a [`RayFighter`] travel the same way.
//! A [`Patrol`] and a [`HintChaser`] need only the motor and some [hints](crate::Hint).

mod avoided;
mod body;
mod classic;
mod collider;
mod controller;
mod field;
mod goal;
mod graph;
mod guard;
mod hunter;
mod margin;
mod measure;
mod motor;
mod navigator;
mod physics;
mod race;
mod ray_fighter;
mod refuge;
mod refusal;
mod state;
mod waiting;

pub use body::{Body, Steering};
pub use classic::{
    BeatParams, Guide, HintChaser, HintChaserParams, HintChaserState, HintSource, Patrol, PatrolParams,
    PatrolState,
};
pub use controller::{Controller, Memory, Motion};
pub use graph::{Baker, Graph, Move, Progress};
pub use guard::{Guard, GuardParams};
pub use hunter::{FailedLink, Hunter, HunterParams, Trip, TripStep};
pub use motor::Motor;
pub use navigator::Navigator;
pub use ray_fighter::{RayFighter, RayFighterParams, RayFighterState};
pub use refusal::{Reason, Refusal};
pub use state::BodyState;
