//! The benchmarks that set baddie beside other crates, and beside plain code.

pub(crate) mod field;
mod generated;
mod map;
pub mod path;
pub mod scenarios;
