//! The library, tested through its public interface.

mod alone;
mod blueprints;
mod cases;
mod chase;
mod check;
mod classics;
mod drawing;
mod edits;
mod feints;
mod flight;
mod level;
mod machine;
mod motor;
mod observed;
mod paths;
mod physics;
mod reference;
mod refit;
mod refusals;
mod senses;
mod sim;
mod snapshots;
mod support;
mod topdown;
