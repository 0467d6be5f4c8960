//! Every brain at work in a level of its world, to measure what it holds and what it allocates.

use baddie::platformer::Body;
use baddie::{Actor, ActorId, Brain, Cell, Intent, Level, Noise, Placement, Rng, Sim, Tile, World};
use baddie_files::{LoadedBrain, Vocabulary};
use baddie_testkit::{bodies, levels, rooms};

use crate::Failure;
use crate::peers::corridor;

macro_rules! brain_files {
    ($($name:literal),+) => {
        [$(($name, include_str!(concat!("../../../scenes/brains/", $name, ".toml")))),+]
    };
}

const FILES: [(&str, &str); 6] = brain_files!("boss", "coward", "guard", "sentry", "turret", "wanderer");
/// The player changes course this often, in ticks.
const WHIM: u64 = 30;

/// Each built-in brain and each brain file of the scenes, with a name such as `topdown.alma`.
///
/// # Errors
/// If a file is broken.
pub fn brains() -> Result<Vec<(String, Brain)>, Failure> {
    let built_in = Brain::ALL.iter().filter_map(|&(world, name)| Brain::named(world, name));
    let mut brains =
        Vec::from_iter(built_in.map(|brain| (format!("{}.{}", brain.world(), brain.name()), brain)));
    for (name, text) in FILES {
        let brain = LoadedBrain::parse(text, name, &Vocabulary::default())?.blueprint.brain();
        brains.push((format!("{}.{name}.toml", brain.blueprint().world()), brain.into()));
    }
    Ok(brains)
}

/// A player who roams, strikes and makes noise among enemies of one kind.
pub struct Stage {
    /// Call [`Stage::direct`] before each step.
    pub sim: Sim,
    player: ActorId,
    places: Vec<Cell>,
    rng: Rng,
}

fn add_player(sim: &mut Sim, at: Cell) -> Result<ActorId, Failure> {
    Ok(sim.add_player(Placement::new("player", at).with_health(u16::MAX, u16::MAX))?)
}

impl Stage {
    /// # Errors
    /// If the player does not fit.
    pub fn new(world: World) -> Result<Self, Failure> {
        let mut rng = Rng::new(1);
        let level: Level = match world {
            World::Platformer => levels::random(1, 40, 16),
            World::Flight => corridor::field([160, 48], 0.002, 12)?,
            _ => rooms::scattered(&mut rng, [24, 24], 0.15, &[Tile::Solid]),
        };
        let places = match world {
            World::Platformer => levels::starts(&level, &bodies::motor(&Body::default())),
            _ => rooms::open_cells(&level, [1, 1]),
        };
        let mut sim = Sim::new(world, level);
        Ok(Self { player: add_player(&mut sim, rooms::pick(&mut rng, &places))?, sim, places, rng })
    }

    /// Adds enemies at random places, with every share of their health so that some flee.
    ///
    /// # Errors
    /// If one does not fit.
    pub fn add(&mut self, brain: &Brain, count: u16) -> Result<(), Failure> {
        for index in 1..=count {
            let placement = Placement::new("enemy", rooms::pick(&mut self.rng, &self.places));
            self.sim.add_enemy(placement.with_health(u16::MAX / count * index, u16::MAX), brain.clone())?;
        }
        Ok(())
    }

    /// Plays the game's part before a tick: steers the player, and replaces one who has died.
    ///
    /// # Errors
    /// If the player does not fit.
    pub fn direct(&mut self) -> Result<(), Failure> {
        if self.sim.tick().is_multiple_of(WHIM) {
            if !self.sim.actor(self.player).is_some_and(Actor::is_alive) {
                self.sim.remove(self.player)?;
                self.player = add_player(&mut self.sim, rooms::pick(&mut self.rng, &self.places))?;
            }
            let [x, y, button] = [(); 3].map(|()| self.rng.below(3) as f32 - 1.0);
            self.sim.set_intent(
                self.player,
                Intent::new(x, y).with_jump(button > 0.0).with_attack(button < 0.0),
            )?;
            self.sim.make_noise(Noise::new(rooms::pick(&mut self.rng, &self.places).centre(), 8.0));
        }
        Ok(())
    }

    /// Directs and steps for some ticks.
    ///
    /// # Errors
    /// As [`Stage::direct`].
    pub fn run(&mut self, ticks: u32) -> Result<(), Failure> {
        (0..ticks).try_for_each(|_| self.direct().map(|()| _ = self.sim.step()))
    }

    /// How many are left.
    pub fn enemies(&self) -> u16 {
        self.sim.actors().filter(|actor| !actor.is_player()).count() as u16
    }

    /// Takes every enemy out and lets the simulation forget them. Returns how many there were.
    ///
    /// # Errors
    /// Never.
    pub fn clear(&mut self) -> Result<usize, Failure> {
        let enemies =
            Vec::from_iter(self.sim.actors().map(|actor| actor.id()).filter(|&id| id != self.player));
        enemies.iter().try_for_each(|&id| self.sim.remove(id))?;
        (0..2).for_each(|_| _ = self.sim.step());
        Ok(enemies.len())
    }
}
