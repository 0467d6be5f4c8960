//! Movers, timed tiles, springs, conveyors and links. Each kind is counted from 0, the level's own first.

use baddie::machinery::{Conveyor, Link, MoverState, Spring, Timed};
use baddie::{Cell, Tile, Vec2};
use serde::Deserialize;

use crate::error::finite;
use crate::{ActorId, Error, Game, Options, Result};

/// What else there is to say about a mover.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct MoverOptions {
    /// What the game knows it by.
    pub name: String,
    /// It goes round, and not there and back. The key is `loop`.
    #[serde(rename = "loop")]
    pub is_loop: bool,
    /// The seconds that it waits at each end.
    pub pause: f32,
    /// `=` by default, or `#`, or `^` for a saw.
    pub tile: Option<char>,
}

impl Options for MoverOptions {}

/// What else there is to say about a link.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct LinkOptions {
    /// What its events call it.
    pub name: String,
    /// The seconds that it takes.
    pub time: f32,
    /// The exit is an entrance too.
    pub both_ways: bool,
    /// It is by default.
    pub open: Option<bool>,
    /// The only team that may take it.
    pub team: Option<String>,
    /// The game makes the move, and then calls [`Game::finish_link`].
    pub custom: bool,
}

impl Options for LinkOptions {}

/// A platform or a saw, as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mover<'a> {
    /// Its name, or nothing.
    pub name: &'a str,
    /// Whether it runs.
    pub state: MoverState,
    /// The centre of its box, unless it is gone.
    pub position: Option<Vec2>,
    /// Of its box.
    pub size: Vec2,
    /// `=`, `#` or `^`.
    pub tile: char,
}

fn tile_of(character: char) -> Result<Tile> {
    Tile::from_char(character)
        .ok_or_else(|| Error::invalid(format!("`tile` is {character:?}; use '=', '#' or '^'")))
}

impl Game {
    /// Adds a platform or a saw whose centre goes through these places, and sets off from the first on tick 0.
    /// Returns its index.
    pub fn add_mover(
        &mut self,
        path: &[[f32; 2]],
        size: [f32; 2],
        speed: f32,
        options: MoverOptions,
    ) -> Result<usize> {
        let mut mover = self.units.mover(path.iter().copied(), size, speed);
        mover.name = options.name;
        mover.is_loop = options.is_loop;
        mover.pause = options.pause;
        mover.tile = options.tile.map_or(Ok(mover.tile), tile_of)?;
        Ok(self.sim.add_mover(mover)?)
    }

    /// Adds cells of `=`, `#` or `^` between two corners. They are there for `on` seconds from `offset`, and gone for `off`.
    pub fn add_timed(&mut self, [at, to]: [Cell; 2], tile: char, on: f32, off: f32, offset: f32) -> Result {
        let mut timed = Timed::new(at, to, tile_of(tile)?, on, off);
        timed.offset = offset;
        Ok(self.sim.add_timed(timed).map(drop)?)
    }

    /// Throws a platformer body that stands in this cell so high.
    pub fn add_spring(&mut self, at: impl Into<Cell>, height: f32) -> Result {
        Ok(self.sim.add_spring(Spring::new(at, height / self.tile_height())).map(drop)?)
    }

    /// Has the floor tiles of a row, from one cell to another column, carry bodies rightward at this speed.
    pub fn add_conveyor(&mut self, at: impl Into<Cell>, to_column: i32, speed: f32) -> Result {
        let at = at.into();
        let conveyor = Conveyor::new(at, [to_column, at.row], speed / self.units.tile_size());
        Ok(self.sim.add_conveyor(conveyor).map(drop)?)
    }

    /// Adds a link from one cell to another. Returns its index.
    pub fn add_link(
        &mut self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
        options: LinkOptions,
    ) -> Result<usize> {
        let mut link = Link::new(from, to);
        link.name = options.name;
        link.time = options.time;
        link.both_ways = options.both_ways;
        link.is_open = options.open.unwrap_or(true);
        link.team = options.team;
        link.is_custom = options.custom;
        Ok(self.sim.add_link(link)?)
    }

    /// Says where the game has put the centre of a mover. Call it before each tick.
    pub fn report_mover(&mut self, mover: usize, position: impl Into<Vec2>) -> Result {
        Ok(self.sim.report_mover(mover, self.units.point_to_tiles(finite("the position", position)?))?)
    }

    /// Makes a mover `running`, `stopped` or `gone`.
    pub fn set_mover_state(&mut self, mover: usize, state: &str) -> Result {
        let unknown = || Error::invalid(format!("`state` is {state:?}; use `running`, `stopped` or `gone`"));
        Ok(self.sim.set_mover_state(mover, MoverState::from_name(state).ok_or_else(unknown)?)?)
    }

    /// Opens or shuts a link.
    pub fn set_link_open(&mut self, link: usize, is_open: bool) -> Result {
        Ok(self.sim.set_link_open(link, is_open)?)
    }

    /// Limits a link to one team, or lets all take it.
    pub fn set_link_team(&mut self, link: usize, team: Option<&str>) -> Result {
        Ok(self.sim.set_link_team(link, team)?)
    }

    /// Says that the game has taken an actor through its custom link. It comes out on the next tick.
    pub fn finish_link(&mut self, actor: ActorId) -> Result {
        Ok(self.sim.finish_link(self.id(actor)?)?)
    }

    /// The index of the link that an actor is in.
    pub fn transit(&self, actor: ActorId) -> Result<Option<usize>> {
        Ok(self.find(actor)?.transit().map(|transit| transit.link))
    }

    /// The movers as they are now.
    pub fn movers(&self) -> impl Iterator<Item = Mover<'_>> {
        let level = self.sim.level();
        level.movers().iter().enumerate().map(|(index, mover)| Mover {
            name: &mover.name,
            state: level.mover_state(index).unwrap_or_default(),
            position: level.mover_centre(index).map(|centre| self.units.point_to_pixels(centre)),
            size: self.size_in_units(mover.size),
            tile: mover.tile.to_char(),
        })
    }

    /// The timed tiles, each with whether it is there now.
    pub fn timed(&self) -> impl Iterator<Item = (&Timed, bool)> {
        let level = self.sim.level();
        level.timed().iter().enumerate().map(|(index, timed)| (timed, level.is_timed_on(index)))
    }

    /// The links as they are now.
    pub fn links(&self) -> &[Link] {
        self.sim.level().links()
    }
}
