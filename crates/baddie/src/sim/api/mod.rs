//! The public methods of a [`Sim`], by topic. Each checks what it is given, and passes it on to a part.

mod actors;
mod brains;
mod fights;
mod level;
mod saving;

use super::stage::Stage;
use super::{Event, Outcome, Sim, SimConfig, drawing};
use crate::draw::{Layer, Scope, Shape};
use crate::{Error, Level, Rng, World};

impl Sim {
    /// A simulation with the default settings and nobody in it.
    pub fn new(world: World, level: Level) -> Self {
        Self::of(world, level, SimConfig::default())
    }

    /// # Errors
    /// If a setting is out of range.
    pub fn with_config(world: World, level: Level, config: SimConfig) -> Result<Self, Error> {
        config.validate()?;
        Ok(Self::of(world, level, config))
    }

    fn of(world: World, level: Level, config: SimConfig) -> Self {
        Self {
            stage: Stage::new(world, level, config),
            rng: Rng::new(config.seed),
            cast: Default::default(),
            navigators: Default::default(),
            perception: Default::default(),
            scripts: Default::default(),
            riders: Default::default(),
            missiles: Default::default(),
            contacts: Default::default(),
            fights: Default::default(),
            blueprints: Default::default(),
            controllers: Default::default(),
            tape: Default::default(),
            events: Vec::new(),
            pending: Vec::new(),
        }
    }

    /// The world of an actor that has neither a brain nor a body of its own.
    pub fn world(&self) -> World {
        self.stage.world
    }

    /// The number of steps taken.
    pub fn tick(&self) -> u64 {
        self.stage.tick
    }

    /// Ticks a second.
    pub fn tick_rate(&self) -> u32 {
        self.stage.config.tick_rate
    }

    /// How a player's run first ended, if one has. Stepping can go on afterwards, and [`Sim::revive`] clears it.
    pub fn outcome(&self) -> Option<Outcome> {
        self.cast.outcome
    }

    /// What happened on the last tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Randomness that is part of the simulation's state, for a game's own rules to share.
    pub fn rng(&mut self) -> &mut Rng {
        &mut self.rng
    }

    /// The debug shapes of one layer, for every actor and graph.
    pub fn draw(&mut self, layer: Layer) -> Vec<Shape> {
        self.draw_only(layer, Scope::default())
    }

    /// The debug shapes of one layer, for one actor or one part of the level.
    ///
    /// ```
    /// use baddie::draw::{Layer, Scope};
    /// use baddie::{Placement, Sim, World, topdown::Skull};
    ///
    /// let mut sim = Sim::new(World::Topdown, "........".parse()?);
    /// let near = sim.add_enemy(Placement::new("near", [0, 0]), Skull::default())?;
    /// sim.add_enemy(Placement::new("far", [7, 0]), Skull::default())?;
    /// let on_screen = sim.draw_only(Layer::Bodies, Scope::default().within([0, 0], [3, 0]));
    /// assert_eq!(on_screen, sim.draw_only(Layer::Bodies, Scope::default().of(near)));
    /// assert_eq!(on_screen.len(), 1);
    /// # Ok::<(), baddie::Error>(())
    /// ```
    pub fn draw_only(&mut self, layer: Layer, scope: Scope) -> Vec<Shape> {
        let Self { stage, cast, perception, navigators, missiles, .. } = self;
        drawing::shapes(layer, scope, stage, cast, perception, navigators, &missiles.in_flight)
    }
}
