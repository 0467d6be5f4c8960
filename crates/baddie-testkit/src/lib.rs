//! What baddie's tests and benchmarks share. It uses the library's public interface only.

pub mod bodies;
pub mod compare;
pub mod levels;
pub mod overlap;
pub mod reference;
