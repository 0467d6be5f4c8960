//! Opening, watching and saving.

pub mod gallery;
pub mod open;
pub mod outline;
pub mod save;
pub mod save_scene;
mod scene_text;
pub mod watch;
