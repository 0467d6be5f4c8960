//! The hunter in other people's physics.

mod adapting;
mod custom;
mod failures;
mod fitting;
mod margin;
mod quirks;
mod units;
