//! Questions about a level that can take long, each answered on a thread of its own or in slices.

pub mod errand;
pub mod findings;
mod oven;
#[cfg(any(test, target_arch = "wasm32"))]
pub mod parcel;
pub mod probe;
pub mod starts;
mod study;
pub mod survey;

pub use study::{Stop, Study};
