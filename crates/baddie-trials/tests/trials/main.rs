//! The hunter in other people's physics.

mod fitted;
mod games;
mod rapier;
mod real_levels;
mod through_c;
