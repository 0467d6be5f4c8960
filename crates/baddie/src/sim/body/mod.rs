//! Bodies of any world, and what moves them.

mod any_body;
mod controlled;
mod controllers;
mod frame;
mod in_units;
mod machinery;
mod refit;

pub use any_body::AnyBody;
pub(in crate::sim) use controlled::{SLACK, has_jumped};
pub(in crate::sim) use controllers::Controllers;
pub(in crate::sim) use frame::Frame;
pub use in_units::InUnits;
pub(in crate::sim) use machinery::{crash, spring_of};
