//! Reads levels, legends, bodies, brains, scenes and play logs for [`baddie`].
//!
//! Levels come from text, CSV, Tiled, LDtk or Moving AI maps. An editor's file does not say which tiles are solid, so
//! that is guessed from names, properties and shapes. Every guess is reported, and a [`Legend`]
//! overrides it. If no reading is clearly best, the error holds a [`Question`].
//!
//! ```no_run
//! use baddie_files::{ReadOptions, read_level};
//!
//! let file = read_level("caves.tmx", None, &ReadOptions::default())?;
//! for note in file.warnings.iter().chain(&file.guesses) {
//!     eprintln!("{note}");
//! }
//! print!("{}", file.level);
//! # Ok::<(), baddie_files::FileError>(())
//! ```

mod body;
mod brain;
mod error;
mod files;
mod ldtk;
mod legend;
mod level_file;
mod limits;
mod map;
mod message;
mod movingai;
mod params;
mod parts;
mod play_log;
mod question;
mod read;
mod recognise;
mod recording;
mod references;
mod rooms;
#[cfg(feature = "saving")]
pub mod saving;
mod scene;
#[cfg(test)]
mod schema;
mod source;
mod text;
mod tiled;
mod toml_file;
mod world;

#[doc(hidden)]
pub use body::size_of_body;
pub use body::{fitted_body_file, read_body};
pub use brain::{LoadedBrain, Vocabulary, read_brain};
pub use error::FileError;
pub use files::Files;
pub use legend::{Entry, Legend};
pub use level_file::{LevelFile, Spawn};
// Shared with the `baddie` program and the playground, and no part of the interface.
#[doc(hidden)]
pub use message::{printable, suggest};
pub use parts::{LayerParts, Part, read_parts};
pub use play_log::{PlayLog, read_play_logs};
pub use question::{Candidate, Question};
pub use read::{ReadOptions, read_level, read_levels};
pub use recording::read_recording;
pub use rooms::Room;
#[doc(hidden)]
pub use scene::fields::quoted;
pub use scene::{Cast, Cue, Edit, Playback, Scene, SceneActor, SceneOptions, Setting, Signal, Switch};
pub use tiled::tiled_map_with_hints;
pub use world::parse_world;
// Shared with the program and the bindings, and no part of this crate's.
#[doc(hidden)]
pub use world::{is_brain_file, parse_brain};

use baddie::{Role, World};

/// Compiles and runs the Rust in the docs.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/brain-files-in-code.md")]
#[doc = include_str!("../../../docs/in-a-game.md")]
struct Manual;
