//! Reads whatever the user names: a scene, a bare level or a recording.

use std::path::{Path, PathBuf};

use baddie::Recording;
use baddie::blueprint::Blueprint;
use baddie_files::{FileError, Legend, Scene, SceneOptions, read_levels, read_recording};

use super::save::folder_of;
use super::scene_text::SceneText;
use crate::draft::Draft;

/// A file, and how to read it.
#[derive(Clone, Default)]
pub struct Source {
    pub path: PathBuf,
    pub options: SceneOptions,
    /// Where the legend among the options came from, so that it is read again with the rest.
    pub legend: Option<PathBuf>,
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
    /// The names of a project's levels, if it has several.
    pub levels: Vec<String>,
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
        let (path, mut options) = (&self.path, self.options.clone());
        if let Some(legend) = &self.legend {
            options.read.legend = Some(Legend::read(legend)?);
        }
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
        let level_file = level_file.or((!is_scene).then(|| path.clone()));
        if let Some(legend) = own_legend.as_ref().filter(|_| options.read.legend.is_none()) {
            options.read.legend = Legend::read(legend).ok();
        }
        let levels = level_file.map(|file| level_names(&file, &scene, &options)).unwrap_or_default();
        let named = [path].into_iter().chain(&self.legend).chain(&own_legend).chain(&options.enemy_body);
        let files = named.chain(&scene.linked_files).chain(&scene.level.linked_files).cloned().collect();
        Ok(Opened { content: Content::Scene(Box::new(scene)), files, warnings, levels })
    }

    fn recording(&self) -> Result<Opened, Failure> {
        let (recording, blueprints) = read_recording(&self.path, &self.options.vocabulary)?;
        let content = Content::Recording(Box::new(recording), blueprints);
        Ok(Opened { content, files: Vec::new(), warnings: Vec::new(), levels: Vec::new() })
    }

    fn fault(&self, cause: impl std::fmt::Display) -> Failure {
        Failure { message: format!("{}: {cause}", self.path.display()), path: self.path.clone() }
    }
}

fn level_names(file: &Path, scene: &Scene, options: &SceneOptions) -> Vec<String> {
    // No other format has several, and reading one again takes time.
    let is_project =
        scene.level.tile_size.is_some() && ["ldtk", "json"].iter().any(|it| has_extension(file, it));
    let levels = is_project.then(|| read_levels(file, &options.read).ok()).flatten();
    levels.filter(|levels| levels.len() > 1).into_iter().flatten().map(|level| level.name).collect()
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
