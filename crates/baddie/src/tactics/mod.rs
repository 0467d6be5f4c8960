//! Decisions that are written once for every world: whom to chase and which way, when to strike, where to flee, and the
//! rules of the guard, the runner and the companion. A world supplies the movement.

pub(crate) mod attack;
pub(crate) mod companion;
pub(crate) mod escape;
pub(crate) mod guard;
pub(crate) mod judgement;
pub(crate) mod runner;
pub(crate) mod shells;
pub(crate) mod striking;
pub(crate) mod travel;
