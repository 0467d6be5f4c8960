//! Reads files as users save them, through the public interface.

mod bad_input;
mod bodies;
mod brains;
mod conventions;
mod flight;
mod ldtk;
mod legends;
mod movingai;
mod params;
mod play_logs;
mod playback;
mod real_levels;
mod scenes;
mod spawn_fields;
mod support;
mod text;
mod tiled;
mod writing;
