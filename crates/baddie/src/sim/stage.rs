//! Where and when a simulation takes place: its level, its settings and its clock.

use std::sync::Arc;

use super::Event;
use crate::base::error::{check_range, check_tick_rate};
use crate::base::fixed::{TILE, to_tiles};
use crate::base::stored::stored;
use crate::flight::{check_scroll, per_tick};
use crate::{Cell, Error, Level, Tile, World};

/// The settings of a [`Sim`](crate::Sim).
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
    /// 0. See [`Sim::scrolled`](crate::Sim::scrolled).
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
    pub(super) fn validate(&self) -> Result<(), Error> {
        check_tick_rate(self.tick_rate)?;
        check_range("strike_noise", self.strike_noise, (0.0, 1024.0), "tiles")?;
        check_scroll(self.scroll)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Stage {
    pub world: World,
    /// The level as it was given. A snapshot holds only the differences.
    pub origin: Arc<Level>,
    pub level: Level,
    pub config: SimConfig,
    pub tick: u64,
}

impl Stage {
    /// The settings must have been checked.
    pub fn new(world: World, mut level: Level, config: SimConfig) -> Self {
        _ = level.set_clock(0, config.tick_rate);
        Self { world, origin: Arc::new(level.clone()), level, config, tick: 0 }
    }

    /// Brings the level's moving parts up to this tick.
    #[inline]
    pub fn set_clock(&mut self) {
        if self.level.machinery().is_some() {
            // The rate was checked with the rest of the settings.
            _ = self.level.set_clock(self.tick, self.config.tick_rate);
        }
    }

    pub fn change_tile(&mut self, cell: Cell, tile: Tile, events: &mut Vec<Event>) {
        events.extend(self.level.set(cell, tile).ok().map(|()| Event::TileChanged { cell, tile }));
    }

    pub fn scrolled(&self) -> f32 {
        let moved = i128::from(per_tick(self.config.scroll, self.config.tick_rate)) * i128::from(self.tick);
        let width = i128::from(self.level.width() * TILE);
        to_tiles(
            if self.level.wrap().joins(0) { moved.rem_euclid(width) } else { moved.clamp(-width, width) }
                as i32,
        )
    }
}
