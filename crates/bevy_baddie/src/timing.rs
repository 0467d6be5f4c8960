//! Gives a level the app's tick rate, which is not known until its first tick.

use baddie::{Error, Level, Noise, Sim, SimConfig};
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};

use crate::BaddieLevel;

/// What a simulation was given and cannot be asked for, kept until its tick rate is settled.
#[derive(Clone, Debug)]
pub(crate) struct Untimed {
    pub origin: Level,
    pub config: SimConfig,
    pub budget: Option<u32>,
    pub noises: Vec<Noise>,
}

pub(crate) fn rate_of(time: &Time<Fixed>) -> u32 {
    time.timestep().as_secs_f64().recip().round() as u32
}

impl Untimed {
    /// A snapshot carries the settings, and restoring it leaves graphs, controllers and blueprints alone.
    fn retime(mut self, sim: &mut Sim, rate: u32) -> Result<(), Error> {
        self.config.tick_rate = rate;
        let mut twin = Sim::with_config(sim.world(), self.origin, self.config)?;
        sim.teams().try_for_each(|team| twin.add_team(team).map(drop))?;
        for (cell, tile) in sim.level().tiles() {
            twin.set_tile(cell, tile)?;
            twin.set_cost(cell, sim.level().cost(cell))?;
        }
        self.budget.into_iter().for_each(|steps| twin.set_planning_budget(steps));
        self.noises.into_iter().for_each(|noise| twin.make_noise(noise));
        copy_parts(sim.level(), &mut twin)?;
        twin.rng().clone_from(sim.rng());
        sim.restore(&twin.snapshot())
    }
}

/// Does to a simulation what was done to the parts of a level that began as its own.
fn copy_parts(level: &Level, twin: &mut Sim) -> Result<(), Error> {
    let own = twin.level().clone();
    level.movers()[own.movers().len()..].iter().try_for_each(|it| twin.add_mover(it.clone()).map(drop))?;
    level.timed()[own.timed().len()..].iter().try_for_each(|it| twin.add_timed(it.clone()).map(drop))?;
    level.springs()[own.springs().len()..].iter().try_for_each(|it| twin.add_spring(it.clone()).map(drop))?;
    level.conveyors()[own.conveyors().len()..]
        .iter()
        .try_for_each(|it| twin.add_conveyor(it.clone()).map(drop))?;
    level.links()[own.links().len()..].iter().try_for_each(|it| twin.add_link(it.clone()).map(drop))?;
    for (index, (link, _)) in
        level.links().iter().zip(own.links()).enumerate().filter(|(_, (now, then))| now != then)
    {
        twin.set_link_open(index, link.is_open).and(twin.set_link_team(index, link.team.as_deref()))?;
    }
    (0..level.movers().len())
        .try_for_each(|mover| twin.set_mover_state(mover, level.mover_state(mover).unwrap_or_default()))
}

/// Jumps are proven tick by tick, so a simulation must tick as the app does.
pub(crate) fn match_tick_rate(time: Res<Time<Fixed>>, mut levels: Query<&mut BaddieLevel>) {
    let rate = rate_of(&time);
    for mut level in levels.iter_mut().filter(|level| level.app_rate != Some(rate)) {
        level.app_rate = Some(rate);
        let own = level.tick_rate();
        let is_unused = level.tick() == 0 && level.actors().next().is_none();
        match level.untimed.take() {
            _ if own == rate => {}
            Some(untimed) if is_unused => {
                if let Err(error) = untimed.retime(&mut level, rate) {
                    log::error!("the level cannot tick as `Time<Fixed>` does: {error}");
                }
            }
            _ => log::error!(
                "the level expects {own} ticks a second and gets {rate}; set `Time<Fixed>` to {own} Hz"
            ),
        }
    }
}
