//! The hunter in other people's physics.

mod games;
mod rapier;
mod real_levels;
mod through_c;
