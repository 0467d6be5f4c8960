//! Questions about a level that can take long, each answered on a thread of its own.

pub mod findings;
pub mod probe;
pub mod survey;
