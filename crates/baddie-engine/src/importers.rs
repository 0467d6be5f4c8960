//! Levels from editors' files.

use baddie_files::{Legend, ReadOptions, read_level};

use crate::{Game, Result, SimOptions, Spawn};

impl Game {
    /// Opens a simulation of a text, CSV, Tiled, LDtk or Moving AI file. That, its legend and the files that it refers
    /// to are found in [`SimOptions::files`].
    pub fn load(path: &str, mut options: SimOptions) -> Result<Self> {
        let mut reading = ReadOptions::default();
        reading.world = options.world;
        reading.files = options.files.clone();
        reading.legend = options.legend.take().map(|path| options.files.read_legend(path)).transpose()?;
        options.teams.splice(..0, reading.legend.iter().flat_map(Legend::teams).cloned());
        let file = read_level(path, options.level.take().as_deref(), &reading)?;
        options.world = Some(file.world);
        let note = file.moving_platform_note();
        let mut game = Self::new(file.level, options)?;
        game.spawns.extend(file.spawns.iter().map(|found| Spawn { at: found.at, role: found.role }));
        game.warnings.extend(file.warnings.into_iter().chain(note));
        Ok(game)
    }
}
