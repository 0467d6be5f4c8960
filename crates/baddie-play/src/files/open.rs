//! Reads whatever the user names: a scene, a bare level or a recording.

use std::path::{Path, PathBuf};

use baddie::Recording;
use baddie::blueprint::Blueprint;
use baddie_files::saving::folder_of;
use baddie_files::{FileError, Legend, Question, Scene, SceneOptions, read_recording};

use super::outline::Outline;
use super::scene_text::SceneText;
use crate::draft::Draft;
use crate::worker::Shared;

/// A file, and how to read it.
#[derive(Clone, Default)]
pub struct Source {
    pub path: PathBuf,
    pub options: SceneOptions,
    /// Where the legend among the options came from, so that it is read again with the rest.
    pub legend: Option<PathBuf>,
    /// A legend that is not saved, in place of any other.
    pub choice: Option<Legend>,
}

pub enum Content {
    Scene(Box<Scene>),
    Recording(Box<Recording>, Vec<Blueprint>),
}

pub struct Opened {
    pub content: Content,
    /// Every file that went into it.
    pub files: Vec<PathBuf>,
    pub warnings: Vec<String>,
    /// If its level is in a file of its own.
    pub reading: Option<Reading>,
}

/// How a level's file was understood.
pub struct Reading {
    pub file: PathBuf,
    pub outline: Shared<Outline>,
    pub legend: Legend,
    /// If it is unclear, and the level is only the likeliest reading.
    pub question: Option<Question>,
    /// Whether the scene or a flag sets the world, which beats any legend.
    pub is_world_set: bool,
}

pub struct Failure {
    pub message: String,
    /// The file at fault.
    pub path: PathBuf,
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        Self { message: error.to_string(), path: error.path().into() }
    }
}

impl From<PathBuf> for Source {
    fn from(path: PathBuf) -> Self {
        Self { path, ..Self::default() }
    }
}

impl Source {
    pub fn is_scene(&self) -> bool {
        has_extension(&self.path, "toml")
    }

    pub(super) fn scene_text(&self) -> Result<SceneText, String> {
        let text = std::fs::read_to_string(&self.path).map_err(|error| error.to_string())?;
        SceneText::parse(text, folder_of(&self.path))
    }

    pub fn read(&self) -> Result<Opened, Failure> {
        self.read_again(None)
    }

    /// The outline need not be read if only the legend has changed.
    pub fn read_again(&self, outline: Option<Shared<Outline>>) -> Result<Opened, Failure> {
        let path = &self.path;
        let mut options = self.options.clone();
        if let Some(legend) = &self.legend {
            options.read.legend = Some(Legend::read(legend)?);
        }
        options.read.legend = self.choice.clone().or(options.read.legend);
        options.read.best_guess = true;
        if has_extension(path, "rec") {
            return self.recording();
        }
        let is_scene = self.is_scene();
        let mut scene =
            match if is_scene { Scene::read_with(path, &options) } else { Scene::read_level(path, &options) }
            {
                Ok(scene) => scene,
                // `baddie run --record` takes any name.
                Err(error) if path.is_file() => return self.recording().map_err(|_| error.into()),
                Err(error) => return Err(error.into()),
            };
        let mut warnings = scene.level.warnings.clone();
        warnings.extend(scene.level.moving_platform_note());
        if let Some((_, actor, error)) = scene.misfit() {
            warnings.push(format!("`{}` starts in the nearest cell with room: {error}", actor.name));
            scene = Draft::new(scene).scene();
        }
        if !is_scene {
            match scene.missing_cast().map_err(|error| self.fault(error))? {
                Some(cast) => scene.recast(&cast),
                None => warnings.push(
                    "the level lacks spawns, and no route joins two cells; place them under Edit".into(),
                ),
            }
        }
        if let Some((_, actor, error)) = scene.misfit() {
            return Err(self.fault(format!("`{}` cannot start: {error}", actor.name)));
        }
        let text = is_scene.then(|| self.scene_text().ok()).flatten();
        let [level_file, own_legend] = ["level", "legend"].map(|key| text.as_ref()?.linked(key));
        options.read.legend = options.read.legend.or_else(|| Legend::read(own_legend.as_ref()?).ok());
        let reading = level_file.or((!is_scene).then(|| path.clone())).map(|file| Reading {
            outline: outline.unwrap_or_else(|| Outline::read(&file, &scene.level, &options.read).into()),
            question: scene.level.question.clone(),
            legend: options.read.legend.clone().unwrap_or_default(),
            is_world_set: options.read.world.is_some() || text.is_some_and(|text| text.has("world")),
            file,
        });
        let named = [path].into_iter().chain(&self.legend).chain(&own_legend).chain(&options.enemy_body);
        let files = named.chain(&scene.linked_files).chain(&scene.level.linked_files).cloned().collect();
        Ok(Opened { content: Content::Scene(Box::new(scene)), files, warnings, reading })
    }

    fn recording(&self) -> Result<Opened, Failure> {
        let (recording, blueprints) = read_recording(&self.path, &self.options.vocabulary)?;
        let content = Content::Recording(Box::new(recording), blueprints);
        Ok(Opened { content, files: Vec::new(), warnings: Vec::new(), reading: None })
    }

    fn fault(&self, cause: impl std::fmt::Display) -> Failure {
        Failure { message: format!("{}: {cause}", self.path.display()), path: self.path.clone() }
    }
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
