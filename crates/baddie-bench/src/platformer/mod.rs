//! The platformer's speed and memory.

pub mod bake;
pub mod bodies;
pub mod crowd;
pub mod fit;
pub mod memory;
pub(crate) mod stage;
pub mod stall;
