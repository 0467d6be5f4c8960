//! The baddie playground. This library serves only its own program, tests and benchmark.
//!
//! The window never simulates. Each frame a `session` sends its `draft` of the scene and the buttons to
//! the `engine` on another thread, and `ui` paints the answer. Slower `studies` of the level have threads
//! of their own.
//!
//! A browser has no threads or disk. What differs there is in `worker`, `studies::errand`, `files::disk` and `web`.

mod app;
mod chooser;
mod draft;
mod editor;
mod engine;
mod files;
mod layers;
mod line;
mod session;
mod studies;
#[cfg(test)]
mod tests;
mod ui;
#[cfg(target_arch = "wasm32")]
mod web;
mod worker;

pub use app::Playground;
pub use ui::style::icon;

const IN_BROWSER: bool = cfg!(target_arch = "wasm32");
