//! Opening, watching and saving.

pub mod disk;
pub mod gallery;
pub mod open;
pub mod outline;
pub mod save;
pub mod save_scene;
mod scene_text;
#[cfg(any(test, target_arch = "wasm32"))]
pub mod shelf;
pub mod watch;
