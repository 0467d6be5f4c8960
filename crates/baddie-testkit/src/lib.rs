//! What baddie's tests and benchmarks share. It uses the library's public interface only.

pub mod bodies;
pub mod compare;
pub mod engine_trials;
pub mod games;
pub mod levels;
pub mod loops;
pub mod moving;
pub mod overlap;
pub mod pursuit;
pub mod reference;
pub mod rooms;
pub mod visibility;
pub mod watch;

/// Compiles and runs the Rust in the README and the docs.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/check.md")]
#[doc = include_str!("../../../docs/fights.md")]
#[doc = include_str!("../../../docs/hunter.md")]
#[doc = include_str!("../../../docs/movement.md")]
#[doc = include_str!("../../../docs/moving.md")]
#[doc = include_str!("../../../docs/packs.md")]
#[doc = include_str!("../../../docs/paths.md")]
#[doc = include_str!("../../../docs/saving.md")]
#[doc = include_str!("../../../docs/physics.md")]
#[doc = include_str!("../../../docs/senses.md")]
struct Manual;
