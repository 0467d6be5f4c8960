//! What a game can ask of a level's moving parts, and tell it. Each is known by its index among those of its kind.

use std::sync::Arc;

use super::parts::{check_count, check_point, invalid};
use super::{Conveyor, Link, Machinery, Motion, Mover, MoverState, Parts, Spring, Timed};
use crate::base::error::check_tick_rate;
use crate::base::fixed::from_tiles;
use crate::{Cell, Error, Level, Vec2};

/// Over a century at any tick rate.
pub(super) const LAST_TICK: u64 = 1 << 40;

impl Level {
    /// Adds a platform or a saw, and returns its index.
    ///
    /// # Errors
    /// If it has no speed, its path goes nowhere, or a value is out of range.
    pub fn add_mover(&mut self, mover: Mover) -> Result<usize, Error> {
        mover.check()?;
        self.add("mover", self.movers().len(), |parts| parts.movers.push(mover))
    }

    /// Adds tiles that come and go, and returns their index.
    ///
    /// # Errors
    /// If a corner is outside the level, or a value is out of range.
    pub fn add_timed(&mut self, timed: Timed) -> Result<usize, Error> {
        self.check_contains(timed.at).and(self.check_contains(timed.to)).and(timed.check())?;
        self.add("timed", self.timed().len(), |parts| parts.timed.push(timed))
    }

    /// Adds a spring, and returns its index.
    ///
    /// # Errors
    /// If it is outside the level or in a wall, or its height is out of range.
    pub fn add_spring(&mut self, spring: Spring) -> Result<usize, Error> {
        self.check_open("at", spring.at).and(spring.check())?;
        self.add("spring", self.springs().len(), |parts| parts.springs.push(spring))
    }

    /// Makes some floor tiles a conveyor, and returns its index.
    ///
    /// # Errors
    /// If an end is outside the level or is no floor, or its speed is out of range.
    pub fn add_conveyor(&mut self, conveyor: Conveyor) -> Result<usize, Error> {
        self.check_contains(conveyor.at).and(self.check_contains(conveyor.to)).and(conveyor.check())?;
        for (key, cell) in [("at", conveyor.at), ("to", conveyor.to)] {
            if !self.tile(cell).fills_cell() && self.tile(cell) != crate::Tile::OneWay {
                return Err(invalid(
                    key,
                    &format!("is {cell}, which is no floor; name the tile, and not the cell over it"),
                ));
            }
        }
        self.add("conveyor", self.conveyors().len(), |parts| parts.conveyors.push(conveyor))
    }

    /// Adds a link, and returns its index.
    ///
    /// # Errors
    /// If an end is outside the level or in a wall, or its time is out of range.
    pub fn add_link(&mut self, link: Link) -> Result<usize, Error> {
        self.check_open("from", link.from).and(self.check_open("to", link.to)).and(link.check())?;
        self.add("link", self.links().len(), |parts| parts.links.push(link))
    }

    /// Its platforms and saws.
    pub fn movers(&self) -> &[Mover] {
        self.machinery().map_or(&[], |machinery| &machinery.parts.movers)
    }

    /// Its timed tiles.
    pub fn timed(&self) -> &[Timed] {
        self.machinery().map_or(&[], |machinery| &machinery.parts.timed)
    }

    /// Its springs.
    pub fn springs(&self) -> &[Spring] {
        self.machinery().map_or(&[], Machinery::springs)
    }

    /// Its conveyors.
    pub fn conveyors(&self) -> &[Conveyor] {
        self.machinery().map_or(&[], Machinery::conveyors)
    }

    /// Its links.
    pub fn links(&self) -> &[Link] {
        self.machinery().map_or(&[], Machinery::links)
    }

    /// Takes out every moving part, spring, conveyor and link, for a game that has none of those that its file was read with.
    pub fn clear_parts(&mut self) {
        self.set_machinery(None);
    }

    /// The tick that its parts are at. It is 0 in a level with none.
    pub fn tick(&self) -> u64 {
        self.machinery().map_or(0, Machinery::tick)
    }

    /// The ticks a second of its clock.
    pub fn tick_rate(&self) -> u32 {
        self.machinery().map_or(60, |machinery| machinery.tick_rate)
    }

    /// Says what time it is: call it once a tick, before brains think. A motor's step takes a body from this tick to the
    /// next. It starts at tick 0 of 60 a second, and does nothing in a level with no parts.
    ///
    /// # Errors
    /// If `tick_rate` is not from 10 to 240.
    pub fn set_clock(&mut self, tick: u64, tick_rate: u32) -> Result<(), Error> {
        check_tick_rate(tick_rate)?;
        if let Some(machinery) = &mut self.machinery {
            machinery.tick = tick.min(LAST_TICK);
            if std::mem::replace(&mut machinery.tick_rate, tick_rate) != tick_rate {
                machinery.compile();
            }
        }
        Ok(())
    }

    /// The middle of a mover now, unless it is gone.
    pub fn mover_centre(&self, mover: usize) -> Option<Vec2> {
        let machinery = self.machinery().filter(|_| mover < self.movers().len())?;
        machinery.rect(mover, machinery.tick).map(|rect| rect.centre()).map(|[x, y]| Vec2::from_fixed(x, y))
    }

    /// Whether a mover is switched on.
    pub fn mover_state(&self, mover: usize) -> Option<MoverState> {
        Some(self.machinery()?.tracking.get(mover)?.state)
    }

    /// Whether some timed tiles are there now.
    pub fn is_timed_on(&self, timed: usize) -> bool {
        let block = timed.saturating_add(self.movers().len());
        self.machinery().is_some_and(|machinery| machinery.rect(block, machinery.tick).is_some())
    }

    /// Says where the game has put the middle of a mover, as of this tick. It is expected to go on from there along
    /// its path, so it may be late, eased or paused.
    ///
    /// # Errors
    /// If there is no such mover, or the place is not a number.
    pub fn report_mover(&mut self, mover: usize, centre: impl Into<Vec2>) -> Result<(), Error> {
        let centre = centre.into();
        check_index("mover", mover, self.movers().len()).and(check_point("centre", centre))?;
        if let Some(Machinery { blocks, tracking, tick, tick_rate, .. }) = self.machinery.as_deref_mut()
            && let Motion::Moves(schedule) = &blocks[mover].motion
        {
            let [x, y] = blocks[mover].home.centre();
            tracking[mover].report(
                schedule,
                [from_tiles(centre.x) - x, from_tiles(centre.y) - y],
                *tick,
                *tick_rate,
            );
        }
        Ok(())
    }

    /// Stops a mover, takes it away, or starts it again.
    ///
    /// # Errors
    /// If there is no such mover.
    pub fn set_mover_state(&mut self, mover: usize, state: MoverState) -> Result<(), Error> {
        check_index("mover", mover, self.movers().len())?;
        if self.mover_state(mover) != Some(state) {
            self.change(|machinery| {
                machinery.tracking[mover].switch(state, machinery.tick);
                machinery.rehash();
            });
        }
        Ok(())
    }

    /// Opens or shuts a link. A body that is in it still comes out.
    ///
    /// # Errors
    /// If there is no such link.
    pub fn set_link_open(&mut self, link: usize, is_open: bool) -> Result<(), Error> {
        self.change_link(link, |link| link.is_open = is_open)
    }

    /// Limits a link to one team, or with `None` lets all take it.
    ///
    /// # Errors
    /// If there is no such link.
    pub fn set_link_team(&mut self, link: usize, team: Option<&str>) -> Result<(), Error> {
        self.change_link(link, |link| link.team = team.map(str::to_owned))
    }

    /// The link that a member of a team can take from a cell, and where that leads.
    pub fn link_from(&self, cell: impl Into<Cell>, team: &str) -> Option<(usize, Cell)> {
        let cell = cell.into();
        self.machinery()?.ways(team).find(|way| way.1 == cell).map(|(link, _, exit)| (link, exit))
    }

    fn change_link(&mut self, link: usize, change: impl FnOnce(&mut Link)) -> Result<(), Error> {
        check_index("link", link, self.links().len())?;
        self.change(|machinery| {
            change(&mut Arc::make_mut(&mut machinery.parts).links[link]);
            machinery.rehash();
        });
        Ok(())
    }

    fn add(
        &mut self,
        kind: &'static str,
        index: usize,
        push: impl FnOnce(&mut Parts),
    ) -> Result<usize, Error> {
        check_count(kind, index + 1)?;
        self.change(|machinery| {
            push(Arc::make_mut(&mut machinery.parts));
            machinery.compile();
        });
        Ok(index)
    }

    pub(super) fn change(&mut self, change: impl FnOnce(&mut Machinery)) {
        let machinery = self.machinery.get_or_insert_with(|| Machinery::new(0, 60).into());
        self.fingerprint ^= machinery.hash;
        change(machinery);
        self.fingerprint ^= machinery.hash;
    }

    fn check_open(&self, key: &'static str, cell: Cell) -> Result<(), Error> {
        self.check_contains(cell)?;
        let message = || format!("is {cell}, which is in a wall; use the open cell where a body stands");
        if self.tile(cell).fills_cell() { Err(invalid(key, &message())) } else { Ok(()) }
    }
}

fn check_index(kind: &'static str, index: usize, count: usize) -> Result<(), Error> {
    let message = || format!("is {index}, but the level has {count}; they are counted from 0");
    if index < count { Ok(()) } else { Err(invalid(kind, &message())) }
}
