//! Opens a level file of any format.

use std::collections::BTreeSet;
use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::error::{FileError, Result};
use crate::map::Map;
use crate::message::{quote, suggest};
use crate::rooms::{ALL, Layout};
use crate::source::Source;
use crate::{Files, Legend, LevelFile, Role, World, ldtk, movingai, recognise, text, tiled};

/// What the user knows about a level that its file does not say.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// What the level's marks mean.
    pub legend: Option<Legend>,
    /// The world, if it is not to be guessed.
    pub world: Option<World>,
    /// Takes the likeliest reading of an unclear level, and leaves the question in
    /// [`LevelFile::question`]. It is for tools that show the level while they ask.
    pub best_guess: bool,
    /// Where the level, and the files that it refers to, are found.
    pub files: Files,
}

impl ReadOptions {
    /// The world that was asked for, or else the legend's.
    pub(crate) fn world(&self) -> Option<World> {
        self.world.or_else(|| self.legend.as_ref()?.world())
    }
}

/// Reads every level in a text, CSV, Tiled, LDtk or Moving AI file. There is at least one. A Tiled world is
/// one level.
///
/// # Errors
/// If the file, or one that it refers to, is missing, broken, too large or not on a square grid, or
/// with a [`FileError::question`] if no reading of a level is clearly best.
pub fn read_levels(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Vec<LevelFile>, FileError> {
    let levels = read_all(path.as_ref(), None, options)?;
    levels.iter().try_for_each(|level| refuse_doubt(path.as_ref(), level, options))?;
    Ok(levels)
}

fn refuse_doubt(path: &Path, level: &LevelFile, options: &ReadOptions) -> Result<()> {
    let question = level.question.as_ref().filter(|_| !options.best_guess);
    question.map_or(Ok(()), |question| Err(FileError::asking(path, question)))
}

/// The name matters only if it is that of a world, or if the file is one.
fn read_all(path: &Path, name: Option<&str>, options: &ReadOptions) -> Result<Vec<LevelFile>> {
    let source = Source::read(&options.files, path)?;
    let (maps, layout) = match Format::of(&source, options)? {
        Format::Text => {
            return text::read(&source.text, source.stem(), options)
                .map(|level| vec![level])
                .map_err(|fault| fault.locate(&source, 1));
        }
        Format::MovingAi => return movingai::read(&source, options).map(|level| vec![level]),
        Format::Layered(format) => format.open(&source, name, options)?,
    };
    let Source { path, text, .. } = source;
    drop(text);
    recognise::levels(&maps, layout.as_ref(), options).map_err(|cause| FileError::new(&path, cause))
}

/// Reads one level of a file. With no name, it is the first that has a player spawn, or else the
/// first. `all` joins the levels of an LDtk project into one, and `World/all` those of one of its worlds. A Tiled
/// world is joined unless one of its maps is named.
///
/// # Errors
/// As [`read_levels`], and if no level has the name.
pub fn read_level(
    path: impl AsRef<Path>,
    name: Option<&str>,
    options: &ReadOptions,
) -> Result<LevelFile, FileError> {
    let path = path.as_ref();
    let mut levels = read_all(path, name, options)?;
    let index = choose(&levels, name).map_err(|cause| FileError::new(path, cause))?;
    let total = levels.len();
    // The chosen level stands for the whole project, all of which was read.
    let linked: BTreeSet<_> =
        levels.iter_mut().flat_map(|level| std::mem::take(&mut level.linked_files)).collect();
    let mut level = LevelFile { linked_files: linked.into_iter().collect(), ..levels.swap_remove(index) };
    if name.is_none() && total > 1 {
        let which = if has_player(&level) { "the first with a player spawn" } else { "the first" };
        level
            .guesses
            .insert(0, format!("level: {}, {which} of the file's {total} levels", quote(&level.name)));
    }
    refuse_doubt(path, &level, options).map(|()| level)
}

/// The index of the level that [`read_level`] gives.
pub(crate) fn choose(levels: &[LevelFile], name: Option<&str>) -> Result<usize, String> {
    let Some(name) = name else { return Ok(levels.iter().position(has_player).unwrap_or(0)) };
    let mut names: Vec<_> = levels.iter().map(|level| level.name.as_str()).collect();
    let index = names.iter().position(|other| *other == name);
    let index = index.or((names.len() == 1 && name.eq_ignore_ascii_case(ALL)).then_some(0));
    if names.len() > 1 {
        names.push(ALL);
    }
    index.ok_or_else(|| format!("there is no level {}; {}", quote(name), suggest(name, &names)))
}

fn has_player(level: &LevelFile) -> bool {
    level.spawns_of(Role::Player).next().is_some()
}

pub(crate) enum Format {
    Text,
    MovingAi,
    Layered(Layered),
}

/// The formats whose marks have no fixed meanings.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Layered {
    Csv,
    Tiled,
    TiledWorld,
    LdtkProject,
    LdtkLevel,
    LdtkSimplified,
}

impl Layered {
    /// Its maps, and how they lie if they are to be joined.
    pub(crate) fn open(
        self,
        source: &Source,
        name: Option<&str>,
        options: &ReadOptions,
    ) -> Result<(Vec<Map>, Option<Layout>)> {
        let mut maps = self.maps(source, options)?;
        let name = match self {
            Self::TiledWorld => {
                name.or(Some(if maps.iter().any(|map| map.name == ALL) { "ALL" } else { ALL }))
            }
            Self::LdtkProject => name,
            _ => None,
        };
        let layout = name.map_or(Ok(None), |name| Layout::named(name, &mut maps));
        Ok((maps, layout.map_err(|cause| source.error(cause))?))
    }

    pub(crate) fn maps(self, source: &Source, options: &ReadOptions) -> Result<Vec<Map>> {
        match self {
            Self::Csv => Ok(vec![text::csv::read(source, options.legend.as_ref())?]),
            Self::Tiled => Ok(vec![tiled::read(source)?]),
            Self::TiledWorld => tiled::read_world(source),
            Self::LdtkProject => ldtk::read_project(source),
            Self::LdtkLevel => Ok(vec![ldtk::read_lone_level(source)?]),
            Self::LdtkSimplified => Ok(vec![ldtk::read_simplified(source)?]),
        }
    }
}

/// The keys that tell the JSON formats apart.
#[derive(Deserialize)]
struct JsonKeys {
    layers: Option<IgnoredAny>,
    defs: Option<IgnoredAny>,
    maps: Option<IgnoredAny>,
    patterns: Option<IgnoredAny>,
    tilewidth: Option<IgnoredAny>,
    identifier: Option<IgnoredAny>,
    entities: Option<IgnoredAny>,
    #[serde(rename = "layerInstances")]
    layer_instances: Option<IgnoredAny>,
}

impl Format {
    pub(crate) fn of(source: &Source, options: &ReadOptions) -> Result<Self> {
        let extension = source.extension();
        let start = source.text.trim_start();
        let refuse = |what: &str| {
            Err(source.error(format!("{what}; give a text or CSV grid, a Tiled map or an LDtk project")))
        };
        let looks_like_json = start.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'));
        match extension.as_str() {
            _ if source.text.is_empty() => refuse("the file is empty"),
            "tsx" | "tsj" | "tx" | "tj" => refuse("this is a Tiled tileset or template, not a map"),
            "toml" => refuse("a TOML file holds a scene, a body or a legend, not a level"),
            "tiled-project" => refuse("this holds Tiled's settings, and is not a map"),
            "world" => Ok(Self::Layered(Layered::TiledWorld)),
            "csv" | "tsv" => Ok(Self::Layered(Layered::Csv)),
            "tmx" | "tmj" | "xml" => Ok(Self::Layered(Layered::Tiled)),
            "ldtk" => Ok(Self::Layered(Layered::LdtkProject)),
            "ldtkl" => Ok(Self::Layered(Layered::LdtkLevel)),
            _ if start.starts_with("<?xml") || start.starts_with("<map ") => {
                Ok(Self::Layered(Layered::Tiled))
            }
            _ if extension == "json" || looks_like_json => match source.json_outline("Tiled or LDtk")? {
                JsonKeys { defs: Some(_), .. } => Ok(Self::Layered(Layered::LdtkProject)),
                JsonKeys { layer_instances: Some(_), .. } => Ok(Self::Layered(Layered::LdtkLevel)),
                JsonKeys { identifier: Some(_), entities: Some(_), tilewidth: None, .. } => {
                    Ok(Self::Layered(Layered::LdtkSimplified))
                }
                JsonKeys { layers: Some(_), .. } => Ok(Self::Layered(Layered::Tiled)),
                JsonKeys { tilewidth: Some(_), .. } => refuse("this is a Tiled tileset, not a map"),
                JsonKeys { maps: Some(_), .. } | JsonKeys { patterns: Some(_), .. } => {
                    Ok(Self::Layered(Layered::TiledWorld))
                }
                _ => refuse("this JSON has neither Tiled's `layers` nor LDtk's `defs`"),
            },
            _ if movingai::is_map(start) => Ok(Self::MovingAi),
            _ if text::csv::is_grid(start, options.legend.as_ref()) => Ok(Self::Layered(Layered::Csv)),
            _ => Ok(Self::Text),
        }
    }
}
