//! The benchmarks that set baddie beside other crates, and beside plain code.

pub(crate) mod brain;
pub(crate) mod corridor;
pub(crate) mod field;
pub(crate) mod fov;
mod generated;
mod map;
pub mod path;
pub mod scenarios;
