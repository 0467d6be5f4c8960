//! A simulation, with the game's units and files.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::{CString, c_char};

use baddie::{Brain, Cell, Intent, Level, Observation, Outcome, Role, Sim, TextLevel, Units, Vec2, World};
use baddie_files::{Files, Vocabulary, is_brain_file, parse_brain};

use crate::controllers::Controllers;
use crate::fitters::Fitters;
use crate::navigators::Navigators;
use crate::{Error, Result, SimOptions, Waypoint};

/// Does what a scene says for the coming tick.
type Director = Box<dyn FnMut(&mut Sim) + Send>;

/// A simulation that counts in a game's own units. Cells always count from 0,0 at the top left.
pub struct Game {
    pub(crate) sim: Sim,
    pub(crate) units: Units,
    pub(crate) files: Files,
    pub(crate) spawns: Vec<Spawn>,
    pub(crate) warnings: Vec<String>,
    /// What the last call to think was given. It is kept so that a tick allocates nothing.
    pub(crate) observed: Vec<(baddie::ActorId, Observation)>,
    /// What it gave back.
    pub(crate) pressed: Vec<Intent>,
    pub(crate) controllers: Controllers,
    pub(crate) director: Option<Director>,
    pub(crate) fitters: Fitters,
    pub(crate) navigators: Navigators,
    /// The last route that was found.
    pub(crate) trip: Vec<Waypoint>,
    /// By path, so that each file is read once.
    file_brains: BTreeMap<String, Brain>,
    lent: RefCell<BTreeMap<String, CString>>,
}

/// A cell where the level says that someone starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spawn {
    /// Where.
    pub at: Cell,
    /// Who.
    pub role: Role,
}

/// A simulation as a whole.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Info {
    /// The number of steps taken.
    pub tick: u64,
    /// Two runs that differ in this have diverged.
    pub hash: u64,
    /// The level's columns.
    pub width: i32,
    /// The level's rows.
    pub height: i32,
    /// How far a flight field has scrolled.
    pub scrolled: f32,
    /// Whose rules it runs by.
    pub world: World,
    /// How a player's run first ended.
    pub outcome: Option<Outcome>,
}

impl Game {
    /// Opens a simulation of a level that was built in code.
    pub fn new(mut level: Level, options: SimOptions) -> Result<Self> {
        if options.level.is_some() || options.legend.is_some() {
            return Err(Error::invalid("`level` and `legend` are for files; leave them out"));
        }
        level.set_wrap(options.wrap.unwrap_or(level.wrap()));
        let mut game = Self {
            units: options.units(&level)?,
            sim: Sim::with_config(options.world.unwrap_or(World::Platformer), level, options.config())?,
            files: options.files,
            spawns: Vec::new(),
            warnings: Vec::new(),
            observed: Vec::new(),
            pressed: Vec::new(),
            controllers: Controllers::default(),
            director: None,
            fitters: Fitters::default(),
            navigators: Navigators::default(),
            trip: Vec::new(),
            file_brains: BTreeMap::new(),
            lent: RefCell::default(),
        };
        options.teams.iter().try_for_each(|team| game.add_team(team))?;
        options.brains.iter().try_for_each(|path| game.file_brain(path).map(drop))?;
        Ok(game)
    }

    /// Opens a simulation of a level drawn as lines of text.
    pub fn parse(rows: &str, options: SimOptions) -> Result<Self> {
        let TextLevel { level, players, enemies, .. } = TextLevel::parse(rows)?;
        let mut game = Self::new(level, options)?;
        game.spawns.extend(players.into_iter().map(|at| Spawn { at, role: Role::Player }));
        game.spawns.extend(enemies.into_iter().map(|at| Spawn { at, role: Role::Enemy }));
        Ok(game)
    }

    /// Gives the bytes of a brain file or a body file, for options to name by this path. Actors who were made from an
    /// earlier file of that path stay as they are.
    pub fn add_file(&mut self, path: &str, bytes: impl Into<Vec<u8>>) {
        self.files.insert(path, bytes);
        // One file can have been read by several spellings.
        self.file_brains.clear();
    }

    /// The simulation, which counts in tiles.
    pub fn sim(&self) -> &Sim {
        &self.sim
    }

    /// What converts between tiles and the game's units.
    pub fn units(&self) -> Units {
        self.units
    }

    /// The level's size, the tick and more.
    pub fn info(&self) -> Info {
        let sim = &self.sim;
        Info {
            tick: sim.tick(),
            hash: sim.hash(),
            width: sim.level().width(),
            height: sim.level().height(),
            scrolled: sim.scrolled() * self.units.tile_size(),
            world: sim.world(),
            outcome: sim.outcome(),
        }
    }

    /// The level's spawns, players first.
    pub fn spawns(&self) -> &[Spawn] {
        &self.spawns
    }

    /// Signs that the level's file was misread. Always show these to the user.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// A terminated copy of some text, for a language that borrows strings. It lives as long as the simulation, so it
    /// is for text with few values.
    pub fn lend(&self, text: &str) -> *const c_char {
        let mut lent = self.lent.borrow_mut();
        if let Some(known) = lent.get(text) {
            return known.as_ptr();
        }
        lent.entry(text.into())
            .or_insert(CString::new(text.replace('\0', "\\0")).unwrap_or_default())
            .as_ptr()
    }

    pub(crate) fn tile_height(&self) -> f32 {
        self.size_in_units([0.0, 1.0]).y
    }

    pub(crate) fn size_in_units(&self, tiles: impl Into<Vec2>) -> Vec2 {
        let size = self.units.vector_to_pixels(tiles);
        Vec2::new(size.x, size.y.abs())
    }

    /// A built-in brain by its name, or a brain file by its path, with every parameter at its default.
    pub fn brain(&mut self, name: &str, world: World) -> Result<Brain> {
        if is_brain_file(name) {
            self.file_brain(name)
        } else {
            parse_brain(name, Some(world)).map_err(Error::invalid)
        }
    }

    fn file_brain(&mut self, path: &str) -> Result<Brain> {
        if let Some(brain) = self.file_brains.get(path) {
            return Ok(brain.clone());
        }
        let blueprint = self.files.read_brain(path, &Vocabulary::default())?.blueprint;
        self.sim.learn(&blueprint);
        self.controllers.learn(&blueprint);
        Ok(self.file_brains.entry(path.into()).or_insert(blueprint.brain().into()).clone())
    }
}
