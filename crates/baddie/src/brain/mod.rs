//! What passes between a game and any brain: observations in, intents out.

mod intent;
mod observation;

pub use intent::{Facing, Intent};
pub use observation::{Footing, Observation};
