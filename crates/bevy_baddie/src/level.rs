//! The component that holds a level and everyone's brain.

use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};

use baddie::{Actor, ActorId, Level, Sim, SimConfig, Units};
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;

/// A level, and the simulation that its [`Agent`](crate::Agent)s join.
///
/// It derefs to that [`Sim`], for editing tiles, making noises, sending signals and the rest, all in
/// tiles. Insert another in its place, and every agent starts again there.
#[derive(Component, Clone, Debug)]
#[require(Transform)]
pub struct BaddieLevel {
    pub(crate) sim: Sim,
    pub(crate) units: Units,
    /// `None` for one that was refused.
    pub(crate) members: EntityHashMap<Option<Member>>,
    /// Those who have left stay until the tick that reports it.
    pub(crate) entities: BTreeMap<ActorId, Entity>,
    /// Whether it has been given the plugin's controllers.
    pub(crate) has_controllers: bool,
    /// Whether its tick rate is still to be taken from the app.
    is_untimed: bool,
    /// The app's tick rate, as last seen.
    app_rate: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    pub id: ActorId,
    /// The position and velocity that the built-in motor gave it, if that moved it last.
    pub written: Option<[Vec2; 2]>,
}

impl BaddieLevel {
    /// A level that ticks at the rate of `Time<Fixed>`. `units` says where its tiles are among the
    /// agents' translations: usually [`Units::y_up`].
    pub fn new(world: baddie::World, level: Level, units: Units) -> Self {
        Self { is_untimed: true, ..Self::from_sim(Sim::new(world, level), units) }
    }

    /// A simulation with settings or baked graphs of your own. Give `Time<Fixed>` the same tick rate.
    pub fn from_sim(sim: Sim, units: Units) -> Self {
        let (members, entities) = Default::default();
        Self { sim, units, members, entities, has_controllers: false, is_untimed: false, app_rate: None }
    }

    /// Converts between translations and tiles.
    pub fn units(&self) -> Units {
        self.units
    }

    /// What an agent is in the simulation, from its first tick until it dies or leaves.
    pub fn actor_of(&self, entity: Entity) -> Option<&Actor> {
        self.sim.actor(self.member(entity)?.id)
    }

    /// The agent that an actor stands for.
    pub fn entity_of(&self, actor: ActorId) -> Option<Entity> {
        self.entities.get(&actor).copied()
    }

    /// After a restored snapshot, an id may have gone to someone else.
    pub(crate) fn member(&self, entity: Entity) -> Option<Member> {
        self.members.get(&entity)?.filter(|member| self.entity_of(member.id) == Some(entity))
    }
}

impl Deref for BaddieLevel {
    type Target = Sim;

    fn deref(&self) -> &Sim {
        &self.sim
    }
}

impl DerefMut for BaddieLevel {
    fn deref_mut(&mut self) -> &mut Sim {
        &mut self.sim
    }
}

fn restarted(old: &Sim, config: SimConfig) -> Result<Sim, baddie::Error> {
    let mut sim = Sim::with_config(old.world(), old.level().clone(), config)?;
    old.controllers().try_for_each(|(name, controller)| sim.add_controller(name, controller))?;
    Ok(sim)
}

/// Jumps are proven tick by tick, so a simulation must tick as the app does.
pub(crate) fn match_tick_rate(time: Res<Time<Fixed>>, mut levels: Query<&mut BaddieLevel>) {
    let rate = time.timestep().as_secs_f64().recip().round() as u32;
    for mut level in levels.iter_mut().filter(|level| level.app_rate != Some(rate)) {
        level.app_rate = Some(rate);
        if std::mem::take(&mut level.is_untimed) && level.tick() == 0 && level.actors().next().is_none() {
            let mut config = SimConfig::default();
            config.tick_rate = rate;
            match restarted(&level, config) {
                Ok(sim) => level.sim = sim,
                Err(error) => log::error!("the level cannot tick as `Time<Fixed>` does: {error}"),
            }
        } else if level.tick_rate() != rate {
            let own = level.tick_rate();
            log::error!(
                "the level expects {own} ticks a second and gets {rate}; set `Time<Fixed>` to {own} Hz"
            );
        }
    }
}
