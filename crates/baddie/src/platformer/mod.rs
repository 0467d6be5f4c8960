//! The side-view world with gravity.

mod body;
mod collider;
mod motor;
mod physics;
mod state;

pub use body::Body;
pub use motor::Motor;
pub use state::{BodyState, Death};
