//! Turns the input flags into levels, bodies and scenes.

use std::path::{Path, PathBuf};

use baddie::{AnyBody, Cell, Error, Role, SimConfig, World};
use baddie_files::{
    Legend, LevelFile, Playback, ReadOptions, Scene, SceneActor, SceneOptions, read_body, read_level,
    size_of_body,
};

use crate::console;
use crate::failure::{Failure, Result};
use crate::flags::{Reading, Run};

impl Reading {
    pub fn options(&self) -> Result<ReadOptions> {
        let mut options = ReadOptions::default();
        options.legend = self.legend.as_ref().map(Legend::read).transpose()?;
        options.world = self.world;
        Ok(options)
    }

    /// The body of `--body`, or else the world's default.
    pub fn read_body(&self, world: World) -> Result<AnyBody> {
        let Some(path) = &self.body else { return Ok(AnyBody::of(world)) };
        Ok(read_body(path, world).inspect(|body| self.mention_if_default(body))?)
    }

    /// An empty file is a valid body, but more often it is a failed save.
    pub fn mention_if_default(&self, body: &AnyBody) {
        if let Some(path) = self.body.as_ref().filter(|_| *body == AnyBody::of(body.world())) {
            console::note(format!("{} changes nothing from the default body", path.display()));
        }
    }

    /// Every file that went into `level`, which no output may replace.
    pub fn inputs(&self, path: &Path, level: &LevelFile) -> Vec<PathBuf> {
        let named = self.legend.iter().chain(&self.body);
        named.chain(&level.linked_files).cloned().chain([path.to_owned()]).collect()
    }

    pub fn read_level(&self, path: &Path) -> Result<LevelFile> {
        Ok(read_level(path, self.level.as_deref(), &self.options()?).inspect(mention_doubts)?)
    }

    /// A level, or a scene's as it is on tick 0, and the tick rate.
    pub fn read_terrain(&self, path: &Path) -> Result<(LevelFile, u32)> {
        if !is_scene(path) {
            return Ok((self.read_level(path)?, SimConfig::default().tick_rate));
        }
        let mut options = SceneOptions::default();
        options.level_name.clone_from(&self.level);
        options.read = self.options()?;
        let scene = Scene::read_with(path, &options)?;
        let playback = Playback::new(&scene).map_err(|error| Failure::in_file(path, error))?;
        let mut file = scene.level;
        file.level = playback.sim().level().clone();
        file.linked_files.extend(scene.linked_files);
        mention_doubts(&file);
        Ok((file, scene.tick_rate))
    }
}

impl Run {
    pub fn names_a_scene(&self) -> bool {
        is_scene(&self.file)
    }

    /// The file's scene, or its level's, as the flags change it. Everyone fits where they start.
    pub fn scene(&self) -> Result<Scene> {
        let mut options = SceneOptions::default();
        options.cast.player = self.player;
        options.cast.enemies.clone_from(&self.enemy);
        options.enemy_body.clone_from(&self.reading.body);
        options.level_name.clone_from(&self.reading.level);
        options.read = self.reading.options()?;
        let read = if self.names_a_scene() { Scene::read_with } else { Scene::read_level };
        let mut scene = read(&self.file, &options)?;
        mention_doubts(&scene.level);
        if let Some(body) = &scene.enemy_body {
            self.reading.mention_if_default(body);
            if self.names_a_scene() && !scene.enemies.iter().any(|enemy| enemy.body == *body) {
                let message = format!(
                    "the scene has no enemy of the world `{}` to give `--body` to; add `--enemy C,R`",
                    body.world()
                );
                return Err(Failure::in_file(&self.file, message));
            }
        }
        scene.seed = self.seed.unwrap_or(scene.seed);
        scene.ticks = self.ticks.or(scene.ticks);
        match scene.misfit() {
            Some((role, actor, error)) => Err(self.blame(&scene.level, role, actor, &error)),
            None => Ok(scene),
        }
    }

    /// Blames the flag, spawn or scene entry that put a body where it cannot start.
    fn blame(&self, level: &LevelFile, role: Role, actor: &SceneActor, error: &Error) -> Failure {
        let by_flag =
            if role == Role::Player { self.player == Some(actor.at) } else { !self.enemy.is_empty() };
        let origin = match level.spawns_of(role).find(|spawn| spawn.at == actor.at) {
            _ if by_flag => return misplaced(&self.file, role.name(), actor.at, error),
            Some(spawn) => format!("the {role} spawn `{}`", spawn.name),
            None => format!("the {role} `{}`", actor.name),
        };
        let message = match error.key() {
            Some(_) => format!("{origin} at {}: {error}", actor.at),
            None => {
                let [width, height] = size_of_body(&actor.body);
                format!(
                    "{origin} has no room for a {width}×{height} body: {error}; `--{role} C,R` replaces it"
                )
            }
        };
        Failure::in_file(&self.file, message)
    }
}

fn is_scene(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

/// The failure for a cell that was given by a flag.
pub fn misplaced(path: &Path, flag: &str, at: Cell, error: &Error) -> Failure {
    Failure::in_file(path, format!("--{flag} {at}: {error}"))
}

pub fn mention_doubts(level: &LevelFile) {
    level.warnings.iter().for_each(console::warning);
    // Even a text level has its world guessed, which is not worth a line on every run.
    if level.guesses.len() > 1 {
        let name = &level.name;
        let count = level.guesses.len();
        console::note(format!("reading `{name}` took {count} guesses, which `baddie inspect` lists"));
    }
}
