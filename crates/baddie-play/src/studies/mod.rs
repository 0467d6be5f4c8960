//! Questions about a level that can take long, each answered on a thread of its own.

pub mod findings;
mod oven;
pub mod probe;
mod study;
pub mod survey;

pub use study::Study;
