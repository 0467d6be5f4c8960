//! Reads whatever the user names: a scene, a bare level or a recording.

use std::path::{Path, PathBuf};

use baddie::blueprint::Blueprint;
use baddie::{Brain, Recording};
use baddie_files::saving::folder_of;
use baddie_files::{FileError, Files, Legend, Question, Scene, SceneOptions};

use super::outline::Outline;
use super::scene_text::SceneText;
use super::{disk, gallery};
use crate::draft::Draft;
use crate::studies::starts::Starts;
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
    /// Texts that are not saved, in place of their files.
    pub texts: Vec<(PathBuf, String)>,
    /// Whether the path is among the gallery's files.
    pub is_built_in: bool,
}

pub struct BrainFile {
    pub path: PathBuf,
    pub name: &'static str,
    pub text: String,
}

impl BrainFile {
    /// Those that a scene has just been read with.
    pub fn all_of(scene: &Scene, files: &Files) -> Vec<Self> {
        let blueprints = || scene.actors().filter_map(|(_, it)| it.brain.as_ref().and_then(Brain::blueprint));
        let mut seen = std::collections::BTreeSet::new();
        let file = |path: &PathBuf| {
            let name =
                blueprints().map(Blueprint::name).find(|&name| path.file_stem() == Some(name.as_ref()))?;
            let brain = files.read_brain(path, &Default::default()).ok()?;
            seen.insert(files.identity(path)).then(|| Self {
                path: path.clone(),
                name,
                text: brain.blueprint.source().into(),
            })
        };
        scene.linked_files.iter().filter_map(file).collect()
    }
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
    pub brains: Vec<BrainFile>,
}

impl Opened {
    fn of(content: Content) -> Self {
        Self { content, files: Vec::new(), warnings: Vec::new(), reading: None, brains: Vec::new() }
    }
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
    /// The file that it names and lacks, if that is the fault.
    pub missing: Option<PathBuf>,
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        Self {
            message: error.to_string(),
            path: error.path().into(),
            missing: error.missing().map(Into::into),
        }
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

    pub(super) fn scene_text(&self, files: &Files) -> Result<SceneText, String> {
        SceneText::parse(disk::read_text(files, &self.path)?, folder_of(&self.path))
    }

    /// All at once, however long it takes.
    pub fn read(&self) -> Result<Opened, Failure> {
        let opened = self.read_again(None)?;
        let Some(starts) = self.uncast(&opened).map(Starts::find) else { return Ok(opened) };
        self.cast(opened, starts)
    }

    /// The outline need not be read if only the legend has changed. A bare level may still be [`Source::uncast`].
    pub fn read_again(&self, outline: Option<Shared<Outline>>) -> Result<Opened, Failure> {
        let read = |files| self.read_from(files, outline.clone());
        if self.is_built_in { read(gallery::files()) } else { disk::open(&self.path, read) }
    }

    /// The scene, if it is a bare level that lacks a player or enemies.
    pub fn uncast<'a>(&self, opened: &'a Opened) -> Option<&'a Scene> {
        let Content::Scene(scene) = &opened.content else { return None };
        (!self.is_scene() && (scene.players.is_empty() || scene.enemies.is_empty())).then_some(scene)
    }

    pub fn cast(&self, mut opened: Opened, starts: Result<Starts, String>) -> Result<Opened, Failure> {
        let Content::Scene(scene) = &mut opened.content else { return Ok(opened) };
        match starts.map_err(|error| self.fault(error))?.cast() {
            Some(cast) => scene.recast(&cast),
            None => opened
                .warnings
                .push("the level lacks spawns, and no route joins two cells; place them under Edit".into()),
        }
        self.check_room(scene).map(|()| opened)
    }

    pub(super) fn read_from(
        &self,
        mut files: Files,
        outline: Option<Shared<Outline>>,
    ) -> Result<Opened, Failure> {
        let path = &self.path;
        self.texts.iter().for_each(|(path, text)| files.insert(path, text.as_str()));
        let mut options = self.options.clone();
        options.read.files = files.clone();
        if self.is_built_in {
            let scene = Scene::read_with(path, &options)?;
            return Ok(Opened {
                brains: BrainFile::all_of(&scene, &files),
                ..Opened::of(Content::Scene(scene.into()))
            });
        }
        if let Some(legend) = &self.legend {
            options.read.legend = Some(files.read_legend(legend)?);
        }
        options.read.legend = self.choice.clone().or(options.read.legend);
        options.read.best_guess = true;
        if has_extension(path, "rec") {
            return self.recording(&files);
        }
        let is_scene = self.is_scene();
        let mut scene =
            match if is_scene { Scene::read_with(path, &options) } else { Scene::read_level(path, &options) }
            {
                Ok(scene) => scene,
                // `baddie run --record` takes any name.
                Err(error) if files.is_file(path) => return self.recording(&files).map_err(|_| error.into()),
                Err(error) => return Err(error.into()),
            };
        let mut warnings = scene.level.warnings.clone();
        warnings.extend(scene.level.moving_platform_note());
        if let Some((_, actor, error)) = scene.misfit() {
            warnings.push(format!("`{}` starts in the nearest cell with room: {error}", actor.name));
            scene = Draft::new(scene).scene();
        }
        self.check_room(&scene)?;
        let text = is_scene.then(|| self.scene_text(&files).ok()).flatten();
        let [level_file, own_legend] = ["level", "legend"].map(|key| text.as_ref()?.linked(key));
        options.read.legend = options.read.legend.or_else(|| files.read_legend(own_legend.as_ref()?).ok());
        let reading = level_file.or((!is_scene).then(|| path.clone())).map(|file| Reading {
            outline: outline.unwrap_or_else(|| Outline::read(&file, &scene.level, &options.read).into()),
            question: scene.level.question.clone(),
            legend: options.read.legend.clone().unwrap_or_default(),
            is_world_set: options.read.world.is_some() || text.is_some_and(|text| text.has("world")),
            file,
        });
        let named = [path].into_iter().chain(&self.legend).chain(&own_legend).chain(&options.enemy_body);
        let brains = BrainFile::all_of(&scene, &files);
        let files = named.chain(&scene.linked_files).chain(&scene.level.linked_files).cloned().collect();
        Ok(Opened { content: Content::Scene(Box::new(scene)), files, warnings, reading, brains })
    }

    fn check_room(&self, scene: &Scene) -> Result<(), Failure> {
        let Some((_, actor, error)) = scene.misfit() else { return Ok(()) };
        Err(self.fault(format!("`{}` cannot start: {error}", actor.name)))
    }

    fn recording(&self, files: &Files) -> Result<Opened, Failure> {
        let (recording, blueprints) = files.read_recording(&self.path, &self.options.vocabulary)?;
        Ok(Opened::of(Content::Recording(Box::new(recording), blueprints)))
    }

    fn fault(&self, cause: impl std::fmt::Display) -> Failure {
        Failure {
            message: format!("{}: {cause}", self.path.display()),
            path: self.path.clone(),
            missing: None,
        }
    }
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
