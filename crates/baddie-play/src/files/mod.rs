//! Opening, watching and saving.

pub mod gallery;
pub mod open;
pub mod save;
pub mod watch;
