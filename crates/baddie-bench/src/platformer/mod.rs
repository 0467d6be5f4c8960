//! The platformer's speed and memory.

pub mod bake;
pub mod bodies;
pub mod crowd;
pub mod fit;
pub mod growth;
pub mod memory;
mod stage;
pub mod stall;
