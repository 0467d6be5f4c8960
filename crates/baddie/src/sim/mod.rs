//! The whole simulation: brains decide, motors move, and what happens is reported as events.

mod actor;
mod adapt;
pub mod blueprint;
mod brain;
mod cast;
mod contact;
mod controlled;
mod controllers;
mod drawing;
mod driver;
mod event;
mod fight;
mod frame;
mod in_units;
mod legs;
mod lineup;
mod links;
mod machinery;
mod nearby;
mod observed;
mod partners;
mod pickups;
mod placement;
mod planner;
mod recording;
mod refit;
mod resettle;
mod saved;
mod script;
mod sides;
mod sky;
mod snapshot;
mod standalone;
mod teams;
mod threat;
mod tick;

pub use actor::Actor;
pub use adapt::Adapted;
pub use brain::Brain;
pub use event::{Event, Outcome};
pub use fight::{FightParams, Push};
pub use in_units::InUnits;
pub use legs::Legs;
pub use links::Transit;
pub use placement::{AnyBody, Placement};
pub use recording::{Recording, Replayed};
pub use script::Limit;
pub use snapshot::Snapshot;
pub use teams::Team;
pub(crate) use threat::{Range, Threat};

use std::sync::Arc;

use crate::base::error::{check_range, check_tick_rate};
use crate::base::random::StateHash;
use crate::base::stored::stored;
use crate::flight::check_scroll;
use crate::{ActorId, Cell, Crowd, Error, Level, Missile, Noise, Observation, Rng, Tile, World};
use controllers::Controllers;
use driver::Navigators;
use frame::Motors;
use lineup::Lineup;
use partners::Partners;
use recording::Tape;
use sides::{Sides, Sound};
use teams::Teams;

/// The settings of a [`Sim`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SimConfig {
    /// Ticks a second, 10 to 240; the default is 60.
    pub tick_rate: u32,
    /// Starts all randomness; the default is 0.
    pub seed: u64,
    /// The health that a [`Tile::Health`] restores; the default is 1.
    pub healing: u16,
    /// How many tiles of walking the sound of a strike carries to other teams, 0 to 1,024; the default is 4.
    pub strike_noise: f32,
    /// How fast the field scrolls leftward past the ships, -200 to 200 tiles a second; the default is
    /// 0. See [`Sim::scrolled`].
    pub scroll: f32,
    /// For a game that makes its own missiles and damage. A missile is only [reported](Event::Fired), and a strike or a
    /// touch is an [`Event::Hit`] that neither hurts nor catches. The default is false.
    pub events_only: bool,
}
stored!(SimConfig { tick_rate, seed, healing, strike_noise, scroll } added "config" { events_only } if |config| config.validate().is_ok());

impl Default for SimConfig {
    fn default() -> Self {
        Self { tick_rate: 60, seed: 0, healing: 1, strike_noise: 4.0, scroll: 0.0, events_only: false }
    }
}

impl SimConfig {
    fn validate(&self) -> Result<(), Error> {
        check_tick_rate(self.tick_rate)?;
        check_range("strike_noise", self.strike_noise, (0.0, 1024.0), "tiles")?;
        check_scroll(self.scroll)
    }
}

/// A level with its players and enemies. The same calls give the same bits on every machine.
#[derive(Clone, Debug)]
pub struct Sim {
    world: World,
    /// The level as it was given. A snapshot holds only the differences.
    origin: Arc<Level>,
    level: Level,
    config: SimConfig,
    tick: u64,
    rng: Rng,
    /// In order of id.
    actors: Vec<Actor>,
    /// Those who have left, each with the last tick whose events can name it.
    departed: Vec<(Actor, u64)>,
    next_id: u64,
    crowd: Crowd,
    teams: Teams,
    navigators: Navigators,
    motors: Motors,
    blueprints: Vec<blueprint::Blueprint>,
    controllers: Controllers,
    events: Vec<Event>,
    /// What the game has done since the last tick.
    pending: Vec<Event>,
    sounds: Vec<Sound>,
    sides: Sides,
    /// Room for what one brain hears, whom one actor hits, and what one tick's blows have yet to do.
    heard: Vec<Noise>,
    victims: Vec<usize>,
    jolts: Vec<fight::Jolt>,
    partners: Partners,
    allies: script::Allies,
    scripts: script::Pending,
    lineup: Lineup,
    /// Off, except while a recording steps it.
    tape: Tape,
    missiles: Vec<Missile>,
    outcome: Option<Outcome>,
}

impl Sim {
    /// A simulation with the default settings and nobody in it.
    pub fn new(world: World, level: Level) -> Self {
        Self::of(world, level, SimConfig::default())
    }

    fn of(world: World, mut level: Level, config: SimConfig) -> Self {
        // The caller has checked the rate.
        _ = level.set_clock(0, config.tick_rate);
        Self {
            world,
            origin: Arc::new(level.clone()),
            level,
            config,
            blueprints: Vec::new(),
            controllers: Controllers::default(),
            tick: 0,
            rng: Rng::new(config.seed),
            actors: Vec::new(),
            departed: Vec::new(),
            next_id: 0,
            crowd: Crowd::new(),
            teams: Teams::default(),
            navigators: Navigators::default(),
            motors: Motors::default(),
            events: Vec::new(),
            pending: Vec::new(),
            sounds: Vec::new(),
            sides: Sides::default(),
            heard: Vec::new(),
            victims: Vec::new(),
            jolts: Vec::new(),
            partners: Partners::default(),
            allies: Default::default(),
            scripts: Default::default(),
            lineup: Lineup::default(),
            tape: Tape::Off,
            missiles: Vec::new(),
            outcome: None,
        }
    }

    /// # Errors
    /// If a setting is out of range.
    pub fn with_config(world: World, level: Level, config: SimConfig) -> Result<Self, Error> {
        config.validate()?;
        Ok(Self::of(world, level, config))
    }

    /// Edits the terrain. On the next tick, a body that the tile overlaps is pushed aside, or
    /// crushed if there is no room nearby. A ship is always crushed.
    ///
    /// # Errors
    /// If the cell is outside the level.
    pub fn set_tile(&mut self, cell: impl Into<Cell>, tile: Tile) -> Result<(), Error> {
        let cell = cell.into();
        let old = self.level.tile(cell);
        self.level.set(cell, tile)?;
        self.pending.extend((old != tile).then_some(Event::TileChanged { cell, tile }));
        Ok(())
    }

    /// As [`Level::set_cost`].
    ///
    /// # Errors
    /// If the cell is outside the level, or `cost` is 0.
    pub fn set_cost(&mut self, cell: impl Into<Cell>, cost: u8) -> Result<(), Error> {
        self.level.set_cost(cell, cost)
    }

    /// Makes a noise for brains to hear on the next tick.
    pub fn make_noise(&mut self, noise: Noise) {
        self.sounds.push(Sound { noise, team: None, caller: None });
    }

    /// The world of an actor that has neither a brain nor a body of its own.
    pub fn world(&self) -> World {
        self.world
    }

    /// The terrain as it is now.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The number of steps taken.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Ticks a second.
    pub fn tick_rate(&self) -> u32 {
        self.config.tick_rate
    }

    /// How a player's run first ended, if one has. Stepping can go on afterwards, and [`Sim::revive`] clears it.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// What happened on the last tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Randomness that is part of the simulation's state, for a game's own rules to share.
    pub fn rng(&mut self) -> &mut Rng {
        &mut self.rng
    }

    /// A hash of all that can be seen: the terrain, its movers, the bodies, their health, teams, stuns and states, the missiles
    /// and the random state. Two runs that differ in it have diverged. What brains remember is left
    /// out, so that recordings outlive changes to their insides.
    pub fn hash(&self) -> u64 {
        self.hash_with(Actor::state)
    }

    fn hash_with(&self, state: impl Fn(&Actor) -> &'static str) -> u64 {
        let mut hash = StateHash::default();
        for part in [self.tick, self.tick_rate().into(), self.level.fingerprint(), self.rng.state()] {
            hash.add(part);
        }
        for actor in &self.actors {
            let Observation { x, y, velocity, footing, facing, health, id, .. } = actor.observation();
            let parts =
                [[x, y], velocity, [footing as i32, facing as i32], [health[0].into(), actor.alive.into()]];
            parts.as_flattened().iter().for_each(|&part| hash.add(part));
            hash.add(id);
            actor.fight.add_to(&mut hash);
            actor.passage.add_to(&mut hash);
            hash.add_bytes(state(actor).as_bytes());
        }
        for centre in (0..self.level.movers().len()).filter_map(|mover| self.level.mover_centre(mover)) {
            [centre.x, centre.y].into_iter().for_each(|part| hash.add(part.to_bits()));
        }
        for Missile { body, owner, ticks_left, .. } in &self.missiles {
            [body.x, body.y, body.velocity[0]].into_iter().for_each(|part| hash.add(part));
            hash.add(owner.unwrap_or(u64::MAX));
            hash.add(*ticks_left);
        }
        hash.finish()
    }
}
