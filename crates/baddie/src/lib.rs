//! Enemy AI for 2D tile games.

mod brain;
pub mod draw;
mod error;
mod fixed;
mod geometry;
mod level;
pub mod platformer;
mod random;
mod sim;

pub use brain::{Facing, Footing, Intent, Observation};
pub use error::Error;
pub use geometry::{Cell, Vec2};
pub use level::{Flag, Floor, Level, Mark, TextLevel, Tile};
pub use random::Rng;
pub use sim::{Actor, ActorId, Brain, Event, Outcome, Placement, Sim, SimConfig};
