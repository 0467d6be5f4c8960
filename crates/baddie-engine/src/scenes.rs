//! Plays scene files, with their own actors, moves, edits and cues.

use std::mem;

use baddie_files::{Files, Playback, Scene};
use serde::Deserialize;

use crate::{Error, ErrorKind, Game, Options, Result, SimOptions, Spawn, TileSize};

/// How to open a scene, which settles everything but the game's units. The keys are as in [`SimOptions`].
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SceneOptions {
    /// The game's units in a tile: 1 by default.
    pub tile_size: Option<TileSize>,
    /// y grows upward.
    pub y_up: bool,
    /// Where the level's corner is.
    pub origin: [f32; 2],
    /// Where every path leads, now and later: the disk by default. It has no key.
    #[serde(skip)]
    pub files: Files,
}

impl Options for SceneOptions {}

impl Game {
    /// Opens a simulation of a scene file. Its players are the first actors. Each tick makes the moves, edits
    /// and cues that the scene has for it, and a player is the game's to drive once its moves have run out.
    pub fn load_scene(path: &str, options: SceneOptions) -> Result<Self> {
        let SceneOptions { tile_size, y_up, origin, files } = options;
        let mut reading = baddie_files::SceneOptions::default();
        reading.read.files = files;
        let scene = Scene::read_with(path, &reading)?;
        let files = reading.read.files;
        let mut playback = Playback::new(&scene)
            .map_err(|error| Error::new(ErrorKind::Unreadable, format!("{path}: {error}")))?;
        let file = scene.level;
        let options =
            SimOptions { world: Some(file.world), tile_size, y_up, origin, files, ..SimOptions::default() };
        let mut game = Self::new(file.level, options)?;
        game.spawns.extend(file.spawns.iter().map(|found| Spawn { at: found.at, role: found.role }));
        game.warnings = file.warnings;
        mem::swap(&mut game.sim, playback.sim_mut());
        // The playback stays behind a pointer, so that a game with no scene links none of its code.
        game.director = Some(Box::new(move |sim| {
            mem::swap(sim, playback.sim_mut());
            mem::swap(sim, playback.prepare());
        }));
        Ok(game)
    }
}
