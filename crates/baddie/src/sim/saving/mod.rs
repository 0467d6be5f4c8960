//! Snapshots, hashes and recordings.

mod adapt;
mod blueprints;
mod hash;
mod pending;
mod recording;
mod saved;
mod snapshot;

pub use adapt::Adapted;
pub(in crate::sim) use blueprints::{Blueprints, Library};
pub(in crate::sim) use hash::hash;
pub(in crate::sim) use pending::Pending;
pub(in crate::sim) use recording::Tape;
pub use recording::{Recording, Replayed};
pub(in crate::sim) use saved::Saved;
pub use snapshot::Snapshot;
