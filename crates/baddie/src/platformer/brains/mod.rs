//! The platformer's brains.

pub(super) mod classic;
pub(super) mod guard;
pub(super) mod hunter;
pub(super) mod ray_fighter;
mod refuge;
