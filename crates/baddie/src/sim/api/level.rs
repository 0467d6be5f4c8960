//! The terrain and its moving parts.

use crate::machinery::{Conveyor, Link, Mover, MoverState, Spring, Timed};
use crate::{Cell, Error, Event, Level, Sim, Tile, Vec2};

impl Sim {
    /// The terrain as it is now.
    pub fn level(&self) -> &Level {
        &self.stage.level
    }

    /// Edits the terrain. On the next tick, a body that the tile overlaps is pushed aside, or
    /// crushed if there is no room nearby. A ship is always crushed.
    ///
    /// # Errors
    /// If the cell is outside the level.
    pub fn set_tile(&mut self, cell: impl Into<Cell>, tile: Tile) -> Result<(), Error> {
        let cell = cell.into();
        let old = self.stage.level.tile(cell);
        self.stage.level.set(cell, tile)?;
        self.pending.extend((old != tile).then_some(Event::TileChanged { cell, tile }));
        Ok(())
    }

    /// As [`Level::set_cost`].
    ///
    /// # Errors
    /// If the cell is outside the level, or `cost` is 0.
    pub fn set_cost(&mut self, cell: impl Into<Cell>, cost: u8) -> Result<(), Error> {
        self.stage.level.set_cost(cell, cost)
    }

    /// How far the field has scrolled, in tiles: the x in the level of the left edge of the view. It
    /// wraps if the level's sides are joined.
    ///
    /// Positions are always in the level. To show the terrain moving, draw everything this far left.
    pub fn scrolled(&self) -> f32 {
        self.stage.scrolled()
    }

    /// As [`Level::add_mover`]. It is where it would be had it set off on tick 0.
    ///
    /// # Errors
    /// As that does.
    pub fn add_mover(&mut self, mover: Mover) -> Result<usize, Error> {
        self.stage.level.add_mover(mover).inspect(|_| self.stage.set_clock())
    }

    /// As [`Level::add_timed`].
    ///
    /// # Errors
    /// As that does.
    pub fn add_timed(&mut self, timed: Timed) -> Result<usize, Error> {
        self.stage.level.add_timed(timed).inspect(|_| self.stage.set_clock())
    }

    /// As [`Level::add_spring`].
    ///
    /// # Errors
    /// As that does.
    pub fn add_spring(&mut self, spring: Spring) -> Result<usize, Error> {
        self.stage.level.add_spring(spring).inspect(|_| self.stage.set_clock())
    }

    /// As [`Level::add_conveyor`].
    ///
    /// # Errors
    /// As that does.
    pub fn add_conveyor(&mut self, conveyor: Conveyor) -> Result<usize, Error> {
        self.stage.level.add_conveyor(conveyor).inspect(|_| self.stage.set_clock())
    }

    /// As [`Level::add_link`].
    ///
    /// # Errors
    /// As that does, and if its team has not been [declared](Sim::add_team).
    pub fn add_link(&mut self, link: Link) -> Result<usize, Error> {
        link.team.as_ref().map(|name| self.team(name)).transpose()?;
        self.stage.level.add_link(link).inspect(|_| self.stage.set_clock())
    }

    /// Says where the game has put the middle of a mover. Call it before each step, as you [observe](Sim::observe)
    /// bodies. The mover is expected to go on from there along its path.
    ///
    /// # Errors
    /// If there is no such mover, or the place is not a number.
    pub fn report_mover(&mut self, mover: usize, centre: impl Into<Vec2>) -> Result<(), Error> {
        self.riders.carry(mover, centre.into(), &mut self.stage.level, &mut self.cast.actors)
    }

    /// Stops a mover, takes it away, or starts it again.
    ///
    /// # Errors
    /// If there is no such mover.
    pub fn set_mover_state(&mut self, mover: usize, state: MoverState) -> Result<(), Error> {
        self.stage.level.set_mover_state(mover, state)
    }

    /// Opens or shuts a link. A body that is in it still comes out.
    ///
    /// # Errors
    /// If there is no such link.
    pub fn set_link_open(&mut self, link: usize, is_open: bool) -> Result<(), Error> {
        self.stage.level.set_link_open(link, is_open)
    }

    /// Limits a link to one team, or with `None` lets all take it.
    ///
    /// # Errors
    /// If there is no such link, or the team has not been [declared](Sim::add_team).
    pub fn set_link_team(&mut self, link: usize, team: Option<&str>) -> Result<(), Error> {
        team.map(|name| self.team(name)).transpose()?;
        self.stage.level.set_link_team(link, team)
    }
}
