//! Scene files: a level, who is in it, and what happens to it.

mod actors;
mod cast;
pub(crate) mod cues;
pub(crate) mod fields;
mod links;
pub(crate) mod machinery;
mod moves;
mod pick;
mod playback;
mod signals;
mod stage;
pub(crate) mod switches;
pub(crate) mod teams;
mod terrain;
pub(crate) mod write;

use std::path::{Path, PathBuf};

use baddie::{AnyBody, SimConfig};

use crate::error::{FileError, Result};
use crate::source::Source;
use crate::toml_file::{self, Table, Value};
use crate::{LevelFile, ReadOptions, Role, Vocabulary, World, read_level, text};
pub use actors::SceneActor;
#[cfg(test)]
pub(crate) use actors::keys as actor_keys;
pub(crate) use actors::proper_home as home_of_fight_key;
pub use cast::Cast;
pub use cues::Cue;
pub(crate) use fields::quoted;
use links::Links;
pub use playback::Playback;
pub use signals::Signal;
use stage::Stage;
pub use switches::{Setting, Switch};
pub use terrain::Edit;

pub(crate) const KEYS: &[&str] = &[
    "format",
    "about",
    "world",
    "seed",
    "tick_rate",
    "ticks",
    "wrap",
    "ceiling",
    "scroll",
    "rows",
    "level",
    "level_name",
    "legend",
    "player",
    "enemy",
    "edit",
    "floor",
    "cost",
    "hint",
    "signal",
    "teams",
    "cue",
    "mover",
    "timed",
    "spring",
    "conveyor",
    "link",
];

/// Everything needed to start a run. A [`Playback`] plays it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scene {
    /// One line on what it shows, if it says.
    pub about: Option<String>,
    /// The world, and the terrain at the start.
    pub level: LevelFile,
    /// The seed of all randomness, 0 by default.
    pub seed: u64,
    /// Ticks a second, from 10 to 240, and 60 by default.
    pub tick_rate: u32,
    /// How fast the field scrolls leftward past the ships, in tiles a second, and 0 by default.
    pub scroll: f32,
    /// How long to run, if the scene says.
    pub ticks: Option<u64>,
    /// The teams that it and its legend declare, besides `players` and `enemies`.
    pub teams: Vec<String>,
    /// Empty if neither the scene nor the level places one.
    pub players: Vec<SceneActor>,
    /// In the file's order.
    pub enemies: Vec<SceneActor>,
    /// What [`SceneOptions::enemy_body`] holds. [`Scene::recast`] gives it to every enemy of its world.
    pub enemy_body: Option<AnyBody>,
    /// By tick, and in the file's order within a tick.
    pub edits: Vec<Edit>,
    /// By tick, and in the file's order within a tick.
    pub signals: Vec<Signal>,
    /// By tick, and in the file's order within a tick.
    pub cues: Vec<Cue>,
    /// The cues for movers and links, in the same order.
    pub switches: Vec<Switch>,
    /// The level, legend, body and brain files that it names.
    pub linked_files: Vec<PathBuf>,
}

/// Choices that take the place of a scene file's own.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SceneOptions {
    /// In place of `legend` and `world`. The scene, and all that it names, are found in its `files`.
    pub read: ReadOptions,
    /// In place of `level_name`.
    pub level_name: Option<String>,
    /// In place of the actors' `at`.
    pub cast: Cast,
    /// A body file, in place of the `body` of every enemy of the level's own world.
    pub enemy_body: Option<PathBuf>,
    /// The game's own words in brain files.
    pub vocabulary: Vocabulary,
}

impl Scene {
    /// The longest run that can be asked for.
    pub const MOST_TICKS: u64 = 100_000_000;

    /// Reads a scene file and the files that it names.
    ///
    /// # Errors
    /// If a file is missing or broken, a key is unknown or out of range, or a body does not fit where
    /// it starts.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Self::read_with(path, &SceneOptions::default())
    }

    /// Reads a scene file with some of its choices replaced.
    ///
    /// # Errors
    /// As [`Scene::read`], except that an actor whom `options` changes need not fit where it starts.
    /// That is left to [`Scene::misfit`] and [`Playback::new`].
    pub fn read_with(path: impl AsRef<Path>, options: &SceneOptions) -> Result<Self, FileError> {
        toml_file::parse(&Source::read_unicode(&options.read.files, path.as_ref())?, |table| {
            Self::from_table(table, options)
        })
    }

    /// Makes a scene of a level file: a still player on the first player spawn, and an enemy on every
    /// enemy spawn. That is a hunter, unless the spawn's fields name a `brain`.
    ///
    /// # Errors
    /// As [`read_level`], and if a spawn's fields are wrong. Whether the bodies fit is left to
    /// [`Scene::misfit`] and [`Playback::new`].
    pub fn read_level(path: impl AsRef<Path>, options: &SceneOptions) -> Result<Self, FileError> {
        let level = read_level(&path, options.level_name.as_deref(), &options.read)?;
        Self::of_level(level, path, options)
    }

    /// As [`Scene::read_level`], for a level that has been read from `path`, such as each of a project.
    ///
    /// # Errors
    /// If a spawn's fields are wrong, or the body file of `options` is.
    pub fn of_level(
        level: LevelFile,
        path: impl AsRef<Path>,
        options: &SceneOptions,
    ) -> Result<Self, FileError> {
        let cast = &options.cast;
        let links = Links::new(options);
        let teams = options.read.teams().to_vec();
        let mut stage = Stage {
            level: &level,
            level_path: path.as_ref(),
            teams: &teams,
            cast,
            links: &links,
            warnings: Vec::new(),
        };
        let actors = [stage.on_spawns(Role::Player)?, stage.on_spawns(Role::Enemy)?];
        let warnings = stage.warnings;
        Self::assemble(level, (actors, teams), (warnings, links), options)
    }

    fn assemble(
        mut level: LevelFile,
        ([players, enemies], teams): ([Vec<SceneActor>; 2], Vec<String>),
        (warnings, links): (Vec<String>, Links),
        chosen: &SceneOptions,
    ) -> Result<Self> {
        let (linked_files, more) = links.finish();
        level
            .warnings
            .extend(warnings.into_iter().chain(more).chain(stage::missing_partner(&players, &enemies)));
        let enemy_body = chosen
            .enemy_body
            .as_ref()
            .map(|path| chosen.read.files.read_body(path, level.world))
            .transpose()?;
        let SimConfig { seed, tick_rate, scroll, .. } = SimConfig::default();
        let (about, ticks, edits, signals, cues, switches) = Default::default();
        let mut scene = Self {
            about,
            level,
            seed,
            tick_rate,
            scroll,
            ticks,
            players,
            enemies,
            enemy_body,
            edits,
            signals,
            cues,
            switches,
            teams,
            linked_files,
        };
        scene.recast(&chosen.cast);
        Ok(scene)
    }

    fn from_table(table: Table, chosen: &SceneOptions) -> Result<Self> {
        if table.get("state").is_some() {
            let fix = "name it as the `brain` of an `[[enemy]]` in a scene, which `baddie new` can write";
            return Err(table.error_at("state", format!("this is a brain file, not a scene; {fix}")));
        }
        table.allow(KEYS)?;
        let world = match chosen.read.world {
            None => table.optional("world", read_world)?,
            world => world,
        };
        let links = Links::new(chosen);
        let legend = match &chosen.read.legend {
            None => table.optional("legend", |value| {
                chosen.read.files.read_legend(links.follow(table, "legend", value)?)
            })?,
            legend => legend.clone(),
        };
        links.mention(table);
        let mut options = chosen.read.clone();
        (options.legend, options.world) = (legend, world);
        let mut level = load_level(table, &options, chosen.level_name.as_deref(), &links)?;
        terrain::dress(&mut level.level, table)?;

        let level_path = &table.get("level").and_then(|_| links.last()).unwrap_or(table.source.path.clone());
        let teams = teams::read(table, options.teams())?;
        machinery::add(&mut level.level, table, &teams)?;
        let mut stage = Stage {
            level: &level,
            level_path,
            teams: &teams,
            cast: &chosen.cast,
            links: &links,
            warnings: Vec::new(),
        };
        let players = stage.read(table, Role::Player)?;
        let enemies = stage.read(table, Role::Enemy)?;
        stage::check_names(&players, &enemies)?;
        let warnings = stage.warnings;
        let actors = [&players, &enemies].map(|side| side.iter().map(|(actor, _)| actor.clone()).collect());

        let mut scene = Self::assemble(level, (actors, teams), (warnings, links), chosen)?;
        scene.about = table.optional("about", read_line)?;
        scene.edits = terrain::read_edits(table, &scene.level.level, &options)?;
        scene.seed = table.optional("seed", |value| value.integer(0..=u64::MAX))?.unwrap_or(scene.seed);
        scene.ticks = table.optional("ticks", |value| value.integer(0..=Self::MOST_TICKS))?;
        scene.tick_rate =
            table.optional("tick_rate", |value| value.integer(10..=240))?.unwrap_or(scene.tick_rate);
        scene.signals = signals::read(table, &scene)?;
        if let Some(value) = table.get("scroll") {
            scene.scroll = value.number()?;
            playback::empty_sim(&scene).map_err(|error| value.error(error))?;
            let has_ships = scene.level.world == World::Flight
                || scene.actors().any(|(_, actor)| actor.body.world() == World::Flight);
            if scene.scroll != 0.0 && !has_ships {
                return Err(
                    value.error("`scroll` moves only ships, and there are none; set the `world` to `flight`")
                );
            }
        }

        if let Some((role, misfit, error)) = scene.misfit() {
            // The file is not at fault for an actor that the options have changed.
            let is_changed =
                chosen.cast.spare_cell(role).is_some() || role == Role::Enemy && chosen.enemy_body.is_some();
            let entry = players.iter().chain(&enemies).find(|(actor, _)| actor.name == misfit.name);
            match (error.key(), entry) {
                (Some("wrap"), _) => return Err(table.error_at("wrap", error)),
                (Some("respawn" | "lives"), Some((_, entry))) => return Err(entry.error_at("fight", error)),
                (Some(key), Some((_, entry))) => return Err(entry.error_at(key, error)),
                (None, Some((_, entry))) if !is_changed => return Err(entry.error_at("at", error)),
                _ => {}
            }
        }
        scene.switches = switches::read(table, &scene)?;
        scene.cues = cues::read(table, &scene)?;
        Ok(scene)
    }
}

fn load_level(scene: Table, options: &ReadOptions, chosen: Option<&str>, links: &Links) -> Result<LevelFile> {
    match (scene.get("rows"), scene.get("level"), scene.get("level_name")) {
        (None, None, _) => {
            Err(scene.error("the scene has no level; add `rows = '''…'''` or `level = \"path\"`"))
        }
        (Some(_), Some(level), _) => Err(level.error("the scene has both `rows` and `level`; remove one")),
        (Some(_), None, Some(name)) => {
            Err(name.error("`level_name` picks from the file named by `level`; remove it"))
        }
        (None, Some(level), name) => {
            let name = chosen.or(name.map(Value::text).transpose()?);
            read_level(links.follow(scene, "level", level)?, name, options)
        }
        (Some(rows), None, None) if chosen.is_some() => {
            Err(rows
                .error("the scene draws its one level in `rows`, so there is none to choose; name no level"))
        }
        (Some(rows), None, None) => {
            let drawing =
                rows.as_text().ok_or_else(|| rows.expected("lines of tiles between `'''` marks"))?;
            text::read(drawing, scene.source.stem(), options).map_err(|fault| {
                // Only when the rows start on a line of their own do their columns match the file's.
                if fault.has_place() && rows.written().get(3..4) == Some("\n") {
                    fault.locate(scene.source, rows.line() + 1)
                } else {
                    rows.error(fault.message)
                }
            })
        }
    }
}

fn read_world(value: Value) -> Result<World> {
    crate::parse_world(value.text()?).map_err(|error| value.error(error))
}

fn read_line(value: Value) -> Result<String> {
    let line = value.text()?.trim();
    if line.contains(char::is_control) {
        Err(value.expected("one line of text"))
    } else {
        Ok(line.to_owned())
    }
}
