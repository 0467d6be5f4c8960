//! baddie's benchmarks. `docs/performance.md` gives their method and results.

pub mod any_angle;
pub mod cast;
pub mod chasers;
pub mod classics;
pub mod corpus;
pub mod flight;
pub mod games;
pub mod hunter;
pub mod moving;
pub mod packs;
pub mod peers;
pub mod platformer;
mod remembered;
pub mod scaling;
pub mod table;
pub mod timing;

/// What the benchmarks fail with.
pub type Failure = Box<dyn std::error::Error>;
