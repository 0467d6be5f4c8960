//! Any brain as one type, and what a brain of any world is lent to think with.

mod brain;
mod dispatch;
mod driver;
mod legs;
mod planner;
mod standalone;
mod table;
mod threat;

pub(in crate::sim) use driver::{Driver, Navigators, Turn};
pub use legs::Legs;
pub(in crate::sim) use legs::{AnyMotor, Locomotion};
pub(in crate::sim) use planner::{Planner, SavedPlanning};
pub use table::Brain;
pub(crate) use threat::{Range, Threat};
