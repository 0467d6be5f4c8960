//! Options, which can grow without new functions. The keys are those of scenes, and an unknown one is an error.

use baddie::flight::{Assist, AssistParams, Assistant};
use baddie::{AnyBody, AttackParams, Brain, Cell, Facing, Level, Placement};
use baddie::{FightParams, SimConfig, Units, World, Wrap};
use baddie_files::Files;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::{Table, Value};

use crate::error::finite;
use crate::keys::{choose_body, set_params};
use crate::{Error, Game, Result};

/// A kind of options. A binding can read it from text, fill it from its language's tables with serde, or set its fields.
pub trait Options: Default + DeserializeOwned {
    /// Reads them from TOML.
    fn from_toml(text: &str) -> Result<Self> {
        toml::from_str(text)
            .map_err(|error| Error::invalid(format!("`options`: {}", error.to_string().trim())))
    }
}

impl Options for SimOptions {}
impl Options for ActorOptions {}
impl Options for AssistOptions {}
impl Options for RouteOptions {}

/// How to open a simulation.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SimOptions {
    /// A platformer by default, or guessed from a file.
    pub world: Option<World>,
    /// Joins opposite edges.
    pub wrap: Option<Wrap>,
    /// One level of an LDtk project or a Tiled world, or `all`.
    pub level: Option<String>,
    /// The path of a legend.
    pub legend: Option<String>,
    /// Paths of brain files to read now. A snapshot can be restored only once its brain files have been read.
    pub brains: Vec<String>,
    /// The names of teams besides `players` and `enemies`.
    pub teams: Vec<String>,
    /// The game's units in a tile: 1 by default.
    pub tile_size: Option<TileSize>,
    /// y grows upward from the level's bottom left corner, not downward from its top left.
    pub y_up: bool,
    /// Where that corner is.
    pub origin: [f32; 2],
    /// Ticks a second: 60 by default.
    pub tick_rate: Option<u32>,
    /// Starts all of its randomness.
    pub seed: u64,
    /// The health in a `+`.
    pub healing: Option<u16>,
    /// The tiles that a strike is heard for.
    pub strike_noise: Option<f32>,
    /// The tiles a second that a flight field moves.
    pub scroll: f32,
    /// Leaves missiles and damage to the game.
    pub events_only: bool,
    /// Where every path leads, now and later: the disk by default. It has no key.
    #[serde(skip)]
    pub files: Files,
}

/// A tile in the game's units.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(untagged, expecting = "`tile_size` must be a number, or `[width, height]`")]
pub enum TileSize {
    /// Its side.
    Square(f32),
    /// Its width and height.
    Oblong([f32; 2]),
}

impl SimOptions {
    pub(crate) fn config(&self) -> SimConfig {
        let mut config = SimConfig::default();
        config.tick_rate = self.tick_rate.unwrap_or(config.tick_rate);
        config.healing = self.healing.unwrap_or(config.healing);
        config.strike_noise = self.strike_noise.unwrap_or(config.strike_noise);
        config.seed = self.seed;
        config.scroll = self.scroll;
        config.events_only = self.events_only;
        config
    }

    pub(crate) fn units(&self, level: &Level) -> Result<Units> {
        let [width, height] = match self.tile_size.unwrap_or(TileSize::Square(1.0)) {
            TileSize::Square(side) => [side; 2],
            TileSize::Oblong(sides) => sides,
        };
        let units = if self.y_up { Units::y_up(width, level.height()) } else { Units::y_down(width) };
        Ok(units?.with_tile_height(height)?.with_origin(finite("`origin`", self.origin)?))
    }
}

/// What else there is to say about a player or an enemy. Lengths here are in tiles, as in files.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ActorOptions {
    /// Another world's motor, as for a bat in a platformer.
    pub world: Option<World>,
    /// What a ghost's `partner` refers to.
    pub name: String,
    /// The way that it looks at first.
    pub facing: Facing,
    /// What it starts with.
    pub health: Option<u16>,
    /// Its health when it is whole.
    pub max_health: Option<u16>,
    /// Its strike.
    pub attack: AttackParams,
    /// Its side, if not its role's.
    pub team: Option<String>,
    /// Its touch, and how it takes blows.
    pub fight: FightParams,
    /// A table of body keys, or the path of a body file.
    pub body: Option<Value>,
    /// The name of a fitter, whose last body it takes in place of `body`.
    pub fitter: Option<String>,
    /// The name of the game's own step function.
    pub controller: Option<String>,
    /// Its brain's parameters, or a brain file's own.
    pub params: Table,
    /// The help that a ship gets.
    pub assist: Vec<Assist>,
    /// The parameters of that.
    pub assist_params: Table,
}

impl ActorOptions {
    pub(crate) fn placement(self, at: Cell, world: World, game: &Game) -> Result<Placement> {
        let body = choose_body(self.body, self.fitter.as_deref(), world, game)?;
        let assistant =
            AssistOptions { assist: self.assist, assist_params: self.assist_params }.assistant()?;
        let health = self.health.or(self.max_health).unwrap_or(Placement::HEALTH);
        let placement = Placement::new(self.name, at)
            .with_body(body)
            .with_facing(self.facing)
            .with_health(health, self.max_health.unwrap_or(health.max(Placement::HEALTH)))
            .with_attack(self.attack)
            .with_fight(self.fight);
        let placement = self.team.into_iter().fold(placement, Placement::with_team);
        let placement = assistant.into_iter().fold(placement, Placement::with_assistant);
        Ok(self.controller.into_iter().fold(placement, Placement::with_controller))
    }

    pub(crate) fn tune(&self, brain: Option<&mut Brain>) -> Result {
        match brain {
            Some(brain) => set_params(brain, &self.params),
            None => set_params(&mut (), &self.params),
        }
    }
}

/// The help that a ship gets.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct AssistOptions {
    /// Its kinds.
    pub assist: Vec<Assist>,
    /// Their parameters.
    pub assist_params: Table,
}

impl AssistOptions {
    pub(crate) fn assistant(self) -> Result<Option<Assistant>> {
        let mut params = AssistParams::default();
        set_params(&mut params, &self.assist_params)?;
        if !self.assist.is_empty() {
            Ok(Some(Assistant::new(self.assist).with_params(params)?))
        } else if self.assist_params.is_empty() {
            Ok(None)
        } else {
            Err(Error::invalid("`assist_params` tunes the assists; add some, as in `assist = [\"bumpers\"]`"))
        }
    }
}

/// Which body a route or a graph is for.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct RouteOptions {
    /// As an actor's.
    pub world: Option<World>,
    /// As an actor's.
    pub body: Option<Value>,
    /// As an actor's.
    pub fitter: Option<String>,
    /// As an actor's.
    pub controller: Option<String>,
    /// A top-down body with no `step` may go in eight directions.
    pub diagonal: bool,
}

impl RouteOptions {
    pub(crate) fn body(&self, game: &Game) -> Result<AnyBody> {
        let world = self.world.unwrap_or(game.sim.world());
        let misplaced = |key, home: World| {
            Error::invalid(format!("`{key}` is for {home} bodies, and this is a {world} one; leave it out"))
        };
        if self.controller.is_some() && world != World::Platformer {
            Err(misplaced("controller", World::Platformer))
        } else if self.diagonal && world != World::Topdown {
            Err(misplaced("diagonal", World::Topdown))
        } else {
            choose_body(self.body.clone(), self.fitter.as_deref(), world, game)
        }
    }
}
